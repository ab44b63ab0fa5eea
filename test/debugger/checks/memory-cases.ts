/** Programs that trip, and near misses of, the rules on RAM and the stack. */
import { nes, nmiOn, sms } from './programs';

export const memoryCases = {
  'uninitialized-read': {
    trips: {
      'a load': nes({ main: ' lda $0300 ;!' }),
      'a counter': nes({ main: ' inc $10 ;!' }),
      'a pointer': nes({ main: ' lda #0\n sta $10\n tay\n lda ($10),y ;!' }),
      'a byte that is half shifted in': nes({ main: ' rol $10\n rol $10\n lda $10 ;!' }),
      'cartridge RAM with no battery': nes({ main: ' lda $6000 ;!' }),
      'junk shifted into a branch': nes({ main: ' lsr $10 ;!\n bcc +\n+' }),
      'half a word that is used': sms({ main: ' ld ($c100),a\n ld hl,($c100) ;!\n ld ($c200),hl' }),
      'a copy of junk, made by a loop': nes({
        main: ' ldx #7\n- lda $0300,x\n sta $0400,x\n dex\n bpl -\n lda $0403 ;!',
      }),
      'a loop that copies until a zero': nes({
        main: ' ldx #0\n- lda $0300,x ;!\n sta $0400,x\n beq +\n inx\n bne -\n+',
      }),
      'a loop that adds as it copies': nes({
        main: ' ldx #7\n- lda $0300,x ;!\n adc #1\n sta $0400,x\n dex\n bpl -',
      }),
      'a loop that sends junk to the APU': nes({
        main: ' ldx #3\n- lda $0300,x ;!\n sta $4000,x\n dex\n bpl -',
      }),
      'the pointer of a copying loop': nes({
        main: ' ldy #7\n- lda ($10),y ;!\n sta $0400,y\n dey\n bpl -',
      }),
      'a Z80 loop that tests what it copies': sms({
        main: ' ld hl,$c100\n ld de,$c200\nagain: ld a,(hl) ;!\n ld (de),a\n inc l\n or a\n jr nz,again',
      }),
      'a bit that was never set': nes({
        main: ' lda $10\n ora #1\n sta $10\n lda $10 ;!\n and #2\n beq +\n+',
      }),
      'a shadow register that is passed on': nes({
        main: ' lda $10 ;!\n and #$7f\n sta $10\n sta $4000',
      }),
      'a Z80 load': sms({ main: ' ld a,($c100) ;!' }),
      'a copy of junk': sms({
        main: ' ld hl,$c100\n ld de,$c200\n ld bc,4\n ldir\n ld a,($c202) ;!',
      }),
    },
    quiet: {
      'a mirror of what was written': nes({ main: ' sta $0b00\n lda $0300' }),
      'dummy reads of a clearing loop': nes({
        main: ' lda #0\n tax\n- sta $02f0,x\n sta $00,x\n inx\n bne -',
      }),
      'a loop that only copies junk': nes({
        main: ' ldx #0\n stx $0305\n- lda $0300,x\n sta $0400,x\n lda $0500,x\n sta $0600,x\n inx\n bne -\n lda $0405',
      }),
      'a copy through pointers': nes({
        main: ' ldy #0\n sty $10\n sty $12\n lda #3\n sta $11\n lda #4\n sta $13\n- lda ($10),y\n sta ($12),y\n iny\n cpy #9\n bne -',
      }),
      'a Z80 loop that only copies junk': sms({
        main: ' ld hl,$c100\n ld de,$c200\n ld bc,9\nagain: ld a,(hl)\n ld (de),a\n inc hl\n inc de\n dec bc\n ld a,b\n or c\n jr nz,again',
      }),
      'bits that are set and cleared one at a time': nes({
        main: ' lda $10\n ora #1\n sta $10\n lda #$fd\n and $10\n sta $10\n lda $10\n and #3\n beq +\n+',
      }),
      'a Z80 bit that is set through A': sms({
        main: ' ld a,($c100)\n or 4\n ld ($c100),a\n ld hl,$c100\n bit 2,(hl)',
      }),
      'a BIT skip': nes({ main: ' db $2c\n lda #1\n db $24\n clc' }),
      'eight shifts': nes({ main: ' ldx #8\n- rol $10\n dex\n bne -\n lda $10' }),
      'the spare half of a pair': sms({
        main: ' ld ($c100),a\n ld hl,($c100)\n ld h,0\n ld ($c200),hl',
      }),
      'single bits': sms({ main: ' ld hl,$c100\n res 2,(hl)\n bit 2,(hl)' }),
      'blank battery RAM': nes({ main: ' lda $6000', header: '1,1,2' }),
      'a handler that saves scratch': nes({
        main: nmiOn,
        nmi: ' pha\n lda $10\n pha\n pla\n sta $10\n pla\n rti',
      }),
      'clearing with LDIR': sms({
        main: ' ld hl,$c100\n ld de,$c101\n ld bc,99\n ld (hl),0\n ldir\n ld a,($c150)',
      }),
      "the BIOS's copy of port $3E": sms({ main: ' ld a,($c000)' }),
      'blank cartridge RAM': sms({ main: ' ld a,8\n ld ($fffc),a\n ld a,($8000)' }),
    },
  },
  'stack-overflow': {
    trips: {
      'endless recursion': nes({ main: 'again: jsr again ;!' }),
      'endless pushing': nes({ main: 'again: pha ;!\n jmp again' }),
      'a stack that starts low': nes({ main: ' pha\n pha\n pha\n pha ;!', stack: '2' }),
      'pulling before any push': nes({ main: ' pla ;!' }),
      'pulling too much': nes({ main: ' pha\n pla\n pla ;!' }),
      'running into a variable': nes({
        main: ' pha\n pha\n jsr wait_for_blank ;!',
        extra: ' enum $01fc\nscore: dsb 1\n ende',
      }),
      'running into a Z80 variable': sms({
        main: ' ld hl,$1234\n push hl\n push hl ;!',
        extra: ' defvars $dfe0 {\nscore ds.b 13\n}',
      }),
      'a stack that is never set, after a pop too many': sms({
        main: ' pop hl\n call clear_palette ;!',
        stack: '$fffe',
      }),
      'a stack in ROM': sms({ main: ' ld hl,$0201\n push hl ;!', stack: '$8000' }),
      'a leak of one call in each round': nes({
        main: 'again: jsr leave ;!',
        extra: 'leave: jmp again',
      }),
      'a stack on the mapper': sms({ main: ' ld hl,$0201\n push hl ;!', stack: '0' }),
    },
    quiet: {
      'the whole page': nes({ main: ' ldx #0\n- pha\n inx\n bne -\n- pla\n inx\n bne -' }),
      'clearing the page by pushing': nes({
        main: ' lda #0\n tax\n- pha\n inx\n bne -\n jsr wait_for_blank',
      }),
      'a stack that starts at 0': nes({
        main: ' jsr wait_for_blank\n jsr wait_for_blank',
        stack: '0',
      }),
      'a stack that is declared': nes({
        main: ' jsr wait_for_blank',
        extra: ' enum $0100\nroom: dsb 256\n ende',
      }),
      'clearing RAM by pushing': sms({
        main: ' ld hl,0\n ld b,40\nagain: push hl\n djnz again',
        extra: ' defvars $dfc0 {\nscore ds.b 2\n}',
      }),
      'a buffer at the foot of the page that is read by pulling': nes({
        main: ' jsr slide\n jsr wait_for_blank',
        extra:
          'slide: sta $0100\n sta $0101\n tsx\n stx $10\n ldx #$ff\n txs\n pla\n pla\n ldx $10\n txs\n rts',
      }),
      'a stack that is reset in each round': nes({
        main: 'again: ldx #$ff\n txs\n jsr leave',
        extra: 'leave: jmp again',
      }),
      'room for locals': nes({
        main: ' tsx\n dex\n dex\n txs\n jsr wait_for_blank\n pla\n pla\n jsr wait_for_blank',
      }),
      'a table in ROM that is read by popping': sms({
        main: ' ld sp,0\n pop hl\n pop de\n ld sp,$dff0\n call clear_palette',
      }),
      'a buffer that is filled by pushing': sms({
        main: ' ld sp,buffer+8\n ld hl,$0102\n push hl\n inc hl\n push hl\n push hl\n push hl\n ld sp,$dff0',
        extra: ' defvars $c100 {\nscore ds.b 1\nbuffer ds.b 8\n}',
      }),
      'EX (SP),HL': sms({
        main: ' push hl\n ex (sp),hl\n pop hl',
        extra: ' defvars $dfe0 {\nscore ds.b 14\n}',
      }),
    },
  },
};
