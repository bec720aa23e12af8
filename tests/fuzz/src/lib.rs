//! What the importers' targets share.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use tiny_atlas_build::{Builder, Dither, Exporter, FontSettings, Generator};

const PIXELS: [&str; 11] = [
    "rgba8",
    "rgb565",
    "runs",
    "indexed8",
    "indexed4",
    "indexed2",
    "banked4",
    "mono",
    "mono_masked",
    "gba",
    "wasm4",
];
const EXPORTS: [&str; 6] = ["pixi", "phaser", "starling", "libgdx", "cocos", "c"];

/// Holds the pages that the seeds describe.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::temp_dir().join(format!("tiny-atlas-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("page.png"), include_bytes!("../../data/descriptors/page.png")).unwrap();
    fs::write(folder.join("tiny_0.png"), include_bytes!("../../data/fonts/tiny_0.png")).unwrap();
    fs::write(folder.join("tiny_1.png"), include_bytes!("../../data/fonts/tiny_1.png")).unwrap();
    fs::write(folder.join("tiles.png"), include_bytes!("../../data/levels/tiles.png")).unwrap();
    fs::write(
        folder.join("game.tiled-project"),
        include_bytes!("../../data/levels/game.tiled-project"),
    )
    .unwrap();
    folder
});

/// Takes `bytes` as a file all the way to Rust. Any error is fine, but not a panic, a hang, or a
/// sheet that was written and cannot be decoded.
pub fn pack(name: &str, bytes: &[u8]) {
    let input = FOLDER.join(name);
    fs::write(&input, bytes).unwrap();
    // Inputs of its own could lead a settings file anywhere on the disk.
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    if name.ends_with("toml") && (text.contains(['/', '\\']) || text.contains("..")) {
        return;
    }
    generate(Builder::new("").input(input));
}

/// The same for a map or a project.
pub fn pack_level(name: &str, bytes: &[u8]) {
    // The path of an image could lead anywhere on the disk.
    if !bytes.windows(2).any(|pair| matches!(pair, b".." | b"\"/" | b"'/")) {
        pack(name, bytes);
    }
}

/// The same for each kind of a font's texts.
pub fn pack_texts(bytes: &[u8]) {
    let font = FOLDER.join("text.fnt");
    fs::write(&font, include_bytes!("../../data/fonts/text.fnt")).unwrap();
    for name in ["input.txt", "input.json", "input.toml", "input.po", "input.ftl"] {
        fs::write(FOLDER.join(name), bytes).unwrap();
        let _ = Builder::new("")
            .font("f", FontSettings::file(&font).texts(FOLDER.join(name)))
            .quick(true)
            .pack(FOLDER.join("texts.png"));
    }
}

/// The same for a font's file.
pub fn pack_font(bytes: &[u8]) {
    let file = FOLDER.join("input.fnt");
    fs::write(&file, bytes).unwrap();
    // A page's path could lead anywhere on the disk.
    if !bytes.windows(2).any(|pair| pair == b"..") {
        let font = FontSettings::file(file);
        generate(Builder::new("").font("bitmap", font.clone()));
        generate(Builder::new("").font("outlines", font.size(12.0)));
    }
}

/// The same for a palette's file, to which some art is reduced.
pub fn pack_palette(bytes: &[u8]) {
    let file = FOLDER.join("input.pal");
    fs::write(&file, bytes).unwrap();
    let builder = Builder::new("").input(FOLDER.join("page.png"));
    generate(builder.palette(file).dither(Dither::Ordered));
}

/// A small sheet also goes into one format of pixels and one export, which its bytes choose.
fn generate(builder: Builder) {
    let Ok(packed) = builder.quick(true).pack(FOLDER.join("out.png")) else { return };
    let sheet = packed.sheet();
    let mut generator = Generator::new();
    if sheet.images().unwrap().iter().map(|it| it.pixels().len()).sum::<usize>() <= 1 << 12 {
        let choice = sheet.pages()[0].png.iter().map(|&byte| usize::from(byte)).sum::<usize>();
        generator = generator.pixels(PIXELS[choice % PIXELS.len()].parse().unwrap());
        let format = EXPORTS[choice / PIXELS.len() % EXPORTS.len()].parse().unwrap();
        let _ = Exporter::new(format, "").export(sheet);
    }
    let _ = generator.generate(sheet);
}
