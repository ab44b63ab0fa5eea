; From power-on to the title screen.

PAL_FRAME_COUNT = $0b00             ; between detect_region's counts for NTSC and for PAL

; The CPU starts here at power-on and when Reset is pressed. Never returns.
reset:
    sei
    cld
    ldx #$ff
    txs
    lda #APU_NO_FRAME_IRQ
    sta APU_FRAME_COUNTER
    lda #0
    sta PPUCTRL
    sta PPUMASK
    sta DMC_CONTROL
    sta APU_STATUS

    ; The PPU ignores most writes until its second vertical blank.
    bit PPUSTATUS                   ; the flag may start out set
@first_blank:
    bit PPUSTATUS
    bpl @first_blank

    tax
@clear_ram:
    sta $00,x
    sta $0100,x
    sta $0200,x
    sta $0300,x
    sta $0400,x
    sta $0500,x
    sta $0600,x
    sta $0700,x
    inx
    bne @clear_ram

@second_blank:
    bit PPUSTATUS
    bpl @second_blank

    jsr start_sound
    inc seed                        ; the generator would never leave 0
    lda #FULL_DARKNESS
    sta darkness
    lda #CTRL_NMI
    sta ppu_control
    sta PPUCTRL
    jsr detect_region
    jmp title_screen

; Tells the consoles apart by the length of a frame. The loop below goes round about $0a80 times
; in an NTSC frame, and $0bc0 times in a PAL one.
; In:       NMIs are on
; Out:      is_pal
; Clobbers: A, X, Y
detect_region:
    ldx #0
    ldy #0
    lda nmi_count
@wait_for_frame:
    cmp nmi_count
    beq @wait_for_frame

    lda nmi_count
@count:
    inx
    bne @same_page
    iny
@same_page:
    cmp nmi_count
    beq @count

    cpy #>PAL_FRAME_COUNT
    rol is_pal
    rts

; Nothing on this board raises an IRQ.
irq:
    rti
