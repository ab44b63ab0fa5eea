import { counted, hex } from '../../hardware/numbers';
import type { Observer } from '../observer';
import type { Stateful, StateStream } from '../state';
import type { Z80 } from '../z80/z80';
import type { Vdp } from './vdp/vdp';
import { Code, type VdpPorts } from './vdp/vdp-ports';

/** While the VDP draws, it serves the CPU so seldom that closer accesses can be lost. */
const SAFE_ACCESS_GAP = 26;

const LONG_AGO = -1000;

/** What an interrupt handler did to the code that it interrupted. */
enum Damage {
  None = 0,
  SplitCommand = 1,
  MovedAddress = 2,
}

/** What is kept for each handler that has not yet returned. */
enum Handler {
  ReturnAddress,
  StackPointer,
  Setting,
  Damage,
  Size,
}

/** The bits of a setting, which is all that the VDP remembers of a transfer. */
enum Setting {
  AddressMask = 0x3fff,
  CodeShift = 14,
  MidCommand = 0x10000,
}

/** Older handlers than these are taken to be ones that never return. */
const DEEPEST_NESTING = 4;

/**
 * Notices the uses of the VDP that would go wrong on a console. It keeps track whether or not
 * anyone is watching, so that watching changes no state and can begin at any moment.
 */
export class Hazards implements Stateful {
  observer: Observer | undefined = undefined;

  private lastAccess = LONG_AGO;
  private lastReadCommand = LONG_AGO;
  private damage: number = Damage.None;
  /** Where the interrupted transfer had got to. */
  private lostAddress = 0;
  private readonly handlers = new Int32Array(DEEPEST_NESTING * Handler.Size);
  private handlerCount = 0;
  /** Whether /INT has stayed low since the CPU last answered it. */
  private unacknowledged = false;

  constructor(
    private readonly cpu: Z80,
    private readonly vdp: Vdp,
    private readonly ports: VdpPorts,
  ) {}

  beforeDataAccess(reading: boolean): void {
    if (this.damage & Damage.MovedAddress) {
      this.observer?.hazard(
        'vdp-address-race',
        `An interrupt handler used the VDP in the middle of this transfer, which was at ` +
          `${hex(this.lostAddress, 4)} and now goes on at ${hex(this.ports.address, 4)}.`,
      );
    }
    this.damage = Damage.None;
    // The palette is inside the chip, and never has to wait for its turn.
    if (this.vdp.busy && (reading || this.ports.code !== Code.WritePalette)) {
      this.timeAccess(reading ? Math.max(this.lastAccess, this.lastReadCommand) : this.lastAccess);
    }
  }

  beforeControlWrite(): void {
    if (this.damage & Damage.SplitCommand) {
      this.observer?.hazard(
        'vdp-address-race',
        'An interrupt came between the two bytes of this VDP command, and its handler used the ' +
          'VDP, so the first byte is lost.',
      );
      this.damage = Damage.None;
    }
  }

  afterCommand(): void {
    this.damage = Damage.None;
    if (this.ports.code === Code.ReadVram && this.vdp.busy) {
      this.lastReadCommand = this.cpu.clock;
    }
    this.unacknowledged &&= this.vdp.interruptRequested;
  }

  afterStatusRead(): void {
    this.damage &= ~Damage.SplitCommand;
    this.unacknowledged = false;
  }

  /** Before the CPU pushes its return address. */
  beforeInterrupt(maskable: boolean): void {
    if (this.handlerCount === DEEPEST_NESTING) {
      this.handlers.copyWithin(0, Handler.Size);
      this.handlerCount--;
    }
    const start = this.handlerCount++ * Handler.Size;
    this.handlers[start + Handler.ReturnAddress] = this.cpu.pc;
    this.handlers[start + Handler.StackPointer] = this.cpu.sp;
    this.handlers[start + Handler.Setting] = this.setting;
    this.handlers[start + Handler.Damage] = this.damage;
    this.damage = Damage.None;
    this.unacknowledged ||= maskable;
    this.watchForReturn();
  }

  /** The CPU has returned to the address at which the innermost handler was entered. */
  afterReturn(): void {
    const start = (this.handlerCount - 1) * Handler.Size;
    if (this.handlers[start + Handler.StackPointer] !== this.cpu.sp) {
      return;
    }
    const before = this.handlers[start + Handler.Setting];
    const changes = before ^ this.setting;
    this.damage = this.handlers[start + Handler.Damage];
    if (changes !== 0 && before & Setting.MidCommand) {
      this.damage |= Damage.SplitCommand;
    }
    if (changes & ~Setting.MidCommand && (this.damage & Damage.MovedAddress) === 0) {
      this.damage |= Damage.MovedAddress;
      this.lostAddress = before & Setting.AddressMask;
    }
    this.handlerCount--;
    this.watchForReturn();
  }

  /** After an instruction that leaves the CPU ready to take an interrupt. */
  afterInterruptsOpen(): void {
    if (this.unacknowledged) {
      this.observer?.hazard(
        'interrupt-not-acknowledged',
        "The VDP's status (port $BF) has not been read since the last interrupt, so the same " +
          'interrupt is taken again at once.',
      );
    }
  }

  /** No access is near enough to the end of a picture to matter in the next. */
  endFrame(): void {
    this.lastAccess = this.lastReadCommand = LONG_AGO;
  }

  /** For a reset, after which no handler will return. */
  forgetHandlers(): void {
    this.handlerCount = 0;
    this.damage = Damage.None;
    this.unacknowledged = false;
    this.watchForReturn();
  }

  transferState(state: StateStream): void {
    this.lastAccess = state.integer('lastAccess', this.lastAccess);
    this.lastReadCommand = state.integer('lastReadCommand', this.lastReadCommand);
    this.damage = state.integer('damage', this.damage);
    this.lostAddress = state.integer('lostAddress', this.lostAddress);
    state.array('handlers', this.handlers);
    this.handlerCount = state.integer('handlerCount', this.handlerCount);
    this.unacknowledged = state.boolean('unacknowledged', this.unacknowledged);
    this.watchForReturn();
  }

  private get setting(): number {
    const { address, code, midCommand } = this.ports;
    return address | (code << Setting.CodeShift) | (midCommand ? Setting.MidCommand : 0);
  }

  private timeAccess(previous: number): void {
    const gap = this.cpu.clock - previous;
    this.lastAccess = this.cpu.clock;
    if (gap < SAFE_ACCESS_GAP) {
      this.observer?.hazard(
        'vram-too-fast',
        `This access to video memory came ${counted(gap, 'T-state')} after the last, on scanline ` +
          `${this.vdp.line}. While the picture is drawn they must be ${SAFE_ACCESS_GAP} apart.`,
      );
    }
  }

  private watchForReturn(): void {
    const start = (this.handlerCount - 1) * Handler.Size;
    this.cpu.watchedReturn = start < 0 ? -1 : this.handlers[start + Handler.ReturnAddress];
  }
}
