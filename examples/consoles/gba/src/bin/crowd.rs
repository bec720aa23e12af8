//! 128 animated sprites on a Game Boy Advance, timed by its own clock.

#![no_std]
#![no_main]

use scene::crowd::{self, Crowd, STEPS, art};
use stopwatch::{Times, timed, wait_for_blank};
use tiny_atlas_gba::{Hardware, Objects, Ranges};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    rom::start();
    // SAFETY: this is a Game Boy Advance, and nothing else uses its objects.
    let mut objects = Objects::new(Ranges::ALL);
    let mut hardware = unsafe { Hardware::new() };
    let mut crowd = crowd::new::<128>([15, 20]);
    let mut times = Times::start();
    for _ in 0..STEPS {
        let drawing = timed(|| {
            step(&mut crowd);
            crowd.draw(&mut objects, &art::PIXELS_GBA).expect("the crowd fits the hardware");
        });
        wait_for_blank();
        times.add(drawing + timed(|| objects.commit(&mut hardware)));
    }
    stopwatch::stop()
}

/// A game's busiest loop belongs in the processor's own RAM.
#[inline(never)]
#[unsafe(link_section = ".iwram.step")]
fn step(crowd: &mut Crowd<128>) {
    crowd::step(crowd, 240);
}
