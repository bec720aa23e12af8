//! Packs the game's knight and slime, turned where that is tighter.

use tiny_atlas_build::{Builder, Error};

fn main() -> Result<(), Error> {
    let builder =
        Builder::new("art").input("../../game/art/hero.aseprite").input("../../game/art/slime");
    builder.rotate(true).extrude(0).padding(0).build()
}
