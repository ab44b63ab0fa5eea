; The sound effects: short tracks, with their lengths in ticks.

; For each EFFECT_.
effects:
    dw move_effect, choose_effect, refuse_effect, light_effect
    dw dark_effect, push_effect, drop_effect

move_effect:
    db $b0, 40, A5, 3, END_TRACK

choose_effect:
    db $e0, 12, D5, 3, A5, 10, END_TRACK

refuse_effect:
    db $f0, 6, Gs3, 5, REST, 2, D3, 14, END_TRACK

light_effect:
    db $e0, 14, A5, 2, D6, 2, Fs6, 6, END_TRACK

dark_effect:
    db $f0, 10, As4, 3, Fs4, 3, D4, 8, END_TRACK

push_effect:
    db $f0, 20, Cs3, 2, D3, 2, C3, 4, END_TRACK

drop_effect:
    db $f0, 6, D6, 3, A5, 3, Fs5, 3, D5, 3, A4, 3, D4, 16, END_TRACK
