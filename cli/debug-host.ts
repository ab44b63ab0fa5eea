/** Gives debug sessions the real disk. */
import type { DebugHost } from '../debugger/adapter/host';
import { openOwnBattery } from './battery-file';
import { writeBuild } from './build-output';
import { absolutePath, disk, realPath, statusOf } from './disk';
import { loadProgram, startMachine } from './load-program';

export const debugHost: DebugHost = {
  files: disk,
  load: loadProgram,
  startMachine,
  writeBuild,
  openBattery: openOwnBattery,
  realPath: (path) => realPath(absolutePath(path)),

  stamp(path) {
    const status = statusOf(path);
    return status ? `${status.mtimeMs} ${status.size} ${status.ino}` : 'missing';
  },
};
