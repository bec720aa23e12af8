/* Code and constants stay in the cartridge, but for .iwram. The example has no statics that change. */
ENTRY(start)

SECTIONS
{
  .text 0x08000000 : { KEEP(*(.header)) *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) . = ALIGN(4); iwram_in_rom = .; }
  .iwram 0x03000000 : AT(iwram_in_rom) { iwram_start = .; *(.iwram .iwram.*) . = ALIGN(4); iwram_end = .; }
  .data : { *(.data .data.* .bss .bss.*) }
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.data) == 0, "a static that changes needs start-up code to put it in RAM")
