//! 120 animated sprites in agb's frames. It times all but their players.

#![no_std]
#![no_main]

use scene::crowd::{self, STEPS, art};
use stopwatch::{Beam, Times, timed};
use tiny_atlas_agb::Objects;

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    let mut beam = Beam::start();
    with_agb::set_backdrop(&mut graphics);
    let mut objects = Objects::new();
    let mut crowd = crowd::new::<120>([15, 20]);
    let mut times = Times::start();
    for _ in 0..STEPS {
        crowd::step(&mut crowd, 240);
        let mut frame = None;
        let graphics = &mut graphics;
        let showing = timed(|| {
            crowd.draw(&mut objects, &art::PIXELS_GBA).expect("the crowd fits the hardware");
            objects.show(frame.insert({ graphics }.frame()));
        });
        times.add(showing + frame.map_or(0, |it| with_agb::commit(it, &mut beam)));
    }
    stopwatch::stop()
}
