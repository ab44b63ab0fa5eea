/** Something that the user asked for cannot be done. The message says why, and is shown as it is. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
