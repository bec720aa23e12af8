//! A level of three layers as hardware backgrounds. It times the frames that only scroll.

#![no_std]
#![no_main]

use scene::crowd;
use scene::valley::art::levels::{Layer, Level};
use scene::valley::{self, DUSK, SCROLLING, TICKS, art};
use stopwatch::{Times, timed, wait_for_blank};
use tiny_atlas_gba::{Backgrounds, Hardware, Objects, Ranges, sprite_priority};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    rom::start();
    // SAFETY: this is a Game Boy Advance, and nothing else uses its video memory.
    let mut hardware = unsafe { Hardware::new() };
    let mut backgrounds = Backgrounds::new();
    let mut objects = Objects::new(Ranges::ALL);
    objects.set_priority(
        sprite_priority(Level::Valley, Layer::Ground, &art::PIXELS).expect("it has sprites"),
    );
    let mut times = Times::start();
    for tick in 0..TICKS {
        valley::knights(tick)
            .draw(&mut objects, &crowd::art::PIXELS_GBA)
            .expect("they fit the hardware");
        backgrounds.set_fade(DUSK, valley::fade(tick));
        let (view, camera) = (valley::view(tick), valley::camera(tick));
        wait_for_blank();
        objects.commit(&mut hardware);
        let cycles = timed(|| {
            backgrounds
                .show(view, camera, &art::PIXELS, &mut hardware)
                .expect("its edits are allowed")
        });
        if tick < SCROLLING {
            times.add(cycles);
        }
    }
    stopwatch::stop()
}
