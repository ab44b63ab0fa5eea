/**
 * The items whose names have a query's letters in order, those that start with it first. An editor
 * ranks them again, so this only has to keep a large project's answer short.
 */
export function bestMatches<Item>(
  items: Iterable<Item>,
  nameOf: (item: Item) => string,
  query: string,
  most: number,
): Item[] {
  const letters = query.split('').map((letter) => letter.replace(/[^\w@]/, '\\$&'));
  const starts = new RegExp(`^@?${letters.join('')}`, 'i');
  // Each gap stops at the next letter, so the search never backtracks.
  const scattered = new RegExp(
    `^${letters.map((letter) => `[^${letter}]*${letter}`).join('')}`,
    'i',
  );
  const first: Item[] = [];
  const others: Item[] = [];
  for (const item of items) {
    const name = nameOf(item);
    if (starts.test(name)) {
      if (first.push(item) === most) {
        break;
      }
    } else if (others.length < most && scattered.test(name)) {
      others.push(item);
    }
  }
  return [...first, ...others].slice(0, most);
}
