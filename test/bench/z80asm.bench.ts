/**
 * The assembler's speed and memory on a generated 60,000-line project.
 * VBLANK_Z80ASM: the path of a native z88dk-z80asm, to time beside it.
 */
import { benchAssembler } from './assembler-bench';
import { generateZ80Project } from './z80asm-project';

benchAssembler({
  dialect: 'z80asm',
  generate(lines) {
    const files = generateZ80Project(lines);
    return { files, sources: Object.keys(files).filter((name) => name.endsWith('.asm')) };
  },
  argumentsFor: ({ sources }, output) => ['-b', `-o${output}`, ...sources],
  original: process.env.VBLANK_Z80ASM,
});
