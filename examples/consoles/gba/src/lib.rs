//! The least that a ROM needs of a Game Boy Advance: its start and its display.

#![no_std]

use scene::BACKGROUND;

// A cartridge starts with a branch over its header. `gbafix` fills that in for a real console.
core::arch::global_asm!(
    ".section .header, \"ax\"",
    ".arm",
    ".global start",
    "start: b 1f",
    ".space 0xae",
    ".byte 0x96",
    ".space 0x0d",
    // Copies the fast code into the processor's own RAM.
    "1: ldr r0, =iwram_in_rom",
    "ldr r1, =iwram_start",
    "ldr r2, =iwram_end",
    "2: cmp r1, r2",
    "ldrlo r3, [r0], #4",
    "strlo r3, [r1], #4",
    "blo 2b",
    "ldr r0, =main",
    "bx r0",
    ".ltorg",
    ".thumb",
);

const DISPLAY_CONTROL: usize = 0x0400_0000;
const WAIT_STATES: usize = 0x0400_0204;
const BACKDROP: usize = 0x0500_0000;

fn write(address: usize, value: u16) {
    // SAFETY: each address above is the console's own, aligned, and no Rust value's.
    unsafe { (address as *mut u16).write_volatile(value) }
}

/// Turns the objects on.
pub fn start() {
    // The cartridge timing and prefetch that commercial games use.
    write(WAIT_STATES, 0x4317);
    write(BACKDROP, tiny_atlas::Color::from(BACKGROUND).to_rgb555());
    write(DISPLAY_CONTROL, 1 << 12 | 1 << 6);
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        write(BACKDROP, 31);
    }
}
