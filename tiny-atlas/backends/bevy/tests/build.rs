//! Packs the examples' art, and the tests' own. Those of hot reload rewrite theirs.

#[path = "suite/flats.rs"]
mod flats;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use tiny_atlas_build::{Builder, Image};

const EXAMPLES: &str = "../../../../examples";

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut dot = Image::new([1, 1]);
    dot.pixels_mut().fill([255; 4]);
    fs::write(out.join("dot.png"), dot.to_png())?;
    Builder::new("").input(out.join("dot.png")).pack(out.join("live.png"))?.write()?;
    flats::pack(&out, "flats", flats::RED, 600, 20);
    flats::pack(&out, "live_level", flats::RED, 4, 20);
    Builder::new("whole").input("../../../assets/hero.aseprite").trim(false).build()?;
    Builder::new("tight").input("../../../assets/hero.aseprite").rotate(true).padding(0).build()?;
    Builder::new("valley")
        .levels(format!("{EXAMPLES}/consoles/scene/valley/valley.tmx"))
        .build()?;
    Ok(Builder::new("art")
        .input(format!("{EXAMPLES}/game/art"))
        .levels(format!("{EXAMPLES}/game/levels"))
        .build()?)
}
