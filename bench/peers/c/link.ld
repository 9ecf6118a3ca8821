/* mps2-an385 and mps2-an386. The heap lies between the statics and the stack. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM : ORIGIN = 0x21000000, LENGTH = 16M
}
ENTRY(on_reset)
stack_top = ORIGIN(RAM) + LENGTH(RAM);
stack_bottom = stack_top - 256K;

SECTIONS
{
  .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) . = ALIGN(8); } > FLASH
  .data : { data_start = .; *(.data .data.*) . = ALIGN(8); data_end = .; } > RAM AT > FLASH
  .bss (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(8); bss_end = .; } > RAM
  data_in_flash = LOADADDR(.data);
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
