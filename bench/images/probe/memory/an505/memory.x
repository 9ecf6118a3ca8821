/* mps2-an505, by its secure addresses, where it boots */
MEMORY
{
  FLASH : ORIGIN = 0x10000000, LENGTH = 4M
  RAM : ORIGIN = 0x38000000, LENGTH = 4M
}
_stack_end = ORIGIN(RAM) + LENGTH(RAM) - 256K;
