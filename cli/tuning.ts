import { setFlagsFromString } from 'node:v8';

/** One build is over too soon to repay the optimiser for inlining, which is a third of its CPU time. */
export function tuneForOneBuild(): void {
  setFlagsFromString('--no-turbo-inlining');
}
