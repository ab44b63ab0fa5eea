import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** A file of the outside test data kept beside the checkout, or undefined, with a note, if absent. */
export function sharedFile(name) {
  const path = resolve('..', 'shared', name);
  if (existsSync(path)) {
    return path;
  }
  console.warn(`Skipping the tests that need ../shared/${name}, which is not here.`);
  return undefined;
}
