//! A character, picking, text, tiles, a panel and a zoom, for checking that they link no floating point.

#![no_std]
#![no_main]

use core::hint::black_box;

use cast::fighter::{Actor, Facing, State};
use tiny_atlas::{Batch, Canvas, Crop, IntNineSlice, IntSprite, IntText, IntTileLayer};

tiny_atlas::include_atlas!("$OUT_DIR/cast.png", pixels = rgb565);

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut knight = Actor::KnightBody.character(State::Walk, Facing::Down);
    loop {
        knight.face_toward(black_box(1), black_box(0));
        knight.then(black_box(State::Attack));
        black_box(knight.advance_micros(16_743).events().count());
        let body = knight.int_sprite();
        let sword = knight.int_sprite_of(Actor::KnightSword);
        black_box((body.bounds(), body.overlaps(&cast::PIXELS, &sword, &cast::PIXELS)));
        let mut batch = Batch::new([body, sword]);
        let _ = batch.push(sword).and(batch.push(body));
        batch.sort_by_key(|sprite, ()| sprite.y);
        black_box(batch.pick(&cast::PIXELS, 0, 0));
        black_box(dialogue(black_box(7)));
    }
}

fn dialogue(number: u8) -> Option<[u16; 64]> {
    let mut batch = Batch::with_crops([IntSprite::EMPTY; 64], [Crop::NONE; 64]);
    let mut strip = [0; 64];
    batch.set_zoom(number);
    batch.push_tiles(IntTileLayer::new(cast::Grid::Floor, &[number, 1], 2), 64, 1).ok()?;
    batch.push_nine_slice(IntNineSlice::new(cast::Frame::UiPanel)?.size(number.into(), 9)).ok()?;
    batch
        .push_text(IntText::new(cast::Font::Small, format_args!("{number} GEMS")).wrap(30))
        .ok()?;
    batch.draw(&mut Canvas::rgb565(&mut strip, 64, 1).ok()?, &cast::PIXELS).ok()?;
    Some(strip)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
