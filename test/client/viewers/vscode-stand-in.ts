/** As much of the `vscode` module as the viewers' tests reach. A URI is a path here. */
import { readFile, stat } from 'node:fs/promises';

export class EventEmitter {
  listeners = [];
  event = (listener) => this.listeners.push(listener);
  fire = (value) => this.listeners.forEach((listener) => listener(value));
}

export class DebugStackFrame {
  frameId = 0;
}

export const Uri = { parse: (path) => path };

export const settings = new Map();

export const workspace = { fs: { readFile, stat }, getConfiguration: () => settings };

export const window = { state: { focused: true } };

export const debug = {};

export const commands = {};
