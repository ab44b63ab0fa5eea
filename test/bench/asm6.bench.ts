/**
 * The assembler's speed and memory on a generated 60,000-line project.
 * VBLANK_ASM6F: the path of a native asm6f, to time beside it.
 * VBLANK_ASM6_PROJECT: a real project for asm6f, to time as well.
 */
import { ASM6_ENTRY, generateAsm6Project } from './asm6-project';
import { benchAssembler } from './assembler-bench';

benchAssembler({
  dialect: 'asm6f',
  generate: (lines) => ({ files: generateAsm6Project(lines), sources: [ASM6_ENTRY] }),
  argumentsFor: ({ sources }, output) => ['-q', sources[0], output],
  original: process.env.VBLANK_ASM6F,
  realProject: process.env.VBLANK_ASM6_PROJECT,
});
