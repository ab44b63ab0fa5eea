/** What a linked program tells the editor and the debugger. */
import type { Assembly } from '../../assembly';
import type { SourceRange } from '../../source-file';
import type { Program } from '../program';
import { describeNames } from './names';

export function describeProgram(program: Program, rom: Uint8Array): Assembly {
  const { catalogue, sources, reporter, sourceMap } = program;
  return {
    rom,
    files: sources.files,
    diagnostics: reporter.reports().map(({ diagnostic }) => diagnostic),
    sourceMap,
    ...describeNames(program),
    includes: catalogue.includes,
    blocks: [...catalogue.blocks.values()],
    inactive: inactiveRanges(program),
  };
}

/** The whole lines between the statements around each branch that was never taken. */
function inactiveRanges({ catalogue, sources }: Program): SourceRange[] {
  return [...catalogue.branches.values()].flatMap(({ wasTaken, opening, closing }) => {
    if (wasTaken || closing?.file !== opening.file) {
      return [];
    }
    const file = sources.files[opening.file];
    const first = file.lineAt(opening.end) + 1;
    const last = file.lineAt(closing.start) - 1;
    return first <= last
      ? [{ file: opening.file, start: file.lineStart(first), end: file.lineEnd(last) }]
      : [];
  });
}
