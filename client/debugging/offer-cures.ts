import * as vscode from 'vscode';

/** VS Code never hides a notification of progress unasked, and it may lie over the game's screen. */
const OFFER_MILLISECONDS = 30_000;

const CURES =
  '[Rebuild and Replay](command:vblank.rebuildAndReplay) or [Restart](command:workbench.action.debug.restart)';

/**
 * Offers to bring the running game up to date, until the result is disposed of. An extension can
 * take back only a notification of progress, which has no buttons but Cancel, so the cures are links.
 */
export function offerCures(message: string): vscode.Disposable {
  let close: () => void;
  const closed = new Promise<void>((resolve) => (close = resolve));
  const timer = setTimeout(() => close(), OFFER_MILLISECONDS);
  void closed.then(() => clearTimeout(timer));
  void vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, cancellable: true },
    (progress, token) => {
      token.onCancellationRequested(() => close());
      // With an increment, the bar stands empty and does not move.
      progress.report({ message: `${message}. ${CURES}?`, increment: 0 });
      return closed;
    },
  );
  return { dispose: () => close() };
}
