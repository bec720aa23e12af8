//! Sheets that a release wrote, one for each extension. They are never regenerated: every later
//! version has to read these very files.

use tiny_atlas::{Direction, Rect};
use tiny_atlas_build::{Document, Sheet};
use tiny_atlas_tests::data;

fn open(extension: &str) -> Document {
    let sheet = Sheet::open(data(&format!("sheets/{extension}.png"))).unwrap();
    sheet.images().unwrap();
    sheet.document().clone()
}

#[test]
fn version_one_and_size() {
    let Document { pages, frames, animations, .. } = open("size");
    let two = &frames[1];
    assert_eq!(
        (pages[0].size, two.name.as_deref(), two.position, two.size),
        ([64, 64], Some("two"), [8, 0], [6, 4])
    );
    assert_eq!(
        (two.local, two.rotated, two.canvas, &*animations[0].name, animations[0].frames()),
        ([1, 2], true, [8, 8], "both", 0..=1)
    );
}

#[test]
fn what_frames_carry() {
    assert_eq!(open("canvas").frames[1].canvas, [9, 10]);
    assert_eq!(open("pivot").frames[0].pivot, Some([2.5, -1.0]));
    assert_eq!(open("ms").frames[1].duration_ms, Some(120));
    assert_eq!(open("anon").frames[1].name, None);
    assert_eq!(open("border").frames[0].border, Some([1, 2, 3, 4]));
    assert_eq!(open("event").frames[1].events, ["step"]);
    let slice = &open("slice").frames[1].slices[0];
    assert_eq!(
        (&*slice.name, slice.bounds, slice.center, slice.pivot),
        ("panel", Rect::new(-1, 2, 7, 8), Some(Rect::new(2, 2, 4, 4)), Some([1, 7]))
    );
}

#[test]
fn what_animations_carry() {
    let play = &open("play").animations[0];
    let note = open("note");
    assert_eq!((play.direction, play.repeat), (Direction::PingPongReverse, 2));
    assert_eq!(open("fps").animations[0].fps, Some(12.5));
    assert_eq!(
        (note.animations[0].note.as_deref(), &*note.slice_notes["hit"]),
        (Some("soft steps"), "damage=2")
    );
}

#[test]
fn cast() {
    let cast = &open("cast").casts[0];
    assert_eq!(
        (&*cast.name, &*cast.pattern, &*cast.mirrors["left"]),
        ("pair", "{actor}{state}", "right")
    );
    assert_eq!(Vec::from_iter(cast.roles()), [["bo", "th", "right"], ["bo", "th", "left"]]);
}

#[test]
fn roles() {
    let cast = &open("roles").casts[0];
    let shown = cast.animation(["slime", "idle", "down"], |name| (name == "m/3/go").then_some(()));
    assert_eq!(shown, Some(((), false)));
}

#[test]
fn grid_and_font() {
    let grid = &open("grid").grids[0];
    let font = &open("font").fonts[0];
    assert_eq!((&*grid.name, grid.columns, &*grid.cells), ("pair", 1, &[1, 0][..]));
    assert_eq!(
        (font.line_height, font.baseline, font.fallback, font.kerning[&['?', ' ']]),
        (9, 7, Some('?'), -1)
    );
    assert!(
        font.glyphs
            .iter()
            .map(|(&it, glyph)| (it, glyph.advance, glyph.frame))
            .eq([(' ', 3, None), ('?', 5, Some(1))])
    );
}

#[test]
fn icons() {
    let glyphs = &open("icons").fonts[0].glyphs;
    assert_eq!([glyphs[&' '].is_icon, glyphs[&'?'].is_icon], [false, true]);
}

#[test]
fn palette() {
    assert_eq!(open("palette").palette, [None, Some([255, 128, 1]), Some([0, 0, 0])]);
}

#[test]
fn scale() {
    assert_eq!(open("scale").scale, Some(0.5));
}

#[test]
fn how_it_was_packed() {
    assert_eq!(open("max_size").max_size, Some(128));
    assert_eq!(open("padding").padding, 3);
}

#[test]
fn page_files_order_and_span() {
    let Document { pages, frames, animations, .. } = open("pages");
    assert_eq!(
        (&*pages[2].file, Vec::from_iter(frames.iter().map(|it| it.page))),
        ("pages.page3.png", vec![0, 1, 2])
    );
    assert_eq!(
        (&*animations[0].name, animations[0].frames(), animations[0].fps),
        ("run", 0..=2, Some(8.0))
    );
}

#[test]
fn levels() {
    let sheet = Sheet::open(data("sheets/levels.png")).unwrap();
    let [cave, west, _] = sheet.levels() else { panic!() };
    assert_eq!(
        (&*cave.name, cave.size, cave.objects.len(), west.neighbors[0].clone()),
        ("cave", [6, 4], 7, ("East".into(), 2))
    );
    assert_eq!(cave.objects[0].fields["stats"].to_string(), "{armor: 2, speed: 1.5}");
    let levels = tiny_atlas_tests::Levels::of(sheet);
    tiny_atlas_tests::assert_shows(
        &levels.screen(levels.view(), [0, 0], [4, 4]),
        &["rggr", "byyb", "rr..", "rr.."],
    );
}
