import type { Worker } from 'node:worker_threads';
import { ErrorCodes, ResponseError } from 'vscode-languageserver';
import type { Analyser, Call, Reply } from './analyser';

interface Caller {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** An analyser on another thread, and what it has yet to be told. */
export class AnalyserThread {
  /** The URIs of files opened, edited or closed since its last build. */
  readonly unseenDocuments = new Set<string>();
  readonly unseenOnDisk = new Set<string>();
  hasBuilt = false;
  private death: Error | undefined;
  private readonly callers = new Map<number, Caller>();
  private lastId = 0;

  constructor(
    private readonly worker: Worker,
    private readonly died: (error: Error) => void,
  ) {
    worker.on('message', (reply: Reply) => this.settle(reply));
    worker.on('error', (error) => this.die(error.message));
    worker.on('exit', () => this.die('its thread ended'));
  }

  get isDead(): boolean {
    return this.death !== undefined;
  }

  call<Method extends keyof Analyser>(
    method: Method,
    ...args: Parameters<Analyser[Method]>
  ): Promise<ReturnType<Analyser[Method]>> {
    if (this.death) {
      return Promise.reject(this.death);
    }
    const call: Call = { id: ++this.lastId, method, args };
    return new Promise((resolve, reject) => {
      this.callers.set(call.id, { resolve, reject });
      this.worker.postMessage(call);
    });
  }

  stop(): void {
    void this.worker.terminate();
  }

  private settle({ id, result, error }: Reply): void {
    const caller = this.callers.get(id);
    this.callers.delete(id);
    if (error) {
      caller?.reject(new ResponseError(error.code, error.message));
    } else {
      caller?.resolve(result);
    }
  }

  private die(cause: string): void {
    if (this.death) {
      return;
    }
    const death = (this.death = new ResponseError(ErrorCodes.InternalError, cause));
    this.callers.forEach((caller) => caller.reject(death));
    this.callers.clear();
    this.died(death);
  }
}
