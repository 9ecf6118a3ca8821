/* Both cores read flash through one cache of 16 kB, which the step and the renderer would fight
   over. So they run from RAM, with the arithmetic that they call. Start-up copies them there along
   with .data. A Pico has room for one world's step, and it is the integer one. Of the code
   that lists shapes, only that for its balls is here. */
SECTIONS {
    /* One copy moves both, so it must lie as far after .data in flash as it does in RAM. */
    .hot_code : AT(LOADADDR(.data) + ADDR(.hot_code) - ADDR(.data)) ALIGN(4) {
        *(.text.*5carom7integer4step* .text.*5carom7integer4ball* .text.*5carom7integer5fixed*)
        *(.text.*5carom7integer5piece*nearest* .text.*5carom5broad4grid*)
        *(.text.*carom_display*6render* .text.*carom_display*6raster* .text.*draw_forever*)
        *(.text.*carom_display..render* .text.*carom_display..raster* .text.*carom_display*7integer*)
        *(.text.*compiler_builtins* .text.__aeabi_* .text.__*sf* .text.*4libm*sqrt*)
        . = ALIGN(4);
    } > RAM
} INSERT AFTER .data;
