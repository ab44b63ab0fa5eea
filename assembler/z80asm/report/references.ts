/** Every place where a name stands, with the symbol that it turned out to mean. */
import { NONE } from '../../source-map';
import { References, Role } from '../../symbols';
import type { Entity } from '../entities';
import type { Program } from '../program';
import { positionKey } from '../site';
import { Character } from '../text/literals';
import { ReferenceColumn } from './catalogue';

/** A build that was abandoned with more references than this has run away. */
const HUGE = 2_000_000;

/** `numbers` gives each entity's index among the build's symbols, or NONE. */
export function referencesOf(program: Program, numbers: Int32Array): References {
  const { references: rows, entities, mentions } = program.catalogue;
  if (program.isIncomplete && rows.count > HUGE) {
    return new References();
  }
  const references = new References(rows.count + mentions.size);

  /** `parent@local` names two symbols. */
  const add = (
    entity: Entity,
    role: Role,
    file: number,
    start: number,
    end: number,
    span: number,
  ): void => {
    const parent = entity.type === 'symbol' ? (entity.target.parent ?? entity.parent) : undefined;
    const at = start + (parent?.name.text.length ?? 0);
    const namesParent =
      parent && at < end && program.sources.files[file].bytes[at] === (Character.At as number);
    const ownStart = namesParent ? at : start;
    if (namesParent && numbers[parent.index] !== NONE) {
      references.add(numbers[parent.index], Role.Use, file, start, ownStart, NONE);
    }
    if (numbers[entity.index] !== NONE) {
      references.add(numbers[entity.index], role, file, ownStart, end, span);
    }
  };

  for (let row = 0; row < rows.count; row++) {
    const role = rows.get(row, ReferenceColumn.Role);
    const file = rows.get(row, ReferenceColumn.File);
    const start = rows.get(row, ReferenceColumn.Start);
    mentions.delete(positionKey(file, start));
    const entity = entities[rows.get(row, ReferenceColumn.Entity)];
    add(
      entity,
      role,
      file,
      start,
      rows.get(row, ReferenceColumn.End),
      rows.get(row, ReferenceColumn.Span),
    );
  }
  for (const { name, module, file, start, end } of mentions.values()) {
    const entity = module.texts.get(name) ?? module.macros.get(name) ?? module.symbols.get(name);
    if (entity) {
      add(entity, Role.Use, file, start, end, NONE);
    }
  }
  return references;
}
