/** Finds the projects in a folder, and those that a file belongs to. */
import { dirname, join } from 'pathe';
import type { FileSystem } from '../file-system';
import { isRoot } from '../paths';
import { isConfigFile, readConfig } from './config';
import { projectsFromScript } from './from-scripts';
import { looksBootable, projectsFromSources } from './from-sources';
import { ProgramError, type Project } from './project';
import { isBuildScript } from './script-commands';
import { Survey } from './survey';

export interface FoundProjects {
  readonly projects: Project[];
  /** One for each `vblank.json` that could not be read. */
  readonly errors: ProgramError[];
}

// Bounds on a search, so that a home folder or a loop of links is no trap.
const DEEPEST_FOLDER = 6;
const MOST_FOLDERS = 2000;

/** Every project in a folder or below it. A file that one of them includes is not another. */
export function findProjects(folder: string, files: FileSystem): FoundProjects {
  const survey = Survey.of(files);
  return projectsIn(foldersBelow(folder, survey), survey);
}

/** The projects that use a file, from its own folder and those above it. */
export function projectsOfFile(path: string, files: FileSystem): FoundProjects {
  const survey = Survey.of(files);
  const folders = foldersAbove(path, survey);
  const errors: ProgramError[] = [];
  const uses = (project: Project): boolean => usesFile(project, path, survey);
  // A written project settles the matter, and spares reading the folders above it.
  const configured = folders.flatMap((folder) => configuredIn(folder, survey, errors)).filter(uses);
  const projects = configured.length > 0 ? configured : projectsIn(folders, survey).projects;
  return { projects: projects.filter(uses), errors };
}

/** Whether a project may include a file, as far as can be told without building it. */
export function usesFile(project: Project, path: string, files: FileSystem): boolean {
  const survey = Survey.of(files);
  const { sources, binaries } = survey.reach(project);
  const isImage = project.images?.some((image) => image.source === path) ?? false;
  return sources.has(path) || binaries.has(path) || isImage;
}

/** The projects that the given folders themselves hold, the surest first. */
export function projectsIn(folders: readonly string[], survey: Survey): FoundProjects {
  const errors: ProgramError[] = [];
  const projects = folders.flatMap((folder) => configuredIn(folder, survey, errors));
  const unconfigured = folders.filter(
    (folder) => pathsIn(folder, survey, isConfigFile).length === 0,
  );
  if (unconfigured.length === 0) {
    return { projects, errors };
  }
  const sourcesOf = (project: Project): ReadonlySet<string> => survey.reach(project).sources;
  const scripted = scriptedIn(unconfigured, survey);
  const taken = new Set([...projects, ...scripted].flatMap((project) => [...sourcesOf(project)]));
  const candidates = [...scripted, ...projectsFromSources(unconfigured, taken, survey)].map(
    (project) => ({ project, entry: project.sources[0], sources: sourcesOf(project) }),
  );
  const held = new Set(projects.flatMap((project) => [...sourcesOf(project)]));
  for (const { project, entry, sources } of candidates) {
    const isPart = candidates.some(
      (other) => other.sources.has(entry) && !sources.has(other.entry),
    );
    if (!isPart && !held.has(entry)) {
      projects.push(project);
      sources.forEach((source) => held.add(source));
    }
  }
  return { projects, errors };
}

/** Of several builds of one entry, the plainest is the game and the others are its variants. */
function scriptedIn(folders: readonly string[], survey: Survey): Project[] {
  return folders
    .flatMap((folder) => pathsIn(folder, survey, isBuildScript))
    .flatMap((script) => projectsFromScript(script, survey))
    .sort((left, right) => Object.keys(left.defines).length - Object.keys(right.defines).length);
}

/** Those that a folder's own `vblank.json` files give, which spare any search. */
export function configuredProjects(folder: string, survey: Survey): FoundProjects {
  const errors: ProgramError[] = [];
  return { projects: configuredIn(folder, survey, errors), errors };
}

/** The game of a folder whose own scripts build just one, unless a `vblank.json` lies below. */
export function scriptedGame(folder: string, survey: Survey): Project | undefined {
  const games = scriptedIn([folder], survey).filter((project) => looksBootable(project, survey));
  const isSettled =
    games.length > 0 &&
    games.every((game) => game.sources[0] === games[0].sources[0]) &&
    foldersBelow(folder, survey).every(
      (below) => pathsIn(below, survey, isConfigFile).length === 0,
    );
  return isSettled ? games[0] : undefined;
}

/** Narrows a choice: written projects first, then bootable ones, then those that a script builds. */
export function likeliest(projects: readonly Project[], survey: Survey): Project[] {
  const isScripted = (project: Project): boolean =>
    scriptedIn([project.folder], survey).some(
      (scripted) => scripted.sources[0] === project.sources[0],
    );
  const preferences = [
    (project: Project): boolean => project.configFile !== undefined,
    (project: Project): boolean =>
      project.configFile !== undefined || looksBootable(project, survey),
    (project: Project): boolean => project.configFile !== undefined || isScripted(project),
  ];
  let remaining = [...projects];
  for (const preference of preferences) {
    const preferred = remaining.length > 1 ? remaining.filter(preference) : [];
    remaining = preferred.length > 0 ? preferred : remaining;
  }
  return remaining;
}

function configuredIn(folder: string, survey: Survey, errors: ProgramError[]): Project[] {
  return pathsIn(folder, survey, isConfigFile).flatMap((path) => {
    try {
      return [readConfig(path, survey)];
    } catch (error) {
      if (!(error instanceof ProgramError)) {
        throw error;
      }
      errors.push(error);
      return [];
    }
  });
}

export function pathsIn(
  folder: string,
  survey: Survey,
  matches: (name: string) => boolean,
): string[] {
  return (survey.list(folder) ?? [])
    .filter((entry) => !entry.isFolder && matches(entry.name))
    .map((entry) => join(folder, entry.name));
}

export function foldersBelow(root: string, survey: Survey, deepest = DEEPEST_FOLDER): string[] {
  const folders = [{ path: root, depth: 0 }];
  for (const { path, depth } of folders) {
    for (const { name, isFolder } of depth < deepest ? (survey.list(path) ?? []) : []) {
      if (isFolder && !/^\.|^node_modules$/.test(name) && folders.length < MOST_FOLDERS) {
        folders.push({ path: join(path, name), depth: depth + 1 });
      }
    }
  }
  return folders.map((folder) => folder.path);
}

/** Nearest first, and no further than the root of a repository. */
export function foldersAbove(path: string, survey: Survey): string[] {
  const folders = [dirname(path)];
  for (const folder of folders) {
    const isRepository = survey.list(folder)?.some((entry) => entry.name === '.git');
    if (!isRepository && !isRoot(folder) && folders.length < DEEPEST_FOLDER) {
      folders.push(dirname(folder));
    }
  }
  return folders;
}
