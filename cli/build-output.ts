import { realpathSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'pathe';
import type { Build } from '../assembler/build';
import { isInside, type Project } from '../assembler/project/project';
import { sameBytes } from '../assembler/source-cache';
import { disk, writeByRename } from './disk';

export interface OutputOptions {
  /** Where the user asked for the ROM, in place of the project's `output`. */
  readonly output?: string;
  /** The user's leave to write outside the project's folder. */
  readonly allowOutside?: boolean;
}

/** Writes a good build's ROM and converted images. Throws an error that names the cause. */
export function writeBuild(build: Build, options: OutputOptions = {}): void {
  const { project } = build;
  const romPath = options.output ?? project.output;
  const outputs = new Map([...build.generated, [romPath, build.rom]]);
  for (const path of outputs.keys()) {
    if (build.inputs.has(path) && disk.read(path)) {
      throw new Error(`${path} is an input of this build, so it cannot also be an output`);
    }
    if (path !== options.output && !options.allowOutside && !isProjectsOwn(project, path)) {
      throw new OutsideProjectError(path);
    }
  }
  for (const [path, bytes] of outputs) {
    const old = path === romPath ? undefined : disk.read(path);
    // An image's outputs keep their dates when nothing changed, so watchers stay quiet.
    if (!old || !sameBytes(old, bytes)) {
      writeByRename(path, bytes);
    }
  }
}

export class OutsideProjectError extends Error {
  constructor(readonly path: string) {
    super(`${path} is outside the project's folder`);
  }
}

/** Whether a project may write a file without asking: links out of its folder do not count. */
export function isProjectsOwn(project: Project, path: string): boolean {
  const real = join(realFolder(dirname(path)), basename(path));
  return isInside(realFolder(project.folder), real) && !real.split('/').includes('.git');
}

function realFolder(folder: string): string {
  try {
    return normalize(realpathSync(folder));
  } catch {
    return dirname(folder) === folder
      ? folder
      : join(realFolder(dirname(folder)), basename(folder));
  }
}
