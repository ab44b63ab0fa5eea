; The music. include/notes.asm says how to read it. Each line is a bar.

; For each SONG_: its melody, harmony, bass and drums.
songs:
    dw title_melody, title_harmony, title_bass, drums
    dw silence, silence, silence, drums
    dw silence, silence, silence, silence
    dw escaped_melody, silence, escaped_bass, silence
    dw died_melody, silence, died_bass, silence

; A bar of bass, in the drums' rhythm.
bass_bar macro root, fifth
    db root, L4D, fifth, L4D, root, L4
endm

silence:
    db 0, 0, END_TRACK

title_melody:
    db $e0, 3
@top:
    db D5, L4, Ds5, L8, Fs5, L8, G5, L8, Fs5, L8, Ds5, L4
    db D5, L8, Ds5, L8, D5, L8, C5, L8, D5, L2
    db G5, L4, A5, L8, As5, L8, A5, L8, G5, L8, Fs5, L4
    db G5, L16, A5, L16, G5, L8, Fs5, L8, Ds5, L8, Fs5, L2
    db A5, L4D, As5, L8, C6, L8, As5, L8, A5, L4
    db G5, L4D, A5, L8, As5, L8, A5, L8, G5, L4
    db Fs5, L8, G5, L8, Fs5, L8, Ds5, L8, C5, L4, Ds5, L4
    db D5, L2D, REST, L4
    db LOOP_TO
    dw @top

title_harmony:
    db $a8, 8
@top:
    db REST, L8, D4, L4, D4, L4, A4, L4, D4, L8
    db LOOP_TO
    dw @top

title_bass:
    db $d8, 3
@top:
    bass_bar D3, A3
    bass_bar D3, A3
    bass_bar G3, D3
    bass_bar D3, A3
    bass_bar D3, A3
    bass_bar G3, D3
    bass_bar C3, G3
    bass_bar D3, A3
    db LOOP_TO
    dw @top

drums:
    db $b0, 24
@top:
    db KICK, L8, HAT, L8, HAT, L8, SNARE, L8, KICK, L8, HAT, L8, SNARE, L8, HAT, L8
    db KICK, L8, HAT, L8, HAT, L8, SNARE, L8, KICK, L8, KICK, L8, SNARE, L8, HAT, L16, HAT, L16
    db LOOP_TO
    dw @top

escaped_melody:
    db $f0, 4
    db D5, L16, Fs5, L16, A5, L16, D6, L8, A5, L16, D6, L4D, END_TRACK

escaped_bass:
    db $d8, 4
    db D3, L8, Fs3, L8, A3, L8, D4, L4D, END_TRACK

died_melody:
    db $f0, 4
    db A4, L16, G4, L16, Fs4, L16, Ds4, L8, C4, L16, D4, L4D, END_TRACK

died_bass:
    db $d8, 4
    db G3, L8, Fs3, L8, Ds3, L8, D3, L4D, END_TRACK
