//! Links with cortex-m-rt's script and our memory map, and makes one tile as a PNG and as a BMP.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use tiny_atlas::Color;
use tiny_atlas_build::Image;

const WALL: &str = "../scene/dungeon/wall.png";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rerun-if-changed={WALL}");

    // Two walls side by side make 32×32.
    let wall = Image::from_png(&fs::read(WALL)?)?;
    let mut tile = Image::new([32, 32]);
    for (at, pixel) in tile.pixels_mut().iter_mut().enumerate() {
        *pixel = wall.pixels()[at / 32 * 16 + at % 16];
    }
    // Sixteen bits a pixel, with masks for each channel, and the top row first.
    let header = [
        70 + 2048,
        0,
        70,
        56,
        32,
        -32,
        16 << 16 | 1,
        3,
        2048,
        0,
        0,
        0,
        0,
        0xf800,
        0x07e0,
        0x001f,
        0,
    ];
    let pixels = tile.pixels().iter().flat_map(|&it| Color::from(it).to_rgb565().to_le_bytes());
    let bitmap =
        b"BM".iter().copied().chain(header.into_iter().flat_map(i32::to_le_bytes)).chain(pixels);
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("tile.bmp"), Vec::from_iter(bitmap))?;
    Ok(fs::write(folder.join("tile.png"), tile.to_png())?)
}
