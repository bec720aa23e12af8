/* Without the second-stage boot loader, which the emulator does not need. */
MEMORY
{
  FLASH : ORIGIN = 0x10000000, LENGTH = 2048K
  RAM : ORIGIN = 0x20000000, LENGTH = 256K
}
