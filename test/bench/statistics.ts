/** The value that a share of them, from 0 to 1, lie below. */
export function quantile(values, share) {
  return values.toSorted((first, second) => first - second)[Math.floor(values.length * share)];
}

export function median(values) {
  return quantile(values, 0.5);
}
