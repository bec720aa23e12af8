//! Writes the level as a Tiled map, and packs it.

#[path = "src/cells.rs"]
mod cells;

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use cells::{LAYERS, SIDE, tile};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::copy("../../../../examples/game/levels/tiles.png", out.join("tiles.png"))?;
    let mut map = format!(
        r#"<map orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
<image source="tiles.png" width="128" height="32"/></tileset>"#
    );
    for layer in 0..LAYERS {
        let cells = (0..SIDE * SIDE)
            .map(|at| tile(layer, at % SIDE, at / SIDE).map_or(0, |it| it + 1).to_string());
        let cells = Vec::from_iter(cells).join(",");
        write!(
            map,
            r#"<layer name="Layer{layer}" width="{SIDE}" height="{SIDE}"><data encoding="csv">{cells}</data></layer>"#
        )?;
    }
    fs::write(out.join("land.tmx"), map + "</map>")?;
    tiny_atlas_build::Builder::new("")
        .levels(out.join("land.tmx"))
        .pack(out.join("world.png"))?
        .write()?;
    println!("cargo::rerun-if-changed=src/cells.rs");
    Ok(())
}
