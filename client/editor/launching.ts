/** Makes F5 work from any file of a project, with or without a `launch.json`. */
import * as vscode from 'vscode';
import { resolvePath, stemOf } from '../../assembler/paths';
import { isConfigFile, readConfig } from '../../assembler/project/config';
import { findProjects } from '../../assembler/project/find-projects';
import { projectFile } from '../../assembler/project/project';
import { absolutePath, disk } from '../../cli/disk';
import { DEBUG_TYPE } from '../debugging/sessions';
import type { ProgramChooser } from './program-chooser';
import { showFailure } from './show-failure';
import { saveSources } from './sources';

type Folder = vscode.WorkspaceFolder | undefined;

const launch = { type: DEBUG_TYPE, request: 'launch' };

/** The name of a configuration that nobody wrote, until the game's own is known. */
const UNNAMED = 'VBlank';

export function registerLaunching(context: vscode.ExtensionContext, chooser: ProgramChooser): void {
  const start = (noDebug: boolean) => (file?: vscode.Uri) => {
    const folder = file
      ? vscode.workspace.getWorkspaceFolder(file)
      : vscode.workspace.workspaceFolders?.[0];
    return vscode.debug.startDebugging(
      folder,
      { ...launch, name: UNNAMED, program: file?.fsPath },
      { noDebug },
    );
  };
  context.subscriptions.push(
    vscode.commands.registerCommand('vblank.debug', start(false)),
    vscode.commands.registerCommand('vblank.play', start(true)),
    vscode.debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
      provideDebugConfigurations: configurationsFor,
      // With no launch.json, F5 arrives with an empty configuration.
      resolveDebugConfiguration: (_, configuration) =>
        Object.assign({ ...launch, name: UNNAMED }, configuration),
      resolveDebugConfigurationWithSubstitutedVariables: (folder, configuration) =>
        complete(folder, configuration, chooser),
    }),
    vscode.debug.registerDebugConfigurationProvider(
      DEBUG_TYPE,
      { provideDebugConfigurations: configurationsFor },
      vscode.DebugConfigurationProviderTriggerKind.Dynamic,
    ),
  );
}

function configurationsFor(folder: Folder): vscode.DebugConfiguration[] {
  const projects = folder ? findProjects(absolutePath(folder.uri.fsPath), disk).projects : [];
  if (projects.length === 0) {
    return [{ ...launch, name: 'Play', program: '${file}' }];
  }
  return projects.map((project) => ({
    ...launch,
    name: `Play ${project.name}`,
    program: `\${workspaceFolder}/${vscode.workspace.asRelativePath(projectFile(project), false)}`,
  }));
}

async function complete(
  folder: Folder,
  configuration: vscode.DebugConfiguration,
  chooser: ProgramChooser,
): Promise<vscode.DebugConfiguration | undefined> {
  try {
    await saveSources();
    const written: unknown = configuration.program;
    if (written !== undefined && typeof written !== 'string') {
      throw new Error('"program" in launch.json must be a path');
    }
    const given = written ? resolvePath(folder?.uri.fsPath ?? '.', written) : undefined;
    const program = await chooser.choose(given, folder);
    if (program === undefined) {
      return undefined;
    }
    const name = configuration.name === UNNAMED ? nameOf(program) : configuration.name;
    // The debug console would otherwise open, empty, and take room from the game's screen.
    return { internalConsoleOptions: 'neverOpen', ...configuration, name, program };
  } catch (error) {
    showFailure(error);
    return undefined;
  }
}

function nameOf(path: string): string {
  return isConfigFile(path) ? readConfig(path, disk).name : stemOf(path);
}
