import { tileFlags } from '../../messages/graphics';

/** `priority` is what that flag means here: a cell comes forward, but a sprite goes behind. */
export function describeFlags(flags: number, priority: string): string[] {
  const meanings: [number, string][] = [
    [tileFlags.flipX, 'flipped ↔'],
    [tileFlags.flipY, 'flipped ↕'],
    [tileFlags.priority, priority],
  ];
  return meanings.filter(([flag]) => flags & flag).map(([, meaning]) => meaning);
}
