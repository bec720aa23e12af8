//! Packs the art and the levels.

fn main() -> Result<(), tiny_atlas_build::Error> {
    tiny_atlas_build::Builder::new("art").input("art").levels("levels").build()
}
