//! Crates of a user's own, built by cargo: what rebuilds, and hot reload.

use std::path::Path;
use std::process::Command;

use tiny_atlas_build::Builder;
use tiny_atlas_tests::aseprite::{cel, file, layer, tag};
use tiny_atlas_tests::{Folder, assert_mentions, noise, picture};

const TOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// A workspace whose one member is `crates/game`. `TOP` in its manifest is this repository.
fn project(name: &str, manifest: &str) -> Folder {
    let folder = Folder::default();
    let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n");
    folder.write(
        "Cargo.toml",
        "[workspace]\nresolver = \"3\"\nmembers = [\"crates/game\"]\n[profile.dev]\ndebug = false",
    );
    folder.write("Cargo.lock", std::fs::read(Path::new(TOP).join("Cargo.lock")).unwrap());
    folder.write("crates/game/Cargo.toml", package + &manifest.replace("TOP", TOP));
    folder
}

/// What a cargo command printed, and whether it succeeded.
fn cargo(folder: &Path, command: &str) -> (String, bool) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([command, "--offline", "--color=never"]).current_dir(folder);
    let output = cargo
        .env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/projects"))
        .output()
        .unwrap();
    (
        String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into(),
        output.status.success(),
    )
}

#[track_caller]
fn run(folder: &Path) -> String {
    let (output, is_success) = cargo(folder, "run");
    assert!(is_success && !output.contains("warning"), "{output}");
    output
}

#[test]
fn a_renamed_dependency_in_a_member_finds_its_sheet_and_sees_it_change() {
    let folder = project(
        "renamed",
        "[dependencies]\nsprites = { package = 'tiny-atlas', path = 'TOP/tiny-atlas' }",
    );
    let library = "#![no_std]\n#![forbid(unsafe_code)]\nsprites::include_atlas!(pub mod art, \"assets/sheet.png\", pixels = rgba8);";
    folder.write("crates/game/src/lib.rs", library);
    folder.write(
        "crates/game/src/main.rs",
        r#"fn main() { println!("{} frames", renamed::art::FRAMES.len()); }"#,
    );
    let add = |name: &str, side| {
        folder.png(&format!("art/{name}.png"), &noise([side, side], 1));
        Builder::new("")
            .input(folder.path("art"))
            .quick(true)
            .pack(folder.path("crates/game/assets/sheet.png"))
            .unwrap()
            .write()
            .unwrap();
    };
    add("a", 2);
    assert_mentions(run(&folder.path("")), &["1 frames"]);
    assert_mentions(run(&folder.path("crates/game")), &["1 frames"]);
    // 16 MB of noise, which as a token for each byte would not compile.
    add("b", 2046);
    assert_mentions(run(&folder.path("")), &["2 frames"]);
}

const WITH_BUILD_SCRIPT: &str = "
    [dependencies]
    tiny-atlas.path = 'TOP/tiny-atlas'
    [build-dependencies]
    tiny-atlas-build.path = 'TOP/tiny-atlas-build'
";
const BUILD_SCRIPT: &str = r#"fn main() -> Result<(), tiny_atlas_build::Error> { tiny_atlas_build::Builder::new("art").input("art").fps(20.0).build() }"#;

#[test]
fn a_build_script_reruns_when_the_art_changes_and_at_no_other_time() {
    let folder = project("scripted", WITH_BUILD_SCRIPT);
    let main = r#"
        include!(concat!(env!("OUT_DIR"), "/art.rs"));
        fn main() { println!("widths {:?}", Vec::from_iter(art::FRAMES.iter().map(|it| it.width))); }
    "#;
    folder.write("crates/game/build.rs", BUILD_SCRIPT).write("crates/game/src/main.rs", main);
    let after = |_: &Folder| run(&folder.path(""));
    assert_mentions(after(folder.png("crates/game/art/a.png", &noise([1, 1], 1))), &["widths [1]"]);
    assert!(!after(folder.write("crates/game/notes.txt", "")).contains("Compiling"));
    assert_mentions(
        after(folder.png("crates/game/art/deep/b.png", &noise([2, 1], 1))),
        &["widths [1, 2]"],
    );
    assert_mentions(
        after(folder.png("crates/game/art/deep/b.png", &noise([3, 1], 1))),
        &["widths [1, 3]"],
    );
    std::fs::remove_file(folder.path("crates/game/art/a.png")).unwrap();
    assert_mentions(after(&folder), &["widths [3]"]);
    assert!(!after(&folder).contains("Compiling"));
    let (output, is_success) =
        cargo(&folder.write("crates/game/art/c.png", "oops").path(""), "build");
    assert!(!is_success);
    assert_mentions(output, &["c.png: it is not a PNG", "help: save it as one"]);
}

#[test]
fn a_running_program_follows_its_art() {
    let more = "[dependencies.tiny-atlas-reload]\npath = 'TOP/tiny-atlas/reload'\n[dependencies.tiny-atlas-build]\npath = 'TOP/tiny-atlas-build'";
    let folder = project("reloading", &format!("{WITH_BUILD_SCRIPT}{more}"));
    folder
        .write("crates/game/build.rs", BUILD_SCRIPT)
        .write("crates/game/src/main.rs", include_str!("../../projects/reload.rs"));
    // Each picture is one row, and is known by its width.
    for (name, width) in (0..6).map(|at| (format!("run_{at}"), 1 + at)).chain([("star".into(), 7)])
    {
        folder.png(&format!("crates/game/art/{name}.png"), &noise([width, 1], 1));
    }
    folder.write(
        "crates/game/art/tiny-atlas.toml",
        "[frames.star]\nslices = { hitbox = [0, 0, 1, 1] }\nevents = ['ping']",
    );
    folder.png("crates/game/tiles.png", &noise([2, 2], 1));
    assert_mentions(run(&folder.path("crates/game")), &["all steps passed"]);
}

/// A frame of each width, the first `idle` of them under that tag and the rest under `run`, and
/// all under one that is named as the file is.
fn tagged(widths: &[u16], idle: u16) -> Vec<u8> {
    let mut frames =
        Vec::from_iter(widths.iter().map(|&it| vec![cel(0, [0, 0], &noise([it, 1], 1))]));
    let last = widths.len() as u16 - 1;
    let tags =
        [tag("hero", 0, last, 0, 0), tag("idle", 0, idle - 1, 0, 0), tag("run", idle, last, 0, 0)];
    frames[0].splice(..0, [layer(1, 0, 0, 255)].into_iter().chain(tags));
    file([16, 1], 1, &frames)
}

#[test]
fn numbered_frames_follow_their_animation_and_a_cast_its_new_art() {
    let manifest = WITH_BUILD_SCRIPT.replace("tiny-atlas.path", "tiny-atlas-reload.path = 'TOP/tiny-atlas/reload'\ntiny-atlas.features = ['aseprite']\ntiny-atlas.path");
    let folder = project("casting", &manifest);
    let cast = "fps = 10\n[casts.mob]\nactors = '*'\nstates = 'walk'\nfacings = ['right', 'left']\nmirror.left = 'right'\n[grids.abc]\ncell = [4, 1]\n[fonts.abc]\ngrid = 'abc'\nchars = 'ab'\nproportional = true";
    folder
        .png("crates/game/art/abc.png", &picture(&["r...gg.."]))
        .png("crates/game/abc.png", &picture(&["rrr.ggggb..."]));
    folder
        .write("crates/game/build.rs", BUILD_SCRIPT.replace(".fps(20.0)", ""))
        .write("crates/game/src/main.rs", include_str!("../../projects/reload_cast.rs"))
        .write("crates/game/art/tiny-atlas.toml", cast)
        .write("crates/game/hero.aseprite", tagged(&[1, 2, 3, 4, 5], 2))
        .write("crates/game/longer.aseprite", tagged(&[1, 9, 2, 3, 4, 5], 3))
        .write("crates/game/shorter.aseprite", tagged(&[1, 3, 4], 1));
    for width in [1, 2] {
        folder.png(&format!("crates/game/art/rat/walk_right/{width}.png"), &noise([width, 1], 1));
        folder.png(&format!("crates/game/walk_left/{width}.png"), &noise([10 + width, 1], 1));
    }
    assert_mentions(run(&folder.path("crates/game")), &["all steps passed"]);
}

#[test]
fn what_needs_a_feature_names_it_once() {
    let folder = project("featureless", "[dependencies]\ntiny-atlas.path = 'TOP/tiny-atlas'");
    folder.write("crates/game/hero.aseprite", tagged(&[1, 2], 1));
    folder.write(
        "crates/game/pair.png",
        std::fs::read(tiny_atlas_tests::data("sheets/cast.png")).unwrap(),
    );
    for (arguments, feature) in
        [("\"hero.aseprite\"", "aseprite"), ("\"pair.png\", serde", "serde")]
    {
        folder.write("crates/game/src/lib.rs", format!("tiny_atlas::include_atlas!({arguments});"));
        let cure = format!("features = [\"{feature}\"]");
        assert_mentions(cargo(&folder.path(""), "build").0, &[&cure, "due to 1 previous error"]);
    }
}

#[test]
fn a_save_during_the_packing_is_packed_the_next_time() {
    let folder = project("overtaken", WITH_BUILD_SCRIPT);
    let script = r#"fn main() -> Result<(), tiny_atlas_build::Error> {
        let save = |it: tiny_atlas_build::Progress| if it.stage == "encoding" { _ = std::fs::rename("next.png", "art/a.png") };
        tiny_atlas_build::Builder::new("art").input("art").on_progress(save).build()
    }"#;
    let main = r#"tiny_atlas::include_atlas!("$OUT_DIR/art.png"); fn main() { println!("width {}", art::FRAMES[0].width); }"#;
    folder.write("crates/game/build.rs", script).write("crates/game/src/main.rs", main);
    folder
        .png("crates/game/art/a.png", &noise([1, 1], 1))
        .png("crates/game/next.png", &noise([2, 1], 1));
    assert_mentions(run(&folder.path("")), &["width 1"]);
    assert_mentions(run(&folder.path("")), &["width 2"]);
}

#[test]
fn a_build_script_exports_the_art_as_it_changes_but_not_into_it() {
    let folder = project("exporting", WITH_BUILD_SCRIPT);
    let script = |to: &str| {
        let exporter = format!("tiny_atlas_build::Exporter::new(\"starling\".parse()?, {to:?})");
        BUILD_SCRIPT.replace(".fps(20.0)", &format!(".export({exporter})"))
    };
    folder
        .write("crates/game/build.rs", script("web"))
        .write("crates/game/src/main.rs", "fn main() {}");
    for name in ["first", "second"] {
        run(&folder.png(&format!("crates/game/art/{name}.png"), &noise([1, 1], 1)).path(""));
        assert_mentions(String::from_utf8_lossy(&folder.read("crates/game/web/art.xml")), &[name]);
    }
    // An edit is kept, and the export is written again though the art is as it was.
    let exported = folder.read("crates/game/web/art.xml");
    let stale = String::from_utf8_lossy(&exported).replace("second", "third");
    folder.write("crates/game/web/art.xml", stale);
    let (output, _) =
        cargo(&folder.png("crates/game/art/second.png", &noise([1, 1], 1)).path(""), "build");
    assert_mentions(output, &["warning", "art.xml.bak"]);
    assert!(folder.read("crates/game/web/art.xml") == exported);
    let (output, _) =
        cargo(&folder.write("crates/game/build.rs", script("art/web")).path(""), "build");
    assert_mentions(output, &["would be packed as art"]);
}

#[test]
fn a_damaged_cache_is_ignored() {
    let folder = project("cached", WITH_BUILD_SCRIPT);
    let main = r#"tiny_atlas::include_atlas!("$OUT_DIR/art.png", pixels = rgba8); fn main() { println!("{}\n{:?}", env!("OUT_DIR"), art::PIXELS.pages()[0].bytes()); }"#;
    folder.write("crates/game/build.rs", BUILD_SCRIPT).write("crates/game/src/main.rs", main);
    let printed = run(&folder.png("crates/game/art/a.png", &picture(&["rg"])).path(""));
    let [pixels, out, ..] = Vec::from_iter(printed.lines().rev())[..] else { panic!("{printed}") };
    let cache = Path::new(out).join("art.tiny-atlas-cache");
    let mut bytes = std::fs::read(&cache).unwrap();
    // The last pixel's red, which the checksum follows.
    *bytes.iter_mut().nth_back(7).unwrap() ^= 0x40;
    for (at, damaged) in [&bytes[..], &bytes[..bytes.len() - 9], &[]].into_iter().enumerate() {
        std::fs::write(&cache, damaged).unwrap();
        assert_mentions(
            run(&folder.write(&format!("crates/game/art/note{at}.txt"), "").path("")),
            &[pixels],
        );
        assert_ne!(std::fs::read(&cache).unwrap(), damaged);
    }
}

#[test]
fn code_that_another_version_generated_has_one_error_which_says_what_to_do() {
    let folder = project("outdated", "[dependencies]\ntiny-atlas.path = 'TOP/tiny-atlas'");
    for name in ["runtime", "version_9_9_or_generate_this_file_again"] {
        let module = format!(
            "pub mod art {{ use ::tiny_atlas::__private::{name} as runtime; pub const A: runtime::Gone = runtime::gone(); }}"
        );
        let (output, _) = cargo(&folder.write("crates/game/src/lib.rs", module).path(""), "build");
        assert_mentions(
            output.replace('_', " "),
            &["generate", "again", "due to 1 previous error"],
        );
    }
}

#[test]
fn a_generated_file_does_not_compile_beside_a_sheet_that_has_changed() {
    let folder = project("stale", "[dependencies]\ntiny-atlas.path = 'TOP/tiny-atlas'");
    let pack = |side| {
        let packed = folder.png("art/a.png", &noise([side, 2], 1)).pack(|it| it).unwrap();
        packed.write().unwrap();
        packed
    };
    let generator = tiny_atlas_build::Generator::new().in_folder(folder.path("crates/game/src"));
    let (code, _) = generator.generate(pack(2).sheet()).unwrap();
    run(&folder.write("crates/game/src/main.rs", code + "fn main() {}").path(""));
    pack(3);
    assert_mentions(cargo(&folder.path(""), "build").0, &["has changed", "generate it again"]);
}

#[test]
fn a_saved_level_reloads_and_a_new_kind_needs_a_rebuild() {
    let manifest = WITH_BUILD_SCRIPT.replace(
        "tiny-atlas.path",
        "tiny-atlas-reload.path = 'TOP/tiny-atlas/reload'\ntiny-atlas.path",
    );
    let folder = project("levelled", &manifest);
    for name in ["cave.tmx", "tiles.png", "game.tiled-project"] {
        folder.write(
            &format!("crates/game/maps/{name}"),
            std::fs::read(tiny_atlas_tests::data(&format!("levels/{name}"))).unwrap(),
        );
    }
    folder.write(
        "crates/game/build.rs",
        BUILD_SCRIPT.replace(".input(\"art\")", ".levels(\"maps\")"),
    );
    folder.write("crates/game/src/main.rs", include_str!("../../projects/reload_levels.rs"));
    assert_mentions(run(&folder.path("crates/game")), &["all steps passed"]);
    // The program has left the map with a new field, which the next build knows.
    folder.write("crates/game/src/main.rs", "tiny_atlas::include_atlas!(\"$OUT_DIR/art.png\"); fn main() { let _ = art::levels::Kind::Location_1 { hat: \"\" }; }");
    run(&folder.path("crates/game"));
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn every_public_level_compiles() {
    let folder = project("everything", "[dependencies]\ntiny-atlas.path = 'TOP/tiny-atlas'");
    let levels = Path::new(env!("SHARED")).join("levels");
    let mut code = String::from("#![no_std]\n#![deny(warnings, missing_docs)]\n//! Levels.\n");
    let cases = std::fs::read_to_string(levels.join("CASES.tsv")).unwrap();
    for (index, case) in
        cases.lines().enumerate().skip(1).filter(|(_, it)| !it.ends_with("to be refused"))
    {
        let builder =
            Builder::new("").input(levels.join(case.split('\t').next().unwrap())).quick(true);
        builder.pack(folder.path(&format!("crates/game/{index}.png"))).unwrap().write().unwrap();
        code += &format!("tiny_atlas::include_atlas!(pub mod case{index}, \"{index}.png\");\n");
    }
    let (output, is_success) =
        cargo(&folder.write("crates/game/src/lib.rs", code).path(""), "check");
    assert!(is_success, "{output}");
}
