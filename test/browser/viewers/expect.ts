/** Expectations that wait, since a viewer follows the game a moment later. */
import { expect } from 'vitest';
import { PATIENCE } from '../../support/code-server';
import { colorAt } from '../viewers-support';

export const soon = (probe) => expect.poll(probe, { timeout: PATIENCE, interval: 50 });
export const textOf = (locator) => soon(() => locator.textContent());
export const colorOf = (canvas, x, y) => soon(() => colorAt(canvas, x, y));
export const titleOf = (viewer) => textOf(viewer.locator('.details h2'));
