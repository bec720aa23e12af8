//! What the macro's module holds.

#![forbid(unsafe_code)]

use std::time::Duration;

use tiny_atlas::{FrameId, Player, Sheet, include_atlas};

/// The generated code is clean under these, and `projects` builds it without `std`.
#[deny(warnings, clippy::pedantic)]
mod sheets {
    use super::include_atlas;

    include_atlas!(pub(super) mod names, "data/descriptors/page.png", metadata = "data/names.txt", fps = 12.5,
        rename = { "big-tree" => TallTree });
    include_atlas!(pub(super) mod cells, "data/descriptors/page.png", grid = (4, 7), margin = 1, spacing = 1, pixels = [],);
    include_atlas!(pub(super) mod many, "data/descriptors/page.png", metadata = "data/many.txt");
}
use sheets::{cells, many, names};

include_atlas!(
    concat!(env!("CARGO_MANIFEST_DIR"), "/../tiny-atlas/assets/hero.png"),
    pixels = rgba8
);

#[test]
fn any_name_becomes_an_identifier_and_stays_text() {
    use names::Frame::{self, *};
    let expected = [
        BigTree, _2ndHit, UiCoin, Self_, Type, Été, 走る, U2B, Tile1_12, Tile11_2, HpBar, TallTree,
        Boom, None,
    ];
    assert_eq!(Frame::ALL, expected, "the made-up name has no variant");
    assert_eq!((Boom.name(), format!("{_2ndHit:?}")), ("*/ \"]\n```\nboom!()", "_2ndHit".into()));
    assert!(Frame::ALL.iter().all(|&it| Frame::from_name(it.name()) == Some(it)));
    assert!(Frame::from_name("big").is_none() && Frame::from_name("#14").is_none());
}

#[test]
fn an_enum_too_long_to_list_has_all_its_variants_in_order() {
    use many::Frame::{self, N0, N256, N299};
    assert_eq!([0, 256, 299].map(|at| Frame::ALL[at]), [N0, N256, N299]);
    assert!(Frame::ALL.iter().map(|it| it.name()).eq((0..300).map(|at| format!("n{at}"))));
    assert_eq!(Frame::from_name("n256"), Some(N256));
}

#[test]
fn enums_work_in_constants_and_matches() {
    const ANIM: names::Anim = names::Anim::from_name("run-left").unwrap();
    const FRAME: FrameId<names::Sheet> = ANIM.frame(1);
    const ROW: tiny_atlas::FrameRow = names::FRAMES[FRAME.index()];
    let names::Anim::RunLeft = ANIM;
    assert_eq!((ANIM.len(), FRAME, ROW.width), (3, names::Frame::UiCoin.into(), 1));
    assert_eq!([14, 15].map(|it| FrameId::<names::Sheet>::from_index(it).is_some()), [true, false]);
    assert_eq!(size_of::<names::Sheet>() + size_of::<tiny_atlas::FrameRow>(), 24);
}

#[test]
fn fps_times_the_frames_that_have_no_duration() {
    assert_eq!(Player::new(names::Anim::RunLeft).cycle(), Duration::from_millis(240));
    assert_eq!(cells::FRAMES[0].duration_ms, 100);
}

#[test]
fn a_grid_has_cells() {
    let last = cells::FRAMES[cells::cell(2, 1).index()];
    assert_eq!(
        (cells::COLUMNS, cells::ROWS, last.x, last.y, last.width, last.height),
        (3, 2, 11, 9, 4, 7)
    );
}

#[test]
fn the_macro_and_the_parser_give_the_same_tables_and_pixels() {
    let sheet = tiny_atlas_build::Sheet::open("../tiny-atlas/assets/hero.png").unwrap();
    let atlas =
        tiny_atlas::parse(&sheet.pages()[0].text, [hero::WIDTH as u16, hero::HEIGHT as u16])
            .unwrap();
    assert_eq!(atlas.tables(), hero::Sheet::tables());
    assert_eq!(hero::PNG, sheet.pages()[0].png);
    assert_eq!(hero::PAGES[0].decode().unwrap().bytes(), hero::PIXELS.pages()[0].bytes());
}

#[test]
fn two_spellings_of_an_accent_clash_outside_the_macro_too() {
    let folder = tiny_atlas_tests::Folder::default();
    folder.write("a.txt", r#"f "\u00e9" 0 0 1 1 0 0 0 "e\u0301" 0 0 1 1 0 0 0 v 1"#);
    let sheet = tiny_atlas_build::OpenOptions::new()
        .metadata(folder.path("a.txt"))
        .open("data/red-blue.png");
    let error = tiny_atlas_build::Generator::new().generate(&sheet.unwrap()).unwrap_err();
    tiny_atlas_tests::assert_mentions(error, &["would both be `Frame::É`"]);
}

#[no_implicit_prelude]
mod without_prelude {
    ::tiny_atlas::include_atlas!(pub(super) mod art, "data/boot.png", pixels = rgba8, fps = 5, reload);
    ::tiny_atlas::include_atlas!(pub(super) mod long, "data/dots.png", metadata = "data/long.txt",
        pixels = [rgb565, mono, gba]);
}

#[test]
fn a_module_needs_no_prelude() {
    use without_prelude::{art, long};
    assert_eq!(art::Anim::from_name("boot"), Some(art::Anim::Boot));
    assert_eq!(long::Frame::ALL[256].name(), "n256");
}

#[test]
fn allow_large_lets_a_flat_image_through() {
    use tiny_atlas_build::{ErrorKind, Generator, Grid, PixelFormat};
    let sheet = tiny_atlas_build::OpenOptions::new()
        .grid(Grid::new(7168, 7168))
        .open("data/flat.png")
        .unwrap();
    let generator = Generator::new().pixels(PixelFormat::Gba);
    assert_eq!(generator.generate(&sheet).unwrap_err().kind(), ErrorKind::Limit);
    generator.generate(&sheet.allow_large(true)).unwrap();
}

#[test]
fn names_that_only_a_break_before_a_number_tells_apart_both_show_it() {
    let variants = |names: &[&str]| {
        let folder = tiny_atlas_tests::Folder::default();
        let packed = folder.packer_json("art/s", names).pack(|it| it).unwrap();
        let names = tiny_atlas_build::__private::RustNames::of(packed.sheet().document());
        names.check().map(|()| std::collections::BTreeSet::from_iter(names.frames.variants.clone()))
    };
    assert!(
        variants(&["card_1", "card1", "card_2"]).unwrap().iter().eq(["Card1_", "Card2", "Card_1"])
    );
    assert!(variants(&["a_1_b2", "a1_b_2", "a1b2"]).unwrap().iter().eq(["A1B_2", "A1b2", "A_1B2"]));
    assert!(
        variants(&["big tree", "big-tree"]).is_err()
            && variants(&["card_1", "card-1", "card1"]).is_err()
    );
}
