import * as vscode from 'vscode';
import { type ViewerName, viewers } from '../messages/viewers';
import type { CallsFor } from './editor-calls';
import type { GameThread } from './game-thread';
import type { Games } from './games';
import { Page } from './page';

export function viewTypeOf(name: ViewerName): string {
  return `vblank.${name}`;
}

/** The open viewers. Each game has a screen of its own; the rest show the current game. */
export class Panels implements vscode.Disposable {
  private readonly pages = new Map<Page, ViewerName>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly games: Games,
    private readonly callsFor: CallsFor,
  ) {
    this.subscriptions = [
      games.onDidLaunch((thread) => this.showScreen(thread)),
      games.onDidChange(() => this.update()),
    ];
  }

  get open(): Page[] {
    return [...this.pages.keys()];
  }

  show(name: ViewerName): Page {
    return name === 'screen'
      ? this.showScreen(this.games.current)
      : this.reveal(name, this.pagesOf(name).at(0));
  }

  /** Takes on a panel that was open when the window was last closed. */
  restore(name: ViewerName, panel: vscode.WebviewPanel): void {
    // VS Code restores a hidden panel only when it is first seen, by when another may have opened.
    const others = this.pagesOf(name);
    if (others.length > 0 && (name !== 'screen' || !this.gameWithoutScreen())) {
      const preservesFocus = !panel.active;
      panel.dispose();
      others[0].panel.reveal(undefined, preservesFocus);
      return;
    }
    this.adopt(name, panel).follow(name === 'screen' ? this.gameWithoutScreen() : undefined);
    this.update();
  }

  dispose(): void {
    this.subscriptions.forEach((subscription) => subscription.dispose());
  }

  private showScreen(thread: GameThread | undefined): Page {
    const screens = this.pagesOf('screen');
    const own = screens.find((screen) => screen.thread === thread);
    const page = this.reveal('screen', own ?? screens.find((screen) => !screen.thread));
    page.follow(thread);
    this.update();
    return page;
  }

  private reveal(name: ViewerName, existing: Page | undefined): Page {
    if (existing) {
      existing.panel.reveal(existing.panel.viewColumn);
      return existing;
    }
    const { title } = viewers[name];
    const panel = vscode.window.createWebviewPanel(viewTypeOf(name), title, this.columnFor(name));
    const page = this.adopt(name, panel);
    this.update();
    return page;
  }

  private adopt(name: ViewerName, panel: vscode.WebviewPanel): Page {
    const page: Page = new Page(this.context, panel, {
      entry: name,
      feed: name,
      stateKey: `viewers.${name}`,
      calls: this.callsFor(() => page.thread),
    });
    this.pages.set(page, name);
    panel.iconPath = new vscode.ThemeIcon(viewers[name].icon);
    panel.onDidDispose(() => this.pages.delete(page));
    if (name === 'screen') {
      panel.onDidChangeViewState(() => panel.active && this.games.attendTo(page.thread));
    }
    return page;
  }

  /** Unless the user has made room for it, a screen gets a new column and the rest share one. */
  private columnFor(name: ViewerName): vscode.ViewColumn {
    const { all: groups, activeTabGroup } = vscode.window.tabGroups;
    const empty = [activeTabGroup, ...groups].find(
      ({ tabs, viewColumn }) => tabs.length === 0 && viewColumn !== vscode.ViewColumn.One,
    );
    const sibling = [...this.pages].find(([, other]) => name !== 'screen' && other !== 'screen');
    const beyond = Math.min(groups.length + 1, vscode.ViewColumn.Nine);
    return empty?.viewColumn ?? sibling?.[0].panel.viewColumn ?? beyond;
  }

  private update(): void {
    const several = this.games.running.length > 1;
    for (const [page, name] of this.pages) {
      const thread = name === 'screen' ? page.thread : this.games.current;
      const game = thread?.game;
      page.follow(game && thread);
      const { title } = viewers[name];
      page.panel.title = game && (several || name === 'screen') ? `${title}: ${game.name}` : title;
    }
  }

  private pagesOf(name: ViewerName): Page[] {
    return this.open.filter((page) => this.pages.get(page) === name);
  }

  private gameWithoutScreen(): GameThread | undefined {
    const shown = this.pagesOf('screen').map((page) => page.thread);
    return this.games.running.findLast((thread) => !shown.includes(thread));
  }
}
