import { realpathSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'pathe';
import { GENERATED_MARK } from '../assembler/art/image-job';
import type { Build } from '../assembler/build';
import { isAssemblyFile } from '../assembler/project/guess-dialect';
import { isInside, type Project } from '../assembler/project/project';
import { sameBytes } from '../assembler/source-cache';
import { disk, writeByRename } from './disk';
import { writeNamedFile } from './named-file';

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
    checkNotPrecious(path, build);
    if (path !== options.output && !options.allowOutside && !isProjectsOwn(project, path)) {
      throw new OutsideProjectError(path);
    }
  }
  for (const [path, bytes] of outputs) {
    const old = path === romPath ? undefined : disk.read(path);
    // An image's outputs keep their dates when nothing changed, so watchers stay quiet.
    if (!old || !sameBytes(old, bytes)) {
      (path === options.output ? writeNamedFile : writeByRename)(path, bytes);
    }
  }
}

/** Throws if writing a file would destroy something that a person made. */
export function checkNotPrecious(path: string, build: Build | undefined): void {
  const old = disk.read(path);
  if (old && build?.inputs.has(path)) {
    throw new Error(`${path} is an input of this build, so it cannot also be an output`);
  }
  const isSource =
    old &&
    isAssemblyFile(path) &&
    !new TextDecoder().decode(old).split('\n')[0].includes(GENERATED_MARK);
  if (isSource || (old && /\.sav$/i.test(path))) {
    throw new Error(
      `${path} is ${isSource ? 'a source file' : 'a save'}, so it will not be overwritten`,
    );
  }
}

export class OutsideProjectError extends Error {
  constructor(readonly path: string) {
    super(`${path} is hidden, or outside the project's folder`);
  }
}

/** Whether a project may write a file without asking: links out of its folder do not count. */
export function isProjectsOwn(project: Project, path: string): boolean {
  const real = join(realFolder(dirname(path)), basename(path));
  const root = realFolder(project.folder);
  // Hidden files and folders hold settings that other tools act on.
  return isInside(root, real) && !real.slice(root.length).includes('/.');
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
