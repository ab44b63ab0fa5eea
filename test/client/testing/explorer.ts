/** Registers the game tests with a stand-in for the Test Explorer, on a real folder. */
import { readdirSync } from 'node:fs';
import { join, relative, resolve } from 'pathe';
import { vi } from 'vitest';
import { registerTesting } from '../../../client/testing';
import { commands, EventEmitter, tests, Uri, window, workspace } from '../vscode-stand-in';

const token = { onCancellationRequested: () => ({ dispose() {} }) };

function itemsOf(parent) {
  const items = new Map();
  return Object.assign(items, {
    add: (item) => items.set(item.id, Object.assign(item, { parent })),
    replace: () => items.clear(),
  });
}

export function openExplorer(folder, { isTrusted = true } = {}) {
  /** By a test's label: `passed`, or its failure. */
  const results = {};
  const fail = (item, { message }) => (results[item.label] = message);
  const profiles = {};
  const controller = {
    items: itemsOf(undefined),
    createTestItem(id, label, uri) {
      const item = { id, label, uri };
      return Object.assign(item, { children: itemsOf(item) });
    },
    createRunProfile: (name, kind, run) => (profiles[name] = { kind, run }),
    createTestRun: () => ({
      token,
      passed: (item) => (results[item.label] = 'passed'),
      failed: fail,
      errored: fail,
      enqueued() {},
      started() {},
      skipped() {},
      appendOutput() {},
      addCoverage() {},
      end() {},
    }),
  };
  const created = new EventEmitter();
  const handlers = {};
  tests.createTestController = () => controller;
  commands.registerCommand = (name, handler) => (handlers[name] = handler);
  Object.assign(window, {
    showWarningMessage: vi.fn(),
    showErrorMessage: vi.fn(async () => undefined),
    showTextDocument() {},
    withProgress: (_, task) => task(undefined, token),
  });
  Object.assign(workspace, {
    isTrusted,
    textDocuments: [],
    asRelativePath: ({ fsPath }) => relative(folder, fsPath),
    findFiles: async () =>
      readdirSync(folder, { recursive: true })
        .filter((name) => name.endsWith('.test.js') && !name.includes('node_modules'))
        .map((name) => Uri.file(join(folder, name))),
    createFileSystemWatcher: () => ({
      onDidCreate: created.event,
      onDidChange() {},
      onDidDelete() {},
    }),
  });
  registerTesting({ subscriptions: [], asAbsolutePath: resolve });
  return {
    results,
    refresh: () => controller.refreshHandler(),
    files: () => [...controller.items.values()],
    noticeFile: (name) => created.fire(Uri.file(join(folder, name))),
    run: (name, include?) => profiles[name].run({ include, profile: profiles[name] }),
    command: (name, ...args) => handlers[name](...args),
  };
}
