import type { Machine } from '../../emulator/machine';
import type { Instruction } from '../../hardware/instruction-set';
import type { Place } from '../../hardware/memory';
import { instructionAt } from '../bytes';
import { RomTable } from '../trace/rom-table';

enum Kind {
  Unseen,
  Work,
  Idle,
}

const LONGEST_LOOP = 8;

/** These only look at things, so a loop of them ends only when something else changes. */
const looking = /^(ld[axy]|cmp|cp[xy]?|bit|and|ora?|nop|halt|ei|cli|in|clc|sec|clv)$/;
/** These change the accumulator, which is no progress if the loop loads it afresh. */
const testing = /^(asl|lsr|rol|ror|eor|xor|r[lr]c?a|add|sub|sbc|cpl)$/;

/** Knows HALT, and the loops that do nothing but wait. Code in RAM always counts as work. */
export class IdleCode {
  private readonly kinds: RomTable;

  constructor(private readonly machine: Machine) {
    this.kinds = new RomTable(machine);
  }

  isIdle(address: number, place: Place): boolean {
    if (this.kinds.get(place) === (Kind.Unseen as number) && this.kinds.has(place)) {
      this.classify(address, place);
    }
    return this.kinds.get(place) === (Kind.Idle as number);
  }

  private classify(address: number, place: Place): void {
    const loop = this.loopAt(address);
    const size = loop.reduce((sum, instruction) => sum + instruction.size, 0);
    const isHalt = instructionAt(this.machine, address).flow === 'halt';
    this.kinds.set(place, isHalt ? Kind.Idle : Kind.Work);
    if (onlyWaits(loop) && !followsPointers(loop)) {
      this.kinds.setRun(place, size, Kind.Idle);
    }
  }

  /** The instructions up to a jump back to `start`, or none. */
  private loopAt(start: number): Instruction[] {
    const loop: Instruction[] = [];
    for (let address = start; loop.length < LONGEST_LOOP;) {
      const instruction = instructionAt(this.machine, address);
      const { flow, target, conditional } = instruction;
      loop.push(instruction);
      if (flow === 'jump' && target === start) {
        return loop;
      }
      if (flow !== 'next' && flow !== 'halt' && !conditional) {
        break;
      }
      address += instruction.size;
    }
    return [];
  }
}

/** A loop that loads an index or a pointer from memory, and reads through it, is getting somewhere. */
function followsPointers(loop: readonly Instruction[]): boolean {
  const texts = loop.map((instruction) => instruction.text());
  const loaded = texts.flatMap(
    (text) => /^ld([xy]) [^#]|^ld ([b-l]|[bdh][cel]|i[xy]),\(/.exec(text)?.slice(1).join('') ?? [],
  );
  const pointers = texts.flatMap(
    (text) => /,([xy])\b|\((bc|de|hl|i[xy])\b/.exec(text)?.slice(1).join('') ?? [],
  );
  return loaded.some((register) => pointers.some((pointer) => pointer.includes(register)));
}

function onlyWaits(loop: readonly Instruction[]): boolean {
  const loadsAccumulator = loop.some((instruction) =>
    /^(lda |ld a,|in a,|xor a$)/.test(instruction.text()),
  );
  const polled = loop
    .filter(({ mnemonic }) => looking.test(mnemonic))
    .flatMap(({ address }) => address ?? []);
  const isEndless = loop.every(({ conditional }) => !conditional);
  // LSR of a flag both tests and clears it.
  if (loop.length === 2 && /^(lsr|asl) \$/.test(loop[0].text()) && loop[1].mnemonic === 'bcc') {
    return true;
  }
  return loop.every((instruction) => {
    const { mnemonic, flow, address } = instruction;
    const text = instruction.text();
    // Counting a seed up while polling something else is still waiting.
    const stirsSeed =
      mnemonic === 'inc' &&
      address !== undefined &&
      (isEndless || polled.length > 0) &&
      !polled.includes(address);
    const testsValue =
      loadsAccumulator &&
      testing.test(mnemonic) &&
      !/^(as|ls|ro)\w \$|^(add|sbc) (hl|i)/.test(text);
    const isBranch = (flow === 'jump' && mnemonic !== 'djnz') || flow === 'return';
    const loadsRegister = /^ld \w+,[($]/.test(text);
    return looking.test(mnemonic) || isBranch || loadsRegister || testsValue || stirsSeed;
  });
}
