//! The knight walks through the example game's levels, after a title picture that is too rich to fit at once.

#![no_std]
#![no_main]

use core::error::Error;
use core::mem::MaybeUninit;

use scene::walk::art::PIXELS;
use scene::walk::art::levels::Layer;
use scene::walk::{self, DIALOGUE, TICKS};
use stopwatch::wait_for_blank;
use tiny_atlas_gba::{Backgrounds, Hardware, Objects, Overlay, Ranges, sprite_priority};

/// The console's 256 KB of slower memory.
const EXTERNAL_RAM: usize = 0x0200_0000;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    rom::start();
    // SAFETY: this is a Game Boy Advance, and nothing else uses its video memory.
    let mut hardware = unsafe { Hardware::new() };
    // With these on it too, the stack would grow into the fast code.
    // SAFETY: nothing else uses that memory.
    let backgrounds = unsafe { &mut *(EXTERNAL_RAM as *mut MaybeUninit<Backgrounds>) };
    let backgrounds = backgrounds.write(Backgrounds::new());
    let mut objects = Objects::new(Ranges::ALL);
    let mut overlay = Overlay::<56>::new();
    for tick in 0..TICKS {
        let view = walk::view(tick);
        objects.set_priority(ok(sprite_priority(view.level(), Layer::Actors, &PIXELS)));
        ok(ok(walk::actors(tick)).draw(&mut objects, &PIXELS));

        if DIALOGUE.contains(&tick) {
            ok(walk::paint_dialogue(&mut overlay, tick));
        } else if tick == DIALOGUE.end {
            overlay.clear();
        }

        wait_for_blank();
        objects.commit(&mut hardware);
        ok(backgrounds.show_overlay(&mut overlay, &mut hardware));
        ok(backgrounds.show(view, walk::camera(tick), &PIXELS, &mut hardware));
    }
    stopwatch::stop()
}

fn ok<T>(result: Result<T, impl Error>) -> T {
    result.expect("the walk fits its batches and the hardware")
}
