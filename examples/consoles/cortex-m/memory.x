/* A BBC micro:bit's flash and half its RAM, which QEMU's mps2-an386 also has at these addresses. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 8K
}
