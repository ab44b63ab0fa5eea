import type { RefObject } from 'preact';
import { useState } from 'preact/hooks';
import { clamp } from '../frame/clamp';
import { useSize } from '../frame/hooks';

/** Browsers lay out nothing much taller, so a longer list scrolls by more than a pixel a pixel. */
const TALLEST = 8_000_000;
const SPARE_ROWS = 8;

export interface VirtualRows {
  /** For the element that scrolls, with `onScroll`. */
  readonly scroller: RefObject<HTMLDivElement | null>;
  readonly onScroll: () => void;
  readonly width: number;
  /** For the element that holds the rows. */
  readonly height: string;
  readonly firstVisible: number;
  readonly visibleCount: number;
  /** The rows to draw. */
  readonly drawn: readonly number[];
  topOf(row: number): string;
  /** Unlike `firstVisible`, this knows of a scroll that has not been drawn yet. */
  rowAtTop(): number;
  scrollTo(row: number): void;
  /** Scrolls as little as will show a near row, and puts a far one in the middle. */
  reveal(row: number): void;
}

/** A list of any length, of which only the rows in view exist. */
export function useVirtualRows(count: number, rowHeight: number): VirtualRows {
  const [scroller, { width, height: viewport }] = useSize<HTMLDivElement>();
  const [scrolled, setScrolled] = useState(0);
  const fullHeight = count * rowHeight;
  const height = Math.min(fullHeight, TALLEST);
  const gearing = height < fullHeight ? (fullHeight - viewport) / (height - viewport) : 1;
  const scrollTop = clamp(scrolled, 0, Math.max(0, height - viewport));
  const position = scrollTop * gearing;

  const firstVisible = Math.round(position / rowHeight);
  const visibleCount = Math.max(1, Math.floor(viewport / rowHeight));
  const first = Math.max(0, firstVisible - SPARE_ROWS);
  const end = Math.min(count, firstVisible + visibleCount + SPARE_ROWS);

  const onScroll = (): void => setScrolled(scroller.current!.scrollTop);
  const scrollToPosition = (pixels: number): void => {
    scroller.current!.scrollTop = pixels / gearing;
    onScroll();
  };
  return {
    scroller,
    onScroll,
    width,
    height: `${height}px`,
    firstVisible,
    visibleCount,
    drawn: Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index),
    topOf: (row) => `${row * rowHeight - position + scrollTop}px`,
    rowAtTop: () => Math.round((scroller.current!.scrollTop * gearing) / rowHeight),
    scrollTo: (row) => scrollToPosition(row * rowHeight),
    reveal(row) {
      const top = row * rowHeight;
      const nearest = clamp(position, top + rowHeight - viewport, top);
      const isFar = Math.abs(nearest - position) > viewport;
      scrollToPosition(isFar ? top - (visibleCount >> 1) * rowHeight : nearest);
    },
  };
}
