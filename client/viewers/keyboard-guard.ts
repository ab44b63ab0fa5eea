import type { DebugProtocol } from '@vscode/debugprotocol';
import * as vscode from 'vscode';
import type { Page } from './page';

type Message = Partial<DebugProtocol.Response & DebugProtocol.Event>;

/**
 * At a stop VS Code moves the focus to the source, where a key that was meant for the game or for a
 * viewer would be typed. No timing can make that safe, so the focus is not moved at all: the stop
 * is sent with `preserveFocusHint`. VS Code then shows nothing of it, so that is done from here.
 */
export class KeyboardGuard {
  /** Each stopped game, with the stop that it is at. */
  private readonly stopped = new Map<vscode.DebugSession, DebugProtocol.StoppedEvent>();

  constructor(private readonly pages: () => Page[]) {}

  /** The adapter, as VS Code is to see it. */
  protect(session: vscode.DebugSession, adapter: vscode.DebugAdapter): vscode.DebugAdapter {
    const sent = new vscode.EventEmitter<vscode.DebugProtocolMessage>();
    let unshown: DebugProtocol.StoppedEvent | undefined;

    adapter.onDidSendMessage((message: Message) => {
      if (message.event === 'stopped') {
        const stop = message as DebugProtocol.StoppedEvent;
        this.stopped.set(session, stop);
        unshown = this.mustKeepFocus(stop.body.reason) ? stop : undefined;
        sent.fire(unshown ? { ...stop, body: { ...stop.body, preserveFocusHint: true } } : stop);
        return;
      }
      sent.fire(message);
      if (resumes(message)) {
        this.stopped.delete(session);
        unshown = undefined;
      } else if (unshown && message.command === 'stackTrace') {
        const stop = unshown;
        unshown = undefined;
        // Should a later VS Code not pick the frame, a stop that takes the focus is the lesser evil.
        this.show(session, stop).catch(() => this.isAt(session, stop) && sent.fire(stop));
      }
    });
    return {
      onDidSendMessage: sent.event,
      handleMessage: (message) => adapter.handleMessage(message),
      dispose: () => {
        this.stopped.delete(session);
        adapter.dispose();
      },
    };
  }

  private isAt(session: vscode.DebugSession, stop: DebugProtocol.StoppedEvent): boolean {
    return this.stopped.get(session) === stop;
  }

  private mustKeepFocus(reason: string): boolean {
    // That stop goes to the disassembly, where nothing can be typed.
    if (reason === 'instruction breakpoint') {
      return false;
    }
    const pages = this.pages();
    const isInViewer = pages.some((page) => page.hasFocus);
    if (this.stopped.size > 1) {
      return isInViewer && reason !== 'step';
    }
    // Play may stop at any moment, even between a click on a viewer and the news of that click.
    const isInReach = vscode.window.state.focused && pages.some((page) => page.panel.visible);
    return isInViewer || (isInReach && reason !== 'step');
  }

  /** What VS Code does at a stop, but for moving the focus. */
  private async show(
    session: vscode.DebugSession,
    stop: DebugProtocol.StoppedEvent,
  ): Promise<void> {
    // Answers are taken in order, so after this one VS Code has the call stack.
    await session.customRequest('threads');
    const shown = vscode.debug.activeStackItem;
    const showsAnother = shown instanceof vscode.DebugStackFrame && shown.session.id !== session.id;
    if (showsAnother || !this.isAt(session, stop) || this.stopped.size > 1) {
      return;
    }
    const { executeCommand } = vscode.commands;
    // The one command that picks a frame and leaves the focus. Null means the session that is stopped.
    await executeCommand('workbench.action.debug.focusProcess', null);
    this.pages().forEach((page) => page.stopShown());
    const openDebug = vscode.workspace.getConfiguration('debug').get('openDebug');
    if (stop.body.reason === 'breakpoint' && openDebug === 'openOnDebugBreak') {
      // The stop is shown by now, so a side bar that stays shut is no reason to send it again.
      await executeCommand('workbench.debug.action.focusVariablesView', {
        preserveFocus: true,
      }).then(undefined, () => {});
    }
  }
}

const resumingCommands = new Set([
  'continue',
  'reverseContinue',
  'next',
  'stepIn',
  'stepOut',
  'stepBack',
  'restart',
]);

function resumes({ event, command = '', success }: Message): boolean {
  return (
    event === 'continued' || event === 'terminated' || (!!success && resumingCommands.has(command))
  );
}
