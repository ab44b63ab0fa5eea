import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Bitmap, colorOfWord, cssColor, TRANSPARENT } from './images';

/** A tile or a sprite. It is no canvas, since the browser works on every canvas in every frame. */
export function Thumbnail({ bitmap }: { bitmap: Bitmap }): JSX.Element {
  const paths = useMemo(() => drawPixels(bitmap), [bitmap.words.join()]);
  return (
    <svg class="thumbnail" viewBox={`0 0 ${bitmap.width} ${bitmap.height}`} aria-hidden="true">
      {paths}
    </svg>
  );
}

/** One path for each colour. */
function drawPixels({ width, words }: Bitmap): JSX.Element[] {
  const shapes = new Map<number, string>();
  for (const [pixel, word] of words.entries()) {
    const square = `M${pixel % width} ${Math.floor(pixel / width)}h1v1h-1z`;
    shapes.set(word, (shapes.get(word) ?? '') + square);
  }
  shapes.delete(TRANSPARENT);
  return [...shapes].map(([word, shape]) => <path fill={cssColor(colorOfWord(word))} d={shape} />);
}
