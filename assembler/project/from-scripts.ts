/** Works projects out from the assembler calls in a folder's Makefile and batch files. */
import { basename, dirname, normalize } from 'pathe';
import { isInside, resolvePath, stemOf, withExtension } from '../paths';
import { matchWildcard } from '../wildcard';
import { chooseAsm6 } from './guess-dialect';
import { completeProject, type Project } from './project';
import { type ScriptCommand, scriptCommands } from './script-commands';
import type { Survey } from './survey';

/** One run of an assembler that gives a binary. */
type Call = Pick<
  Project,
  'dialect' | 'sources' | 'defines' | 'includePaths' | 'workingDirectory' | 'output'
>;

export function projectsFromScript(path: string, survey: Survey): Project[] {
  const folder = dirname(path);
  const commands = scriptCommands(path, survey.textOf(path), survey).flatMap(toAssemblerCommand);
  const calls = commands.flatMap(
    (command) =>
      (command.name.includes('z80')
        ? readZ80asmCall(withObjectsSources(command, commands, survey), survey)
        : readAsm6Call(command, survey)) ?? [],
  );
  return calls.map((call) => {
    const needed = callsNeededBy(call, calls, survey);
    const isBuildable = (part: Call): boolean =>
      part.dialect !== 'z80asm' &&
      call.dialect !== 'z80asm' &&
      part.workingDirectory === call.workingDirectory;
    const parts = needed.filter(isBuildable);
    // A script may put its ROM anywhere. Only a ROM in the project is taken over.
    const isOwnRom = /\.(nes|sms)$/i.test(call.output) && isInside(folder, call.output);
    return completeProject({
      ...call,
      folder,
      dialect: parts.some(({ dialect }) => dialect === 'asm6f') ? 'asm6f' : call.dialect,
      output: isOwnRom ? call.output : undefined,
      parts: parts.map(({ sources, output, defines }) => ({ source: sources[0], output, defines })),
      warnings: needed
        .filter((part) => !isBuildable(part))
        .map((part) => ({
          message:
            `this script makes ${basename(part.output)} from ${basename(part.sources[0])}, ` +
            'which VBlank does not; include that source instead, or run the script after changing it',
          place: { path, line: 1, column: 1 },
        })),
    });
  });
}

/** The calls whose output a call includes, directly or not, each after those that it needs. */
function callsNeededBy(whole: Call, calls: readonly Call[], survey: Survey): Call[] {
  const seen = new Set([whole.output.toLowerCase()]);
  const needed: Call[] = [];
  const visit = (call: Call): void => {
    for (const binary of survey.reach(call).binaries) {
      const key = binary.toLowerCase();
      const maker = calls.find(({ output }) => output.toLowerCase() === key);
      if (maker && !seen.has(key)) {
        seen.add(key);
        visit(maker);
        needed.push({ ...maker, output: binary });
      }
    }
  };
  visit(whole);
  return needed;
}

interface AssemblerCommand {
  readonly folder: string;
  /** The assembler's file name, in lower case. */
  readonly name: string;
  readonly args: readonly string[];
}

function toAssemblerCommand({ folder, words }: ScriptCommand): AssemblerCommand[] {
  const names = words.map((word) => basename(normalize(word)).toLowerCase());
  const index = names.findIndex((name) =>
    /^(asm6[\w.-]*|(z88dk[\w.]*-)?z80asm(\.exe)?)$/.test(name),
  );
  const onlyMentions = /^(echo|rm|del|cp|copy|gcc|cc|which|where)$/.test(names[0]);
  return index < 0 || onlyMentions
    ? []
    : [{ folder, name: names[index], args: words.slice(index + 1) }];
}

/** A call that links object files is given their sources, and the flags that they are made with. */
function withObjectsSources(
  link: AssemblerCommand,
  script: readonly AssemblerCommand[],
  survey: Survey,
): AssemblerCommand {
  if (!link.args.some(isObject)) {
    return link;
  }
  const assembling = script.filter(({ args }) => !args.includes('-b'));
  const flags = assembling.flatMap(({ args }) => args.filter((word) => /^-[ID]/.test(word)));
  const assembled = assembling.flatMap((command) => z80asmSources(command, survey));
  const sourcesOf = (object: string): string[] => {
    const beside = object.replace(/\.o$/, '');
    if (findSource(beside, link.folder, survey) !== undefined) {
      return [beside];
    }
    return object.includes('*')
      ? assembled
      : assembled.filter((source) => stemOf(source) === stemOf(object)).slice(0, 1);
  };
  const args = link.args.flatMap((word) => (isObject(word) ? sourcesOf(word) : word));
  return { ...link, args: [...new Set([...args, ...flags])] };
}

function isObject(word: string): boolean {
  return word.endsWith('.o') && !word.startsWith('-');
}

function findSource(written: string, folder: string, survey: Survey): string | undefined {
  return ['', '.asm', '.s']
    .map((extension) => survey.find(folder, written + extension))
    .find((path) => path !== undefined);
}

function readAsm6Call({ folder, name, args }: AssemblerCommand, survey: Survey): Call | undefined {
  const [written, output] = args.filter((word) => !/^(-|\/\w$)/.test(word));
  const source = written === undefined ? undefined : findSource(written, folder, survey);
  if (source === undefined) {
    return undefined;
  }
  const roots = { sources: [source], workingDirectory: folder, includePaths: [] };
  const defined = args.filter((word) => /^-d./.test(word));
  return {
    ...roots,
    dialect: name.startsWith('asm6f') ? 'asm6f' : chooseAsm6(survey.textsOf(roots)),
    defines: Object.fromEntries(defined.map((word) => [word.slice(2), 1])),
    output: resolvePath(folder, output ?? withExtension(source, '.bin')),
  };
}

function z80asmSources({ folder, args }: AssemblerCommand, survey: Survey): string[] {
  return args
    .filter((word) => !word.startsWith('-'))
    .flatMap((word) => (word.startsWith('@') ? readList(word.slice(1), folder, survey) : [word]))
    .flatMap((word) => matchWildcard(word, folder, survey))
    .flatMap((word) => findSource(word.replace(/\.o$/, ''), folder, survey) ?? []);
}

function readZ80asmCall(command: AssemblerCommand, survey: Survey): Call | undefined {
  const { folder, args } = command;
  const valuesOf = (flag: string): string[] =>
    args.filter((word) => word.startsWith(flag)).map((word) => word.slice(2).replace(/^=/, ''));
  const sources = z80asmSources(command, survey);
  // Without -b the call makes only object files.
  if (!args.includes('-b') || sources.length === 0) {
    return undefined;
  }
  const outputFolder = resolvePath(folder, valuesOf('-O').at(-1) ?? '.');
  const written = valuesOf('-o').at(-1) ?? withExtension(sources[0], '.bin');
  // z80asm puts the folder of -O before the output's name, unless that is in it already.
  const isPlaced = isInside(outputFolder, resolvePath(folder, written));
  return {
    dialect: 'z80asm',
    sources,
    workingDirectory: folder,
    includePaths: valuesOf('-I').map((path) => resolvePath(folder, path)),
    defines: Object.fromEntries(valuesOf('-D').map(readDefine)),
    output: resolvePath(isPlaced ? folder : outputFolder, written),
  };
}

function readList(written: string, folder: string, survey: Survey): string[] {
  const text = survey.textOf(resolvePath(folder, written));
  return text.replace(/[;#].*/g, '').match(/\S+/g) ?? [];
}

function readDefine(text: string): [string, number] {
  const [name, value = '1'] = text.split('=');
  return [name, Number(value.replace(/^\$+(.*)|^(.*)h$/i, '0x$1$2')) | 0];
}
