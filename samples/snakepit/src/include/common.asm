; What every module needs to know. None of it makes any bytes.

    include "src/include/hardware.asm"
    include "src/include/constants.asm"
    include "src/include/variables.asm"
