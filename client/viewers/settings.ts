/** The user's settings that pages follow. */
import * as vscode from 'vscode';
import { changeWhereSet } from '../editor/change-where-set';
import { settingNames, type Settings } from '../messages/settings';

/** VS Code underlines a value that is out of range, but gives it to us all the same. */
const ranges: Partial<Record<keyof Settings, readonly [least: number, most: number]>> = {
  'sound.volume': [0, 100],
  'screen.fastForwardSpeed': [2, 16],
};

export function readSettings(): Settings {
  const configuration = vscode.workspace.getConfiguration('vblank');
  const entries = settingNames.map((name) => {
    const value = inShapeOf(configuration.inspect(name)?.defaultValue, configuration.get(name));
    const range = ranges[name];
    return [name, range ? Math.max(range[0], Math.min(range[1], Number(value))) : value];
  });
  return Object.fromEntries(entries) as Settings;
}

/** A value of another type than the default counts as the default. */
function inShapeOf(standard: unknown, value: unknown): unknown {
  return value !== null && typeof value === typeof standard ? value : standard;
}

export async function changeSetting(name: keyof Settings, value: unknown): Promise<void> {
  if (!settingNames.includes(name)) {
    throw new Error(`vblank.${name} is not a setting of the viewers.`);
  }
  // A missing value arrives as null, and means the default.
  await changeWhereSet(vscode.workspace.getConfiguration('vblank'), name, value ?? undefined);
}
