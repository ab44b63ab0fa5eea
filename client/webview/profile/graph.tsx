import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type FrameFigures, GRAPHED_FRAMES } from '../../messages/profile';
import { Link } from '../controls/buttons';
import { pixelAt } from '../drawing/surface';
import { figure } from './figures';

/** The top of the graph, as a share of the budget. Anything above is cut off. */
const CEILING = 1.25;

interface GraphProps {
  readonly title: string;
  readonly frames: readonly FrameFigures[];
  readonly measure: 'busy' | 'video';
  readonly budget: number;
  readonly worst: FrameFigures | undefined;
  /** Whether a frame is to be marked as a failure. */
  readonly isOver: (frame: FrameFigures) => boolean;
  readonly onOpen: (frame: number) => void;
}

/** One figure of each of the latest frames, against its budget. */
export function Graph({
  title,
  frames,
  measure,
  budget,
  worst,
  isOver,
  onOpen,
}: GraphProps): JSX.Element {
  const [pointed, setPointed] = useState<number>();
  const firstColumn = GRAPHED_FRAMES - frames.length;
  const frameAt = (column: number): FrameFigures | undefined => frames[column - firstColumn];
  const columnAt = (event: MouseEvent): number =>
    pixelAt(event, { width: GRAPHED_FRAMES, height: 1 }).x;
  const share = (frame: FrameFigures): string => `${Math.round((100 * frame[measure]) / budget)}%`;
  const shown = frameAt(pointed ?? GRAPHED_FRAMES - 1);

  const heights = frames.map((frame) => Math.max(0, CEILING - frame[measure] / budget).toFixed(3));
  const area = `M${firstColumn} ${CEILING}${heights.map((y) => `V${y}h1`).join('')}V${CEILING}z`;
  const failures = frames.map((frame, index) =>
    isOver(frame) ? `M${firstColumn + index + 0.5} 0V${CEILING}` : '',
  );

  function onClick(event: MouseEvent): void {
    const frame = frameAt(columnAt(event));
    if (frame) {
      onOpen(frame.frame);
    }
  }

  return (
    <section class="graph" aria-label={title}>
      <div class="line">
        <h2>{title}</h2>
        <span class="dim reading">
          {shown && pointed !== undefined && `#${shown.frame}: `}
          {shown && `${share(shown)}, ${figure(shown[measure])} of ${figure(budget)}`}
        </span>
        {worst && (
          <Link
            title={`Go to the worst frame, number ${worst.frame}`}
            onClick={() => onOpen(worst.frame)}
          >
            Go to worst ({share(worst)})
          </Link>
        )}
      </div>
      <svg
        viewBox={`0 0 ${GRAPHED_FRAMES} ${CEILING}`}
        preserveAspectRatio="none"
        onPointerMove={(event) => setPointed(columnAt(event))}
        onPointerLeave={() => setPointed(undefined)}
        onClick={onClick}
      >
        <path class="use" d={area} />
        <path class="failures" d={failures.join('')} />
        <path class="budget" d={`M0 ${CEILING - 1}h${GRAPHED_FRAMES}`} />
        {pointed !== undefined && <path class="pointer" d={`M${pointed + 0.5} 0V${CEILING}`} />}
      </svg>
    </section>
  );
}
