//! The show in agb's frames, behind a red square that agb makes afresh for each of them.

#![no_std]
#![no_main]

use agb::display::object::{DynamicSprite16, Object, Size};
use agb::display::{Palette16, Rgb15};
use scene::show::{self, STAMPEDE, art};
use tiny_atlas_agb::Objects;
use with_agb::set_backdrop;

static RED: Palette16 = Palette16::new([Rgb15(31); 16]);

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    let mut objects = Objects::new();
    set_backdrop(&mut graphics);
    let mut square = DynamicSprite16::new(Size::S16x16);
    square.clear(1);
    // agb shows a late frame at once. So the first, which loads everything, starts part of the way down.
    let mut ticks = [0].into_iter().chain(0..STAMPEDE);
    loop {
        let tick = ticks.next().unwrap_or(STAMPEDE - 1);
        let mut frame = graphics.frame();
        Object::new(square.to_vram(&RED)).set_pos((i32::from(tick), 70)).show(&mut frame);
        for act in show::acts(tick) {
            objects.set_effects(act.effects());
            act.batch().draw(&mut objects, &art::PIXELS).expect("the show fits the hardware");
        }
        objects.show(&mut frame);
        frame.commit();
    }
}
