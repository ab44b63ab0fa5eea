import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { TILE_SIZE } from '../../../hardware/tiles';
import type { Point } from '../../messages/screen';
import { Bitmap, TRANSPARENT } from '../drawing/images';
import { Grid, Outline, pixelAt, Surface, wholeScale } from '../drawing/surface';
import { clamp } from '../frame/clamp';
import { useSize } from '../frame/hooks';
import { arrowOf, consume } from '../frame/keys';
import { ABSENT, type Patch } from './patch';

export type Tool = 'pencil' | 'fill';

const LARGEST_SIDE = 512;
const RIGHT_BUTTON = 2;

interface EaselProps {
  readonly patch: Patch;
  readonly palette: Uint32Array;
  /** Undefined if the tiles may only be looked at. */
  readonly tool: Tool | undefined;
  readonly color: number;
  readonly onPick: (color: number) => void;
  /** The patch has been drawn on. */
  readonly onDraw: () => void;
  /** The stroke is over, and is one step of Undo. */
  readonly onFinish: () => void;
  /** There was a try at drawing with no tool. */
  readonly onRefuse: () => void;
}

/** The chosen tiles, enlarged to be drawn on. */
export function Easel(props: EaselProps): JSX.Element {
  const { patch, palette, tool, color, onPick, onDraw, onFinish, onRefuse } = props;
  const [pane, room] = useSize<HTMLDivElement>();
  const [pointed, setPointed] = useState<Point>({ x: 0, y: 0 });
  const strokeEnd = useRef<Point | undefined>(undefined);
  const last = patch.side - 1;
  const cursor = { x: Math.min(pointed.x, last), y: Math.min(pointed.y, last) };
  const bitmap = new Bitmap(patch.side, patch.side);
  patch.pixels.forEach((index, pixel) => (bitmap.words[pixel] = palette[index] ?? TRANSPARENT));

  function draw(point: Point): void {
    if (!tool) {
      return onRefuse();
    }
    if (tool === 'fill') {
      patch.fill(point, color);
    } else {
      patch.line(strokeEnd.current ?? point, point, color);
    }
    onDraw();
  }

  function pick(point: Point): void {
    if (patch.colorAt(point) !== ABSENT) {
      onPick(patch.colorAt(point));
    }
  }

  function onPointerDown(event: PointerEvent): void {
    const point = pixelAt(event, bitmap);
    if (event.button === RIGHT_BUTTON || event.altKey) {
      pick(point);
    } else if (event.button === 0) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      draw(point);
      strokeEnd.current = point;
    }
  }

  function onPointerMove(event: PointerEvent): void {
    const point = pixelAt(event, bitmap);
    setPointed(point);
    if (strokeEnd.current && tool === 'pencil') {
      draw(point);
      strokeEnd.current = point;
    }
  }

  function endStroke(): void {
    if (strokeEnd.current) {
      strokeEnd.current = undefined;
      onFinish();
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = arrowOf(event);
    if (arrow) {
      consume(event);
      setPointed({
        x: clamp(cursor.x + arrow[0], 0, last),
        y: clamp(cursor.y + arrow[1], 0, last),
      });
    } else if (event.key === ' ') {
      consume(event);
      draw(cursor);
      onFinish();
    }
  }

  return (
    <div class={`pane fitted easel ${tool ? 'drawable' : ''}`} ref={pane}>
      <Surface
        bitmap={bitmap}
        scale={wholeScale(Math.min(room.width, room.height, LARGEST_SIDE) / patch.side)}
        tabIndex={0}
        role="application"
        aria-label={`The chosen tiles.${tool ? ' The arrow keys move, and Space draws.' : ''}`}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={endStroke}
        onPointerCancel={endStroke}
        onContextMenu={consume}
        onKeyDown={onKeyDown}
      >
        <Grid size={bitmap} stepX={1} stepY={1} />
        <Grid size={bitmap} stepX={TILE_SIZE} stepY={TILE_SIZE} kind="strong" />
        {tool && <Outline kind="brush" {...cursor} width={1} height={1} />}
      </Surface>
    </div>
  );
}
