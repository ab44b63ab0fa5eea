/** Gives debug sessions the real disk. */
import { realpathSync, statSync } from 'node:fs';
import { normalize } from 'pathe';
import type { DebugHost } from '../debugger/adapter/host';
import { BatteryFile } from './battery-file';
import { isProjectsOwn, OutsideProjectError, writeBuild } from './build-output';
import { absolutePath, disk } from './disk';
import { loadProgram, startMachine } from './load-program';
import { checkSaveFile } from './precious-files';

export const debugHost: DebugHost = {
  files: disk,
  load: loadProgram,
  startMachine,
  writeBuild,

  openBattery({ build, saveFile }) {
    if (build && !isProjectsOwn(build.project, saveFile)) {
      throw new OutsideProjectError(saveFile);
    }
    checkSaveFile(saveFile, build?.inputs ?? []);
    return new BatteryFile(saveFile);
  },

  realPath(path) {
    try {
      return normalize(realpathSync.native(absolutePath(path)));
    } catch {
      return absolutePath(path);
    }
  },

  stamp(path) {
    try {
      const status = statSync(path, { throwIfNoEntry: false });
      return status ? `${status.mtimeMs} ${status.size} ${status.ino}` : 'missing';
    } catch {
      return 'unreadable';
    }
  },
};
