//! The least that a ROM needs of a Game Boy Advance: its start, its display and a clock.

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

/// A 16-bit register or word of memory.
#[derive(Clone, Copy)]
struct Address(usize);

const DISPLAY_CONTROL: Address = Address(0x0400_0000);
const LINE: Address = Address(0x0400_0006);
const WAIT_STATES: Address = Address(0x0400_0204);
const TIMER: Address = Address(0x0400_0100);
const TIMER_CONTROL: Address = Address(0x0400_0102);
const BACKDROP: Address = Address(0x0500_0000);
/// Where the emulator's harness looks: two times, in 64s of cycles.
const RESULTS: [Address; 2] = [Address(0x0200_0000), Address(0x0200_0002)];

impl Address {
    fn read(self) -> u16 {
        // SAFETY: each address above is the console's own, aligned, and no Rust value's.
        unsafe { (self.0 as *const u16).read_volatile() }
    }

    fn write(self, value: u16) {
        // SAFETY: as for `read`.
        unsafe { (self.0 as *mut u16).write_volatile(value) }
    }
}

/// Turns the objects and the clock on.
pub fn start() {
    // The cartridge timing and prefetch that commercial games use.
    WAIT_STATES.write(0x4317);
    BACKDROP.write(tiny_atlas::Color::from(BACKGROUND).to_rgb555());
    DISPLAY_CONTROL.write(1 << 12 | 1 << 6);
    TIMER_CONTROL.write(1 << 7 | 1);
}

/// Waits for the start of the next vertical blank.
pub fn wait_for_blank() {
    while LINE.read() >= 160 {}
    while LINE.read() < 160 {}
}

/// How long `work` takes, in 64s of cycles.
#[inline(never)]
pub fn timed(work: impl FnOnce()) -> u16 {
    let start = TIMER.read();
    work();
    TIMER.read().wrapping_sub(start)
}

/// Leaves the first of `times` and the longest of the others for the emulator's harness, and stops.
pub fn report(times: &[u16]) -> ! {
    RESULTS[0].write(times[0]);
    RESULTS[1].write(times[1..].iter().copied().max().unwrap_or_default());
    loop {
        LINE.read();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        BACKDROP.write(31);
    }
}
