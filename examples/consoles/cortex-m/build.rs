//! Links with cortex-m-rt's script and our memory map, and packs the game's cast.

fn main() -> Result<(), tiny_atlas_build::Error> {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    tiny_atlas_build::Builder::new("cast").input("../../game/art").build()
}
