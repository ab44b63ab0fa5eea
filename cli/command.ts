export enum ExitStatus {
  Success = 0,
  /** A fault in the user's program. */
  Fault = 1,
  WrongCall = 2,
}

/** What each file of `commands/` exports. */
export interface CommandModule {
  /** `args` are those after the command's name. */
  run(args: string[]): ExitStatus | Promise<ExitStatus>;
}
