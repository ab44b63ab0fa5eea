/** Copies a template or a sample out of the installed package, to start a project from. */
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'pathe';
import { describeDiskError } from './disk';

export interface Starter {
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  /** Folders of the package, which are laid over one another. */
  readonly layers: readonly string[];
}

export const templates: readonly Starter[] = [
  {
    name: 'nes',
    title: 'NES',
    summary: 'NROM, the simplest board: 32 KiB of program and 8 KiB of tiles',
    layers: ['templates/common', 'templates/nes', 'templates/nrom'],
  },
  {
    name: 'nes-banked',
    title: 'NES, banked',
    summary: 'UxROM: switched 16 KiB banks, with tiles in RAM',
    layers: ['templates/common', 'templates/nes', 'templates/uxrom'],
  },
  {
    name: 'sms',
    title: 'Master System',
    summary: '32 KiB, in z80asm modules',
    layers: ['templates/common', 'templates/sms'],
  },
];

export const samples: readonly Starter[] = [
  {
    name: 'codemaster',
    title: 'Codemaster',
    summary: 'NES: break a secret code',
    layers: ['samples/codemaster'],
  },
  {
    name: 'segle',
    title: 'Segle',
    summary: 'Master System: find a five-letter word',
    layers: ['samples/segle'],
  },
  {
    name: 'snakepit',
    title: 'SnakePit',
    summary: 'Master System: 50 levels and an editor, with banks and saves',
    layers: ['samples/snakepit'],
  },
];

/** What building and playing leave behind. */
const leftovers = /^(build|ROM|coverage)$|\.sav(\.\w+)?$/;

// Packaging drops any file of this name, so it is written rather than copied.
const GITIGNORE = 'build/\nROM/\ncoverage/\n*.sav*\n';

/** If any of its files is there already, this throws and writes nothing. */
export function copyStarter(starter: Starter, packageFolder: string, target: string): void {
  const files = new Map(
    starter.layers.flatMap((layer) => {
      const root = join(packageFolder, layer);
      return filesBelow(root, '').map((name) => [name, join(root, name)] as const);
    }),
  );
  const clashes = [...files.keys()].filter((name) => existsSync(join(target, name)));
  if (clashes.length > 0) {
    throw new Error(
      `${join(target, clashes[0])} is there already, so nothing was written; choose another folder`,
    );
  }
  try {
    for (const [name, source] of files) {
      mkdirSync(dirname(join(target, name)), { recursive: true });
      copyFileSync(source, join(target, name), constants.COPYFILE_EXCL);
    }
    if (!existsSync(join(target, '.gitignore'))) {
      writeFileSync(join(target, '.gitignore'), GITIGNORE);
    }
  } catch (error) {
    throw new Error(`cannot write in ${target}: ${describeDiskError(error)}`, { cause: error });
  }
}

function filesBelow(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !leftovers.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesBelow(root, join(folder, entry.name)) : join(folder, entry.name),
    );
}
