; Everything in RAM. It is all cleared at power-on.

enum $0000

; The game
mode:               dsb 1           ; a MODE_
outcome:            dsb 1           ; an OUTCOME_
code:               dsb CODE_LENGTH
guess:              dsb CODE_LENGTH ; the one being made
turn:               dsb 1           ; guesses used up so far
place:              dsb 1           ; the cursor, from 0 at the left
symbols_entered:    dsb 1           ; how much of the code the second player has given
exact_count:        dsb 1           ; the last clue
misplaced_count:    dsb 1
unmatched:          dsb SYMBOL_COUNT ; for score_guess: how many of each symbol the code has left
last_code:          dsb CODE_LENGTH
seed:               dsb 2

; The screens
choice:             dsb 1           ; the item of a list that the pointer is at
choice_count:       dsb 1
choice_x:           dsb 1           ; where the pointer is for the first item, in pixels
choice_y:           dsb 1
remark:             dsb 1           ; what the Codemaster is saying: a REMARK_
step:               dsb 1           ; counts through a loop whose body needs every register

; The pads: a byte for each, of BUTTON_ bits
held:               dsb 2
pressed:            dsb 2           ; down now, and not a frame ago

; Drawing
source:             dsb 2           ; the text or picture being read
target:             dsb 2           ; where in `screen` it is going
draw_column:        dsb 1
draw_row:           dsb 1
piece:              dsb 1
panel_width:        dsb 1
panel_bottom:       dsb 1
scratch:            dsb 1           ; never holds anything across a jsr

; Sprites
sprite_routine:     dsb 2           ; draws the present screen's sprites; called every frame
sprite_x:           dsb 1
sprite_y:           dsb 1
sprite_tile:        dsb 1
sprite_attributes:  dsb 1
light_spacing:      dsb 1
oam_used:           dsb 1           ; bytes
clock:              dsb 1           ; counts frames, for animation
frames_to_wait:     dsb 1
darkness:           dsb 1           ; taken from every colour: see shade_palette

; From the game to the NMI handler
frame_ready:        dsb 1           ; nonzero while the handler may use the PPU
ppu_control:        dsb 1
ppu_mask:           dsb 1
rows_to_send:       dsb ROWS_PER_FRAME
send_count:         dsb 1
palette:            dsb PALETTE_SIZE
next_song:          dsb 1           ; store a SONG_ here to play it
next_effect:        dsb 1           ; store an EFFECT_ here to play it
is_pal:             dsb 1

; The NMI handler's own
nmi_count:          dsb 1
row_pointer:        dsb 2
track:              dsb 2           ; the next byte of the voice being played
period:             dsb 2
pal_countdown:      dsb 1
track_low:          dsb VOICE_COUNT
track_high:         dsb VOICE_COUNT ; 0 for a voice that has finished
ticks_left:         dsb VOICE_COUNT
timbre:             dsb VOICE_COUNT
attack:             dsb VOICE_COUNT ; the volume that a note starts at, in sixteenths
decay:              dsb VOICE_COUNT ; what it loses each tick
volume:             dsb VOICE_COUNT

ende

; $0100 to $01ff is the stack.

enum $0200
oam:                dsb 256
guesses:            dsb MAX_GUESSES * CODE_LENGTH
lights:             dsb MAX_GUESSES * CODE_LENGTH ; a LIGHT_ for each
row_changed:        dsb NAMETABLE_ROWS ; nonzero for each row that the PPU has yet to get
ende

; A copy of the nametable. The game draws here whenever it likes: see frame.asm.
enum $0400
screen:             dsb SCREEN_COLUMNS * SCREEN_ROWS
attributes:         dsb ATTRIBUTE_BYTES
ende
