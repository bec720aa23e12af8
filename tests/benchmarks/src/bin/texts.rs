//! Usage: `texts FONT`. Packs 3,000 characters from a megabyte of texts, beside listing them in `chars`.

use std::fs;

use benchmarks::{race, report, time};
use tiny_atlas_build::{Builder, FontSettings};

const CHARACTERS: usize = 3000;
const BYTES: usize = 1 << 20;

fn main() {
    let font =
        FontSettings::file(std::env::args().nth(1).expect("give a TTF with Chinese characters"))
            .size(16.0);
    let folder = tempfile::tempdir().unwrap();
    let pack = |font: FontSettings| {
        Builder::new("").font("body", font).pack(folder.path().join("sheet.png")).unwrap()
    };
    let all = pack(font.clone().range('\u{4e00}'..='\u{62ff}'));
    let characters = Vec::from_iter(
        all.sheet().document().fonts[0].glyphs.keys().copied().skip(2).take(CHARACTERS),
    );
    assert_eq!(characters.len(), CHARACTERS);
    let listed = font.clone().chars(&String::from_iter(&characters));

    let sentence =
        |_| String::from_iter((0..20).map(|_| characters[fastrand::usize(..CHARACTERS)]));
    let sentences = Vec::from_iter((0..BYTES / 60).map(sentence));
    let entries = |entry: fn(usize, &str) -> String| {
        String::from_iter(sentences.iter().enumerate().map(|(at, it)| entry(at, it)))
    };
    for (extension, text) in [
        ("txt", sentences.join("\n")),
        ("json", serde_json::to_string_pretty(&sentences).unwrap()),
        ("toml", entries(|at, it| format!("k{at} = \"{it}\"\n"))),
        ("po", entries(|_, it| format!("msgid \"{it}\"\nmsgstr \"\"\n\n"))),
        ("ftl", entries(|at, it| format!("k{at} = {it}\n"))),
    ] {
        let file = folder.path().join("texts").with_extension(extension);
        fs::write(&file, text).unwrap();
        let [ours, by_hand] = race([&mut || time(|| pack(font.clone().texts(&file))), &mut || {
            time(|| pack(listed.clone()))
        }]);
        report(&format!("from .{extension}"), 1, ours, "from `chars`", by_hand);
    }
}
