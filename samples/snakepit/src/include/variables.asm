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
    ; The settings: SETTINGS_SIZE bytes that the cartridge keeps
    settings
    controls        ds.b DIRECTION_COUNT ; for each direction, its button's bit as a mask
    speed           ds.b 1          ; 1 to MAX_SPEED
    drums_on        ds.b 1
    sound_on        ds.b 1
    high_scores     ds.b ENTRY_COUNT * ENTRY_SIZE ; the best first

    ; The game
    first_level     ds.b 1          ; levels count from 0, and are shown from 1
    level           ds.b 1
    lives           ds.b 1
    score           ds.b SCORE_SIZE
    pace            ds.b 1          ; 256ths of a step each frame
    progress        ds.b 1          ; 256ths of the next step
    steps           ds.b 1          ; since the pace last rose
    seed            ds.w 1

    ; The board
    level_name      ds.b LEVEL_NAME_SIZE
    board           ds.b BOARD_SIZE ; a THING_ for each square, and SNAKE_BIT
    exits           ds.b BOARD_SIZE ; the direction in which the head left each square
    cells           ds.b BOARD_SIZE ; the picture in each square
    pop_ups_shown   ds.b 1
    wall_cell       ds.b 1          ; the picture of a brick in this scene
    packed_level    ds.b BOARD_SIZE / 2

    ; The snake
    head            ds.b 1
    tail            ds.b 1
    heading         ds.b 1          ; the direction of its last step
    wanted          ds.b 1          ; that of its next one
    queued          ds.b 1          ; that of the one after, or NO_DIRECTION
    length          ds.b 1
    segments        ds.b 1          ; how much of that is on the board
    has_moved       ds.b 1
    stalls          ds.b 1          ; steps for which it has been stopped
    fate            ds.b 1          ; a FATE_

    ; The screens
    choice          ds.b 1          ; the item of a list that the pointer is at
    choice_count    ds.b 1
    choice_position ds.w 1          ; where the pointer is for the first item
    cursor          ds.b 1          ; the editor's square
    brush           ds.b 1          ; the THING_ that it paints
    is_unsaved      ds.b 1          ; nonzero if leaving the editor would lose work
    new_controls    ds.b DIRECTION_COUNT

    ; The pad, a BUTTON_ bit each
    held            ds.b 1
    pressed         ds.b 1          ; down now, and not a frame ago
    repeated        ds.b 1          ; the same, but a held direction repeats
    repeat_timer    ds.b 1
    pause_seen      ds.b 1          ; set by the Pause button's interrupt

    ; Drawing
    text_palette    ds.b 1          ; the high byte of a character's entry
    sprite_routine  ds.w 1          ; animates the present screen; called every frame
    clock           ds.b 1          ; counts frames
    darkness        ds.b 1          ; taken from every colour: see shade_palette
    colors          ds.b PALETTE_SIZE * 2
    row_changed     ds.b SCREEN_ROWS ; nonzero for each row of `screen` that the VDP has yet to get

    ; From the game to the interrupt handler
    frame_ready     ds.b 1          ; nonzero while the handler may use the VDP
    display_control ds.b 1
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
