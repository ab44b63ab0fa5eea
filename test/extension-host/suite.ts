/** Runs inside VS Code's extension host, on the workspace that `workspace.ts` makes. */
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../support/eventually';

const uriOf = (path) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, path);

async function show(path) {
  const editor = await vscode.window.showTextDocument(uriOf(path), {
    viewColumn: vscode.ViewColumn.One,
  });
  return editor.document;
}

async function showClaimed(path, language) {
  const document = await show(path);
  await eventually(() => document.languageId === language, `${path} to be ${language}`);
  return document;
}

function rangeOf(document, text) {
  const offset = document.getText().indexOf(text);
  assert.notEqual(offset, -1, `${text} is in ${document.fileName}`);
  return new vscode.Range(document.positionAt(offset), document.positionAt(offset + text.length));
}

async function replace(document, text, replacement) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, text), replacement);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

const errorsIn = ({ uri }) =>
  vscode.languages
    .getDiagnostics(uri)
    .filter(({ severity }) => severity === vscode.DiagnosticSeverity.Error);

/** The events that the debug adapters have sent, oldest first. */
const events = [];

async function nextEvent(name) {
  await eventually(() => events.some(({ event }) => event === name), `a ${name} event`);
  return events.splice(0, events.findIndex(({ event }) => event === name) + 1).at(-1).body;
}

async function stoppedFrames() {
  await nextEvent('stopped');
  const trace = await vscode.debug.activeDebugSession.customRequest('stackTrace', { threadId: 1 });
  return trace.stackFrames;
}

async function stopDebugging() {
  await vscode.debug.stopDebugging();
  await eventually(() => !vscode.debug.activeDebugSession, 'the session to end');
  vscode.debug.removeBreakpoints(vscode.debug.breakpoints);
  events.length = 0;
}

/** VS Code's commands that the source names. The API's, `vscode.*`, are stable and not all listed. */
function borrowedCommands() {
  // The suite is bundled into a folder at the extension's root.
  const folder = join(__dirname, '../client');
  const source = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('\n');
  return source.match(/(?<=')(workbench|editor\.action|markdown)\.[\w.]+(?=')/g);
}

const games = [
  { folder: 'nes', language: 'asm6', call: 'jsr MoveShip', register: 'x' },
  { folder: 'sms', language: 'z80asm', call: 'call MoveShip', register: 'hl' },
];

function testsOf({ folder, language, call, register }) {
  const file = `${folder}/src/game.asm`;
  return {
    async 'underlines a mistake in unsaved text, until it is mended'() {
      const document = await showClaimed(file, language);
      await replace(document, call, call.replace('MoveShip', 'MoveShop'));
      const error = await eventually(() => errorsIn(document)[0], 'an error');
      assert.equal(document.getText(error.range), 'MoveShop');
      await replace(document, 'MoveShop', 'MoveShip');
      await eventually(() => errorsIn(document).length === 0, 'the error to go');
    },

    async 'goes to a definition in another file'() {
      const document = await showClaimed(file, language);
      const { start } = rangeOf(document, 'BUTTON_LEFT');
      const [found] = await vscode.commands.executeCommand(
        'vscode.executeDefinitionProvider',
        document.uri,
        start,
      );
      assert.match((found.targetUri ?? found.uri).path, new RegExp(`${folder}/src/hardware`));
    },

    async 'F5 from an included file stops at a breakpoint, steps and restarts'() {
      const document = await showClaimed(file, language);
      const { start } = rangeOf(document, call);
      vscode.debug.addBreakpoints([
        new vscode.SourceBreakpoint(new vscode.Location(document.uri, start)),
      ]);
      await vscode.commands.executeCommand('workbench.action.debug.start');
      assert.equal((await stoppedFrames())[0].line, start.line + 1);

      const session = vscode.debug.activeDebugSession;
      const evaluate = async (expression) =>
        (await session.customRequest('evaluate', { expression, context: 'watch' })).result;
      assert.match(await evaluate('shipX'), /^\$78/);
      assert.match(await evaluate(register), /^\$[0-9A-F]+/);
      await session.customRequest('stepIn', { threadId: 1 });
      const names = (await stoppedFrames()).map(({ name }) => name).join();
      assert.match(names, /MoveShip.*UpdateGame/);
      const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
      assert.ok(
        tabs.some(({ input }) => input.viewType?.endsWith('vblank.screen')),
        'the screen is open',
      );

      await vscode.commands.executeCommand('workbench.action.debug.restart');
      assert.equal((await stoppedFrames())[0].line, start.line + 1);
      await stopDebugging();
    },
  };
}

const tests = {
  async 'calls only commands that VS Code has'() {
    // Those of a built-in extension are registered only once it is active.
    const contributed = vscode.extensions.all
      .flatMap(({ packageJSON }) => packageJSON.contributes?.commands ?? [])
      .map(({ command }) => command);
    const known = new Set([...(await vscode.commands.getCommands()), ...contributed]);
    const missing = borrowedCommands().filter((command) => !known.has(command));
    assert.deepEqual(missing, []);
  },

  async "leaves another processor's assembly alone"() {
    await showClaimed('other/start.s', 'plaintext');
  },

  async 'gives a file of plain data the language of its project'() {
    await showClaimed('sms/src/hardware.inc', 'z80asm');
  },

  ...Object.fromEntries(
    games.flatMap((game) =>
      Object.entries(testsOf(game)).map(([name, body]) => [`${game.folder}: ${name}`, body]),
    ),
  ),

  async 'Ctrl+F5 plays a game with no vblank.json, past its breakpoints'() {
    const document = await showClaimed('bare/loop.asm', 'asm6');
    const location = new vscode.Location(document.uri, rangeOf(document, 'inc').start);
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(location)]);
    await vscode.commands.executeCommand('workbench.action.debug.run');
    const session = await eventually(() => vscode.debug.activeDebugSession, 'a session');
    const frameNow = async () =>
      (await session.customRequest('evaluate', { expression: 'frame > 20' })).result;
    await eventually(async () => (await frameNow()).startsWith('$01'), 'twenty frames');
    assert.ok(events.every(({ event }) => event !== 'stopped'));
    await stopDebugging();
  },

  async 'the Build command writes the ROM'() {
    await showClaimed('built/main.asm', 'asm6');
    await vscode.commands.executeCommand('vblank.build');
    await eventually(() => existsSync(uriOf('built/build/built.nes').fsPath), 'the ROM');
  },

  async 'offers a build task for each project'() {
    const tasks = await vscode.tasks.fetchTasks({ type: 'vblank' });
    assert.deepEqual(tasks.map(({ name }) => name).sort(), [
      'Build built',
      'Build game',
      'Build nes',
      'Build sms',
    ]);
  },
};

export async function run() {
  vscode.debug.registerDebugAdapterTrackerFactory('vblank', {
    createDebugAdapterTracker: () => ({
      onDidSendMessage: (message) => message.type === 'event' && events.push(message),
    }),
  });
  const failures = [];
  for (const [name, body] of Object.entries(tests)) {
    try {
      await body();
      console.log(`[suite] passed: ${name}`);
    } catch (error) {
      console.log(`[suite] FAILED: ${name}\n${error.stack}\n${error.cause ?? ''}`);
      failures.push(name);
      await stopDebugging();
    }
  }
  assert.deepEqual(failures, []);
}
