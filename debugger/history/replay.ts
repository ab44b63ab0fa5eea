/** Plays what was recorded in one run of a game into a new build of it. */
import { loadSaveState, SaveStateError, type StateOwner } from '../../emulator/save-state';
import { restoreSnapshot, takeSnapshot } from '../../emulator/snapshot';
import { counted } from '../../hardware/numbers';
import type { Engine } from '../engine';
import { movedSymbol } from '../program/patch';
import type { Activity } from '../stop';
import type { FrameMoment, Input, RecordedInput } from './input';

/** All that a replay needs of a run, so that the run and its history can be let go. */
export interface Recording {
  readonly inputs: readonly RecordedInput[];
  /** Where the user was looking, and how far the game had got. */
  readonly position: FrameMoment;
  readonly end: FrameMoment;
  /** Edits of memory go by address, so they mean the same only while no variable has moved. */
  readonly keepsEdits: boolean;
}

export function recordingOf(played: Engine, next: Engine): Recording {
  const { inputs, now, end } = played.timeline;
  const [before, after] = [played.info?.build, next.info?.build];
  const keepsEdits = !before || !after || !movedSymbol(before, after, ['variable']);
  return { inputs, position: now, end, keepsEdits };
}

/** Loads a save state, as an input. Throws a SaveStateError with nothing changed. */
export function loadState(engine: Engine, owner: StateOwner, file: Uint8Array): string | undefined {
  const { machine, timeline } = engine;
  const before = takeSnapshot(machine);
  const warning = loadSaveState(machine, owner, file);
  const snapshot = takeSnapshot(machine);
  restoreSnapshot(machine, before);
  timeline.record({ kind: 'state', file, snapshot });
  return warning;
}

/** No breakpoint stops it. What was recorded after the position becomes the future, as it was. */
export function* replay(engine: Engine, owner: StateOwner, recording: Recording): Activity {
  const { tracer, timeline } = engine;
  const { position, end } = recording;
  function* runTo({ frame, cyclesIntoFrame }: FrameMoment): Generator<number> {
    while (tracer.frame < frame) {
      if (timeline.advance().frameEnded) {
        yield tracer.frame / end.frame;
      }
    }
    while (tracer.frame === frame && tracer.time < tracer.frameTime + cyclesIntoFrame) {
      timeline.advance(tracer.frameTime + cyclesIntoFrame);
    }
  }
  let leftOut = 0;
  for (const recorded of recording.inputs) {
    yield* runTo(recorded);
    leftOut += replayInput(engine, owner, recorded.input, recording.keepsEdits) ? 0 : 1;
  }
  yield* runTo(end);
  if (position.frame < end.frame || position.cyclesIntoFrame < end.cyclesIntoFrame) {
    timeline.seekFrame(position);
  }
  const note =
    leftOut > 0 ? `, without ${counted(leftOut, 'edit')} that would not fit the new build` : '';
  return { reason: 'goto', description: `Replayed to frame ${engine.machine.frame}${note}` };
}

/** False if the input had to be left out. */
function replayInput(
  engine: Engine,
  owner: StateOwner,
  input: Input,
  keepsEdits: boolean,
): boolean {
  switch (input.kind) {
    case 'patch':
      // The new build has it from the start.
      return true;
    case 'state':
      try {
        loadState(engine, owner, input.file);
        return true;
      } catch (error) {
        if (error instanceof SaveStateError) {
          return false;
        }
        throw error;
      }
    case 'hold':
    case 'reset':
      engine.timeline.record(input);
      return true;
    case 'write':
      if (keepsEdits) {
        engine.timeline.record(input);
      }
      return keepsEdits;
    default:
      return false;
  }
}
