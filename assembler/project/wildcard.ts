import { basename, dirname } from 'pathe';
import { type FileSystem, resolvePath } from '../file-system';

/** Only a star in the last part of a path is understood. */
export function matchWildcard(pattern: string, folder: string, files: FileSystem): string[] {
  if (!pattern.includes('*')) {
    return [pattern];
  }
  const [before, after] = basename(pattern).toLowerCase().split('*');
  return (files.list(resolvePath(folder, dirname(pattern))) ?? [])
    .filter(({ name }) => name.toLowerCase().startsWith(before))
    .filter(({ name }) => name.toLowerCase().endsWith(after))
    .map(({ name }) => pattern.slice(0, -basename(pattern).length) + name);
}
