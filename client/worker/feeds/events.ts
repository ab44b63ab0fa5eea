import type { FrameEvent, LiveGame } from '../../../debugger/live-game';
import { NOWHERE, type Place } from '../../../hardware/memory';
import { eventKinds, type EventsProtocol } from '../../messages/events';
import type { SourceLink } from '../../messages/game';
import type { Feed } from '../feed';
import { packPicture } from '../pack-picture';
import { linkTo } from '../tracing';

export function eventsFeed(game: LiveGame): Feed<EventsProtocol> {
  game.recordEvents(true);
  return {
    look() {
      const { machine } = game;
      const events = game.frameEvents().toSorted(inBeamOrder);
      const { sources, numbers } = findSources(game, events);
      return {
        events: {
          kinds: Uint8Array.from(events, ({ kind }) => eventKinds.indexOf(kind)),
          scanlines: Uint16Array.from(events, ({ scanline }) => scanline),
          dots: Uint16Array.from(events, ({ dot }) => dot),
          registers: Uint16Array.from(events, ({ register }) => register),
          values: Uint8Array.from(events, ({ value }) => value),
          sources: Int32Array.from(events, ({ instruction }) => numbers.get(instruction) ?? -1),
        },
        sources,
        verticalBlank: machine.description.verticalBlank(),
        picture: packPicture(machine.picture()),
        beam: game.running ? undefined : machine.beam(),
      };
    },
    close: () => game.recordEvents(false),
  };
}

function inBeamOrder(first: FrameEvent, second: FrameEvent): number {
  return first.scanline - second.scanline || first.dot - second.dot;
}

/** Looks each instruction up once, however many events it caused. */
function findSources(
  game: LiveGame,
  events: readonly FrameEvent[],
): { sources: SourceLink[]; numbers: Map<Place, number> } {
  const sources: SourceLink[] = [];
  const numbers = new Map<Place, number>();
  for (const place of new Set(events.map(({ instruction }) => instruction))) {
    const link = place === NOWHERE ? undefined : linkTo(game, game.sourceOf(place));
    if (link) {
      numbers.set(place, sources.push(link) - 1);
    }
  }
  return { sources, numbers };
}
