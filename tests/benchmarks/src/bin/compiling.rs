//! What a sheet adds to `cargo check` and `cargo build`.

use std::fs;
use std::path::Path;
use std::process::Command;

use benchmarks::{race, time};
use tiny_atlas_build::{Animation, Builder, Cast, Document, Image, Sheet};

const TOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/user");
    fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'user'\nedition = '2024'\n[workspace]\n[dependencies]\ntiny-atlas.path = '{TOP}/tiny-atlas'"
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(format!("{TOP}/Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    write_many_frames(&folder);
    write_noise(&folder);
    cast(&folder);

    let many =
        "tiny_atlas::include_atlas!(\"many.png\"); const _: usize = many::Anim::Walk7.len();";
    let noise = "tiny_atlas::include_atlas!(\"noise.png\", pixels = rgba8); pub static PIXELS: &[u8] = noise::PNG;";
    for (what, command, code) in [
        ("10,000 frames and 1,000 animations add", "check", many),
        ("2048×2048 pixels of noise add", "build", noise),
    ] {
        for is_incremental in [true, false] {
            let run = |code| cargo(&folder, command, code, is_incremental);
            // An edit comes between two builds of the same sheet, as it does for a user.
            let second = |code| (run(code), run(code)).1;
            let [without, with] = race([&mut || second(""), &mut || second(code)]);
            let kind =
                if is_incremental { "after an edit" } else { "without incremental compilation" };
            println!(
                "{what} {:.0} ms to the {:.0} ms of `cargo {command}`, {kind}",
                (with - without) * 1e3,
                without * 1e3
            );
        }
    }
}

/// 50 actors, 10 states and 8 facings, beside the same 4,000 animations without a cast.
fn cast(folder: &Path) {
    let mut document = Document::parse("f 0 0 8 8 0 0 0 v 1", [8, 8]).unwrap();
    let mut cast = Cast::new("crowd".into(), "{actor}/{state}_{facing}".into());
    cast.actors = (0..50).map(|at| format!("actor{at}")).collect();
    cast.states = (0..10).map(|at| format!("state{at}")).collect();
    cast.facings = ["n", "ne", "e", "se", "s", "sw", "w", "nw"].map(Into::into).into();
    let animation = |role| Animation::new(cast.animation_name(role), [8, 8], 0, 0);
    document.animations = cast.roles().map(animation).collect();
    fs::write(folder.join("crowd.png"), Image::new([8, 8]).to_png()).unwrap();
    fs::write(folder.join("plain.txt"), &document.write()[0]).unwrap();
    document.casts.push(cast);
    fs::write(folder.join("cast.txt"), &document.write()[0]).unwrap();

    let code = |text, anim| {
        format!(
            "tiny_atlas::include_atlas!(mod art, \"crowd.png\", metadata = {text:?}); const _: art::Anim = {anim};"
        )
    };
    let plain = code("plain.txt", "art::Anim::Actor7State3Ne");
    let with =
        code("cast.txt", "{ use art::crowd::*; Actor::Actor7.anim(State::State3, Facing::Ne) }");
    for is_incremental in [true, false] {
        let run = |code| cargo(folder, "check", code, is_incremental);
        let second = |code| (run(code), run(code)).1;
        let [plain, with] = race([&mut || second(&plain), &mut || second(&with)]);
        println!(
            "a cast of 4,000 roles adds {:.0}% to {:.0} ms of `cargo check`, incremental: {is_incremental}",
            (with / plain - 1.0) * 100.0,
            plain * 1e3
        );
    }
}

fn cargo(folder: &Path, command: &str, code: &str, is_incremental: bool) -> f64 {
    fs::write(
        folder.join("src/main.rs"),
        format!("{code}\nfn main() {{ println!(\"{}\"); }}", fastrand::u32(..)),
    )
    .unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args([command, "--quiet", "--offline"])
        .current_dir(folder)
        .env("CARGO_INCREMENTAL", u8::from(is_incremental).to_string());
    cargo.env("CARGO_TARGET_DIR", format!("target-{is_incremental}"));
    time(|| assert!(cargo.status().unwrap().success()))
}

fn write_many_frames(folder: &Path) {
    let frame = |at: usize| {
        format!(" \"walk{}_{}\" {} {} 8 8 0 0 0", at / 10, at % 10, at % 100 * 8, at / 100 * 8)
    };
    let animation = |at: usize| format!(" \"walk{at}\" 8 8 {} {}", at * 10, at * 10 + 9);
    let text = format!(
        "f{} a{} v 1",
        String::from_iter((0..10_000).map(frame)),
        String::from_iter((0..1000).map(animation))
    );
    let (image, metadata) = (folder.join("many.png"), folder.join("many.txt"));
    fs::write(&image, Image::new([800, 800]).to_png()).and(fs::write(&metadata, text)).unwrap();
    fs::write(&image, Sheet::open_with_metadata(&image, metadata).unwrap().embedded().unwrap())
        .unwrap();
}

fn write_noise(folder: &Path) {
    let mut image = Image::new([2048, 2048]);
    fastrand::Rng::with_seed(1).fill(image.pixels_mut().as_flattened_mut());
    fs::write(folder.join("grain.png"), image.to_png()).unwrap();
    Builder::new("")
        .input(folder.join("grain.png"))
        .extrude(0)
        .pack(folder.join("noise.png"))
        .unwrap()
        .write()
        .unwrap();
}
