; The words that music is written in.
;
; A track starts with the volume at which a note starts (in sixteenths), and how much of that it
; loses each tick. Pairs of a note and a length follow, then END_TRACK, or LOOP_TO and an address.

defgroup { REST = $fd, LOOP_TO, END_TRACK }

; Lengths, in ticks of a sixtieth of a second: L4 is a quarter note and L4D a dotted one.
defc L16 = 6
defc L8 = 12
defc L4 = 24
defc L4D = 36
defc L2 = 48
defc L2D = 72

; The drums' notes are settings of the noise channel.
defgroup { HAT = %100, SNARE, KICK }

; Notes have the octave in the high digit and the semitone in the low one. Cs4 is C sharp.
defgroup { C3 = $00, Cs3, D3, Ds3, E3, F3, Fs3, G3, Gs3, A3, As3, B3 }
defgroup { C4 = $10, Cs4, D4, Ds4, E4, F4, Fs4, G4, Gs4, A4, As4, B4 }
defgroup { C5 = $20, Cs5, D5, Ds5, E5, F5, Fs5, G5, Gs5, A5, As5, B5 }
defgroup { C6 = $30, Cs6, D6, Ds6, E6, F6, Fs6, G6, Gs6, A6, As6, B6 }
