/** A mistake in a drop-in's arguments, or a request for something that only its original does. */
export class WrongCall extends Error {}
