//! Packs each scene's art.

use tiny_atlas_build::{Builder, Dither, Error, GbaSettings};

fn main() -> Result<(), Error> {
    let pair =
        |name| Builder::new(name).input("../../../tiny-atlas/assets/hero.aseprite").input("slime");
    // Turned where that is tighter, so that every machine draws some frames that are stored so.
    let tight = |name| pair(name).rotate(true).extrude(0).padding(0);
    tight("art").build()?;
    tight("retro").palette("retro.hex").dither(Dither::Ordered).build()?;
    pair("show").input("show").build()?;
    Builder::new("keep").input("dungeon").levels("keep.tmx").build()?;
    Builder::new("valley")
        .levels("valley/valley.tmx")
        .gba(GbaSettings::new().sprites("Ground").edited("Ground"))
        .build()?;
    let gba = GbaSettings::new()
        .sprites("Actors")
        .picture("mural")
        .keep_layers(1)
        .keep_banks(1)
        .keep_tiles(64);
    Builder::new("walk")
        .input("../../game/art")
        .input("valley/mural.png")
        .levels("../../game/levels")
        .gba(gba)
        .build()?;
    Builder::new("dungeon").input("dungeon").build()
}
