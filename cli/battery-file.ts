import * as fs from 'node:fs';
import { hostname } from 'node:os';
import { threadId } from 'node:worker_threads';
import { dirname } from 'pathe';
import { sameBytes } from '../assembler/source-cache';
import { describeDiskError, disk, removeQuietly, writeByRename } from './disk';

const HEARTBEAT_MILLISECONDS = 5_000;
/** A lock that has not been touched for this long was left by a game that died. */
const STALE_MILLISECONDS = 60_000;

/**
 * A game's `.sav` file. Only one running game may write it, which a lock file beside it settles.
 * Before the first change, the file as it was at launch is copied to `.sav.bak`.
 */
export class BatteryFile {
  /** What the file held at launch. */
  readonly initial: Uint8Array | undefined;
  private readonly lockPath: string;
  private readonly token = `${nameOfThread(threadId)}${Math.random()}`;
  private written: Uint8Array | undefined;
  private heartbeat: NodeJS.Timeout | undefined;
  private isBackedUp = false;

  /** Makes no file until there is something to save. Throws if a save is there but unreadable. */
  constructor(readonly path: string) {
    this.lockPath = `${path}.lock`;
    this.initial = disk.read(path);
    this.written = this.initial;
    if (!this.initial && fs.existsSync(path)) {
      throw new Error(`cannot read the save file ${path}`);
    }
  }

  /**
   * Makes this game the file's one writer, unless another running game is, or has written it since
   * this one's launch. Throws if the disk refuses.
   */
  claim(): boolean {
    if (this.lockHolder() === this.token) {
      return true;
    }
    if (!this.takeLock()) {
      return false;
    }
    const current = disk.read(this.path);
    if (current && !(this.written && sameBytes(current, this.written))) {
      removeQuietly(this.lockPath);
      return false;
    }
    this.heartbeat ??= setInterval(() => this.touchLock(), HEARTBEAT_MILLISECONDS).unref();
    return true;
  }

  /** Writes the bytes if they have changed. False if the file is another game's to write. */
  save(battery: Uint8Array): boolean {
    // Another emulator may keep more than this cartridge uses, and that is not ours to cut off.
    const isShorter = this.written !== undefined && battery.length < this.written.length;
    const bytes = isShorter && this.written ? this.written.slice() : new Uint8Array(battery.length);
    bytes.set(battery);
    if (this.written && sameBytes(this.written, bytes)) {
      return true;
    }
    if (!this.claim()) {
      return false;
    }
    if (this.initial && !this.isBackedUp) {
      writeByRename(`${this.path}.bak`, this.initial);
      this.isBackedUp = true;
    }
    writeByRename(this.path, bytes);
    this.written = bytes;
    return true;
  }

  close(): void {
    clearInterval(this.heartbeat);
    this.heartbeat = undefined;
    if (this.lockHolder() === this.token) {
      removeQuietly(this.lockPath);
    }
  }

  private takeLock(): boolean {
    if (this.isLockAbandoned()) {
      removeQuietly(this.lockPath);
    }
    try {
      fs.mkdirSync(dirname(this.path), { recursive: true });
      fs.writeFileSync(this.lockPath, this.token, { flag: 'wx' });
      return true;
    } catch (error) {
      if (this.lockHolder() !== undefined) {
        return false;
      }
      throw new Error(`cannot write ${this.path}: ${describeDiskError(error)}`, { cause: error });
    }
  }

  private lockHolder(): string | undefined {
    return holderOf(this.lockPath);
  }

  private isLockAbandoned(): boolean {
    const holder = this.lockHolder();
    if (holder === undefined) {
      return false;
    }
    const [host, processId] = holder.split(' ');
    const touched = fs.statSync(this.lockPath, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const hasDied = host === hostname() && !isRunning(Number(processId));
    return holder === '' || hasDied || Date.now() - touched > STALE_MILLISECONDS;
  }

  private touchLock(): void {
    if (this.lockHolder() === this.token) {
      fs.utimes(this.lockPath, new Date(), new Date(), () => {});
    }
  }
}

/** Frees a save file whose writer was a thread of this process that has died. */
export function releaseLockOfThread(path: string, thread: number): void {
  if (holderOf(`${path}.lock`)?.startsWith(nameOfThread(thread))) {
    removeQuietly(`${path}.lock`);
  }
}

function nameOfThread(thread: number): string {
  return `${hostname()} ${process.pid} ${thread} `;
}

function holderOf(lockPath: string): string | undefined {
  const bytes = disk.read(lockPath);
  return bytes && new TextDecoder().decode(bytes);
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 is not sent: it only asks whether the process exists.
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
