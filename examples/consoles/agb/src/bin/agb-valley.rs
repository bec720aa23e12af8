//! A level of three layers as agb's backgrounds. It times the frames that only scroll.

#![no_std]
#![no_main]

use scene::crowd;
use scene::valley::art::levels::{Layer, Level};
use scene::valley::{self, DUSK, SCROLLING, TICKS, art};
use stopwatch::{Beam, Times, timed};
use tiny_atlas_agb::{Backgrounds, Objects, sprite_priority};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    let mut beam = Beam::start();
    with_agb::set_backdrop(&mut graphics);
    let mut backgrounds = Backgrounds::new();
    let mut objects = Objects::new();
    objects.set_priority(
        sprite_priority(Level::Valley, Layer::Ground, &art::PIXELS).expect("it has sprites"),
    );
    let empty = with_agb::empty_commit(&mut graphics, &mut beam);
    let mut times = Times::start();
    for tick in 0..TICKS {
        let mut frame = graphics.frame();
        backgrounds.set_fade(DUSK, valley::fade(tick));
        let (view, camera) = (valley::view(tick), valley::camera(tick));
        let showing = timed(|| {
            backgrounds
                .show(view, camera, &art::PIXELS, &mut frame)
                .expect("its edits are allowed");
        });
        valley::knights(tick)
            .draw(&mut objects, &crowd::art::PIXELS_GBA)
            .expect("they fit the hardware");
        objects.show(&mut frame);
        let cycles = showing + with_agb::commit(frame, &mut beam) - empty;
        if tick < SCROLLING {
            times.add(cycles);
        }
    }
    stopwatch::stop()
}
