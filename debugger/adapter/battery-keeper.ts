import { sameBytes } from '../../assembler/source-cache';
import type { Machine } from '../../emulator/machine';
import { messageOf } from '../user-error';
import type { Battery, DebugHost, LoadedProgram } from './host';

/** Keeps a game's battery RAM in its file. Trouble with the file never stops the game. */
export class BatteryKeeper {
  /** What the battery held when it was last looked at, which a restart begins with. */
  latest: Uint8Array | undefined;
  private outdated: Uint8Array | undefined;
  private file: Battery | undefined;
  private readonly reported = new Set<string>();
  private problemAtLaunch: string | undefined;

  constructor(
    host: DebugHost,
    readonly program: LoadedProgram,
    private readonly warn: (message: string) => void,
  ) {
    try {
      this.file = host.openBattery(program);
      this.latest = this.file.initial;
    } catch (error) {
      this.problemAtLaunch = messageOf(error);
    }
  }

  /** The first game to start is the file's writer, even if another is the first to save. */
  claim(machine: Machine): void {
    if (machine.battery()) {
      this.attempt((file) => file.claim());
    }
  }

  save(machine: Machine): void {
    const bytes = machine.battery();
    if (bytes && !(this.outdated && sameBytes(bytes, this.outdated))) {
      this.outdated = undefined;
      this.latest = bytes;
      this.attempt((file) => file.save(bytes));
    }
  }

  /** A replay cut short is at a moment older than the file, which stands until the game saves. */
  waitForChange(machine: Machine): void {
    this.outdated = machine.battery();
  }

  close(): void {
    this.file?.close();
    this.file = undefined;
  }

  private attempt(action: (file: Battery) => boolean): void {
    let problem = this.problemAtLaunch;
    try {
      if (this.file && !action(this.file)) {
        problem = `another running game is writing ${this.program.saveFile}`;
      }
    } catch (error) {
      problem = messageOf(error);
    }
    if (problem !== undefined && !this.reported.has(problem)) {
      this.reported.add(problem);
      this.warn(`This game's battery RAM is not being saved: ${problem}`);
    }
  }
}
