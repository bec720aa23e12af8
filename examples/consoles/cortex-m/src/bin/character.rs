//! A character of a cast, and picking, for checking that they link no floating point.

#![no_std]
#![no_main]

use core::hint::black_box;

use cast::fighter::{Actor, Facing, State};
use tiny_atlas::Batch;

tiny_atlas::include_atlas!("$OUT_DIR/cast.png", pixels = rgb565);

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut knight = Actor::KnightBody.character(State::Walk, Facing::Down);
    loop {
        knight.face_toward(black_box(1), black_box(0));
        knight.then(black_box(State::Attack));
        black_box(knight.advance_micros(16_743).events().count());
        let (body, sword) = (knight.int_sprite(), knight.int_sprite_of(Actor::KnightSword));
        black_box((body.bounds(), body.overlaps(&cast::PIXELS, &sword, &cast::PIXELS)));
        let mut batch = Batch::new([body, sword]);
        let _ = batch.push(sword).and(batch.push(body));
        batch.sort_by_key(|sprite, ()| sprite.y);
        black_box(batch.pick(&cast::PIXELS, 0, 0));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
