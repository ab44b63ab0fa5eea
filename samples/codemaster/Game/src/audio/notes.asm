; The words that music is written in.
;
; A track starts with an instrument: a timbre, the volume at which a note starts (in sixteenths),
; and how much of that it loses each tick. Pairs of a note and a length follow, then STOP, or
; REPEAT and the address to go on from.

REST   = $fd
REPEAT = $fe
STOP   = $ff

; A pulse channel's timbres, by the width of the pulse.
THIN   = %00000000
REEDY  = %01000000
HOLLOW = %10000000
PLAIN  = 0                          ; the triangle and the noise have only one

; Lengths, in ticks of a sixtieth of a second: L4 is a quarter note and L4D a dotted one.
L16 = 6
L8 = 12
L4 = 24
L4D = 36
L2 = 48
L2D = 72
L1 = 96

; The drums' notes are periods of the noise channel.
HAT   = 1
SNARE = 6
KICK  = 12

; Notes have the octave in the high digit and the semitone in the low one. Cs4 is C sharp.
; The triangle plays them an octave lower.
C2 = $00
Cs2 = $01
D2 = $02
Ds2 = $03
E2 = $04
F2 = $05
Fs2 = $06
G2 = $07
Gs2 = $08
A2 = $09
As2 = $0a
B2 = $0b

C3 = $10
Cs3 = $11
D3 = $12
Ds3 = $13
E3 = $14
F3 = $15
Fs3 = $16
G3 = $17
Gs3 = $18
A3 = $19
As3 = $1a
B3 = $1b

C4 = $20
Cs4 = $21
D4 = $22
Ds4 = $23
E4 = $24
F4 = $25
Fs4 = $26
G4 = $27
Gs4 = $28
A4 = $29
As4 = $2a
B4 = $2b

C5 = $30
Cs5 = $31
D5 = $32
Ds5 = $33
E5 = $34
F5 = $35
Fs5 = $36
G5 = $37
Gs5 = $38
A5 = $39
As5 = $3a
B5 = $3b

C6 = $40
Cs6 = $41
D6 = $42
Ds6 = $43
E6 = $44
F6 = $45
Fs6 = $46
G6 = $47
Gs6 = $48
A6 = $49
As6 = $4a
B6 = $4b
