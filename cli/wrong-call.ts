/** A mistake in how a command was called, rather than in the user's program. */
export class WrongCall extends Error {}
