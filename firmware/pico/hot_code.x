/* Both cores read flash through one cache of 16 kB, which the solver and the renderer would fight
   over. So they run from RAM, with the arithmetic that they call. Start-up copies them there
   along with .data. */
SECTIONS {
    .hot_code : ALIGN(4) {
        *(.text.*5carom4step* .text.*carom..step* .text.*5carom8obstacle*)
        *(.text.*carom_display* .text.*draw_forever*)
        *(.text.*compiler_builtins* .text.__aeabi_* .text.__*sf* .text.*4libm*sqrt*)
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;
