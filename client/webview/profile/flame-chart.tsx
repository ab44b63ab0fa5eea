import type { JSX } from 'preact';
import type { Bar, ProfileTotals, RoutineFigures } from '../../messages/profile';
import { useSize } from '../frame/hooks';
import { contexts, figure, percent } from './figures';

const BAR_HEIGHT = 18;
/** In pixels. Thinner bars appear as the chart is zoomed. */
const THINNEST_BAR = 0.75;
const NARROWEST_LABEL = 24;

interface FlameChartProps {
  readonly bars: readonly Bar[];
  readonly routines: readonly RoutineFigures[];
  readonly totals: ProfileTotals;
  readonly zoom: number;
  readonly onOpen: (routine: RoutineFigures) => void;
}

/** One frame from left to right, with each call under its caller. */
export function FlameChart({ bars, routines, totals, zoom, onOpen }: FlameChartProps): JSX.Element {
  const [element, { width }] = useSize<HTMLDivElement>();
  const length = bars.reduce((latest, { end }) => Math.max(latest, end), totals.frameBudget);
  const pixelsOf = ({ start, end }: Bar): number => ((end - start) / length) * width * zoom;
  const rows = bars.reduce((most, { depth }) => Math.max(most, depth + 1), 0);

  function drawBar(bar: Bar): JSX.Element {
    const routine: RoutineFigures | undefined = routines[bar.routine];
    const name = routine?.name ?? 'idle';
    const cycles = bar.end - bar.start;
    return (
      <div
        class={`bar ${routine ? contexts[routine.context].hue : 'idle'}`}
        title={`${name}: ${figure(cycles)} ${totals.timeUnit}s`}
        style={{
          left: percent(bar.start, length),
          width: percent(cycles, length),
          top: `${(bar.depth + 1) * BAR_HEIGHT}px`,
        }}
        onClick={() => routine && onOpen(routine)}
      >
        {pixelsOf(bar) >= NARROWEST_LABEL && name}
      </div>
    );
  }

  return (
    <div class="flames" ref={element}>
      <div style={{ width: `${zoom * 100}%`, height: `${(rows + 1) * BAR_HEIGHT}px` }}>
        <div class="blank" style={{ width: percent(totals.verticalBlankBudget, length) }}>
          <span>← Vertical blank</span>
        </div>
        {bars.filter((bar) => pixelsOf(bar) >= THINNEST_BAR).map(drawBar)}
      </div>
    </div>
  );
}
