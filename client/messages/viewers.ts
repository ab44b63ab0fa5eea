/**
 * The list of viewers. To add one:
 *
 * 1. Describe its `Protocol` in this folder, and name it in the two tables below.
 * 2. Write its feed in `client/worker/feeds/`, and name that in `client/worker/feeds/index.ts`.
 * 3. Write its page as `client/webview/entries/<name>.tsx`.
 * 4. Give `package.json` its `vblank.show<Title>` command and `onWebviewPanel:vblank.<name>`.
 */
import type { EventsProtocol } from './events';
import type { PaletteProtocol, SpritesProtocol, TilemapProtocol, TilesProtocol } from './graphics';
import type { MemoryProtocol } from './memory';
import type { ScreenProtocol } from './screen';

export interface Viewers {
  screen: ScreenProtocol;
  memory: MemoryProtocol;
  tiles: TilesProtocol;
  tilemap: TilemapProtocol;
  sprites: SpritesProtocol;
  palette: PaletteProtocol;
  events: EventsProtocol;
}

export type ViewerName = keyof Viewers;

export const viewerTitles: Readonly<Record<ViewerName, string>> = {
  screen: 'Screen',
  memory: 'Memory',
  tiles: 'Tiles',
  tilemap: 'Tilemap',
  sprites: 'Sprites',
  palette: 'Palette',
  events: 'Events',
};

export const viewerNames = Object.keys(viewerTitles) as readonly ViewerName[];

/** What a viewer's page and its feed say to each other. All of it is JSON or typed arrays. */
export interface Protocol {
  /** What the page wants to see. */
  query: object;
  /** The answer, sent again whenever the game changes it. */
  view: object;
  /** Functions of the feed that the page may call. */
  calls: object;
}

/** The query or the calls of a viewer that needs none. */
export type Nothing = Record<string, never>;
