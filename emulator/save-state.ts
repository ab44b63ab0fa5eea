/**
 * Save-state files. The layout is the magic word, the format's version, the SHA-256 of the rest,
 * and then, deflated: the length of a JSON index, the index, and the bytes of the arrays that it
 * points to. Fields go by name, so that a later version can add to them and still read this one.
 */
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, concatBytes } from '@noble/hashes/utils';
import { deflateSync, inflateSync } from 'fflate';
import { type ConsoleName, consoleTitles, type Region } from '../hardware/console';
import type { Machine } from './machine';
import { restoreSnapshot, takeSnapshot } from './snapshot';
import { bytesOf, type StateArray, type Stateful, type StateStream } from './state';

export const SAVE_STATE_VERSION = 1;

const MAGIC = 'VBLANKSS';
const HASH_START = MAGIC.length + 4;
const BODY_START = HASH_START + 32;

/** These say nothing of which game is in them. */
const commonFolder = /^(src|source|asm|code|build|bin|out|dist|roms?)$/i;

/** Which game a state belongs to. */
export interface StateOwner {
  readonly romHash: string;
  /** Stays the same from one build of a project to the next. */
  readonly game: string;
}

/** A state that cannot be loaded. The message names the cause. */
export class SaveStateError extends Error {}

type Field = number | boolean | string | [start: number, length: number];

interface Index extends StateOwner {
  readonly console: ConsoleName;
  readonly region: Region;
  readonly fields: Record<string, Field>;
}

/** `path` is the project's file or the ROM's. Only its end counts, so a project can be moved. */
export function stateOwner(rom: Uint8Array, path: string): StateOwner {
  const parts = path.split(/[\\/]/).filter((part) => !commonFolder.test(part));
  return { romHash: bytesToHex(sha256(rom)), game: parts.slice(-2).join('/') };
}

export function encodeSaveState(machine: Machine, owner: StateOwner): Uint8Array {
  const writer = new NamedWriter();
  machine.transferState(writer);
  const { console, region } = machine.description;
  const index: Index = { ...owner, console, region, fields: writer.fields };
  const indexBytes = new TextEncoder().encode(JSON.stringify(index));
  const body = deflateSync(concatBytes(wordOf(indexBytes.length), indexBytes, ...writer.arrays), {
    level: 1,
  });
  const magic = new TextEncoder().encode(MAGIC);
  return concatBytes(magic, wordOf(SAVE_STATE_VERSION), sha256(body), body);
}

/** Returns a warning, if there is one. On a SaveStateError the machine is as it was. */
export function loadSaveState(
  machine: Machine,
  owner: StateOwner,
  state: Uint8Array,
): string | undefined {
  const { index, arrays } = unpack(state);
  const { console, region } = machine.description;
  if (index.console !== console) {
    throw new SaveStateError(`this state is for the ${consoleTitles[index.console]}`);
  }
  const isSameRom = index.romHash === owner.romHash;
  if (!isSameRom && index.game !== owner.game) {
    throw new SaveStateError(`this state is from another game (${index.game})`);
  }
  if (index.region !== region) {
    throw new SaveStateError(`this state is for the region ${index.region}, not ${region}`);
  }
  const before = takeSnapshot(machine);
  try {
    machine.transferState(new NamedReader(index.fields, arrays));
  } catch (error) {
    restoreSnapshot(machine, before);
    throw error;
  }
  return isSameRom
    ? undefined
    : 'this state is from another build of the game, and may crash it if code or variables have moved';
}

function unpack(state: Uint8Array): { index: Index; arrays: Uint8Array } {
  if (String.fromCharCode(...state.subarray(0, MAGIC.length)) !== MAGIC) {
    throw new SaveStateError('this is not a VBlank save state');
  }
  const damaged = new SaveStateError('this save state is damaged or cut short');
  const version = state.length < BODY_START ? 0 : wordAt(state, MAGIC.length);
  if (version > SAVE_STATE_VERSION) {
    throw new SaveStateError(`this save state has format ${version}, which needs a newer VBlank`);
  }
  const body = state.subarray(BODY_START);
  const storedHash = bytesToHex(state.subarray(HASH_START, BODY_START));
  if (version === 0 || bytesToHex(sha256(body)) !== storedHash) {
    throw damaged;
  }
  try {
    const content = inflateSync(body);
    const indexEnd = 4 + wordAt(content, 0);
    const index: Index = JSON.parse(new TextDecoder().decode(content.subarray(4, indexEnd)));
    return { index: { ...index, fields: { ...index.fields } }, arrays: content.subarray(indexEnd) };
  } catch {
    throw damaged;
  }
}

function wordOf(value: number): Uint8Array {
  return bytesOf(Uint32Array.of(value));
}

function wordAt(bytes: Uint8Array, offset: number): number {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength).getUint32(offset, true);
}

/** Gives each field a dotted name: `ppu.sprites.count`. */
abstract class NamedStream {
  private prefix = '';

  part(this: NamedStream & StateStream, name: string, part: Stateful): void {
    const outer = this.prefix;
    this.prefix = `${outer}${name}.`;
    part.transferState(this);
    this.prefix = outer;
  }

  protected keyOf(name: string): string {
    return this.prefix + name;
  }
}

class NamedWriter extends NamedStream implements StateStream {
  readonly loading = false;
  readonly fields: Record<string, Field> = {};
  readonly arrays: Uint8Array[] = [];
  private length = 0;

  integer(name: string, value: number): number {
    this.put(name, value | 0);
    return value;
  }

  float(name: string, value: number): number {
    // JSON has no infinity and no negative zero, but their names read back as themselves.
    this.put(name, Object.is(value, -0) ? '-0' : String(value));
    return value;
  }

  boolean(name: string, value: boolean): boolean {
    this.put(name, value);
    return value;
  }

  array(name: string, values: StateArray): void {
    this.put(name, [this.length, values.byteLength]);
    this.arrays.push(bytesOf(values).slice());
    this.length += values.byteLength;
  }

  private put(name: string, field: Field): void {
    const key = this.keyOf(name);
    if (key in this.fields) {
      throw new Error(`two fields of a machine's state are both called ${key}`);
    }
    this.fields[key] = field;
  }
}

class NamedReader extends NamedStream implements StateStream {
  readonly loading = true;

  constructor(
    private readonly fields: Record<string, Field>,
    private readonly arrays: Uint8Array,
  ) {
    super();
  }

  integer(name: string): number {
    return Number(this.get(name)) | 0;
  }

  float(name: string): number {
    return Number(this.get(name));
  }

  boolean(name: string): boolean {
    return Boolean(this.get(name));
  }

  array(name: string, values: StateArray): void {
    const field = this.get(name);
    const bytes = Array.isArray(field) && this.arrays.subarray(field[0], field[0] + field[1]);
    if (!bytes || bytes.length !== values.byteLength) {
      throw this.misfit(name);
    }
    bytesOf(values).set(bytes);
  }

  private get(name: string): Field {
    const field = this.fields[this.keyOf(name)];
    if (field === undefined) {
      throw this.misfit(name);
    }
    return field;
  }

  private misfit(name: string): SaveStateError {
    return new SaveStateError(
      `this state is for a cartridge with another mapper or other memory (${this.keyOf(name)})`,
    );
  }
}
