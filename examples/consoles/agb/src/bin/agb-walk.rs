//! The knight walks through the example game's levels, after a title picture that is too rich to fit at once.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;
use core::convert::Infallible;
use core::error::Error;

use scene::walk::art::PIXELS;
use scene::walk::art::levels::Layer;
use scene::walk::{self, DIALOGUE, TICKS};
use stopwatch::Beam;
use tiny_atlas_agb::{Backgrounds, Objects, Overlay, sprite_priority};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let Err(error) = play(&mut gba);
    panic!("{error}")
}

fn play(gba: &mut agb::Gba) -> Result<Infallible, Box<dyn Error>> {
    let mut graphics = gba.graphics.get();
    let mut beam = Beam::start();
    with_agb::set_backdrop(&mut graphics);
    let mut backgrounds = Backgrounds::new();
    let mut objects = Objects::new();
    let mut overlay = Overlay::<64>::new();
    for tick in 0..TICKS {
        let mut frame = graphics.frame();
        let view = walk::view(tick);
        backgrounds.show(view, walk::camera(tick), &PIXELS, &mut frame)?;

        objects.set_priority(sprite_priority(view.level(), Layer::Actors, &PIXELS)?);
        walk::actors(tick)?.draw(&mut objects, &PIXELS)?;
        objects.show(&mut frame);

        if DIALOGUE.contains(&tick) {
            walk::paint_dialogue(&mut overlay, tick)?;
            backgrounds.show_overlay(&mut overlay, &mut frame)?;
        }
        with_agb::commit(frame, &mut beam);
    }
    stopwatch::stop()
}
