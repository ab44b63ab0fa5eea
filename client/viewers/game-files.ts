import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { counted } from '../../hardware/numbers';
import type { GameThread } from './game-thread';

interface StateItem extends vscode.QuickPickItem {
  /** Undefined for the item that browses for a file. */
  readonly file?: vscode.Uri;
}

const exportButton = { iconPath: new vscode.ThemeIcon('save-as'), tooltip: 'Save a Copy…' };
const deleteButton = { iconPath: new vscode.ThemeIcon('trash'), tooltip: 'Delete' };
const stateFilters = { 'Save states': ['state'] };

/**
 * A game's screenshots and save states. A state is kept at once, with no question asked and none
 * overwritten, in the extension's own storage: a project's folder stays clean.
 */
export class GameFiles {
  private readonly name: string;
  private readonly home: vscode.Uri;
  private readonly states: vscode.Uri;

  constructor(context: vscode.ExtensionContext, thread: GameThread | undefined) {
    if (!thread?.game) {
      throw new Error('No game is running.');
    }
    const { game, session } = thread;
    const rom = game.output ?? String(session.configuration.program);
    const key = createHash('sha256').update(rom).digest('hex').slice(0, 16);
    this.name = game.name;
    this.home = session.workspaceFolder?.uri ?? vscode.Uri.joinPath(vscode.Uri.file(rom), '..');
    this.states = vscode.Uri.joinPath(context.globalStorageUri, 'states', key);
  }

  async saveScreenshot(png: Uint8Array): Promise<boolean> {
    const file = await this.askWhereToSave('png', { Images: ['png'] });
    if (file) {
      await vscode.workspace.fs.writeFile(file, png);
    }
    return file !== undefined;
  }

  async keepState(state: Uint8Array, frame: number): Promise<void> {
    const file = vscode.Uri.joinPath(this.states, `${Date.now()}-${frame}.state`);
    await vscode.workspace.fs.writeFile(file, state);
  }

  async chooseState(): Promise<Uint8Array | undefined> {
    const item = await this.pickState();
    const file = item && (item.file ?? (await this.browseForState()));
    // A Buffer would not survive the way to the page.
    return file && new Uint8Array(await vscode.workspace.fs.readFile(file));
  }

  private async pickState(): Promise<StateItem | undefined> {
    const picker = vscode.window.createQuickPick<StateItem>();
    picker.items = await this.listStates();
    picker.placeholder =
      picker.items.length > 1
        ? `Load one of ${counted(picker.items.length - 1, 'state')} of ${this.name}`
        : `No state of ${this.name} has been saved yet`;
    picker.onDidTriggerItemButton(async ({ item: { file }, button }) => {
      if (file && button === deleteButton) {
        await vscode.workspace.fs.delete(file);
        picker.items = await this.listStates();
      } else if (file) {
        await this.exportState(file);
      }
    });
    const picked = await new Promise<StateItem | undefined>((resolve) => {
      picker.onDidAccept(() => resolve(picker.selectedItems[0]));
      picker.onDidHide(() => resolve(undefined));
      picker.show();
    });
    picker.dispose();
    return picked;
  }

  /** The newest comes first. */
  private async listStates(): Promise<StateItem[]> {
    await vscode.workspace.fs.createDirectory(this.states);
    const entries = await vscode.workspace.fs.readDirectory(this.states);
    const states = entries
      .flatMap(([name]) => [...name.matchAll(/^(\d+)-(\d+)\.state$/g)])
      .sort(([, first], [, second]) => Number(second) - Number(first))
      .map(([name, time, frame]) => ({
        label: `Frame ${frame}`,
        description: new Date(Number(time)).toLocaleString(vscode.env.language),
        file: vscode.Uri.joinPath(this.states, name),
        buttons: [exportButton, deleteButton],
      }));
    return [...states, { label: '$(folder-opened) Open a File…', alwaysShow: true }];
  }

  private async browseForState(): Promise<vscode.Uri | undefined> {
    const options = { defaultUri: this.home, filters: stateFilters, openLabel: 'Load State' };
    return (await vscode.window.showOpenDialog(options))?.[0];
  }

  private async exportState(state: vscode.Uri): Promise<void> {
    const copy = await this.askWhereToSave('state', stateFilters);
    if (copy) {
      await vscode.workspace.fs.writeFile(copy, await vscode.workspace.fs.readFile(state));
    }
  }

  private askWhereToSave(
    extension: string,
    filters: Record<string, string[]>,
  ): Thenable<vscode.Uri | undefined> {
    const defaultUri = vscode.Uri.joinPath(this.home, `${this.name}.${extension}`);
    return vscode.window.showSaveDialog({ defaultUri, filters });
  }
}
