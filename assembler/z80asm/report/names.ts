/** Turns the program's entities into the symbols and references of a build. */
import type { Assembly } from '../../assembly';
import { NONE } from '../../source-map';
import type { BuildSymbol } from '../../symbols';
import { type Entity, type ProgramSymbol, Progress, type TextName } from '../entities';
import { toInt32 } from '../expressions/arithmetic';
import type { Program } from '../program';
import { Cursor } from '../text/cursor';
import { Kind } from '../text/tokens';
import { referencesOf } from './references';

/** A DEFL that counts is a sum of all its steps, which nobody wants to read. */
const MOST_TOKENS_SHOWN = 200;

export function describeNames(
  program: Program,
): Pick<Assembly, 'symbols' | 'references' | 'expansions'> {
  const { entities, expansions } = program.catalogue;
  const meanings = meaningsOf(program);
  const listed = entities.filter((entity) => meanings[entity.index] === entity);
  const numbers = new Int32Array(entities.length).fill(NONE);
  listed.forEach((entity, number) => (numbers[entity.index] = number));
  meanings.forEach((meant, index) => (numbers[index] = meant ? numbers[meant.index] : NONE));
  for (const expansion of expansions) {
    expansion.macro = expansion.macro === NONE ? NONE : numbers[expansion.macro];
  }
  return {
    symbols: listed.map((entity) => describe(program, entity, numbers)),
    references: referencesOf(program, numbers),
    expansions,
  };
}

/** What each entity stands for: itself, another, or nothing if it was never defined. */
function meaningsOf({ catalogue, exports }: Program): (Entity | undefined)[] {
  const options = new Map<unknown, ProgramSymbol>();
  return catalogue.entities.map((entity) => {
    if (entity.type !== 'symbol') {
      return entity.type === 'parameter' && entity.owner === NONE ? undefined : entity;
    }
    // A use that lacks its EXTERN is an error, but it is plain what it means.
    const symbol = entity.target.isDefined ? entity.target : exports.get(entity.name);
    if (symbol?.maker !== 'option') {
      return symbol;
    }
    options.set(symbol.name, options.get(symbol.name) ?? symbol);
    return options.get(symbol.name);
  });
}

function describe(program: Program, entity: Entity, numbers: Int32Array): BuildSymbol {
  if (entity.type === 'symbol') {
    return describeSymbol(entity, numbers);
  }
  const isParameter = entity.type === 'parameter';
  const hasParameters = entity.type === 'macro' || (!isParameter && entity.parameters.length > 0);
  return {
    name: entity.name.text,
    kind: entity.type,
    scope: isParameter ? 'private' : 'module',
    definition: entity.definition,
    value: entity.type === 'text' ? numberIn(entity) : undefined,
    offset: NONE,
    size: 0,
    itemSize: 1,
    parent: isParameter ? numbers[entity.owner] : NONE,
    expansion: entity.expansion,
    module: entity.module.name,
    text: entity.type === 'text' ? textOf(program, entity) : undefined,
    parameters: hasParameters ? entity.parameters.map(({ name }) => name.text) : undefined,
  };
}

function describeSymbol(symbol: ProgramSymbol, numbers: Int32Array): BuildSymbol {
  const { maker, part, module, parent, name, written } = symbol;
  const isInRom = maker === 'label' && part !== undefined && part.romOffset !== NONE;
  const isVariable = maker === 'variable' || (maker === 'label' && !isInRom);
  const otherKind = isInRom ? 'label' : 'constant';
  return {
    name: written?.text ?? name.text.slice(parent?.name.text.length),
    kind: isVariable ? 'variable' : otherKind,
    scope: scopeOf(symbol),
    definition: symbol.definition,
    value: symbol.progress === Progress.Broken ? undefined : toInt32(symbol.value),
    offset: isInRom ? part.romOffset + symbol.offset : NONE,
    size: isVariable ? symbol.size : 0,
    itemSize: isVariable ? symbol.itemSize : 1,
    parent: parent ? numbers[parent.index] : NONE,
    expansion: symbol.site?.expansion ?? NONE,
    module: maker === 'option' ? undefined : module?.name,
    text: undefined,
    parameters: undefined,
  };
}

function scopeOf(symbol: ProgramSymbol): BuildSymbol['scope'] {
  if (symbol.isPrivateToExpansion) {
    return 'private';
  }
  if (symbol.parent) {
    return 'local';
  }
  return symbol.isExported || symbol.maker === 'option' ? 'global' : 'module';
}

function numberIn({ body }: TextName): number | undefined {
  const isNegative = body.count === 2 && body.kind(0) === Kind.Minus;
  const last = body.count - 1;
  if ((body.count !== 1 && !isNegative) || body.kind(last) !== Kind.Number) {
    return undefined;
  }
  return isNegative ? 0 - body.value(last) : body.value(last);
}

function textOf({ lexicon, sources }: Program, { written, body, parameters }: TextName): string {
  const cursor = new Cursor(lexicon.names, sources.files);
  if (written) {
    return cursor.textOf(written);
  }
  let text = '';
  for (let index = 0; index < Math.min(body.count, MOST_TOKENS_SHOWN); index++) {
    const word =
      body.kind(index) === Kind.Parameter
        ? parameters[body.value(index)].name.text
        : cursor.spell(body, index);
    text += /\w$/.test(text) && /^[\w@]/.test(word) ? ` ${word}` : word;
  }
  return body.count > MOST_TOKENS_SHOWN ? `${text}…` : text;
}
