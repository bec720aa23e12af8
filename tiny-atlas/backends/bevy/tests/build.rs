//! Packs the example game's art, and a sheet that the test of hot reload rewrites.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use tiny_atlas_build::{Builder, Image};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut dot = Image::new([1, 1]);
    dot.pixels_mut().fill([255; 4]);
    fs::write(out.join("dot.png"), dot.to_png())?;
    Builder::new("").input(out.join("dot.png")).pack(out.join("live.png"))?.write()?;
    Ok(Builder::new("art").input("../../../../examples/game/art").build()?)
}
