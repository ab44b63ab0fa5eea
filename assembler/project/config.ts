/** Reads `vblank.json`. */
import { type OutputUnit, type Schema, Validator } from '@cfworker/json-schema';
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { basename, dirname } from 'pathe';
import type { Region } from '../../hardware/console';
import schema from '../../syntaxes/vblank.schema.json';
import { type ImageJob, parseBlock } from '../art/image-job';
import type { Dialect } from '../assembly';
import { decode, detectEncoding } from '../encoding';
import { type FileSystem, findFile, resolvePath } from '../file-system';
import { nearName } from '../near-name';
import type { SourcePlace } from '../source-file';
import { completeProject, type Part, ProgramError, type Project } from './project';

interface Config {
  name?: string;
  dialect: Dialect;
  sources: string[];
  output?: string;
  defines?: Record<string, number | boolean>;
  includePaths?: string[];
  workingDirectory?: string;
  region?: Region;
  saveFile?: string;
  parts?: (Omit<Part, 'defines'> & Pick<Config, 'defines'>)[];
  rules?: Record<string, 'on' | 'off'>;
  images?: (Omit<ImageJob, 'block'> & { block?: string })[];
}

type Fail = (message: string, offset: number) => never;

interface Stranger {
  readonly name: string;
  readonly offset: number;
  readonly message: string;
}

const DEEPEST_NESTING = 64;
const MOST_WARNINGS = 100;

export function isConfigFile(path: string): boolean {
  return /(^|[./])vblank\.json$/i.test(path);
}

/** Throws a ProgramError that points into the file. */
export function readConfig(path: string, files: FileSystem): Project {
  const bytes = files.read(path);
  if (!bytes) {
    throw new ProgramError(`cannot read ${path}`);
  }
  const text = decode(bytes, detectEncoding(bytes));
  const placeOf = (offset: number): SourcePlace => {
    const lines = text.slice(0, offset).split(/\r\n?|\n/);
    const column = lines[lines.length - 1].length + 1;
    return { path, line: lines.length, column, length: tokenLengthAt(text, offset) };
  };
  const fail: Fail = (message, offset) => {
    throw new ProgramError(message, placeOf(offset));
  };
  const tree = parse(text, fail);
  const unknownSettings = strangersIn(tree, 'setting', schema.properties);
  const config = validate(tree, unknownSettings, fail);
  const offsetOf = (...location: JSONPath): number =>
    (findNodeAtLocation(tree, location) ?? tree).offset;
  if (config.dialect !== 'z80asm' && config.sources.length > 1) {
    fail(`${config.dialect} takes one source; include the others from it`, offsetOf('sources', 1));
  }
  if (config.dialect === 'z80asm' && config.parts) {
    fail('"parts" are for asm6; z80asm links each of its "sources"', offsetOf('parts'));
  }
  const rules = findNodeAtLocation(tree, ['rules']);
  const unknownRules = strangersIn(rules, 'rule', schema.properties.rules.properties);
  const project = toProject(config, path, files);
  return {
    ...project,
    images: project.images?.map((image, index) => ({
      ...image,
      place: placeOf(offsetOf('images', index, 'source')),
    })),
    warnings: [...unknownSettings, ...unknownRules]
      .slice(0, MOST_WARNINGS)
      .map(({ message, offset }) => ({ message, place: placeOf(offset) })),
  };
}

function tokenLengthAt(text: string, offset: number): number {
  const scanner = createScanner(text);
  scanner.setPosition(offset);
  scanner.scan();
  return scanner.getTokenLength();
}

/** The keys of an object that the schema does not have. */
function strangersIn(object: Node | undefined, noun: string, known: object): Stranger[] {
  const keys = (object?.children ?? []).flatMap((property) => property.children?.[0] ?? []);
  return keys
    .filter((key) => !Object.hasOwn(known, key.value))
    .map(({ value: name, offset }) => {
      const near = nearName(name, Object.keys(known));
      const cure = near ? `; did you mean "${near}"?` : '';
      return { name, offset, message: `there is no ${noun} "${name}"${cure}` };
    });
}

function parse(text: string, fail: Fail): Node {
  // The parser recurses, so a run of brackets could overflow the stack.
  if (nestsTooDeeply(text)) {
    fail(`brackets nest more than ${DEEPEST_NESTING} deep`, 0);
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    const { error, offset, length } = errors[0];
    const code = printParseErrorCode(error);
    const cause =
      code === 'InvalidSymbol'
        ? `${text.slice(offset, offset + Math.min(length, 20))} is not understood`
        : code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
    const cure = /EscapeCharacter|Unicode/.test(code) ? '; write a path with forward slashes' : '';
    fail(`this is not valid JSON: ${cause}${cure}`, offset);
  }
  return tree?.type === 'object' ? tree : fail('a project is a JSON object, in braces', 0);
}

function nestsTooDeeply(text: string): boolean {
  let depth = 0;
  for (const character of text) {
    depth = Math.max(
      0,
      depth + Number('[{'.includes(character)) - Number(']}'.includes(character)),
    );
    if (depth > DEEPEST_NESTING) {
      return true;
    }
  }
  return false;
}

function validate(tree: Node, strangers: readonly Stranger[], fail: Fail): Config {
  const settings: Record<string, unknown> = getNodeValue(tree);
  strangers.forEach(({ name }) => delete settings[name]);
  const { errors } = new Validator(structuredClone(schema) as Schema, '7').validate(settings);
  if (errors.length > 0) {
    // The errors lead from the whole object down to the cause.
    const cause = errors.findLast((error) => error.keyword !== 'false') ?? errors[0];
    const location = cause.instanceLocation.split('/').slice(1).map(toPathSegment);
    const node = findNodeAtLocation(tree, location) ?? tree;
    const likelyCause = cause.keyword === 'required' ? strangers.map(({ message }) => message) : [];
    fail([explain(cause, location), ...likelyCause].join(', and '), node.offset);
  }
  return settings as unknown as Config;
}

function toPathSegment(text: string): string | number {
  return /^\d+$/.test(text) ? Number(text) : decodeURIComponent(text);
}

function explain({ keyword, error }: OutputUnit, location: (string | number)[]): string {
  const name = `"${location.findLast((segment) => typeof segment === 'string') ?? ''}"`;
  const subject = typeof location.at(-1) === 'number' ? `an item of ${name}` : name;
  const quoted = error.match(/"[^"]*"/g) ?? [];
  switch (keyword) {
    case 'required':
      return `the setting ${quoted[0]} is missing`;
    case 'enum':
      return `${subject} must be one of ${quoted.join(', ')}`;
    case 'type':
      return `${subject} must be of type ${quoted.slice(1).join(' or ')}, not ${quoted[0]}`;
    case 'minItems':
    case 'minLength':
      return `${subject} must not be empty`;
    case 'additionalProperties':
      return `there is no setting ${quoted[0]} in ${name}`;
    case 'pattern':
      return `${name} must be a size in tiles, such as "2x2"`;
    default:
      return `${subject} is wrong: ${error.replace(/\.$/, '')}`;
  }
}

function toNumbers(defines: Config['defines'] = {}): Record<string, number> {
  return Object.fromEntries(
    Object.entries(defines).map(([name, value]) => [name, Number(value) | 0]),
  );
}

function toProject(config: Config, configFile: string, files: FileSystem): Project {
  const folder = dirname(configFile);
  const place = (path: string): string => resolvePath(folder, path);
  const placeIfGiven = (path: string | undefined): string | undefined =>
    path === undefined ? undefined : place(path);
  const find = (path: string): string => findFile(files, folder, path) ?? place(path);
  const prefix = basename(configFile).replace(/\.?vblank\.json$/i, '');
  return completeProject({
    name: config.name ?? (prefix || basename(folder) || undefined),
    folder,
    configFile,
    dialect: config.dialect,
    sources: config.sources.map(find),
    output: placeIfGiven(config.output),
    saveFile: placeIfGiven(config.saveFile),
    workingDirectory: placeIfGiven(config.workingDirectory),
    includePaths: config.includePaths?.map(place),
    defines: toNumbers(config.defines),
    parts: config.parts?.map(({ source, output, defines }) => ({
      source: find(source),
      output: place(output),
      defines: toNumbers(defines),
    })),
    region: config.region,
    disabledRules: Object.keys(config.rules ?? {}).filter((rule) => config.rules?.[rule] === 'off'),
    images: config.images?.map((image) => ({
      ...image,
      source: find(image.source),
      tiles: placeIfGiven(image.tiles),
      palette: placeIfGiven(image.palette),
      map: placeIfGiven(image.map),
      attributes: placeIfGiven(image.attributes),
      block: image.block === undefined ? undefined : parseBlock(image.block),
    })),
  });
}
