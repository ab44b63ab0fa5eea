import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { GameThread } from '../../../client/viewers/game-thread';
import { temporaryFolder } from '../../support/command';

vi.mock('vscode', () => import('./vscode-stand-in'));

function start(workerPath) {
  const listener = { launched: vi.fn(), changed: vi.fn(), crashed: vi.fn() };
  const thread = new GameThread({ name: 'game' }, workerPath, listener);
  const heard = [];
  thread.onDidSendMessage((message) => heard.push(message));
  let seq = 0;
  const request = (command, args) =>
    thread.handleMessage({ type: 'request', seq: ++seq, command, arguments: args });
  return { thread, listener, heard, request };
}

function workerThat(code) {
  const script = `const { parentPort } = require('node:worker_threads');\nparentPort.on('message', ({ type }) => { ${code} });`;
  return join(temporaryFolder({ 'worker.cjs': script }), 'worker.cjs');
}

test('a thread that dies is reported, and the session can still be closed', async () => {
  const { thread, listener, heard, request } = start(
    workerThat('throw new Error("out of cheese")'),
  );
  request('threads');
  await thread.exited;
  request('disconnect');
  await vi.waitFor(() => expect(heard).toHaveLength(3));
  expect(listener.crashed.mock.calls[0][0].message).toBe('out of cheese');
  expect(heard).toMatchObject([
    { command: 'threads', success: false },
    { event: 'terminated' },
    { command: 'disconnect', success: true },
  ]);
});

test('a thread that will not leave is ended by force, which is no crash', async () => {
  const { thread, listener } = start(workerThat('for (;;);'));
  vi.useFakeTimers();
  const stopped = thread.stop();
  vi.runAllTimers();
  vi.useRealTimers();
  await stopped;
  expect(listener.crashed).not.toHaveBeenCalled();
});

test('a stop that is held back keeps its place among the messages', async () => {
  const send = (event) =>
    `parentPort.postMessage({ type: 'debug', message: { event: '${event}' } });`;
  const { thread, heard, request } = start(
    workerThat(`${send('output')}${send('stopped')}${send('continued')} process.exit();`),
  );
  let release;
  thread.beforeStop = () => new Promise((resolve) => (release = resolve));
  request('pause');
  await thread.stop();
  await vi.waitFor(() => expect(release).toBeDefined());
  expect(heard).toEqual([{ event: 'output' }]);
  release();
  await vi.waitFor(() =>
    expect(heard.map(({ event }) => event)).toEqual(['output', 'stopped', 'continued']),
  );
});

test('a game whose thread is told to leave, with no disconnect, still writes its battery save', async () => {
  const folder = temporaryFolder({
    'vblank.json': '{ "dialect": "asm6", "sources": ["main.asm"], "saveFile": "game.sav" }',
    'main.asm': `
      DB "NES", $1A, 1, 1, $02, 0
      DSB 8
      ORG $C000
reset: lda #$5A
      sta $6000
      brk
      PAD $FFFA
      DW reset, reset, reset
      DSB $2000`,
  });
  const { thread, listener, heard, request } = start(
    join(process.cwd(), 'dist', 'debug-worker.js'),
  );
  request('initialize', { adapterID: 'vblank', pathFormat: 'path' });
  request('launch', { program: folder });
  await vi.waitFor(() => expect(heard.map(({ event }) => event)).toContain('initialized'), 60_000);
  request('configurationDone');
  await vi.waitFor(() => expect(listener.launched).toHaveBeenCalled(), 60_000);
  let frame = 0;
  const screen = thread.openChannel(1, 'screen', (message) => {
    frame = message.changed?.frame ?? frame;
    screen.send({ type: 'drawn' });
  });
  screen.send({ type: 'query', query: { speed: 1, mutedChannels: 0 } });
  await vi.waitFor(() => expect(frame).toBeGreaterThan(0), 60_000);
  await thread.stop();
  expect(readFileSync(join(folder, 'game.sav'))[0]).toBe(0x5a);
  expect(listener.crashed).not.toHaveBeenCalled();
});
