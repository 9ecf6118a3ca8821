/* What is taken from the chip's ROM. The HAL's list also replaces Rust's float arithmetic with the
   ROM's, whose bits no emulator can check against the other chips'. */
INCLUDE "rom/esp32c6.rom.api.ld"
INCLUDE "rom/esp32c6.rom.ld"
INCLUDE "rom/esp32c6.rom.spiflash.ld"
INCLUDE "rom/esp32c6.rom.version.ld"
INCLUDE "rom/additional.ld"
