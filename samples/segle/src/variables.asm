; Everything in RAM. It is all cleared at power-on.

; What the music player keeps for each voice.
defvars 0 {
    VOICE_TRACK     ds.w 1          ; the next byte to play; 0 once it has finished
    VOICE_CHANNEL   ds.b 1
    VOICE_TICKS     ds.b 1          ; until the next note
    VOICE_ATTACK    ds.b 1          ; the volume that a note starts at, in sixteenths
    VOICE_DECAY     ds.b 1          ; what it loses each tick
    VOICE_VOLUME    ds.b 1
    VOICE_SIZE
}

defvars RAM_START {
    ; The game
    answer          ds.b WORD_LENGTH
    guess           ds.b WORD_LENGTH   ; NO_LETTER where there is none yet
    marks           ds.b WORD_LENGTH   ; a MARK_ for each letter of the last guess
    unmatched       ds.b WORD_LENGTH   ; for score_guess: the answer, less the letters matched
    letter_marks    ds.b ALPHABET_SIZE ; the best MARK_ that each letter has had
    turn            ds.b 1          ; guesses used up so far
    place           ds.b 1          ; the cursor, from 0 at the left
    outcome         ds.b 1          ; an OUTCOME_
    streak          ds.b 1          ; wins in a row, as two decimal digits
    seed            ds.w 1

    ; The screens
    choice          ds.b 1          ; on the title: 0 to play, 1 for help
    message         ds.w 1          ; the one in the panel

    ; The pad, a BUTTON_ bit each
    held            ds.b 1
    pressed         ds.b 1          ; down now and not a frame ago, or repeating
    repeat_timer    ds.b 1

    ; Drawing
    tile_offset     ds.w 1          ; for draw_map
    sprite_routine  ds.w 1          ; animates the present screen; called every frame
    clock           ds.b 1          ; counts frames
    darkness        ds.b 1          ; taken from every colour: see shade_palette
    colors          ds.b PALETTE_SIZE * 2
    row_changed     ds.b SCREEN_ROWS ; nonzero for each row of `screen` that the VDP has yet to get

    ; From the game to the interrupt handler
    frame_ready     ds.b 1          ; nonzero while the handler may use the VDP
    display_control ds.b 1
    scroll_x        ds.b 1
    palette         ds.b PALETTE_SIZE * 2
    palette_changed ds.b 1
    sprite_count    ds.b 1
    sprite_ys       ds.b MAX_SPRITES
    sprite_xs       ds.w MAX_SPRITES            ; an X and a tile for each
    screen          ds.b SCREEN_ROWS * ROW_SIZE ; a copy of the name table: see frame.asm
    next_song       ds.b 1          ; store a SONG_ here to play it
    next_effect     ds.b 1          ; store an EFFECT_ here to play it
    is_pal          ds.b 1

    ; The interrupt handler's own
    interrupt_count ds.b 1
    pal_countdown   ds.b 1
    melody_voice    ds.b VOICE_SIZE
    harmony_voice   ds.b VOICE_SIZE
    bass_voice      ds.b VOICE_SIZE
    drum_voice      ds.b VOICE_SIZE
    effect_voice    ds.b VOICE_SIZE
}
