/** The scripts that stand in for an installed `vblank`, and run it on the editor's own runtime. */
import { posix, win32 } from 'node:path';

export interface ShimPaths {
  /** Where the shims lie. */
  readonly folder: string;
  readonly runtime: string;
  readonly script: string;
}

/** Shown between an update and the extension's next start, which writes the shims anew. */
const MOVED = 'vblank: VBlank or the editor has been updated. Open a source file, then try again.';

/** By file name. Windows gets both, since it has POSIX shells too. */
export function shimsFor(paths: ShimPaths, platform: NodeJS.Platform): Record<string, string> {
  if (platform !== 'win32') {
    return { vblank: shellShim(paths.runtime, paths.script) };
  }
  const withSlashes = (path: string): string => path.replaceAll(win32.sep, posix.sep);
  return {
    vblank: shellShim(withSlashes(paths.runtime), withSlashes(paths.script)),
    'vblank.cmd': batchShim(paths),
  };
}

function shellShim(runtime: string, script: string): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  return `#!/bin/sh
# Written by the VBlank extension.

# A shell's start-up files may have put an installed vblank later on the PATH than this one.
# The variable ends the search if that one leads back here.
if [ -z "$VBLANK_HANDED_ON" ]; then
  set -f
  IFS=:
  for folder in $PATH; do
    other=$folder/vblank
    if [ -f "$other" ] && [ -x "$other" ] && ! [ "$other" -ef "$0" ]; then
      VBLANK_HANDED_ON=1 exec "$other" "$@"
    fi
  done
fi

runtime=${quoted(runtime)}
script=${quoted(script)}
if ! [ -f "$runtime" ] || ! [ -f "$script" ]; then
  echo ${quoted(MOVED)} >&2
  exit 127
fi
ELECTRON_RUN_AS_NODE=1 exec "$runtime" "$script" "$@"
`;
}

function batchShim({ folder, runtime, script }: ShimPaths): string {
  // A batch file is not read as UTF-8, so a relative path keeps the user's name out of it.
  const quoted = (path: string): string => {
    const way = win32.relative(folder, path).replaceAll('%', '%%');
    return win32.isAbsolute(way) ? `"${way}"` : `"%~dp0${way}"`;
  };
  return `@echo off
rem Written by the VBlank extension.
setlocal
if not exist ${quoted(runtime)} goto moved
if not exist ${quoted(script)} goto moved
set ELECTRON_RUN_AS_NODE=1
${quoted(runtime)} ${quoted(script)} %*
exit /b %errorlevel%
:moved
echo ${MOVED} 1>&2
exit /b 127
`.replaceAll('\n', '\r\n');
}
