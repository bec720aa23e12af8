//! The least program that plays, batches and draws, for measuring its flash.

#![no_std]
#![no_main]

use core::hint::black_box;

use scene::crowd::art;
use tiny_atlas::{Batch, Canvas, IntSprite, Player};

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut player = black_box(Player::new(art::Anim::Run));
    let mut batch = Batch::new([IntSprite::EMPTY; 64]);
    let mut strip = [0; 320 * 4];
    loop {
        player.advance_micros(black_box(16_743));
        let _ = batch.push(black_box(IntSprite::new(player.frame())));
        if let Ok(canvas) = Canvas::rgb565(&mut strip, 320, 4) {
            let _ = black_box(&batch).draw(&mut canvas.at(0, black_box(0)), &art::PIXELS_RGB565);
        }
        black_box(&strip);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
