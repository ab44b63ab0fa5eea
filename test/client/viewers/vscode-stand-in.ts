/** As much of the `vscode` module as the relay and the tile document use. A URI is a path here. */
import { readFile, stat } from 'node:fs/promises';

export class EventEmitter {
  listeners = [];
  event = (listener) => this.listeners.push(listener);
  fire = (value) => this.listeners.forEach((listener) => listener(value));
}

export const Uri = { parse: (path) => path };

export const workspace = { fs: { readFile, stat } };
