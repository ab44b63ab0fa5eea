; What VBlank makes of the images in art/.

SceneMap:
    incbin "build/background.map"
    incbin "build/background.atr"

BLACK = $0F

; Four palettes for the background, then four for sprites.
ScenePalettes:
    incbin "build/background.pal"
    pad ScenePalettes + 16, BLACK
    ; The first colour for sprites is the background's over again.
    incbin "build/background.pal", 0, 1
    incbin "build/ship.pal", 1
    pad ScenePalettes + 32, BLACK
