import { SourceFile } from './source-file';

/**
 * Hands out the same `SourceFile` for as long as a file's bytes stay the same. An assembler keeps
 * its tokens in a `WeakMap` on that object, so a rebuild reads only the files that changed.
 */
export class SourceCache {
  private readonly files = new Map<string, SourceFile>();

  get(path: string, bytes: Uint8Array): SourceFile {
    const known = this.files.get(path);
    if (known && sameBytes(known.original, bytes)) {
      return known;
    }
    const file = new SourceFile(path, bytes);
    this.files.set(path, file);
    return file;
  }
}

export function sameBytes(left: Uint8Array, right: Uint8Array): boolean {
  if (left === right) {
    return true;
  }
  if (left.length !== right.length) {
    return false;
  }
  for (let index = 0; index < left.length; index++) {
    if (left[index] !== right[index]) {
      return false;
    }
  }
  return true;
}
