//! Packs the art of the example game.

fn main() -> Result<(), tiny_atlas_build::Error> {
    tiny_atlas_build::Builder::new("art").input("../../../../examples/game/art").build()
}
