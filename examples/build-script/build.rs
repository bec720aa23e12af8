//! Packs `assets` into `$OUT_DIR/art.png`.

fn main() -> Result<(), tiny_atlas_build::Error> {
    tiny_atlas_build::Builder::new("art").input("assets").fps(8.0).build()
}
