import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Page } from './page';

const LONGEST_WAIT_FOR_PLAYER = 2000;
const LONGEST_WAIT_FOR_EDITOR = 5000;

/**
 * At a stop VS Code moves the focus to the source, where a held or hammered game key would be typed.
 * So if the screen has the focus, the stop waits for the player to let go, and the screen then takes
 * the focus back. For the moment in between, the editor ignores typing.
 */
export class KeyboardGuard {
  private stopsUnderWay = 0;
  private deafness: vscode.Disposable | undefined;

  /** Resolves when the editor may hear of the stop. */
  async beforeStop(screen: Page): Promise<void> {
    if (!screen.isLoaded) {
      return;
    }
    const tooLong = delay(LONGEST_WAIT_FOR_PLAYER, screen.panel.active);
    const hasFocus = await Promise.race([screen.remote.prepareForStop(), tooLong]);
    void (hasFocus ? this.guard(screen) : screen.remote.stopShown()).catch(() => undefined);
  }

  private async guard(screen: Page): Promise<void> {
    if (this.stopsUnderWay++ === 0) {
      this.deafness = ignoreTyping();
    }
    try {
      await stopShown();
      await (screen.isLoaded && screen.remote.stopShown());
    } finally {
      if (--this.stopsUnderWay === 0) {
        this.deafness?.dispose();
      }
    }
  }
}

function ignoreTyping(): vscode.Disposable | undefined {
  try {
    return vscode.commands.registerCommand('type', () => undefined);
  } catch {
    // Only one extension can have this command, and those that imitate Vim do.
    return undefined;
  }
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
