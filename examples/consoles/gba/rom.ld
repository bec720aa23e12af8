/* Code and constants stay in the cartridge. The example has no statics that change. */
ENTRY(start)

SECTIONS
{
  .text 0x08000000 : { KEEP(*(.header)) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  .data : { *(.data .data.* .bss .bss.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.data) == 0, "a static that changes needs start-up code to put it in RAM")
