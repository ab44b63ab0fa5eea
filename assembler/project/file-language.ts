import type { FileSystem } from '../file-system';
import { foldersAbove, projectsIn, projectsOfFile } from './find-projects';
import { type Guess, guessDialect } from './guess-dialect';
import type { Project } from './project';
import { Survey } from './survey';

/**
 * A file's language, from its text or, where that does not tell, from the project around it.
 * `foreign` is another assembler's source.
 */
export function languageOfFile(path: string, text: string, files: FileSystem): Guess {
  const guess = guessDialect(text);
  if (guess === 'asm6' || guess === 'z80asm') {
    return guess;
  }
  const survey = new Survey(files);
  const users = projectsOfFile(path, survey).projects;
  // What looks foreign is ours only on the word of a vblank.json.
  const user = users.find((project) => guess === undefined || project.configFile !== undefined);
  const project = user ?? (guess === undefined ? configuredAround(path, survey) : undefined);
  if (!project) {
    return guess;
  }
  return project.dialect === 'z80asm' ? 'z80asm' : 'asm6';
}

/** A new file is in no project yet, but it is most likely meant for the one that it lies in. */
function configuredAround(path: string, survey: Survey): Project | undefined {
  const { projects } = projectsIn(foldersAbove(path, survey), survey);
  return projects.find((project) => project.configFile !== undefined);
}
