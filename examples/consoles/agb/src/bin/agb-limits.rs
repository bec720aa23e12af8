//! Draws when agb has had every palette, and with more objects than there are. A wrong answer stops it early.

#![no_std]
#![no_main]

use agb::display::object::{DynamicSprite16, Object, PaletteVramSingle, Size};
use agb::display::{Palette16, Rgb15};
use scene::crowd::{self, art};
use stopwatch::Beam;
use tiny_atlas::Color;
use tiny_atlas_agb::{Effects, Error, Objects};

static PALETTES: [Palette16; 16] = [const { Palette16::new([Rgb15(31); 16]) }; 16];

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let mut graphics = gba.graphics.get();
    let mut beam = Beam::start();
    with_agb::set_backdrop(&mut graphics);
    let mut objects = Objects::new();
    let one = crowd::new::<1>([0; 2]);
    let square = DynamicSprite16::new(Size::S8x8);

    // While agb shows all 16, there is none.
    let mut frame = graphics.frame();
    PALETTES.iter().for_each(|it| Object::new(square.to_vram(it)).show(&mut frame));
    with_agb::commit(frame, &mut beam);
    assert_eq!(one.draw(&mut objects, &art::PIXELS_GBA), Err(Error::TooManyPalettes));

    // Then they are only in its cache.
    (0..2).for_each(|_| _ = with_agb::commit(graphics.frame(), &mut beam));
    assert_eq!(one.draw(&mut objects, &art::PIXELS_GBA), Ok(()));

    // The same, while one of ours is held.
    PALETTES.iter().for_each(|it| drop(PaletteVramSingle::new(it)));
    for amount in 1..8 {
        objects.set_effects(Effects::NONE.fade(Color::WHITE, 30 * amount));
        assert_eq!(one.draw(&mut objects, &art::PIXELS_GBA), Ok(()));
    }
    objects.set_effects(Effects::NONE);
    objects.clear();

    let mut frame = graphics.frame();
    assert_eq!(
        crowd::new::<144>([15, 16]).draw(&mut objects, &art::PIXELS_GBA),
        Err(Error::TooManyObjects)
    );
    objects.show(&mut frame);
    with_agb::commit(frame, &mut beam);
    stopwatch::stop()
}
