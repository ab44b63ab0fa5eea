import { beforeEach, expect, test, vi } from 'vitest';
import { KeyboardGuard } from '../../../client/viewers/keyboard-guard';
import { commands, EventEmitter, settings } from '../vscode-stand-in';

vi.mock('vscode', () => import('../vscode-stand-in'));

const PICK_FRAME = 'workbench.action.debug.focusProcess';
const focused = { hasFocus: true, panel: { visible: true }, stopShown() {} };
const visible = { ...focused, hasFocus: false };
const hidden = { ...visible, panel: { visible: false } };

beforeEach(() => {
  commands.executeCommand = vi.fn(async () => {});
  settings.set('openDebug', 'openOnDebugBreak');
});

function startGame(guard) {
  const adapter = new EventEmitter();
  const stops = [];
  guard
    .protect({ customRequest: async () => {} }, { onDidSendMessage: adapter.event })
    .onDidSendMessage(({ event, body }) => event === 'stopped' && stops.push(body));
  return {
    stops,
    send: adapter.fire,
    async stop(reason, ...later) {
      adapter.fire({ event: 'stopped', body: { reason } });
      adapter.fire({ command: 'stackTrace', success: true });
      later.forEach(adapter.fire);
      await new Promise(setImmediate);
    },
  };
}

const framesPicked = () =>
  commands.executeCommand.mock.calls.filter(([name]) => name === PICK_FRAME).length;

test.each([
  ['breakpoint', 'has the keys', focused, true],
  ['step', 'has the keys', focused, true],
  ['breakpoint', 'could be clicked', visible, true],
  ['step', 'could be clicked', visible, false],
  ['breakpoint', 'is hidden', hidden, false],
  ['instruction breakpoint', 'has the keys', focused, false],
])('at a %s, where a viewer %s', async (reason, _, page, keepsFocus) => {
  const game = startGame(new KeyboardGuard(() => [page]));
  await game.stop(reason);
  expect(game.stops).toEqual([keepsFocus ? { reason, preserveFocusHint: true } : { reason }]);
  expect(framesPicked()).toBe(Number(keepsFocus));
});

test('a stop that is over before it is shown is not shown', async () => {
  const game = startGame(new KeyboardGuard(() => [focused]));
  await game.stop('pause', { command: 'continue', success: true });
  expect(framesPicked()).toBe(0);
});

test('the frame of another stopped game is never picked', async () => {
  const guard = new KeyboardGuard(() => [focused]);
  const [first, second] = [startGame(guard), startGame(guard)];
  await first.stop('pause');
  await second.stop('breakpoint');
  expect(second.stops[0].preserveFocusHint).toBe(true);
  expect(framesPicked()).toBe(1);
  first.send({ event: 'continued' });
  await second.stop('step');
  expect(framesPicked()).toBe(2);
});

test('an editor that refuses to pick the frame is sent the plain stop', async () => {
  commands.executeCommand.mockRejectedValue(new Error('command not found'));
  const game = startGame(new KeyboardGuard(() => [focused]));
  await game.stop('pause');
  expect(game.stops.at(-1)).toEqual({ reason: 'pause' });
});

test('an editor that refuses only to show the variables is told of the stop once', async () => {
  commands.executeCommand.mockResolvedValueOnce().mockRejectedValue(new Error('command not found'));
  const game = startGame(new KeyboardGuard(() => [focused]));
  await game.stop('breakpoint');
  expect(commands.executeCommand).toHaveBeenCalledTimes(2);
  expect(game.stops).toEqual([{ reason: 'breakpoint', preserveFocusHint: true }]);
});

test('a refusal that comes after the next stop does not bring the old one back', async () => {
  let refuse;
  commands.executeCommand.mockReturnValueOnce(new Promise((_, reject) => (refuse = reject)));
  const game = startGame(new KeyboardGuard(() => [focused]));
  await game.stop('breakpoint');
  game.send({ command: 'stepIn', success: true });
  await game.stop('step');
  refuse(new Error('command not found'));
  await new Promise(setImmediate);
  expect(game.stops.map(({ reason }) => reason)).toEqual(['breakpoint', 'step']);
});
