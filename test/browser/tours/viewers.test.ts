/** What the viewers do with the window around them, which is the same for both consoles. */
import { describe } from 'vitest';
import { testCards } from '../../client/games';
import { testInWindow } from '../viewers/in-a-window';
import { testLayout } from '../viewers/layout';
import { testMadeFromImages } from '../viewers/made-from-images';
import { testOnConsole } from '../viewers/on-a-console';
import { describeViewers } from '../viewers/suite';

describeViewers((editor) => {
  describe('once each has been used', () => testOnConsole(testCards.at(-1), editor));
  describe('in a window', () => testInWindow(editor));
  describe('in the layout', () => testLayout(editor));
  describe('with art made from images', () => testMadeFromImages(editor));
});
