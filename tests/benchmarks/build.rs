//! Draws the benchmarks' art: two discs of 32×32, one with a soft edge and one with a hard one.
//! They are also packed with the game's art, for hot reload.

use tiny_atlas_build::{Builder, Image};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut image = Image::new([64, 32]);
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let (x, y, is_hard) = (at % 32, at / 64, at % 64 >= 32);
        let depth = 1.0 - (x as f32 - 15.5).hypot(y as f32 - 15.5) / 16.0;
        let alpha = if is_hard { depth.ceil() } else { depth };
        *pixel = [x as u8 * 8, y as u8 * 8, 200, (alpha * 255.0) as u8];
    }
    let folder = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    for name in ["discs.png", "edited.png"] {
        // Writing an unchanged input would have cargo run this again.
        let (path, png) = (folder.join(name), image.to_png());
        if !std::fs::read(&path).is_ok_and(|old| old == png) {
            std::fs::write(path, png)?;
        }
    }
    Ok(Builder::new("art")
        .input("../../examples/game/art")
        .input(folder.join("edited.png"))
        .build()?)
}
