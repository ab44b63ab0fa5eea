/**
 * At a stop VS Code moves the focus to the source, where a held or hammered game key would be
 * typed. So the stop is held back until the player has let go, and the screen then takes the focus
 * back. The debugger's keys work from the screen too.
 */
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Page } from './page';

const LONGEST_WAIT_FOR_PLAYER = 5000;
const LONGEST_WAIT_FOR_EDITOR = 3000;

export function guardKeyboard(screen: Page): Promise<void> | undefined {
  return screen.isLoaded && screen.panel.active ? holdStop(screen) : undefined;
}

async function holdStop(screen: Page): Promise<void> {
  await Promise.race([screen.remote.prepareForStop(), delay(LONGEST_WAIT_FOR_PLAYER)]);
  void stopShown()
    .then(() => screen.remote.stopShown())
    .catch(() => undefined);
}

/** VS Code picks the stopped frame after it has opened that frame's source. */
async function stopShown(): Promise<void> {
  let listening: vscode.Disposable | undefined;
  const picked = new Promise<void>((resolve) => {
    listening = vscode.debug.onDidChangeActiveStackItem((item) => {
      if (item instanceof vscode.DebugStackFrame) {
        resolve();
      }
    });
  });
  await Promise.race([picked, delay(LONGEST_WAIT_FOR_EDITOR)]);
  listening?.dispose();
}
