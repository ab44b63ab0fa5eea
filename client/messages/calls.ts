/** Calling a function on the other side of a message channel. */

export interface Call {
  readonly type: 'call';
  readonly id: number;
  readonly method: string;
  readonly parameters: readonly unknown[];
}

export interface Reply {
  readonly type: 'reply';
  readonly id: number;
  readonly result?: unknown;
  readonly error?: string;
}

/** An interface as it looks from the other side. */
export type Remote<Calls> = {
  readonly [Name in keyof Calls]: Calls[Name] extends (...parameters: infer Taken) => infer Result
    ? (...parameters: Taken) => Promise<Awaited<Result>>
    : never;
};

/** Runs a call on `target`. What that throws becomes the reply's error. */
export async function answer(target: object, { id, method, parameters }: Call): Promise<Reply> {
  try {
    const handler: unknown = Reflect.get(target, method);
    if (typeof handler !== 'function') {
      throw new Error(`There is no call named ${method}.`);
    }
    return { type: 'reply', id, result: await Reflect.apply(handler, target, parameters) };
  } catch (error) {
    return { type: 'reply', id, error: messageOf(error) };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Makes calls, and matches the replies to them. */
export class Caller<Calls> {
  readonly remote = new Proxy(
    {},
    {
      get:
        (_, method: string) =>
        (...parameters: unknown[]) =>
          this.call(method, parameters),
    },
  ) as Remote<Calls>;

  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private nextId = 1;

  constructor(private readonly send: (call: Call) => void) {}

  settle(reply: Reply): void {
    this.waiting.get(reply.id)?.(reply);
    this.waiting.delete(reply.id);
  }

  /** Fails every call that is still waiting, when the other side has gone. */
  abandon(error: string): void {
    for (const id of this.waiting.keys()) {
      this.settle({ type: 'reply', id, error });
    }
  }

  /** Leaves every waiting call unanswered for good, when whatever made it has gone too. */
  forget(): void {
    this.waiting.clear();
  }

  private call(method: string, parameters: unknown[]): Promise<unknown> {
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, ({ result, error }) =>
        error === undefined ? resolve(result) : reject(new Error(error)),
      );
      this.send({ type: 'call', id, method, parameters });
    });
  }
}
