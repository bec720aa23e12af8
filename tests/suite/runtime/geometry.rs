//! Where pixels land, and that packing never shows.

use std::f32::consts::FRAC_PI_2;

use proptest::prelude::*;
use tiny_atlas::{
    Anchor, Backend, Batch, DrawList, Filter, IntSprite, Rect, Sprite, Transform, Vertex,
};
use tiny_atlas_build::Image;
use tiny_atlas_tests::{Folder, Loaded, assert_shows, noise, picture, render};

/// One boot on a 5×4 canvas: whole, trimmed, and trimmed and stored turned.
#[rustfmt::skip]
fn boots(extensions: &str) -> Loaded {
    let page = picture(&[".....AB..E",
                         ".....CDEBD",
                         ".AB.....AC",
                         ".CDE......"]);
    Loaded::new(&page, &format!("f 0 0 5 4 0 0 0 5 0 3 2 1 2 0 8 0 3 2 1 2 1 v 1 canvas 4 0 2 5 4 {extensions}"))
}

#[track_caller]
fn assert_boots_show(sheet: &Loaded, place: impl Fn(Sprite) -> Sprite, rows: &[&str]) {
    for frame in 0..3 {
        assert_shows(
            &sheet.draw(
                [rows[0].len() as u16, rows.len() as u16],
                &[place(Sprite::new(sheet.frame(frame)))],
            ),
            rows,
        );
    }
}

fn block_on_canvas(canvas: u16, at: [usize; 2], block: &Image) -> [Loaded; 2] {
    let folder = Folder::default();
    let mut image = Image::new([canvas, canvas]);
    for (y, row) in block.pixels().chunks(block.size()[0].into()).enumerate() {
        image.pixels_mut()[(at[1] + y) * usize::from(canvas) + at[0]..][..row.len()]
            .copy_from_slice(row);
    }
    folder.png("art/a.png", &image);
    [true, false].map(|trim| Loaded::from_sheet(folder.pack(|it| it.trim(trim)).unwrap().sheet()))
}

#[test]
fn a_flip_mirrors_the_canvas_and_not_the_trimmed_pixels() {
    let sheets = block_on_canvas(16, [2, 3], &noise([4, 6], 1));
    let [trimmed, whole] = sheets.map(|it| {
        it.draw([16, 16], &[Sprite::new(it.frame(0)).anchor(Anchor::TopLeft).flip_x(true)])
    });
    for (at, pixel) in trimmed.pixels().iter().enumerate() {
        assert_eq!(pixel[3] != 0, (10..=13).contains(&(at % 16)) && (3..=8).contains(&(at / 16)));
    }
    assert_eq!(trimmed, whole);
}

#[test]
fn a_trimmed_frame_scales_about_its_canvas() {
    let sheets = block_on_canvas(32, [3, 20], &noise([8, 8], 1));
    let [trimmed, whole] =
        sheets.map(|it| it.draw([64, 64], &[Sprite::new(it.frame(0)).at(32.0, 32.0).scale(2.0)]));
    assert_eq!(trimmed.pixels().iter().position(|pixel| pixel[3] != 0), Some(40 * 64 + 6));
    assert_eq!(trimmed, whole);
}

#[test]
#[rustfmt::skip]
fn a_frame_that_is_stored_turned_flips_left_to_right() {
    let sheet = Loaded::new(&picture(&["C...K", "B.F.J", "ADEGH"]), "f 0 0 3 5 0 0 1 v 1");
    let sprite = Sprite::new(sheet.frame(0)).anchor(Anchor::TopLeft);
    assert_shows(&sheet.draw([3, 5], &[sprite]), &["ABC", "D..", "EF.", "G..", "HJK"]);
    assert_shows(&sheet.draw([3, 5], &[sprite.flip_x(true)]), &["CBA", "..D", ".FE", "..G", "KJH"]);
}

#[test]
#[rustfmt::skip]
fn a_flip_keeps_the_pivot_in_place_and_anchors_name_the_flipped_canvas() {
    let sheet = boots("pivot 4 0 2 1 4");
    assert_boots_show(&sheet, |it| it.at(3.0, 2.0), &["...AB.", "...CDE"]);
    assert_boots_show(&sheet, |it| it.at(3.0, 2.0).flip_x(true), &[".BA...", "EDC..."]);
    assert_boots_show(&sheet, |it| it.at(3.0, 0.0).flip_y(true), &["...CDE", "...AB."]);
    assert_boots_show(&sheet, |it| it.at(6.0, 2.0).flip_x(true).anchor(Anchor::BottomRight), &["...BA.", "..EDC."]);
}

#[test]
#[rustfmt::skip]
fn rotation_is_clockwise_and_follows_scale() {
    let sheet = boots("pivot 4 0 2 1 4");
    assert_boots_show(&sheet, |it| it.rotation(FRAC_PI_2), &["CA.", "DB.", "E.."]);
    assert_boots_show(&sheet, |it| it.rotation(FRAC_PI_2).scale_xy(1.0, 2.0), &["CCAA", "DDBB", "EE.."]);
}

#[test]
#[rustfmt::skip]
fn odd_sizes_land_on_whole_pixels() {
    for x in [2.0, 2.3, 2.5, 2.99] {
        assert_boots_show(&boots(""), |it| it.at(x, 0.0), &[".AB..", ".CDE."]);
    }
    assert_boots_show(&boots(""), |it| it.at(4.2, 0.1).scale(3.0), &["AAABBB...", "AAABBB...", "AAABBB...", "CCCDDDEEE"]);
}

#[test]
#[rustfmt::skip]
fn the_camera_moves_sprites_but_not_the_clip() {
    let sheet = boots("");
    let image = sheet.draw_with([7, 3], &[Sprite::new(sheet.frame(2)).anchor(Anchor::TopLeft)], |batch| {
        batch.set_transform(Transform::translation(-1.0, -2.0).scale(2.0));
        batch.set_clip(Rect::new(1, 1, 4, 9));
    });
    assert_shows(&image, &[".......", ".ABB...", ".CDDE.."]);
}

#[test]
fn odd_numbers_neither_panic_nor_hang() {
    let sheet = boots("");
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e9, 1e-40, 0.0] {
        let sprite = Sprite::new(sheet.frame(2)).at(4.0, 4.0);
        let sprites = [
            sprite.at(odd, 4.0),
            sprite.scale(odd),
            sprite.scale_xy(1.0, odd),
            sprite.rotation(odd),
        ];
        for filter in [Filter::Nearest, Filter::Linear] {
            let image = sheet.draw_with([8, 8], &sprites, |batch| batch.set_filter(filter));
            assert!(odd.is_finite() || image == Image::new([8, 8]), "{odd} draws nothing");
        }
    }
}

#[test]
fn vertices_have_the_corners_the_turned_uvs_and_the_premultiplied_colour() {
    struct Mesh([Vertex; 4]);
    impl<T> Backend<T> for Mesh {
        type Error = ();
        fn draw(&mut self, _: &T, list: DrawList<'_>) -> Result<(), ()> {
            assert_eq!(list.write_vertices(&mut self.0), 4, "it stops at what fits");
            Ok(())
        }
    }
    let sheet = boots("");
    let mut mesh = Mesh(Default::default());
    let mut batch = Batch::new([Sprite::EMPTY; 2]);
    let sprite = Sprite::new(sheet.frame(2))
        .anchor(Anchor::TopLeft)
        .at(10.0, 20.0)
        .scale(2.0)
        .color([255, 100, 0]);
    batch.push(sprite).and(batch.push(sprite)).unwrap();
    batch.set_alpha(0.2);
    batch.draw(&mut mesh, &sheet.texture()).unwrap();
    assert_eq!(
        mesh.0.map(|it| it.position),
        [[12.0, 24.0], [18.0, 24.0], [18.0, 28.0], [12.0, 28.0]]
    );
    assert_eq!(mesh.0.map(|it| it.uv), [[0.8, 0.75], [0.8, 0.0], [1.0, 0.0], [1.0, 0.75]]);
    assert_eq!(mesh.0[3].color, [51, 20, 0, 51]);
    let mut indices = [0_u16; 13];
    assert_eq!(tiny_atlas::write_indices(&mut indices), 12);
    assert_eq!(indices[..12], [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7]);
}

const ANCHORS: &[Anchor] =
    &[Anchor::Pivot, Anchor::TopLeft, Anchor::Center, Anchor::Bottom, Anchor::Right];

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn trim_and_stored_rotation_never_show(
        place in [0.0..20.0_f32, 0.0..20.0, -4.0..4.0, -4.0..4.0, -7.0..7.0],
        [flip_x, flip_y, is_linear, is_turned]: [bool; 4],
        anchor in prop::sample::select(ANCHORS),
    ) {
        let sheet = boots("pivot 4 0 2 1.25 3");
        let [x, y, scale_x, scale_y, rotation] = place;
        let [whole, trimmed, turned] = [0, 1, 2].map(|frame| {
            let sprite = Sprite::new(sheet.frame(frame)).at(x, y).scale_xy(scale_x, scale_y).anchor(anchor);
            let sprite = sprite.rotation(if is_turned { rotation } else { 0.0 }).flip_x(flip_x).flip_y(flip_y);
            sheet.draw_with([20, 20], &[sprite], |it| it.set_filter(if is_linear { Filter::Linear } else { Filter::Nearest }))
        });
        prop_assert!(whole == trimmed && whole == turned);
    }

    #[test]
    fn an_integer_sprite_covers_what_a_float_one_does(
        [x, y] in [-4..12_i16, -4..12], frame in 0..3_usize, [flip_x, flip_y]: [bool; 2], anchor in prop::sample::select(ANCHORS),
    ) {
        let sheet = boots("pivot 4 0 2 1.5 3.125");
        let mut batch = Batch::new([IntSprite::EMPTY]);
        let sprite = IntSprite::new(sheet.frame(frame)).at(x, y).anchor(anchor).flip_x(flip_x).flip_y(flip_y);
        batch.push(sprite).unwrap();
        prop_assert_eq!(render([8, 8], |it| batch.draw(it, &sheet.texture()).unwrap()), sheet.draw([8, 8], &[sprite.into()]));
    }
}
