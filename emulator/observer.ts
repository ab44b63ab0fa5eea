import type { Place } from '../hardware/memory';

/** Why a byte was read or written. */
export enum Access {
  /** An instruction's operand in memory, or a pointer or vector that leads to it. */
  Data,
  /** A push or pull: by an instruction, a call, a return or an interrupt. */
  Stack,
  /** Video memory reached through the video chip's data port. */
  Port,
  /** A DMA unit. The write of a copied byte directly follows its read. */
  Dma,
}

export type Interrupt = 'nmi' | 'irq' | 'brk' | 'reset';

export type MachineEvent = 'sprite-zero-hit' | 'bank-switch' | 'jam';

/** Mistakes that only the chips themselves can notice. Each is the name of a check. */
export type Hazard =
  | 'ppu-warm-up'
  | 'vram-while-rendering'
  | 'bus-conflict'
  | 'oam-decay'
  | 'dmc-controller-conflict'
  | 'vram-too-fast'
  | 'vdp-address-race'
  | 'interrupt-not-acknowledged';

/**
 * Watches a machine run. Being watched never changes what a machine does or its state.
 *
 * Inside any call the machine may be looked at: its registers, `cycle`, `beam()` and `peek`.
 * Only what a programmer means is reported. Fetches of opcodes and operands, dummy reads and the
 * first write of a read-modify-write are not.
 */
export interface Observer {
  /**
   * The instruction at `address` is next, with no interrupt before it. Returning true ends `run`
   * with it not begun, and the next `run` reports it again. Each round of LDIR and its kin is
   * reported; a halted or jammed CPU reports nothing.
   */
  instruction(address: number, place: Place): boolean;
  /**
   * The steps of the last `cycles` cycles were one round of a loop that changed nothing, and would
   * be reported in just the same way `rounds` more times. Returning true lets the machine skip
   * those rounds, so that only `cycle` and the beam move on. Without this, none is skipped.
   */
  repeat?(rounds: number, cycles: number): boolean;
  /** The CPU has entered a handler: its return address is pushed and the PC is the handler's. */
  interrupt(kind: Interrupt, returnAddress: number): void;
  /** `address` is the CPU's; for an I/O port or video memory, it is that bus's. */
  read(address: number, place: Place, value: number, access: Access): void;
  /** After the write. For ROM and `io`, `previous` equals `value`. */
  write(address: number, place: Place, value: number, previous: number, access: Access): void;
  /** Reported in the step in which it happens; `scanline` and `dot` say exactly when. */
  event(kind: MachineEvent, scanline: number, dot: number): void;
  /**
   * An instruction would misbehave on a console. It is the current one, unless the harm could only be
   * judged later: `culprit` then names the earlier one. `detail` is a sentence of particulars.
   */
  hazard(kind: Hazard, detail: string, culprit?: { address: number; place: Place }): void;
}
