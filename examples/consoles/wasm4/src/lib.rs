//! Knights and slimes as a WASM-4 cart.

#![no_std]

use scene::retro::{self, art};
use tiny_atlas_wasm4::Screen;

#[unsafe(no_mangle)]
extern "C" fn update() {
    // SAFETY: this is a WASM-4 cart.
    let mut screen = unsafe { Screen::new() };
    screen.set_palette(art::PIXELS.pages()[0].palette);
    for batch in retro::batches() {
        batch.draw(&mut screen, &art::PIXELS).expect("the pixels are the sheet's own");
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
