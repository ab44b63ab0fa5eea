; Looking words up. data/words.asm holds them in order, in a little over two bytes each:
;
;   group_sizes     for each first two letters, AA to ZZ: how many words start with them
;   word_endings    for each word: its last three letters, as %a3333344 %44455555, with A as 0.
;                   Bit a is set if the word can be an answer.

defc ANSWER_BIT = 7                 ; in an ending's high byte
defc LETTER_BITS = 5
defc WORD_INDEX_MASK = $1fff        ; the least mask that covers WORD_COUNT

; Picks an answer. It draws words until it gets one that can be.
; Out:      answer
; Clobbers: AF, BC, DE, HL
pick_answer:
    call random
    ld a, h
    and WORD_INDEX_MASK >> 8
    ld h, a
    ld de, WORD_COUNT
    sbc hl, de
    jr nc, pick_answer
    add hl, de
    call find_ending
    inc de
    ld a, (de)
    bit ANSWER_BIT, a
    jr z, pick_answer               ; or else run on

; Spells out a word of the dictionary.
; In:       HL = its index, below WORD_COUNT
; Out:      answer
; Clobbers: AF, BC, DE, HL
unpack_word:
    call find_ending
    push de

    ; Take whole groups from the index until it falls inside one.
    ld de, group_sizes
    ld bc, 'A' << 8 | 'A'
@next_group:
    ld a, (de)
    push de
    ld e, a
    ld d, 0
    or a
    sbc hl, de
    pop de
    jr c, @found_group
    inc de
    inc c
    ld a, c
    cp 'Z' + 1
    jr nz, @next_group
    ld c, 'A'
    inc b
    jr @next_group

@found_group:
    ld de, answer
    ld a, b
    ld (de), a
    inc de
    ld a, c
    ld (de), a

    pop hl
    xor a
    call look_up_word
    add hl, hl                      ; drops the answer bit
    ld c, 3
@next_letter:
    xor a
    rept LETTER_BITS
        add hl, hl
        rla
    endr
    add a, 'A'
    inc de
    ld (de), a
    dec c
    jr nz, @next_letter
    ret

; Finds a word's entry in word_endings.
; In:       HL = its index
; Out:      DE = the entry's address
; Clobbers: F
find_ending:
    ex de, hl
    ld hl, word_endings
    add hl, de
    add hl, de
    ex de, hl
    ret

; Tells whether the guess is in the dictionary.
; In:       guess = five letters
; Out:      the Z flag is set if it is
; Clobbers: AF, BC, DE, HL
is_word:
    call find_group
    inc b
    push hl
    call pack_ending
    pop hl
    jr @count
@compare:
    ld a, (hl)
    inc hl
    ld c, (hl)
    inc hl
    cp e
    jr nz, @count
    ld a, c
    res ANSWER_BIT, a
    cp d
    ret z
@count:
    djnz @compare
    inc b                           ; clears the Z flag
    ret

; Finds the words that start with the guess's first two letters.
; In:       guess
; Out:      HL = the first of their endings, B = how many there are
; Clobbers: AF, C, DE
find_group:
    ld hl, 0                        ; counts the words that come before them
    ld de, group_sizes
    ld a, (guess)
    sub 'A'
    ld c, a
@next_first_letter:
    dec c
    jp m, @second_letter
    ld b, ALPHABET_SIZE
    call skip_groups
    jr @next_first_letter

@second_letter:
    ld a, (guess + 1)
    sub 'A'
    ld b, a
    call nz, skip_groups
    ld a, (de)
    ld b, a
    call find_ending
    ex de, hl
    ret

; Adds up the sizes of some groups.
; In:       DE = the first size, B = how many, from 1; HL = the sum so far
; Out:      DE = the next size, HL = the sum
; Clobbers: AF, B
skip_groups:
    ld a, (de)
    inc de
    call add_a_to_hl
    djnz skip_groups
    ret

; Packs the guess's last three letters as word_endings has them.
; In:       guess
; Out:      DE
; Clobbers: AF, C, HL
pack_ending:
    ld hl, 0
    ld de, guess + 2
    ld c, 3
@next_letter:
    rept LETTER_BITS
        add hl, hl
    endr
    ld a, (de)
    inc de
    sub 'A'
    or l
    ld l, a
    dec c
    jr nz, @next_letter
    ex de, hl
    ret
