/* QEMU's mps2-an505. The stack is at the bottom of RAM, where an overflow can spoil no data. */
MEMORY {
    FLASH : ORIGIN = 0x10000000, LENGTH = 1M
    STACK : ORIGIN = 0x38000000, LENGTH = 16K
    RAM   : ORIGIN = 0x38000000 + 16K, LENGTH = 112K
}

_stack_end = ORIGIN(STACK);
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
