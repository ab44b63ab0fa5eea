import type { Stateful, StateStream } from '../../state';
import { VdpRegister, VdpRegisters } from './registers';
import { TALLEST_PICTURE } from './timing';

/** R0 to R9. */
const LOGGED_REGISTERS = VdpRegister.ScrollY + 1;

/** The registers with which each line of the picture was last begun, for the viewers. */
export class LineLog implements Stateful {
  private readonly bytes = new Uint8Array(TALLEST_PICTURE * LOGGED_REGISTERS);
  /** By line. R8 and R9 hold the scroll that the line really had. */
  readonly lines: readonly VdpRegisters[] = Array.from(
    { length: TALLEST_PICTURE },
    (_, line) => new VdpRegisters(this.bytes.subarray(line * LOGGED_REGISTERS)),
  );

  record(line: number, registers: Uint8Array, scrollX: number, scrollY: number): void {
    const bytes = this.bytes;
    const start = line * LOGGED_REGISTERS;
    for (let register = 0; register <= VdpRegister.Backdrop; register++) {
      bytes[start + register] = registers[register];
    }
    bytes[start + VdpRegister.ScrollX] = scrollX;
    bytes[start + VdpRegister.ScrollY] = scrollY;
  }

  transferState(state: StateStream): void {
    state.array('registers', this.bytes);
  }
}
