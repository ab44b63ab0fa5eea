; The music. notes.asm says how to read it. Each line is a bar.

; For each SONG_: its melody, harmony, bass and drums.
songs:
    dw title_melody, title_harmony, title_bass, title_drums
    dw silence, silence, silence, silence
    dw won_melody, won_harmony, won_bass, silence
    dw lost_melody, lost_harmony, silence, silence

; A bar of notes between the beats.
off_beats macro lower, upper
    db REST, L8, lower, L4, upper, L4, lower, L4, upper, L8
endm

; A bar of bass.
bass_bar macro root, fifth
    db root, L4D, root, L8, fifth, L4, root, L4
endm

silence:
    db 0, 0, END_TRACK

title_melody:
    db $e0, 3
@top:
    db G4, L8, C5, L8, E5, L8, G5, L4, E5, L8, G5, L4
    db A5, L4, G5, L8, E5, L4, C5, L4D
    db F5, L8, E5, L8, F5, L8, A5, L4, F5, L8, C5, L4
    db D5, L4, E5, L8, D5, L4, B4, L8, G4, L4
    db E5, L8, E5, L8, G5, L8, B5, L4, G5, L8, E5, L4
    db A5, L4, C6, L8, B5, L4, A5, L8, E5, L4
    db F5, L8, A5, L8, D5, L4, G5, L8, F5, L8, B4, L4
    db C5, L2D, REST, L4
    db LOOP_TO
    dw @top

title_harmony:
    db $b0, 7
@top:
    off_beats E4, G4
    off_beats E4, A4
    off_beats F4, A4
    off_beats D4, G4
    off_beats E4, G4
    off_beats E4, A4
    off_beats F4, D4
    off_beats E4, G4
    db LOOP_TO
    dw @top

title_bass:
    db $d8, 3
@top:
    bass_bar C3, G3
    bass_bar A3, E3
    bass_bar F3, C3
    bass_bar G3, D3
    bass_bar E3, B3
    bass_bar A3, E3
    bass_bar D3, G3
    bass_bar C3, G3
    db LOOP_TO
    dw @top

title_drums:
    db $b0, 28
@top:
    db KICK, L8, HAT, L8, SNARE, L8, HAT, L16, HAT, L16
    db LOOP_TO
    dw @top

won_melody:
    db $f0, 3
    db REST, L8, C5, L16, E5, L16, G5, L16, C6, L8, G5, L16, A5, L8, B5, L8, C6, L2D, END_TRACK

won_harmony:
    db $c8, 3
    db REST, L8, G4, L16, C5, L16, E5, L16, G5, L8, E5, L16, F5, L8, G5, L8, E5, L2D, END_TRACK

won_bass:
    db $e0, 3
    db REST, L8, C3, L4D, F3, L8, G3, L8, C3, L2D, END_TRACK

lost_melody:
    db $e0, 3
    db REST, L8, G4, L4, F4, L8, Ds4, L8, D4, L4, C4, L2D, END_TRACK

lost_harmony:
    db $d0, 3
    db REST, L8, Ds3, L4, Gs3, L4, G3, L4, C3, L2D, END_TRACK
