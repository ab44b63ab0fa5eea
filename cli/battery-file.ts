import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'pathe';
import { sameBytes } from '../assembler/source-cache';
import type { LoadedProgram } from '../debugger/adapter/host';
import { disk } from './disk';
import { checkSaveFile } from './precious-files';
import { isProjectsOwn, OutsideProjectError } from './project-folder';
import { SaveLock } from './save-lock';
import { removeQuietly, writeByRename } from './writing';

/** What follows the save's name in a file that `writeByRename` had not yet renamed. */
const UNFINISHED_ENDING = /^(\.bak)?\.\d+-\w+\.tmp$/;

/**
 * A game's `.sav` file. Only one running game may write it, which a lock file beside it settles.
 * Before the first change, the file as it was at launch is copied to `.sav.bak`.
 */
export class BatteryFile {
  /** What the file held at launch. */
  readonly initial: Uint8Array | undefined;
  private readonly lock: SaveLock;
  private written: Uint8Array | undefined;
  private isBackedUp = false;

  /** Makes no file until there is something to save. Throws if a save is there but unreadable. */
  constructor(readonly path: string) {
    this.lock = new SaveLock(path);
    this.initial = disk.read(path);
    this.written = this.initial;
    if (!this.initial && existsSync(path)) {
      throw new Error(`cannot read the save file ${path}`);
    }
  }

  /**
   * Makes this game the file's one writer, unless another running game is, or something else has
   * written it since this game's launch. Throws if the disk refuses.
   */
  claim(): boolean {
    if (!this.lock.isOurs) {
      if (!this.lock.take()) {
        return false;
      }
      this.removeUnfinishedWrites();
    }
    const current = disk.read(this.path);
    if (current && !(this.written && sameBytes(current, this.written))) {
      this.lock.release();
      return false;
    }
    return true;
  }

  /** Writes the bytes if they have changed. False if the file is another game's to write. */
  save(battery: Uint8Array): boolean {
    this.lock.touch();
    // Another emulator may keep more than this cartridge uses, and that is not ours to cut off.
    const bytes = new Uint8Array(Math.max(battery.length, this.written?.length ?? 0));
    bytes.set(this.written ?? []);
    bytes.set(battery);
    if (this.written && sameBytes(this.written, bytes)) {
      return true;
    }
    if (!this.claim()) {
      return false;
    }
    // An empty file is no save, and must not take the place of an older backup.
    if (this.initial?.length && !this.isBackedUp) {
      writeByRename(`${this.path}.bak`, this.initial, { flush: true });
      this.isBackedUp = true;
    }
    writeByRename(this.path, bytes, { flush: true });
    this.written = bytes;
    return true;
  }

  close(): void {
    this.lock.release();
  }

  /** Those of a game that was killed. */
  private removeUnfinishedWrites(): void {
    const folder = dirname(this.path);
    const saveName = basename(this.path);
    for (const { name } of disk.list(folder) ?? []) {
      if (name.startsWith(saveName) && UNFINISHED_ENDING.test(name.slice(saveName.length))) {
        removeQuietly(join(folder, name));
      }
    }
  }
}

/** The save that a program asks for. Throws if that is no place for a program to write. */
export function openOwnBattery({ build, saveFile }: LoadedProgram): BatteryFile {
  if (build && !isProjectsOwn(build.project, saveFile)) {
    throw new OutsideProjectError(saveFile);
  }
  checkSaveFile(saveFile, build?.inputs ?? []);
  return new BatteryFile(saveFile);
}
