; What the cartridge's RAM keeps: the settings with the high scores, and any edited level.
;
; Each is a record: its bytes, the format's number, and a checksum of two bytes. A record that
; fails the check, as blank RAM does, gives way to what is built in. So damage loses only the
; record that it touches. They all fit in 8 KiB.

    include "src/include/common.asm"

    public load_settings, save_settings, load_level, save_level, default_controls

    extern check_level
    extern built_in_levels

defc FORMAT = $51
defc SEAL_SIZE = 3
defc PACKED_SIZE = BOARD_SIZE / 2
defc SAVED_SETTINGS = SLOT_2
defc SAVED_LEVELS = SAVED_SETTINGS + SETTINGS_SIZE + SEAL_SIZE

; Reads the settings and the high scores.
; Clobbers: AF, BC, DE, HL
load_settings:
    ld hl, SAVED_SETTINGS
    ld de, settings
    ld b, SETTINGS_SIZE
    call read_record
    ret z
    ld hl, default_controls         ; the other defaults follow
    ld de, settings
    ld bc, SETTINGS_SIZE
    ldir
    ret

; Keeps the settings and the high scores.
; Clobbers: AF, BC, DE, HL
save_settings:
    ld hl, SAVED_SETTINGS
    ld de, settings
    ld b, SETTINGS_SIZE
    jr write_record

; Reads a level: the player's own if there is one, or else the built-in one.
; In:       level
; Out:      board, level_name
; Clobbers: AF, BC, DE, HL
load_level:
    call find_level_record
    call read_record
    jr nz, load_built_in_level

    ld hl, own_name
    ld de, level_name
    ld bc, LEVEL_NAME_SIZE
    ldir
    ld hl, packed_level
    ld de, board
    ld b, PACKED_SIZE
@next_pair:
    rept 2
        rld                         ; the high digit moves into A, and the low one up
        and THING_MASK
        ld (de), a
        inc de
    endr
    inc hl
    djnz @next_pair
    call check_level                ; a save from elsewhere might hold anything
    ret c
    jr load_built_in_level

; Keeps the board as a level, with two squares to a byte.
; In:       level, board
; Clobbers: AF, BC, DE, HL
save_level:
    ld hl, packed_level
    ld de, board
    ld b, PACKED_SIZE
@next_pair:
    rept 2
        ld a, (de)
        inc de
        rld
    endr
    inc hl
    djnz @next_pair
    call find_level_record          ; and run on

; Writes a record.
; In:       HL = the record, DE = its bytes, B = how many
; Clobbers: AF, BC, DE, HL
write_record:
    call open_ram
    push hl
    push bc
    ex de, hl
    ld c, b
    ld b, 0
    ldir
    pop bc
    pop hl
    call add_up_record
    ld (hl), FORMAT
    inc hl
    ld (hl), e
    inc hl
    ld (hl), d
    jr close_ram

; Reads a record, if it is sound.
; In:       HL = the record, DE = where its bytes go, B = how many
; Out:      the Z flag is set if it was
; Clobbers: AF, BC, DE, HL
read_record:
    call open_ram
    push hl
    push de
    push bc
    call is_sound
    pop bc
    pop de
    pop hl
    jr nz, close_ram
    ld c, b
    ld b, 0
    ldir                            ; and run on

; Puts the ROM back in slot 2. The RAM is shut away between uses, safe from a crash or a power cut.
; Clobbers: A
close_ram:
    ld a, 0                         ; leaves the flags alone
    ld (MAPPER_CONTROL), a
    ret

; Puts the cartridge's RAM in slot 2.
; Clobbers: A
open_ram:
    ld a, RAM_IN_SLOT_2
    ld (MAPPER_CONTROL), a
    ret

; Copies a level out of its bank, turning each character into its thing.
; In:       level
; Out:      board, level_name
; Clobbers: AF, BC, DE, HL
load_built_in_level:
    ld a, LEVELS_BANK
    ld (MAPPER_SLOT_2), a
    ld hl, built_in_levels
    ld de, LEVEL_NAME_SIZE + BOARD_SIZE
    call skip_levels
    ld de, level_name
    ld bc, LEVEL_NAME_SIZE
    ldir

    ld de, board
    ld b, BOARD_SIZE
@next_square:
    push bc
    push hl
    ld a, (hl)
    ld hl, thing_characters + THING_DROP
    ld bc, THING_DROP + 1
    cpdr                            ; leaves C as the character's place in the list
    ld a, c
    ld (de), a
    pop hl
    pop bc
    inc hl
    inc de
    djnz @next_square
    ret

; Checks a record's format and checksum.
; In:       HL = the record, B = its size
; Out:      the Z flag is set if they are right
; Clobbers: AF, B, DE, HL
is_sound:
    call add_up_record
    ld a, (hl)
    cp FORMAT
    ret nz
    inc hl
    ld a, (hl)
    cp e
    ret nz
    inc hl
    ld a, (hl)
    cp d
    ret

; Works out a Fletcher checksum: a sum, and a sum of the sums, which notices a change of order.
; In:       HL = the record, B = its size
; Out:      DE, HL = the byte after the record's own
; Clobbers: AF, B
add_up_record:
    ld de, FORMAT
@next:
    ld a, e
    add a, (hl)
    ld e, a
    add a, d
    ld d, a
    inc hl
    djnz @next
    ret

; Sets up the reading or writing of a level's record.
; In:       level
; Out:      HL = the record, DE = packed_level, B = its size
; Clobbers: AF
find_level_record:
    ld hl, SAVED_LEVELS
    ld de, PACKED_SIZE + SEAL_SIZE
    call skip_levels
    ld de, packed_level
    ld b, PACKED_SIZE
    ret

; Finds a level in a table of them.
; In:       HL = the table, DE = the size of each, level
; Out:      HL
; Clobbers: AF
skip_levels:
    ld a, (level)
@next:
    dec a
    ret m
    add hl, de
    jr @next

; How levels.asm writes each THING_.
thing_characters:
    db ".UoxP#D"

own_name:
    defs LEVEL_NAME_SIZE, "YOUR OWN"

default_controls:
    db 1 << BUTTON_UP, 1 << BUTTON_RIGHT, 1 << BUTTON_DOWN, 1 << BUTTON_LEFT
    db 3                            ; the speed
    db 1, 1                         ; drums and sound
    db $00, $50, $00, "PYTHON"
    db $00, $25, $00, "COBRA "
    db $00, $10, $00, "MAMBA "
    db $00, $05, $00, "ADDER "
    db $00, $00, $50, "WORM  "
