import type { Trace } from './probe';

/**
 * Finds the first step after the beam reaches a line. Asking for the beam before every instruction
 * would be slow, so this says how far the machine can safely run before the next look.
 */
export class ScanlineWatch {
  private lastLine: number;

  constructor(
    private readonly trace: Trace,
    readonly line: number,
  ) {
    this.lastLine = trace.machine.beam().scanline;
  }

  /** Call before each run, which must end by the time returned. */
  limit(): number {
    const { machine, time } = this.trace;
    const { scanlines, dotsPerScanline, cyclesPerSecond, framesPerSecond } = machine.description;
    const { scanline, dot } = machine.beam();
    this.lastLine = scanline;
    // Never a whole frame, which would look like no movement at all.
    const lines = Math.min(this.linesTo(this.line) || scanlines, scanlines >> 1);
    const cyclesPerLine = cyclesPerSecond / framesPerSecond / scanlines;
    const cycles = (lines - dot / dotsPerScanline) * cyclesPerLine;
    return time + Math.max(1, Math.floor(cycles) - 2);
  }

  /** Whether the last run came to the line, or passed it in one long step. */
  isReached(): boolean {
    const distance = this.linesTo(this.line);
    return distance > 0 && distance <= this.linesTo(this.trace.machine.beam().scanline);
  }

  private linesTo(line: number): number {
    const { scanlines } = this.trace.machine.description;
    return (line - this.lastLine + scanlines) % scanlines;
  }
}
