//! Draws the benchmarks' art: two discs of 32×32, one with a soft edge and one with a hard one.

use tiny_atlas_build::Image;

fn main() -> std::io::Result<()> {
    let mut image = Image::new([64, 32]);
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let (x, y, is_hard) = (at % 32, at / 64, at % 64 >= 32);
        let depth = 1.0 - (x as f32 - 15.5).hypot(y as f32 - 15.5) / 16.0;
        let alpha = if is_hard { depth.ceil() } else { depth };
        *pixel = [x as u8 * 8, y as u8 * 8, 200, (alpha * 255.0) as u8];
    }
    println!("cargo::rerun-if-changed=build.rs");
    std::fs::write(format!("{}/discs.png", std::env::var("OUT_DIR").unwrap()), image.to_png())
}
