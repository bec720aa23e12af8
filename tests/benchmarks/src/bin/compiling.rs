//! What a sheet adds to `cargo check` and `cargo build`.

use std::fs;
use std::path::Path;
use std::process::Command;

use benchmarks::{maps, race, report, time, user_crate};
use tiny_atlas_build::{Animation, Builder, Cast, Document, Image, OpenOptions};

fn main() {
    let folder = user_crate("user", "tiny-atlas.path = 'TOP/tiny-atlas'");
    write_frames(&folder, "few", 10);
    write_frames(&folder, "many", benchmarks::sized(10_000, 20));
    write_noise(&folder);
    (0..benchmarks::sized(100, 8))
        .for_each(|at| maps::write(&folder.join(format!("maps/level{at}.tmx")), 32, 50));
    Builder::new("")
        .levels(folder.join("maps"))
        .pack(folder.join("world.png"))
        .unwrap()
        .write()
        .unwrap();
    cast(&folder);

    let [few, many] = ["few", "many"].map(|it| {
        format!(
            "tiny_atlas::include_atlas!(\"{it}.png\"); const _: usize = {it}::Anim::Walk0.len();"
        )
    });
    let world = "tiny_atlas::include_atlas!(\"world.png\"); const _: [u32; 2] = world::levels::Level::Level7.size();";
    let noise = "tiny_atlas::include_atlas!(\"noise.png\", pixels = rgba8); pub static PIXELS: &[u8] = noise::PNG;";
    for (work, command, code, baseline, other) in [
        ("10,000 frames", "check", &*many, "10 frames", &*few),
        ("100 levels and 5,000 objects", "check", world, "10,000 frames", &*many),
        ("2048×2048 pixels of noise", "build", noise, "no sheet", ""),
    ] {
        for is_incremental in [true, false].into_iter().take(benchmarks::sized(2, 1)) {
            let run = |code| cargo(&folder, command, code, is_incremental);
            // An edit comes between two builds of the same sheet, as it does for a user.
            let second = |code| (run(code), run(code)).1;
            let [with, without] = race([&mut || second(code), &mut || second(other)]);
            report(
                &format!("`cargo {command}` with {work}, incremental: {is_incremental}"),
                1,
                with,
                baseline,
                without,
            );
        }
    }
}

/// 50 actors, 10 states and 8 facings, beside the same 4,000 animations without a cast.
fn cast(folder: &Path) {
    let mut document = Document::parse("f 0 0 8 8 0 0 0 v 1", [8, 8]).unwrap();
    let mut cast = Cast::new("crowd".into(), "{actor}/{state}_{facing}".into());
    cast.actors = (0..benchmarks::sized(50, 8)).map(|at| format!("actor{at}")).collect();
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
    for is_incremental in [true, false].into_iter().take(benchmarks::sized(2, 1)) {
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

fn write_frames(folder: &Path, name: &str, count: usize) {
    let frame = |at: usize| {
        format!(" \"walk{}_{}\" {} {} 8 8 0 0 0", at / 10, at % 10, at % 100 * 8, at / 100 * 8)
    };
    let animation = |at: usize| format!(" \"walk{at}\" 8 8 {} {}", at * 10, at * 10 + 9);
    let text = format!(
        "f{} a{} v 1",
        String::from_iter((0..count).map(frame)),
        String::from_iter((0..count / 10).map(animation))
    );
    let image = folder.join(format!("{name}.png"));
    let metadata = folder.join(format!("{name}.txt"));
    fs::write(&image, Image::new([800, 800]).to_png()).and(fs::write(&metadata, text)).unwrap();
    fs::write(
        &image,
        OpenOptions::new().metadata(metadata).open(&image).unwrap().embedded().unwrap(),
    )
    .unwrap();
}

fn write_noise(folder: &Path) {
    let mut image = Image::new([benchmarks::sized(2048, 64); 2]);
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
