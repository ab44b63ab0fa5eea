; The music. notes.asm says how to read it. Each line is a bar.

; For each SONG_: its melody, harmony, bass and drums.
songs:
    dw title_melody, title_harmony, title_bass, title_drums
    dw thinking_melody, silence, thinking_bass, silence
    dw won_melody, won_harmony, won_bass, silence
    dw lost_melody, lost_harmony, lost_bass, silence

; A bar that runs up and down a chord.
macro broken_chord root, third, fifth
    rept 4
        db root, L16, third, L16, fifth, L16, third, L16
    endr
endm

; A bar of bass.
macro walking_bar root, fifth
    db root, L4, root, L8, fifth, L8, root, L8, root, L8, fifth, L4
endm

silence:
    db PLAIN, 0, 0, STOP

title_melody:
    db REEDY, $b0, 3
@top:
    db A4, L4, C5, L8, E5, L8, A5, L4D, G5, L8
    db F5, L4, E5, L8, C5, L8, A4, L2
    db B4, L4, D5, L8, G5, L8, F5, L8, E5, L8, D5, L4
    db E5, L4D, B4, L8, Gs4, L4, E4, L4
    db A4, L4, C5, L8, E5, L8, A5, L4D, B5, L8
    db C6, L4, A5, L8, F5, L8, C5, L4, F5, L4
    db E5, L8, F5, L8, E5, L8, D5, L8, B4, L4, Gs4, L4
    db A4, L2D, REST, L4

    db F5, L4D, E5, L8, D5, L4, A4, L4
    db B4, L8, C5, L8, D5, L4, G5, L2
    db E5, L4D, D5, L8, C5, L4, G4, L4
    db A4, L8, B4, L8, C5, L4, F5, L2
    db D5, L4, F5, L4, A5, L4D, F5, L8
    db E5, L4, C5, L4, A4, L4D, C5, L8
    db B4, L4, Ds5, L4, Fs5, L4, A5, L4
    db Gs5, L2, E5, L8, D5, L8, C5, L8, B4, L8
    db REPEAT
    dw @top

title_harmony:
    db THIN, $60, 10
@top:
    broken_chord A3, C4, E4
    broken_chord A3, C4, F4
    broken_chord G3, B3, D4
    broken_chord Gs3, B3, E4
    broken_chord A3, C4, E4
    broken_chord A3, C4, F4
    broken_chord Gs3, B3, E4
    broken_chord A3, C4, E4

    broken_chord A3, D4, F4
    broken_chord G3, B3, D4
    broken_chord G3, C4, E4
    broken_chord A3, C4, F4
    broken_chord A3, D4, F4
    broken_chord A3, C4, E4
    broken_chord B3, Ds4, Fs4
    broken_chord Gs3, B3, E4
    db REPEAT
    dw @top

title_bass:
    db PLAIN, $a0, 14
@top:
    walking_bar A3, E4
    walking_bar F3, C4
    walking_bar G3, D4
    walking_bar E3, B3
    walking_bar A3, E4
    walking_bar F3, C4
    walking_bar E3, B3
    walking_bar A3, E4

    walking_bar D3, A3
    walking_bar G3, D4
    walking_bar C3, G3
    walking_bar F3, C4
    walking_bar D3, A3
    walking_bar A3, E4
    walking_bar B3, Fs3
    walking_bar E3, B3
    db REPEAT
    dw @top

title_drums:
    db PLAIN, $70, 22
@top:
    db KICK, L8, HAT, L8, SNARE, L8, HAT, L8, KICK, L8, KICK, L8, SNARE, L8, HAT, L16, HAT, L16
    db REPEAT
    dw @top

; Quiet and sparse, to think to.
thinking_melody:
    db HOLLOW, $48, 2
@top:
    db REST, L1
    db E5, L4, C5, L4, B4, L4, A4, L4
    db REST, L1
    db F5, L4, C5, L4, A4, L2
    db REST, L1
    db D5, L4, F5, L4, A5, L4, F5, L4
    db E5, L2, B4, L2
    db Gs4, L1
    db REPEAT
    dw @top

thinking_bass:
    db PLAIN, $80, 12
@top:
    db A3, L2, E4, L2
    db A3, L2, E4, L2
    db F3, L2, C4, L2
    db F3, L2, C4, L2
    db D3, L2, A3, L2
    db D3, L2, A3, L2
    db E3, L2, B3, L2
    db E3, L2, Gs3, L2
    db REPEAT
    dw @top

won_melody:
    db REEDY, $c0, 3
    db A4, L16, Cs5, L16, E5, L16, A5, L16, E5, L8, A5, L8, F5, L8, A5, L8, G5, L8, B5, L8
    db Cs6, L1, STOP

won_harmony:
    db THIN, $80, 2
    db E4, L16, A4, L16, Cs5, L16, E5, L16, Cs5, L8, E5, L8, C5, L8, F5, L8, D5, L8, G5, L8
    db A5, L1, STOP

won_bass:
    db PLAIN, $f0, 5
    db A3, L2, F3, L4, G3, L4
    db A3, L1, STOP

lost_melody:
    db REEDY, $b0, 3
    db E5, L4, Ds5, L4, D5, L4, C5, L8, B4, L8
    db A4, L1, STOP

lost_harmony:
    db THIN, $70, 2
    db C5, L4, B4, L4, As4, L4, Gs4, L4
    db C4, L1, STOP

lost_bass:
    db PLAIN, $f0, 5
    db A3, L4, Fs3, L4, F3, L4, E3, L4
    db A2, L1, STOP
