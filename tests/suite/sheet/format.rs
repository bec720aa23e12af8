//! The text, and its place in a PNG.

use std::time::Duration;

use proptest::prelude::*;
use tiny_atlas::{Anchor, Player, Sprite};
use tiny_atlas_build::{Image, Sheet};
use tiny_atlas_format::rows::{AnimRow, FrameRow, Row, decode};
use tiny_atlas_format::{Animation, Document, Frame, PageInfo, Reader, validate};
use tiny_atlas_tests::{Folder, Loaded, assert_mentions, assert_shows, picture, png};

const TEXT: &str = r#"f "big\u0020tree" 0 0 2 1 0 0 0 "\u00e9" 2 0 1 1 1 0 0 a "sway" 2 1 0 1 v 1"#;

fn parse(text: &str) -> Document {
    Document::parse(text, [64, 64]).unwrap()
}

#[test]
fn more_is_read_than_is_written() {
    let loose = "\u{feff}f\r\n\t\"big tree\"  0 0 2 1 0 0 0\n\"é\" 2 0 1 1 1 0 0\u{a0}a \"sway\" 2 1 0 1 v 1\n";
    assert_eq!(parse(loose), parse(TEXT));
    assert_eq!(parse(loose).write(), [format!("{TEXT} size 2 64 64")]);
}

#[test]
fn an_unknown_extension_is_skipped_by_its_count() {
    let document = parse(&format!(r#"{TEXT} future 3 "ms" -1.5 7 ms 3 1 1 40"#));
    assert_eq!(Vec::from_iter(document.frames.iter().map(|it| it.duration_ms)), [None, Some(40)]);
}

#[test]
fn a_canvas_is_the_first_animations_or_else_ends_with_the_pixels() {
    let document = parse(r#"f 0 0 2 3 4 5 0 0 0 2 3 4 5 0 a "x" 10 11 1 1 "y" 20 21 1 1 v 1"#);
    assert_eq!([document.frames[0].canvas, document.frames[1].canvas], [[6, 8], [10, 11]]);
}

#[test]
fn each_fault_names_its_place_and_cause() {
    for (text, expected) in [
        ("", "line 1, column 1: expected `f`"),
        ("f 0 0 1 1 0 0 0", "expected `v 1`, but there is nothing more"),
        ("f 0 0 1\n x 0 0 0 v 1", "line 2, column 2: expected a frame's height, found `x`"),
        ("f 0 -1 1 1 0 0 0 v 1", "column 5: a frame's y is -1"),
        ("f 0 0 1.5 1 0 0 0 v 1", "width is 1.5"),
        ("f 0 0 1 1 0 0 2 v 1", "rotated flag is 2"),
        (r#"f "a" 0 0 1 1 0 0 0 0 0 1 1 0 0 0 v 1"#, "some frames have a name and some have none"),
        (
            r#"f "a" 0 0 1 1 0 0 0 "\u0061" 0 0 1 1 0 0 0 v 1"#,
            r#"column 21: two frames are named "a""#,
        ),
        (r#"f "" 0 0 1 1 0 0 0 v 1"#, "this name is empty"),
        (r#"f "\ud800" 0 0 1 1 0 0 0 v 1"#, "an escape that JSON does not know"),
        (
            r#"f 0 0 1 1 0 0 0 a "x" 1 1 0 1 v 1"#,
            r#""x" runs from frame 0 to 1, but the frame count is 1"#,
        ),
        ("f 0 0 1 1 0 0 0 v 2", "version 2"),
        ("f 0 6 3 1 0 0 1 v 1", "frame 0 reaches to 1,9, outside the 8×8 image"),
        ("f 0 6 9 9 0 0 0 v 1 size 2 16 16", "written for a 16×16 image, but this one is 8×8"),
        ("f 0 0 1 1 0 0 0 v 1 ms 3 0 0", "as the extension's count promises"),
        ("f 0 0 1 1 0 0 0 v 1 ms 3 0 0 0", "a duration in milliseconds is 0"),
    ] {
        let error = validate(text, Some([8, 8])).unwrap_err();
        assert_mentions(error, &[expected]);
        assert_eq!(Document::parse(text, [8, 8]), Err(error));
    }
}

#[test]
fn reading_and_validating_allocate_nothing_and_find_a_distant_repeat() {
    let frames = String::from_iter((0..300).map(|at| format!(" \"{at}\" 0 0 1 1 0 0 0")));
    let good = format!("f{frames} v 1");
    let bad = format!("f{frames} \"7\" 0 0 1 1 0 0 0 v 1");
    let allocations = allocation_counter::measure(|| {
        assert_eq!(Reader::new(&good).flatten().count(), 300);
        assert!(validate(&good, None).is_ok() && validate(&bad, None).is_err());
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_sheet_parsed_at_run_time_plays_and_draws() {
    let sheet = Loaded::new(&picture(&["rgb"]), TEXT);
    let mut player = Player::new(sheet.atlas.animation("sway").unwrap());
    for expected in ["rg", ".b", "rg"] {
        assert_shows(
            &sheet.draw(
                [2, 1],
                &[Sprite::new(player.frame_in(&sheet.atlas)).anchor(Anchor::TopLeft)],
            ),
            &[expected],
        );
        player.advance_in(&sheet.atlas, Duration::from_millis(100));
    }
}

#[test]
fn the_atlas_is_found_in_any_text_chunk_after_the_pixels() {
    let folder = Folder::default();
    let plain = Image::new([64, 64]).to_png();
    let text = TEXT.as_bytes();
    let uncompressed = png::chunk(b"tEXt", &[b"tiny-atlas\0", text].concat());
    for chunk in [uncompressed, png::ztxt(text), png::itxt(text, false), png::itxt(text, true)] {
        folder.write("sheet.png", png::appended(&plain, &chunk));
        assert_eq!(Sheet::open(folder.path("sheet.png")).unwrap().document(), &parse(TEXT));
    }
}

#[test]
fn a_sheet_that_is_cut_short_or_altered_is_an_error() {
    let folder = Folder::default();
    let whole = std::fs::read(tiny_atlas_tests::data("sheets/size.png")).unwrap();
    let open = |bytes: &[u8]| Sheet::open(folder.write("sheet.png", bytes).path("sheet.png"));
    // After the pixels come two checksums and the IEND chunk, which holds nothing.
    let needed = whole.len() - (4 + 4 + 12);
    (0..needed)
        .for_each(|len| assert_mentions(open(&whole[..len]).unwrap_err(), &["sheet.png", "help:"]));
    let text = open(&whole).unwrap().document().write();
    (needed..whole.len())
        .for_each(|len| assert_eq!(open(&whole[..len]).unwrap().document().write(), text));
    let mut altered = whole.clone();
    altered[56] ^= 1;
    assert_mentions(open(&altered).unwrap_err(), &["checksum"]);
}

#[test]
fn rows_viewed_in_place_equal_the_rows_that_were_encoded() {
    let tables = parse(r#"f 1 2 3 4 5 6 1 7 8 9 10 11 12 0 a "x" 300 400 0 1 v 1 pivot 4 0 0 -3.5 900 ms 3 0 0 65535 play 3 0 3 9"#).tables(None);
    let mut frames = Vec::new();
    let mut animations = Vec::new();
    tables.frames.iter().for_each(|row| row.encode(&mut frames));
    tables.animations[0].encode(&mut animations);
    assert_eq!(decode::<FrameRow, 2, 48>(&frames.try_into().unwrap()), *tables.frames);
    assert_eq!(decode::<AnimRow, 1, 20>(&animations.try_into().unwrap()), *tables.animations);
    assert!(
        std::panic::catch_unwind(|| decode::<FrameRow, 1, 24>(&[2; 24])).is_err(),
        "2 is no `bool`"
    );
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn what_is_written_reads_back_and_suits_the_original_reader(
        names in prop::collection::btree_set("(?s).{1,6}|a|v|#1", 1..7),
        numbers in prop::collection::vec(([0..30_u16, 0..30, 0..30, 0..30], any::<[bool; 3]>()), 7),
    ) {
        let mut document = Document::default();
        document.pages.push(PageInfo::new(String::new(), [64, 64]));
        for (name, ([x, width, local, canvas], [rotated, is_named, is_timed])) in names.iter().zip(numbers) {
            let mut frame = Frame::new(is_named.then(|| name.clone()), [width, 3]);
            frame.position = [x, 1];
            frame.local = [2, local];
            frame.canvas = [canvas, 9];
            frame.rotated = rotated;
            frame.duration_ms = is_timed.then_some(x + 1);
            frame.events = vec![name.clone()];
            document.frames.push(frame);
            let last = document.frames.len() as u16 - 1;
            document.animations.extend(is_timed.then(|| Animation::new(name.clone(), [canvas, 9], last / 2, last)));
        }
        let text = document.write().remove(0);
        prop_assert_eq!(parse(&text), document.clone());

        // That reader splits on spaces, and looks for the tokens `a` and `v`.
        let tokens = Vec::from_iter(text.split(' '));
        let per_frame = 7 + usize::from(document.frames.iter().any(|it| it.name.is_some()));
        let frames_end = 1 + per_frame * names.len();
        let animations = document.animations.len();
        prop_assert!(text.is_ascii());
        prop_assert_eq!(tokens.iter().rposition(|&it| it == "a"), (animations > 0).then_some(frames_end));
        prop_assert_eq!(&tokens[frames_end + animations.min(1) + 5 * animations..][..2], ["v", "1"]);
        for token in tokens.iter().filter(|it| it.starts_with('"')) {
            prop_assert!(serde_json::from_str::<String>(token).is_ok());
        }
    }
}
