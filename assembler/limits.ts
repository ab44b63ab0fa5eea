/** Input past one of these is refused at once, with a message that names the limit. */
export const limits = {
  sourceBytes: 64 * 1024 * 1024,
  romBytes: 16 * 1024 * 1024,
  /** Of includes and macros. */
  nestingDepth: 256,
  expressionDepth: 1000,
  expandedLines: 5_000_000,
  /** The arguments and private labels of all macro calls and repeats: each is a symbol. */
  expansionNames: 1_000_000,
  imageSide: 4096,
} as const;

/** Opening a file costs about as much as this many lines, and counts as that towards their limit. */
export const LINES_PER_INCLUDE = 20;
