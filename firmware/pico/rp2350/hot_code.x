/* Both cores read flash through one cache of 16 kB, which the solver and the renderer would fight
   over. So they run from RAM, with the arithmetic that they call. Start-up copies them there
   along with .data. The code of links and obstacles stays in flash, and the digits
   after `constraint` are the lengths of the names of all its modules but `links` and `brake`. */
SECTIONS {
    /* One copy moves both, so it must lie as far after .data in flash as it does in RAM. */
    .hot_code : AT(LOADADDR(.data) + ADDR(.hot_code) - ADDR(.data)) ALIGN(4) {
        *(.text.*5carom4step* .text.*5carom5broad4grid* .text.*5carom7contact*)
        *(.text.*5carom10constraint[4678]* .text.*5carom6impact*)
        *(.text.*carom_display* .text.*draw_forever*)
        *(.text.*compiler_builtins* .text.__aeabi_* .text.__*sf* .text.*4libm*sqrt*)
        . = ALIGN(4);
    } > RAM
} INSERT AFTER .data;
