//! Exports, read back by the importers. `.ci/exports` and `.ci/browser` give them to other readers.

use std::collections::BTreeMap;
use std::fs;

use tiny_atlas_build::ExportFormat::{C, Cocos, Libgdx, Phaser, Pixi, Starling};
use tiny_atlas_build::{
    Builder, Error, ExportFormat, Exported, Exporter, Image, OpenOptions, Packed, PixelFormat,
    Sheet,
};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, data, noise, picture};

const ENGINES: [ExportFormat; 5] = [Pixi, Phaser, Starling, Libgdx, Cocos];

/// Nine frames of noise on a canvas of 48×40, of which all but the last are trimmed, and an empty one.
fn art() -> BTreeMap<String, Image> {
    let frame = |at: u16| {
        let [x, y, width, height] =
            if at == 8 { [0, 0, 48, 40] } else { [at, 8 - at, 40 - 4 * at, 9 + 3 * at] };
        let mut image = Image::new([48, 40]);
        let part = noise([width, height], at.into());
        for (row, pixels) in part.pixels().chunks(width.into()).enumerate() {
            let start = (usize::from(y) + row) * 48 + usize::from(x);
            image.pixels_mut()[start..][..pixels.len()].copy_from_slice(pixels);
        }
        (format!("walk_{at}"), image)
    };
    (0..9).map(frame).chain([("nothing".into(), Image::new([3, 2]))]).collect()
}

/// That art, stored turned and on several pages.
fn packed(folder: &Folder, settings: &str) -> Packed {
    art().iter().for_each(|(name, image)| _ = folder.png(&format!("art/{name}.png"), image));
    let packed = folder
        .write("art/tiny-atlas.toml", settings)
        .pack(|it| it.rotate(true).max_size(64))
        .unwrap();
    let document = packed.sheet().document();
    assert!(document.pages.len() > 1 && document.frames.iter().any(|it| it.rotated));
    packed
}

/// That art, for an engine that needs each animation on one page.
fn packed_for(format: ExportFormat, folder: &Folder, settings: &str) -> Packed {
    let small = packed(folder, settings);
    if format == Pixi { folder.pack(|it| it.rotate(true)).unwrap() } else { small }
}

fn export(folder: &Folder, sheet: &Sheet, format: ExportFormat) -> Result<Exported, Error> {
    Exporter::new(format, folder.path(&format.to_string())).export(sheet)
}

fn round_trip(folder: &Folder, sheet: &Sheet, format: ExportFormat) -> Packed {
    assert_eq!(export(folder, sheet, format).unwrap().write().unwrap(), []);
    folder.pack_file(&format.to_string()).unwrap()
}

fn text(exported: &Exported, ending: &str) -> String {
    let found = exported.files().find(|it| it.0.to_string_lossy().ends_with(ending));
    String::from_utf8(found.unwrap().1.into()).unwrap()
}

#[test]
fn every_frame_comes_back_whole_with_its_pivot_and_its_place_in_the_animation() {
    let folder = Folder::default();
    let settings = "[frames.walk_2]\npivot_pixels = [12, 35]\n[frames.walk_3]\npivot = [0, 0]";
    for format in ENGINES {
        let packed = packed_for(format, &folder, settings);
        let again = round_trip(&folder, packed.sheet(), format);
        assert_eq!(again.names().len(), 10, "{format}");
        assert!(art().iter().all(|(name, image)| again.image(name) == *image), "{format}");
        assert!(
            again.shown("walk").into_iter().eq((0..9).map(|it| format!("walk_{it}"))),
            "{format}"
        );
        let pivots = ["walk_2", "walk_3", "walk_4"].map(|it| again.frame(it).pivot);
        assert_eq!(
            pivots,
            if format == Libgdx { [None; 3] } else { [Some([12.0, 35.0]), Some([0.0; 2]), None] }
        );
    }
}

#[test]
fn panels_are_untrimmed_and_keep_their_borders() {
    let folder = Folder::default();
    let settings = "[frames.walk_1]\nborder = [1, 2, 3, 4]\nslices.content = [5, 6, 7, 8]";
    let packed = packed(&folder, settings);
    for format in [Pixi, Phaser, Libgdx] {
        let again = round_trip(&folder, packed_for(format, &folder, settings).sheet(), format);
        assert_eq!(
            (again.frame("walk_1").border, again.image("walk_1")),
            (Some([1, 2, 3, 4]), art()["walk_1"].clone())
        );
    }
    let atlas = text(&export(&folder, packed.sheet(), Libgdx).unwrap(), ".atlas");
    assert_mentions(&atlas, &[", 48, 40\n  index: 1\n  split: 1, 3, 2, 4\n  pad: 5, 36, 6, 26\n"]);
    assert!(!atlas.contains("rotate"));
}

#[test]
fn an_animation_of_any_frames_keeps_its_order_and_adds_no_name_where_it_need_not() {
    let folder = Folder::default();
    for format in [Pixi, Libgdx] {
        let packed = packed_for(
            format,
            &folder,
            "[animations.nod]\nframes = ['walk_5', 'walk_1', 'walk_5']",
        );
        let again = round_trip(&folder, packed.sheet(), format);
        let images = Vec::from_iter(again.shown("nod").into_iter().map(|it| again.image(it)));
        assert!(images == ["walk_5", "walk_1", "walk_5"].map(|it| art()[it].clone()), "{format}");
        assert_eq!(again.names().len(), if format == Pixi { 10 } else { 13 });
    }
}

#[test]
fn the_scale_is_kept_by_those_that_have_one() {
    let folder = Folder::default();
    let packed = folder.png("art/a.png", &picture(&["rr", "gg"])).pack(|it| it.scale(2.0)).unwrap();
    for format in ENGINES {
        let scale = round_trip(&folder, packed.sheet(), format).sheet().document().scale;
        assert_eq!(scale, (format != Cocos).then_some(2.0), "{format}");
    }
}

#[test]
fn pixi_has_its_borders_in_the_pixels_of_the_original_art() {
    let folder = Folder::default();
    folder
        .png("art/a.png", &noise([16, 16], 1))
        .write("art/tiny-atlas.toml", "scale = 0.5\nframes.a.border = [2, 4, 6, 8]");
    let packed = folder.pack(|it| it).unwrap();
    let json = text(&export(&folder, packed.sheet(), Pixi).unwrap(), "sheet.json");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        json["frames"]["a"]["borders"],
        serde_json::json!({"left": 2, "top": 4, "right": 6, "bottom": 8})
    );
    assert_eq!(round_trip(&folder, packed.sheet(), Pixi).frame("a").border, Some([1, 2, 3, 4]));
}

#[test]
fn one_warning_names_all_that_is_lost() {
    let folder = Folder::default();
    let game = Builder::new("")
        .input(data("../../examples/game/art"))
        .quick(true)
        .pack(folder.path("a.png"))
        .unwrap();
    let lost = |format| {
        let exported = export(&folder, game.sheet(), format).unwrap();
        assert_eq!(exported.warnings().len(), 1, "{:?}", exported.warnings());
        exported.warnings()[0].to_string().split_once(" its ").unwrap().1.to_owned()
    };
    assert_eq!(lost(Phaser), "slices, events, casts, grids' shapes, fonts");
    assert_eq!(
        lost(Libgdx),
        "durations and repeats, pivots, slices, events, casts, grids' shapes, fonts"
    );
    assert_eq!(lost(C), "casts");
    let plain = folder.png("art/a.png", &picture(&["r"])).pack(|it| it).unwrap();
    assert!(
        ENGINES
            .into_iter()
            .all(|it| export(&folder, plain.sheet(), it).unwrap().warnings().is_empty())
    );
}

fn named(folder: &Folder, names: &[&str]) -> Sheet {
    let frames = String::from_iter(
        names.iter().map(|it| format!("{} 0 0 1 1 0 0 0 ", serde_json::json!(it))),
    );
    folder.write("names.txt", format!("f {frames}v 1"));
    OpenOptions::new().metadata(folder.path("names.txt")).open(data("red-blue.png")).unwrap()
}

#[test]
fn names_stay_text() {
    let folder = Folder::default();
    let name = "<a b=\"c\">&amp;]]>'\\ */ ??/ é @sheet_x";
    let sheet = named(&folder, &[name]);
    for format in ENGINES {
        assert_eq!(round_trip(&folder, &sheet, format).names(), [name], "{format}");
    }
    let header = text(&export(&folder, &sheet, C).unwrap(), ".h");
    assert_mentions(
        header,
        &[
            "RED_BLUE_FRAME_A_B_C_AMP_UE9_SHEET_X = 0",
            r#""<a b=\042c\042>&amp;]]>'\134 */ \077\077/ \303\251 @sheet_x""#,
        ],
    );
    let sheet = named(&folder, &["two\nlines\there"]);
    assert!(
        [Pixi, Starling, Cocos]
            .into_iter()
            .all(|it| round_trip(&folder, &sheet, it).names() == ["two\nlines\there"])
    );
}

#[test]
fn a_name_that_a_format_cannot_hold_is_an_error() {
    let cases: [(_, &[_]); 8] = [
        (Pixi, &["__proto__"]),
        (Phaser, &["__BASE"]),
        (Starling, &["a\u{1}"]),
        (Cocos, &["a\u{ffff}"]),
        (Libgdx, &["size: 3"]),
        (Libgdx, &["a "]),
        (C, &["a\0"]),
        (C, &["a", "A"]),
    ];
    for (format, names) in cases {
        let folder = Folder::default();
        let error = export(&folder, &named(&folder, names), format).unwrap_err();
        assert_mentions(error, &["red-blue.png", &format!("{:?}", names[0]), "rename"]);
    }
}

#[test]
fn an_export_replaces_its_own_files_and_keeps_any_other() {
    let folder = Folder::default();
    let listed = || {
        let mut names = Vec::from_iter(
            fs::read_dir(folder.path("starling")).unwrap().map(|it| it.unwrap().file_name()),
        );
        names.sort();
        names
    };
    round_trip(&folder, packed(&folder, "").sheet(), Starling);
    assert!(listed().len() >= 4);
    folder
        .write("starling/sheet.xml", "mine")
        .write("starling/sheet-9.xml", "mine, on sheet_starling_0.png");
    let kept =
        export(&folder, folder.pack(|it| it).unwrap().sheet(), Starling).unwrap().write().unwrap();
    assert_eq!(listed(), ["sheet-9.xml", "sheet.xml", "sheet.xml.bak", "sheet_starling_0.png"]);
    assert_eq!((kept.len(), folder.read("starling/sheet.xml.bak")), (1, b"mine".into()));
}

#[test]
fn only_c_takes_pixels() {
    let folder = Folder::default();
    let refusal =
        Exporter::new(Pixi, "web").pixels(PixelFormat::Rgb565).export(&named(&folder, &["a"]));
    assert_mentions(refusal.unwrap_err(), &["`pixi` takes no `pixels`"]);
}

#[test]
fn an_export_keeps_the_sheets_largest_page_or_fails() {
    let folder = Folder::default();
    let packed = packed(&folder, "");
    assert_mentions(
        export(&folder, packed.sheet(), Pixi).unwrap_err(),
        &["\"walk\" on one page", "max_size"],
    );
    for format in [Phaser, Starling, Libgdx, Cocos] {
        let exported = export(&folder, packed.sheet(), format).unwrap();
        for (_, png) in exported.files().filter(|(path, _)| path.extension().unwrap() == "png") {
            let reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
            assert!(reader.info().width.max(reader.info().height) <= 64, "{format}");
        }
    }
}

#[test]
fn every_engine_plays_an_animation_in_its_order() {
    let folder = Folder::default();
    for at in 0..12 {
        folder.png(&format!("art/run_{at}.png"), &noise([2, 2], at));
    }
    let backward = folder
        .write("art/tiny-atlas.toml", "animations.run.direction = 'reverse'")
        .pack(|it| it)
        .unwrap();
    for format in [Pixi, Libgdx] {
        let again = round_trip(&folder, backward.sheet(), format);
        let shown = again.shown("run").into_iter().map(|name| again.image(name));
        assert!(shown.eq((0..12).rev().map(|at| noise([2, 2], at))), "{format}");
    }

    // Starling takes the names that have a prefix, and sorts them as text.
    let forward = folder.write("art/tiny-atlas.toml", "").pack(|it| it).unwrap();
    let again = round_trip(&folder, forward.sheet(), Starling);
    let mut names = again.names();
    names.sort_unstable();
    assert!(
        names.into_iter().map(|name| again.image(name)).eq((0..12).map(|at| noise([2, 2], at)))
    );
}

#[test]
fn libgdx_gets_no_region_without_a_size() {
    let folder = Folder::default();
    let atlas = text(&export(&folder, packed(&folder, "").sheet(), Libgdx).unwrap(), ".atlas");
    let bounds = Vec::from_iter(atlas.lines().filter(|line| line.contains("bounds:")));
    assert_eq!(bounds.len(), 10);
    assert!(!bounds.iter().any(|line| line.ends_with(", 0")), "{atlas}");
}
