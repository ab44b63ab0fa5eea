import type { LineCounts } from '../../debugger/profile/coverage';

export interface TestResult {
  /** The names of its suites, and then its own. Empty for a file that failed as a whole. */
  readonly path: readonly string[];
  readonly file: string;
  readonly status: 'passed' | 'failed' | 'skipped';
  readonly milliseconds: number;
  readonly message?: string;
  /** The line of `file` on which it failed, or else the one that declares it. */
  readonly line?: number;
}

/** What `vblank test --json` prints. */
export interface TestReport {
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
  readonly tests: readonly TestResult[];
  readonly coverage?: LineCounts;
}

export function isTestFile(name: string): boolean {
  return /\.test\.[cm]?js$/.test(name);
}
