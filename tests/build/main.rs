//! Turns on the tests that need the public test files, if `TINY_ATLAS_SHARED` says where they are,
//! and packs the art that the tests and the code in the docs draw.

mod art;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=TINY_ATLAS_SHARED");
    println!("cargo::rustc-check-cfg=cfg(shared)");
    let folder = std::env::var_os("TINY_ATLAS_SHARED").filter(|it| !it.is_empty());
    if folder.is_some() {
        println!("cargo::rustc-cfg=shared");
    }
    println!("cargo::rustc-env=TESTS={}", env!("CARGO_MANIFEST_DIR"));
    // A relative path starts at the top of the repository.
    let top = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    println!("cargo::rustc-env=SHARED={}", top.join(folder.unwrap_or_default()).display());

    tiny_atlas_build::Builder::new("fonts").settings("data/fonts/tiny-atlas.toml").build()?;
    tiny_atlas_build::Builder::new("words").settings("data/fonts/words.toml").build()?;
    // The guide starts with any art that has a `run`, and goes on with the game's.
    let run = tiny_atlas_build::AnimationSettings::new().frames(["spark", "glow"]);
    tiny_atlas_build::Builder::new("art")
        .input("../examples/game/art")
        .levels("../tiny-atlas/assets/garden.tmx")
        .animation("run", run)
        .build()?;
    tiny_atlas_build::Builder::new("typed").levels("data/levels").build()?;
    art::write()
}
