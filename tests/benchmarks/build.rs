//! Draws the benchmarks' art: two discs of 32×32, one with a soft edge and one with a hard one.
//! They are also packed with the game's art, for hot reload.

#[path = "src/maps.rs"]
mod maps;

use tiny_atlas_build::{Builder, FontSettings, Grid, Image};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut image = Image::new([64, 32]);
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let x = at % 32;
        let y = at / 64;
        let is_hard = at % 64 >= 32;
        let depth = 1.0 - (x as f32 - 15.5).hypot(y as f32 - 15.5) / 16.0;
        let alpha = if is_hard { depth.ceil() } else { depth };
        *pixel = [x as u8 * 8, y as u8 * 8, 200, (alpha * 255.0) as u8];
    }
    let folder = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    for name in ["discs.png", "edited.png"] {
        // Writing an unchanged input would have cargo run this again.
        let path = folder.join(name);
        let png = image.to_png();
        if !std::fs::read(&path).is_ok_and(|old| old == png) {
            std::fs::write(path, png)?;
        }
    }
    Builder::new("layout")
        .input(folder.join("discs.png"))
        .grid("discs", Grid::new(16, 16))
        .font("kerned", FontSettings::file(write_font(&folder, true)?))
        .font("plain", FontSettings::file(write_font(&folder, false)?))
        .build()?;
    maps::write(&folder.join("maps/small.tmx"), 64, 100);
    maps::write(&folder.join("maps/large.tmx"), 1024, 25_600);
    maps::write(&folder.join("land.tmx"), 64, 0);
    Builder::new("world")
        .input("../../examples/game/art")
        .levels(folder.join("land.tmx"))
        .build()?;
    Builder::new("sizes").levels(folder.join("maps")).build()?;
    Ok(Builder::new("art")
        .input("../../examples/game/art")
        .input(folder.join("edited.png"))
        .build()?)
}

/// Printable ASCII from the discs' picture, with any kerning for one pair in eight.
fn write_font(folder: &std::path::Path, is_kerned: bool) -> std::io::Result<std::path::PathBuf> {
    let mut text = "common lineHeight=9 base=7\npage id=0 file=edited.png\n".to_owned();
    for first in 32..127 {
        text += &format!("char id={first} x={} y=12 width=5 height=7 xadvance=6\n", first % 20);
        for second in (32..127).filter(|second| is_kerned && (first * 7 + second * 3) % 8 == 0) {
            text += &format!("kerning first={first} second={second} amount=-1\n");
        }
    }
    let path = folder.join(format!("font-{is_kerned}.fnt"));
    if !std::fs::read_to_string(&path).is_ok_and(|old| old == text) {
        std::fs::write(&path, text)?;
    }
    Ok(path)
}
