/** Which image a file is made from. A build overwrites such a file, and never reads it. */
import { parse } from 'jsonc-parser';
import { dirname } from 'pathe';
import { outputKinds } from '../../../assembler/art/image-job';
import { decode, detectEncoding } from '../../../assembler/encoding';
import { findFile } from '../../../assembler/file-finder';
import { resolvePath } from '../../../assembler/paths';
import { isConfigFile } from '../../../assembler/project/config';
import { foldersAbove, foldersBelow, pathsIn } from '../../../assembler/project/find-projects';
import { Survey } from '../../../assembler/project/survey';
import { disk, realPath } from '../../../cli/disk';

/** Every project file in some folders or below them. In a large workspace this is slow. */
export function findConfigs(roots: readonly string[]): string[] {
  const survey = Survey.of(disk);
  return configsIn(
    roots.flatMap((root) => foldersBelow(root, survey)),
    survey,
  );
}

/** Asks the projects above the file, and then some others, whose outputs may lie anywhere. */
export function findSourceImage(path: string, otherConfigs: readonly string[]): string | undefined {
  const survey = Survey.of(disk);
  const real = realPath(path);
  const configs = new Set([...configsIn(foldersAbove(path, survey), survey), ...otherConfigs]);
  return [...configs]
    .flatMap((config) => imagesIn(config, survey))
    .find(({ outputs }) => outputs.some((output) => realPath(output) === real))?.source;
}

function configsIn(folders: readonly string[], survey: Survey): string[] {
  return folders.flatMap((folder) => pathsIn(folder, survey, isConfigFile));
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
