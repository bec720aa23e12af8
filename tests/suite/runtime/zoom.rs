//! Zoomed batches and nine-slices of integer sprites, beside the same as float sprites.

use proptest::prelude::*;
use tiny_atlas::{
    Backend, Batch, Canvas, Crop, DrawList, Int, IntNineSlice, IntSprite, NineSlice, Rect,
    SizeError, Sprite,
};
use tiny_atlas_conformance::sheet::{self, Frame, Sheet};
use tiny_atlas_conformance::{BACKGROUND, HEIGHT, Suite, WIDTH};
use tiny_atlas_tests::render;

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_zoom_makes_each_pixel_larger(
        sprites in prop::collection::vec((prop::sample::select(&Frame::ALL[..]), [-9..30_i16, -9..30], any::<[bool; 2]>()), 1..300),
        [x, y, left, top] in [-9..9_i16, -9..9, -9..9, -9..9],
        zoom in 0..6_u8,
    ) {
        let mut batch = Batch::with_crops([IntSprite::EMPTY; 300], [Crop::NONE; 300]);
        for (frame, [x, y], [a, b]) in sprites {
            batch.push_cropped(IntSprite::new(frame).at(x, y).flip_x(a).flip_y(b), Rect::new(i32::from(x) & 3, 0, 99, 9)).unwrap();
        }
        batch.set_offset(x, y);
        let draw = |batch: &Batch<_, _, _>, [x, y]: [i32; 2]| {
            let mut wide = vec![0; 60 * 60];
            let mut narrow = vec![7; 60 * 60];
            batch.draw(&mut Canvas::xrgb(&mut wide, 60, 60).unwrap().at(x, y), &sheet::PIXELS).unwrap();
            batch.draw(&mut Canvas::rgb565(&mut narrow, 60, 60).unwrap().at(x, y), &sheet::PIXELS_RGB565).unwrap();
            Vec::from_iter(wide.into_iter().zip(narrow))
        };
        let small = draw(&batch, [-9, -9]);
        let corner = [left, top].map(i32::from);
        let clip = Rect::new(-4, 1, 47, 49);
        batch.set_zoom(zoom);
        batch.set_clip(clip);
        let expected = (0..60 * 60).map(|at| [corner[0] + at % 60, corner[1] + at / 60]).map(|[x, y]| {
            let [column, row] = [x, y].map(|it| it.div_euclid(zoom.max(1).into()) + 9);
            if clip.contains(x, y) { small[(row * 60 + column) as usize] } else { (0, 7) }
        });
        prop_assert!(expected.eq(draw(&batch, corner)));
    }

#[test]
    fn an_integer_panel_is_a_tiled_one(size in [8..40_u16, 8..40]) {
        let mut ints = Batch::with_crops([IntSprite::EMPTY; 400], [Crop::NONE; 400]);
        let mut floats = Batch::with_crops([Sprite::EMPTY; 400], [Crop::NONE; 400]);
        ints.push_nine_slice(IntNineSlice::new(Frame::Panel).unwrap().at(3, -1).size(size[0], size[1])).unwrap();
        floats.push_nine_slice(NineSlice::new(Frame::Panel).unwrap().tiled(true).at(3.0, -1.0).size(size[0].into(), size[1].into())).unwrap();
        prop_assert!(render([44; 2], |it| ints.draw(it, &sheet::PIXELS).unwrap()) == render([44; 2], |it| floats.draw(it, &sheet::PIXELS).unwrap()));
    }
}

#[test]
fn a_small_integer_panel_shows_its_outer_parts_and_a_large_one_must_fit() {
    let mut batch = Batch::with_crops([IntSprite::EMPTY; 9], [Crop::NONE; 9]);
    let panel = IntNineSlice::with_borders(Frame::Panel, [4, 12, 2, 0]);
    batch
        .push_nine_slice(panel.size(3, 12))
        .and(batch.push_nine_slice(panel.size(0, 999)))
        .unwrap();
    assert!(batch.push_nine_slice(panel.size(u16::MAX, u16::MAX)).is_err());
    assert_eq!(Vec::from_iter(batch.iter().map(|it| it.x)), [0, -9]);
    assert_eq!(
        batch.crops_mut(),
        [Rect::new(0, 0, 2, 12), Rect::new(11, 0, 1, 12)].map(Crop::from)
    );
}

/// Draws the raw sprites again, through the list's transform.
struct Instances<'a>(Canvas<'a>);

impl<T> Backend<T, Int> for Instances<'_> {
    type Error = SizeError;

    fn draw(&mut self, _: &T, list: DrawList<'_, Int>) -> Result<(), SizeError> {
        let mut batch =
            Batch::with_crops(Vec::with_capacity(list.len()), Vec::with_capacity(list.len()));
        batch.set_transform(list.transform());
        batch.set_clip(list.clip());
        let sprites: &[IntSprite<Sheet>] = bytemuck::cast_slice(list.sprites());
        for (at, &sprite) in sprites.iter().enumerate() {
            batch
                .push_cropped(
                    Sprite::from(sprite),
                    list.crops().get(at).copied().unwrap_or_default(),
                )
                .unwrap();
        }
        batch.draw(&mut self.0, &sheet::PIXELS)
    }
}

#[test]
fn raw_sprites_through_the_transform_draw_a_zoom() {
    let run = Suite::new().only_integers().run(|scene| {
        let mut rgba = BACKGROUND.repeat((WIDTH * HEIGHT) as usize);
        let canvas = Canvas::rgba8(&mut rgba, WIDTH, HEIGHT)?;
        scene.draw_integers(&mut Instances(canvas), &sheet::PIXELS)?;
        Ok(rgba)
    });
    assert_eq!(run.unwrap(), 10);
}
