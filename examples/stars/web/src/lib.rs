//! The one function that the page calls, which is too little to need a bindings generator.

use std::sync::{LazyLock, Mutex};

use stars::{HEIGHT, Sky, WIDTH};
use tiny_atlas::Canvas;

static STATE: LazyLock<Mutex<(Sky, Vec<u8>)>> =
    LazyLock::new(|| Mutex::new((Sky::default(), vec![0; (WIDTH * HEIGHT * 4) as usize])));

/// Lets time pass, draws, and returns the address of the RGBA pixels.
#[allow(unsafe_code, reason = "an export needs a fixed name, and nothing else has this one")]
#[unsafe(no_mangle)]
pub extern "C" fn draw_stars(seconds: f32) -> *const u8 {
    let (sky, pixels) = &mut *STATE.lock().expect("nothing has panicked");
    sky.advance(seconds);
    Canvas::rgba8(pixels, WIDTH, HEIGHT)
        .and_then(|canvas| sky.draw(canvas))
        .expect("the sizes match");
    pixels.as_ptr()
}
