//! 128 animated sprites on a Game Boy Advance, timed by its own clock.

#![no_std]
#![no_main]

use scene::{BACKGROUND, STEPS, art};
use tiny_atlas_gba::{Hardware, Objects, Ranges};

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
    "ldr r0, ={main}",
    "bx r0",
    ".ltorg",
    ".thumb",
    main = sym main,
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
/// Where the emulator's harness looks: the first step and the slowest other, in 64s of cycles.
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

extern "C" fn main() -> ! {
    // The cartridge timing and prefetch that commercial games use.
    WAIT_STATES.write(0x4317);
    let [r, g, b] = BACKGROUND.map(|level| u16::from(level >> 3));
    BACKDROP.write(r | g << 5 | b << 10);
    DISPLAY_CONTROL.write(1 << 12 | 1 << 6);
    TIMER_CONTROL.write(1 << 7 | 1);

    // SAFETY: this is a Game Boy Advance, and nothing else uses its objects.
    let (mut objects, mut hardware) = (Objects::new(Ranges::ALL), unsafe { Hardware::new() });
    let (mut crowd, mut times) = (scene::crowd::<128>([15, 20]), [0; STEPS]);
    for time in &mut times {
        *time = timed(|| {
            step(&mut crowd);
            crowd.draw(&mut objects, &art::PIXELS_GBA).expect("the crowd fits the hardware");
        });
        while LINE.read() != 160 {}
        *time += timed(|| objects.commit(&mut hardware));
    }
    // The first step also copies every frame's tiles.
    RESULTS[0].write(times[0]);
    RESULTS[1].write(times[1..].iter().copied().max().unwrap_or_default());
    loop {
        LINE.read();
    }
}

/// A game's busiest loop belongs in the processor's own RAM.
#[inline(never)]
#[unsafe(link_section = ".iwram.step")]
fn step(crowd: &mut scene::Crowd<128>) {
    scene::step(crowd, 240);
}

#[inline(never)]
fn timed(work: impl FnOnce()) -> u16 {
    let start = TIMER.read();
    work();
    TIMER.read().wrapping_sub(start)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        BACKDROP.write(31);
    }
}
