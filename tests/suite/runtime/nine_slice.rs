//! Panels and partial frames.

use tiny_atlas::{Anchor, Batch, Crop, Filter, NineSlice, Rect, Sprite};
use tiny_atlas_build::{FrameSettings, Image};
use tiny_atlas_tests::{Folder, Loaded, assert_shows, picture, render};

fn draw(
    sheet: &Loaded,
    size: [u16; 2],
    filter: Filter,
    change: impl Fn(NineSlice<tiny_atlas::Untyped>) -> NineSlice<tiny_atlas::Untyped>,
) -> Image {
    let mut batch = Batch::with_crops([Sprite::EMPTY; 64], [Crop::NONE; 64]);
    batch.set_filter(filter);
    batch
        .push_nine_slice(change(NineSlice::new_in(&sheet.atlas, sheet.frame(0)).unwrap()))
        .unwrap();
    render(size, |canvas| batch.draw(canvas, &sheet.texture()).unwrap())
}

/// The same 5×3 panel with borders, stored turned, and as a slice of a larger frame.
fn panels() -> [Loaded; 3] {
    [
        Loaded::new(
            &picture(&["ABCDE", "FGHIJ", "KLMNO"]),
            "f 0 0 5 3 0 0 0 v 1 border 6 0 0 1 1 2 1",
        ),
        Loaded::new(
            &picture(&["EJO", "DIN", "CHM", "BGL", "AFK"]),
            "f 0 0 5 3 0 0 1 v 1 border 6 0 0 1 1 2 1",
        ),
        Loaded::new(
            &picture(&["rABCDE", "rFGHIJ", "rKLMNO"]),
            r#"f 0 0 6 3 0 2 0 v 1 slice 12 "p" 0 0 1 2 5 3 1 1 1 2 1"#,
        ),
    ]
}

#[test]
#[rustfmt::skip]
fn the_middle_stretches_or_repeats_and_small_panels_drop_it() {
    for sheet in panels() {
        let draw = |size: [u16; 2], is_tiled| draw(&sheet, size, Filter::Nearest, |it| it.size(size[0].into(), size[1].into()).tiled(is_tiled));
        assert_shows(&draw([7, 4], false), &["ABBCCDE", "FGGHHIJ", "FGGHHIJ", "KLLMMNO"]);
        assert_shows(&draw([8, 4], true), &["ABCBCBDE", "FGHGHGIJ", "FGHGHGIJ", "KLMLMLNO"]);
        assert_shows(&draw([3, 2], false), &["ADE", "KNO"]);
        assert_shows(&draw([2, 2], true), &["AE", "KO"]);
    }
}

#[test]
fn a_trimmed_panel_equals_the_untrimmed_one_and_shows_no_neighbour() {
    let rows = [
        "............",
        ".ggggbbgggg.",
        ".gbbggggbbg.",
        ".gbggggggbg.",
        ".bggbbbbggb.",
        ".gggbggbggg.",
    ];
    let folder = Folder::default();
    folder.png(
        "art/panel.png",
        &picture(&Vec::from_iter(rows.iter().chain(rows.iter().rev()).copied())),
    );
    folder.png("art/red.png", &picture(&["rrrrrrrrrr"; 10]));
    for filter in [Filter::Nearest, Filter::Linear] {
        let [trimmed, whole] = [true, false].map(|trim| {
            let packed = folder.pack(|it| {
                it.trim(trim)
                    .extrude(0)
                    .padding(0)
                    .frame("panel", FrameSettings::new().border(4, 4, 4, 4))
            });
            draw(&Loaded::from_sheet(packed.unwrap().sheet()), [40, 20], filter, |it| {
                it.size(40.0, 20.0)
            })
        });
        assert_eq!(trimmed, whole);
        assert!(trimmed.pixels().iter().all(|pixel| pixel[0] == 0));
        assert_eq!(trimmed.pixels().iter().filter(|pixel| pixel[3] == 255).count(), 38 * 18);
    }
}

#[test]
fn a_panel_has_no_seam_wherever_it_lies() {
    for step in 0..40 {
        let at = step as f32 / 8.0;
        let image = draw(&panels()[0], [30, 30], Filter::Nearest, |it| {
            it.at(at, at).size(17.0 + at / 3.0, 11.0).alpha(0.5)
        });
        let row = Vec::from_iter(image.pixels()[9 * 30..][..30].iter().map(|pixel| pixel[3]));
        assert_eq!(
            Vec::from_iter(row.chunk_by(|a, b| a == b).map(|run| run[0]).filter(|&it| it != 0)),
            [128],
            "at {at}"
        );
    }
}

#[test]
fn a_panel_that_does_not_fit_adds_nothing() {
    let sheet = &panels()[0];
    let mut batch = Batch::with_crops([Sprite::EMPTY; 8], [Crop::NONE; 8]);
    let panel = NineSlice::new_in(&sheet.atlas, sheet.frame(0)).unwrap();
    assert!(
        batch.push_nine_slice(panel).is_err()
            && batch.push_nine_slice(panel.tiled(true).size(1e30, 1e30)).is_err()
    );
    assert_eq!((batch.push_nine_slice(panel.size(f32::NAN, -1.0)), batch.len()), (Ok(()), 0));
}

#[test]
fn a_cropped_sprite_stays_where_that_part_was() {
    let sheet = &panels()[1];
    let mut batch = Batch::with_crops([Sprite::EMPTY], [Crop::NONE]);
    batch
        .push_cropped(
            Sprite::new(sheet.frame(0)).anchor(Anchor::TopLeft).flip_x(true),
            Rect::new(0, 1, 2, 9),
        )
        .unwrap();
    assert_shows(
        &render([5, 3], |canvas| batch.draw(canvas, &sheet.texture()).unwrap()),
        &[".....", "...GF", "...LK"],
    );
}

#[test]
fn a_crop_does_not_move_a_sprite_near_half_a_pixel() {
    let sheet = &panels()[1];
    let mut batch = Batch::with_crops([Sprite::EMPTY], [Crop::NONE]);
    let sprite = Sprite::new(sheet.frame(0)).anchor(Anchor::TopLeft).at(2.49, 0.49);
    batch.push_cropped(sprite, Rect::new(0, 0, 9, 9)).unwrap();
    assert_eq!(
        render([9, 9], |canvas| batch.draw(canvas, &sheet.texture()).unwrap()),
        sheet.draw([9, 9], &[sprite.at(2.0, 0.0)])
    );
}

#[test]
fn an_engine_is_told_where_the_panel_lies_and_its_borders() {
    for (sheet, corner) in panels().into_iter().zip([[0, 0], [0, 0], [1, 2]]) {
        let panel = NineSlice::new_in(&sheet.atlas, sheet.frame(0)).unwrap();
        assert_eq!(
            (panel.source(), panel.borders()),
            (Rect::new(corner[0], corner[1], 5, 3), [1, 1, 2, 1])
        );
    }
}
