; The sound effects: short tracks, with their lengths in ticks.

; For each EFFECT_.
effects:
    dw cycle_effect, accept_effect, delete_effect, refuse_effect, start_effect
    dw grey_effect, yellow_effect, green_effect

cycle_effect:
    db $b0, 40, G5, 3, END_TRACK

accept_effect:
    db $d0, 20, C5, 2, G5, 6, END_TRACK

delete_effect:
    db $d0, 20, G4, 2, C4, 6, END_TRACK

refuse_effect:
    db $f0, 6, Fs3, 5, REST, 2, C3, 14, END_TRACK

start_effect:
    db $e0, 8, C5, 3, E5, 3, G5, 3, C6, 20, END_TRACK

grey_effect:
    db $d0, 16, G3, 10, END_TRACK

yellow_effect:
    db $e0, 12, E5, 12, END_TRACK

green_effect:
    db $e0, 10, G5, 2, C6, 16, END_TRACK
