/** Which image a file is made from. A build overwrites such a file, and never reads it. */
import { parse } from 'jsonc-parser';
import { dirname, join } from 'pathe';
import { outputKinds } from '../../../assembler/art/image-job';
import { decode, detectEncoding } from '../../../assembler/encoding';
import { findFile } from '../../../assembler/file-finder';
import { resolvePath } from '../../../assembler/paths';
import { isConfigFile } from '../../../assembler/project/config';
import { foldersAbove, foldersBelow } from '../../../assembler/project/find-projects';
import { Survey } from '../../../assembler/project/survey';
import { disk, realPath } from '../../../cli/disk';

/** Asks the projects above the file, and those in the workspace, whose outputs may lie anywhere. */
export function findSourceImage(path: string, workspace: readonly string[]): string | undefined {
  const survey = Survey.of(disk);
  const real = realPath(path);
  const folders = new Set([
    ...foldersAbove(path, survey),
    ...workspace.flatMap((root) => foldersBelow(root, survey)),
  ]);
  return [...folders]
    .flatMap((folder) => (survey.list(folder) ?? []).map(({ name }) => join(folder, name)))
    .filter(isConfigFile)
    .flatMap((config) => imagesIn(config, survey))
    .find(({ outputs }) => outputs.some((output) => realPath(output) === real))?.source;
}

/** Reads past mistakes, unlike a build: once they are mended, the outputs will be written. */
function imagesIn(config: string, survey: Survey): { source: string; outputs: string[] }[] {
  const folder = dirname(config);
  const bytes = survey.read(config) ?? new Uint8Array();
  const images: unknown = parse(decode(bytes, detectEncoding(bytes)))?.images;
  return (Array.isArray(images) ? images : [])
    .filter((image) => typeof image?.source === 'string')
    .map((image) => ({
      source: findFile(survey, folder, image.source) ?? resolvePath(folder, image.source),
      outputs: outputKinds
        .map((kind) => image[kind])
        .filter((output) => typeof output === 'string')
        .map((output) => resolvePath(folder, output)),
    }));
}
