; The sound effects: short tracks, with their lengths in ticks.

; For each EFFECT_.
effects:
    dw move_effect, cycle_effect, choose_effect, refuse_effect, lock_effect
    dw exact_effect, misplaced_effect, miss_effect

move_effect:
    db HOLLOW, $80, 32, E5, 4, STOP

cycle_effect:
    db REEDY, $80, 24, A5, 2, E6, 4, STOP

choose_effect:
    db REEDY, $b0, 12, A5, 3, C6, 3, E6, 3, A6, 12, STOP

refuse_effect:
    db THIN, $d0, 8, Ds3, 6, REST, 2, A2, 14, STOP

lock_effect:
    db THIN, $d0, 28, E4, 2, REST, 2, E5, 7, STOP

exact_effect:
    db HOLLOW, $d0, 16, E6, 2, A6, 12, STOP

misplaced_effect:
    db HOLLOW, $c0, 16, E5, 12, STOP

miss_effect:
    db THIN, $b0, 24, A3, 7, STOP
