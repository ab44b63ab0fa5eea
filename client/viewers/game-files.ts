import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { counted } from '../../hardware/numbers';
import { messageOf } from '../messages/calls';
import type { GameThread } from './game-thread';
import { writeFile } from './write-file';

interface StateItem extends vscode.QuickPickItem {
  /** Undefined for the item that browses for a file. */
  readonly file?: vscode.Uri;
}

const exportButton = { iconPath: new vscode.ThemeIcon('save-as'), tooltip: 'Save a Copy…' };
const deleteButton = { iconPath: new vscode.ThemeIcon('trash'), tooltip: 'Delete' };

interface FileKind {
  readonly name: string;
  readonly extension: string;
  readonly filters: Record<string, string[]>;
}

const stateKind = { name: 'state', extension: 'state', filters: { 'Save states': ['state'] } };
const screenshotKind = { name: 'screenshot', extension: 'png', filters: { Images: ['png'] } };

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
    const romFile = vscode.Uri.file(rom);
    const folder = session.workspaceFolder ?? vscode.workspace.getWorkspaceFolder(romFile);
    this.home = folder?.uri ?? vscode.Uri.joinPath(romFile, '..');
    this.states = vscode.Uri.joinPath(context.globalStorageUri, 'states', key);
  }

  async saveScreenshot(png: Uint8Array): Promise<boolean> {
    return this.save(screenshotKind, png, await this.askWhereToSave(screenshotKind));
  }

  keepState(state: Uint8Array, frame: number): Promise<boolean> {
    const file = vscode.Uri.joinPath(this.states, `${Date.now()}-${frame}.state`);
    return this.save(stateKind, state, file);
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
    const act = async (file: vscode.Uri, button: vscode.QuickInputButton): Promise<void> => {
      if (button === deleteButton) {
        await vscode.workspace.fs.delete(file);
        picker.items = await this.listStates();
      } else {
        const state = await vscode.workspace.fs.readFile(file);
        await this.save(stateKind, state, await this.askWhereToSave(stateKind));
      }
    };
    picker.onDidTriggerItemButton(({ item, button }) =>
      act(item.file!, button).catch((error) => vscode.window.showErrorMessage(messageOf(error))),
    );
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
    // The folder is made with the first state.
    const entries = await vscode.workspace.fs.readDirectory(this.states).then(undefined, () => []);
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
    const options = { defaultUri: this.home, filters: stateKind.filters, openLabel: 'Load State' };
    return (await vscode.window.showOpenDialog(options))?.[0];
  }

  /**
   * The moment that the bytes hold may be gone from the game, so if the disk refuses them, the user
   * may choose another place. Returns false if they give up.
   */
  private async save(
    kind: FileKind,
    bytes: Uint8Array,
    file: vscode.Uri | undefined,
  ): Promise<boolean> {
    if (!file) {
      return false;
    }
    try {
      await writeFile(file, bytes);
      return true;
    } catch (error) {
      const problem = `The ${kind.name} was not saved: ${messageOf(error)}.`;
      const triesAgain = await vscode.window.showErrorMessage(problem, 'Save Elsewhere…');
      return this.save(kind, bytes, triesAgain && (await this.askWhereToSave(kind)));
    }
  }

  private askWhereToSave({ extension, filters }: FileKind): Thenable<vscode.Uri | undefined> {
    const defaultUri = vscode.Uri.joinPath(this.home, `${this.name}.${extension}`);
    return vscode.window.showSaveDialog({ defaultUri, filters });
  }
}
