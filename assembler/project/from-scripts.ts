/** Works projects out from the assembler calls in a folder's Makefile and batch files. */
import { basename, dirname, normalize, resolve } from 'pathe';
import { findFile } from '../file-system';
import { chooseAsm6 } from './guess-dialect';
import { completeProject, isInside, type Project } from './project';
import { matchWildcard } from './makefile';
import { type ScriptCommand, scriptCommands } from './script-commands';
import type { Survey } from './survey';

type Call = Pick<Project, 'dialect' | 'sources' | 'defines' | 'includePaths'> & { output?: string };

export function projectsFromScript(path: string, survey: Survey): Project[] {
  const folder = dirname(path);
  const commands = scriptCommands(path, survey.textOf(path), survey);
  const calls = commands.flatMap((command) => {
    const call = readCall(withObjectFlags(command, commands), survey);
    return call
      ? [
          {
            call,
            workingDirectory: command.folder,
            output: resolve(command.folder, call.output ?? '.'),
          },
        ]
      : [];
  });
  return calls.map(({ call, workingDirectory, output }) => {
    const { binaries } = survey.reach({ ...call, workingDirectory });
    const warnings = calls
      .filter((part) => binaries.has(part.output))
      .map(
        (part) =>
          `${basename(path)} makes ${basename(part.output)} from ${basename(part.call.sources[0])}, which VBlank does not; include that source instead, or run the script after changing it`,
      );
    // A script may build a part, or put its ROM anywhere. Only a ROM in the project is taken over.
    const isOwnRom = /\.(nes|sms)$/i.test(output) && isInside(folder, output);
    return completeProject({
      ...call,
      folder,
      workingDirectory,
      warnings,
      output: isOwnRom ? output : undefined,
    });
  });
}

/** A call that links object files is given the flags with which the script assembles them. */
function withObjectFlags(command: ScriptCommand, script: readonly ScriptCommand[]): ScriptCommand {
  if (!command.words.some((word) => word.endsWith('.o'))) {
    return command;
  }
  const assembling = script.filter(
    ({ words }) => /z80asm/i.test(words[0]) && !words.includes('-b'),
  );
  const flags = assembling.flatMap(({ words }) => words.filter((word) => /^-[ID]/.test(word)));
  return { ...command, words: [...command.words, ...new Set(flags)] };
}

function readCall({ folder, words }: ScriptCommand, survey: Survey): Call | undefined {
  const names = words.map((word) => basename(normalize(word)).toLowerCase());
  const index = names.findIndex((name) => /^(asm6[\w.-]*|(z88dk-)?z80asm(\.exe)?)$/.test(name));
  if (index < 0 || /^(echo|rm|del|cp|copy|gcc|cc)$/.test(names[0])) {
    return undefined;
  }
  const args = words.slice(index + 1);
  return names[index].includes('z80')
    ? readZ80asmCall(args, folder, survey)
    : readAsm6Call(args, folder, survey, names[index].startsWith('asm6f'));
}

function findSource(written: string, folder: string, survey: Survey): string | undefined {
  return ['', '.asm', '.s']
    .map((extension) => findFile(survey, folder, written + extension))
    .find((path) => path !== undefined);
}

function readAsm6Call(
  args: readonly string[],
  folder: string,
  survey: Survey,
  isFork: boolean,
): Call | undefined {
  const [written, output] = args.filter((word) => !/^(-|\/\w$)/.test(word));
  const source = written === undefined ? undefined : findSource(written, folder, survey);
  if (source === undefined) {
    return undefined;
  }
  const roots = { sources: [source], workingDirectory: folder, includePaths: [] };
  const defined = args.filter((word) => /^-d./.test(word));
  return {
    ...roots,
    dialect: isFork ? 'asm6f' : chooseAsm6(survey.textsOf(roots)),
    defines: Object.fromEntries(defined.map((word) => [word.slice(2), 1])),
    output,
  };
}

function readZ80asmCall(args: readonly string[], folder: string, survey: Survey): Call | undefined {
  const valuesOf = (flag: string): string[] =>
    args.filter((word) => word.startsWith(flag)).map((word) => word.slice(2).replace(/^=/, ''));
  const sources = args
    .filter((word) => !word.startsWith('-'))
    .flatMap((word) => (word.startsWith('@') ? readList(word.slice(1), folder, survey) : [word]))
    .flatMap((word) => matchWildcard(word, folder, survey))
    .flatMap((word) => findSource(word.replace(/\.o$/, ''), folder, survey) ?? []);
  // Without -b the call makes only object files.
  if (!args.includes('-b') || sources.length === 0) {
    return undefined;
  }
  const outputFolder = resolve(folder, valuesOf('-O').at(-1) ?? '.');
  const written = valuesOf('-o').at(-1) ?? '.';
  const isPlaced = isInside(outputFolder, resolve(folder, written));
  return {
    dialect: 'z80asm',
    sources,
    includePaths: valuesOf('-I').map((path) => resolve(folder, path)),
    defines: Object.fromEntries(valuesOf('-D').map(readDefine)),
    output: resolve(isPlaced ? folder : outputFolder, written),
  };
}

function readList(written: string, folder: string, survey: Survey): string[] {
  const text = survey.textOf(resolve(folder, written));
  return text.replace(/[;#].*/g, '').match(/\S+/g) ?? [];
}

function readDefine(text: string): [string, number] {
  const [name, value = '1'] = text.split('=');
  return [name, Number(value.replace(/^\$+(.*)|^(.*)h$/i, '0x$1$2')) | 0];
}
