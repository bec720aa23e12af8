//! Art at another size.

use tiny_atlas::Rect;
use tiny_atlas_build::{Builder, FontSettings, Generator, Grid, Image, Packed, Resample};
use tiny_atlas_tests::{Contents, Folder, assert_mentions, assert_shows, data, picture};

fn nearest(factor: f32) -> impl Fn(Builder) -> Builder {
    move |it| it.scale(factor).resample(Resample::Nearest)
}

/// A block of one colour on a clear canvas.
fn block(canvas: u16, area: Rect, color: [u8; 4]) -> Image {
    let mut image = Image::new([canvas; 2]);
    for (at, pixel) in (0..).zip(image.pixels_mut()) {
        if area.contains(at % i32::from(canvas), at / i32::from(canvas)) {
            *pixel = color;
        }
    }
    image
}

#[test]
fn nearest_keeps_pixel_art_exact_both_ways() {
    let folder = Folder::default();
    let small = ["r..", ".gb"];
    let large = ["rr....", "rr....", "..ggbb", "..ggbb"];
    folder.png("art/small.png", &picture(&small)).png("art/large.png", &picture(&large));
    assert_shows(&folder.pack(nearest(2.0)).unwrap().image("small"), &large);
    assert_shows(&folder.pack(nearest(0.5)).unwrap().image("large"), &small);
}

#[test]
fn no_edge_changes_colour_and_a_tile_stays_opaque() {
    let folder = Folder::default();
    let color = [200, 120, 40];
    let opaque = [color[0], color[1], color[2], 255];
    folder.png("art/gem.png", &block(24, Rect::new(5, 7, 11, 9), opaque));
    folder.png("art/tile.png", &block(16, Rect::new(0, 0, 16, 16), opaque));
    for factor in [0.3, 0.5, 1.7] {
        let packed = folder.pack(|it| it.scale(factor)).unwrap();
        let gem = packed.image("gem");
        assert!(gem.pixels().iter().any(|it| (1..255).contains(&it[3])), "it has a soft edge");
        assert!(gem.pixels().iter().all(|it| it[3] == 0 || it[..3] == color), "at {factor}");
        assert!(packed.image("tile").pixels().iter().all(|&it| it == opaque));
    }
}

#[test]
fn what_stays_still_in_an_animation_has_the_same_pixels_however_it_is_trimmed() {
    let folder = Folder::default();
    for (frame, spark) in [0, 1, 2, 3].into_iter().enumerate() {
        let mut image = block(33, Rect::new(15, 16, 9, 7), [255; 4]);
        image.pixels_mut()[spark * 33 + spark] = [255, 0, 0, 255];
        folder.png(&format!("art/idle_{frame}.png"), &image);
    }
    let packed = folder.pack(|it| it.scale(0.37)).unwrap();
    let body = |name: &str| packed.image(name).pixels()[4 * 12..].to_vec();
    assert_eq!(packed.frame("idle_0").canvas, [12, 12]);
    assert!(["idle_1", "idle_2", "idle_3"].iter().all(|it| body(it) == body("idle_0")));
}

#[test]
fn pivots_slices_and_borders_follow() {
    let folder = Folder::default();
    let marks = "pivot_pixels = [6, 20]\nborder = [4, 2, 6, 1]\nslices = { body = [-4, 2, 10, 8], tip = [7, 7, 1, 1] }";
    folder.png("art/panel.png", &block(20, Rect::new(0, 0, 20, 20), [255; 4]));
    let packed = folder
        .write("art/tiny-atlas.toml", format!("scale = 0.5\n[frames.panel]\n{marks}"))
        .pack(|it| it)
        .unwrap();
    let frame = packed.frame("panel");
    assert_eq!(
        (frame.canvas, frame.pivot, frame.border),
        ([10, 10], Some([3.0, 10.0]), Some([2, 1, 3, 1]))
    );
    let slices = Vec::from_iter(frame.slices.iter().map(|it| it.bounds));
    assert_eq!(
        slices,
        [Rect::new(-2, 1, 5, 4), Rect::new(3, 3, 1, 1)],
        "what is small is not lost"
    );
}

#[test]
fn grids_and_fonts_follow_and_glyphs_stay_on_whole_pixels() {
    let folder = Folder::default();
    folder.png("art/digits.png", &picture(&["rr......", "rr......", "rrrr..rr", "rrrr..rr"]));
    let font = FontSettings::grid("digits", "01");
    let packed = folder
        .pack(|it| nearest(0.5)(it).grid("digits", Grid::new(4, 4)).font("score", font))
        .unwrap();
    let document = packed.sheet().document();
    let images = Vec::from_iter(packed.sheet().frame_images().unwrap());
    assert_shows(&images[usize::from(document.grids[0].cells[1])], &["..", ".r"]);
    let font = &document.fonts[0];
    assert_eq!((font.line_height, font.baseline, font.glyphs[&'0'].advance), (2, 2, 2));
    let [zero, one] = ['0', '1'].map(|it| usize::from(font.glyphs[&it].frame.unwrap()));
    assert_shows(&images[zero], &["....", ".r..", ".rr.", "...."]);
    assert_shows(&images[one], &["...", ".r.", "..."]);
    assert_eq!(
        [zero, one].map(|it| document.frames[it].pivot),
        [Some([1.0, 1.0]), Some([0.0, 0.0])]
    );
}

#[test]
fn the_names_are_the_same_at_every_scale() {
    let names = |factor: f32| {
        let builder =
            Builder::new("").input(data("../../examples/game/art")).scale(factor).quick(true);
        let packed = builder.pack(Folder::default().path("sheet.png")).unwrap();
        let document = packed.sheet().document();
        let marks = Vec::from_iter(document.frames.iter().map(|it| (it.slices.len(), &it.events)));
        format!(
            "{:?}",
            (
                packed.names(),
                packed.lengths(),
                marks,
                &document.casts,
                document.fonts[0].glyphs.keys()
            )
        )
    };
    assert!([0.01, 0.33, 2.0].into_iter().all(|it| names(it) == names(1.0)));
}

#[test]
fn the_scale_is_recorded_multiplies_and_reaches_the_module() {
    let folder = Folder::default();
    let scale = |it: &Packed| it.sheet().document().scale;
    let half = folder
        .png("art/a.png", &block(8, Rect::new(0, 0, 8, 8), [255; 4]))
        .pack(nearest(0.5))
        .unwrap();
    assert_eq!((scale(&half), scale(&folder.pack(nearest(1.0)).unwrap())), (Some(0.5), None));
    assert_mentions(
        Generator::new().generate(half.sheet()).unwrap().0,
        &["pub const SCALE : f32 = 0.5"],
    );
    let again = Folder::default();
    again.write("art/half.png", &half.sheet().pages()[0].png);
    assert_eq!(
        [1.0, 0.5].map(|it| scale(&again.pack(nearest(it)).unwrap())),
        [Some(0.5), Some(0.25)]
    );
}

#[test]
fn a_descriptors_scale_is_recorded_where_the_inputs_agree() {
    let folder = Folder::default();
    for name in ["a", "b"] {
        let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
        let json = format!(
            r#"{{"frames": {{"{name}": {frame}}}, "meta": {{"image": "{name}.png", "scale": "2"}}}}"#
        );
        folder
            .png(&format!("art/{name}.png"), &picture(&["r"]))
            .write(&format!("art/{name}.json"), json);
    }
    let packed = folder.pack(|it| it).unwrap();
    assert_eq!((packed.sheet().document().scale, &*packed.warned()), (Some(2.0), ""));
    let error = folder.png("art/plain.png", &picture(&["g"])).pack(|it| it).unwrap_err();
    assert_mentions(
        error,
        &["plain.png: it is at a scale of 1", "a.json is at 2", "exclude = [\"plain.png\"]"],
    );
}

#[test]
fn smooth_art_stays_in_its_palette_and_a_stray_colour_is_still_refused() {
    let folder = Folder::default();
    folder.png("art/a.png", &picture(&["rgrg", "rrgg"])).write("a.hex", "ff0000\n00ff00");
    let pack = || folder.pack(|it| it.scale(1.5).palette(folder.path("a.hex")));
    assert!(
        pack()
            .unwrap()
            .image("a")
            .pixels()
            .iter()
            .all(|it| matches!(it, [255, 0, 0, 255] | [0, 255, 0, 255]))
    );
    folder.png("art/b.png", &picture(&["rb"]));
    assert_mentions(pack().unwrap_err(), &["b.png", "1,0", "#0000ff"]);
}

#[test]
fn a_scale_that_cannot_work_is_refused() {
    let folder = Folder::default();
    folder.png("art/wide.png", &block(20, Rect::new(0, 0, 1, 1), [255; 4]));
    for factor in [0.0, -1.0, f32::NAN, 2000.0] {
        assert_mentions(
            folder.pack(|it| it.scale(factor)).unwrap_err(),
            &["cannot be scaled", "0.001 to 1000"],
        );
    }
    assert_mentions(
        folder.pack(|it| it.scale(1000.0)).unwrap_err(),
        &["wide", "20000×20000", "limit"],
    );
    assert_mentions(folder.pack(|it| it.scale(800.0)).unwrap_err(), &["wide", "allow-large"]);
}

#[test]
fn a_vast_canvas_that_a_small_file_claims_is_not_scaled() {
    let frame = r#""frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "trimmed": true,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": 9000, "h": 9000}"#;
    let folder = Folder::default();
    folder
        .page("art/a", 1)
        .write("art/a.json", format!(r#"{{"frames": {{"dot": {{{frame}}}}}, "meta": {{}}}}"#));
    assert_mentions(folder.pack(|it| it.scale(0.01)).unwrap_err(), &["dot", "allow-large"]);
}
