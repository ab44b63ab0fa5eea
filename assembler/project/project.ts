import type { ConsoleName, Region } from '../../hardware/console';
import type { Dialect } from '../assembly';

/** An entry file and how to build it. Every path is absolute. */
export interface Project {
  readonly name: string;
  readonly folder: string;
  /** Its `vblank.json`, or undefined if the project was worked out from its sources. */
  readonly configFile: string | undefined;
  readonly dialect: Dialect;
  readonly sources: readonly string[];
  readonly output: string;
  readonly saveFile: string;
  readonly workingDirectory: string;
  readonly includePaths: readonly string[];
  readonly defines: Readonly<Record<string, number>>;
  readonly region: Region | undefined;
  /** Warnings and hardware checks that are turned off. */
  readonly disabledRules: readonly string[];
}

export function consoleOf(dialect: Dialect): ConsoleName {
  return dialect === 'z80asm' ? 'sms' : 'nes';
}
