//! Packs the art and the levels of the example game.

fn main() -> Result<(), tiny_atlas_build::Error> {
    let game = std::path::Path::new("../../../../examples/game");
    tiny_atlas_build::Builder::new("art")
        .input(game.join("art"))
        .levels(game.join("levels"))
        .build()
}
