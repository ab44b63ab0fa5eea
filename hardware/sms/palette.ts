/** The 64 colours as $RRGGBB, indexed by a byte of palette memory: `--BBGGRR`. */
export const smsColors: readonly number[] = Array.from({ length: 64 }, (_, value) => {
  const level = (shift: number): number => ((value >> shift) & 3) * 85;
  return (level(0) << 16) | (level(2) << 8) | level(4);
});
