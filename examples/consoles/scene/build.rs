//! Packs a knight and a slime, turned where that is tighter.

use tiny_atlas_build::{Builder, Error};

fn main() -> Result<(), Error> {
    let builder =
        Builder::new("art").input("../../../tiny-atlas/assets/hero.aseprite").input("slime");
    builder.rotate(true).extrude(0).padding(0).build()
}
