//! Tiles that share an edge meet exactly, under any camera.

use std::convert::Infallible;

use proptest::prelude::*;
use tiny_atlas::{Anchor, Backend, Batch, DrawList, Filter, Sprite, Transform, Vertex};
use tiny_atlas_build::Image;
use tiny_atlas_tests::Loaded;

/// White tiles of 16 and 15 pixels, in a page whose rest is red.
fn tiles() -> Loaded {
    let mut page = Image::new([18, 18]);
    for (at, pixel) in page.pixels_mut().iter_mut().enumerate() {
        *pixel = if [at % 18, at / 18].iter().all(|it| (1..17).contains(it)) {
            [255; 4]
        } else {
            [255, 0, 0, 255]
        };
    }
    Loaded::new(&page, "f 1 1 16 16 0 0 0 1 1 15 15 0 0 1 v 1")
}

/// Half-clear tiles round `start`, so that both a gap and an overlap show.
fn floor(sheet: &Loaded, frame: usize, start: f32, anchor: Anchor) -> Vec<Sprite> {
    let side = (16 - frame) as f32;
    let tile = |at: u8| {
        let [x, y] = [at % 14, at / 14].map(|it| start + (f32::from(it) - 2.0) * side);
        Sprite::new(sheet.frame(frame))
            .anchor(anchor)
            .at(x, y)
            .flip_x(at % 3 == 1)
            .flip_y(at % 5 == 2)
            .alpha(0.5)
    };
    (0..14 * 6).map(tile).collect()
}

fn is_even(sheet: &Loaded, sprites: &[Sprite], camera: Transform, filter: Filter) -> bool {
    let image = sheet.draw_with([72, 20], sprites, |batch| {
        batch.set_transform(camera);
        batch.set_filter(filter);
    });
    image.pixels().iter().all(|pixel| *pixel == [128; 4])
}

#[test]
fn a_camera_that_scrolls_by_tenths_shows_no_gap_and_no_overlap() {
    let sheet = tiles();
    let mut scroll = 0.0;
    let sprites = floor(&sheet, 0, 0.0, Anchor::TopLeft);
    assert!(is_even(&sheet, &sprites, Transform::translation(-10.500_004, 0.0), Filter::Nearest));
    for step in 0..400 {
        scroll += 0.1;
        let camera = Transform::translation(-scroll, -scroll / 2.0)
            .scale([1.0, 2.0, 1.5, 1.1][step / 5 % 4]);
        assert!(
            [Filter::Nearest, Filter::Linear]
                .iter()
                .all(|&it| is_even(&sheet, &sprites, camera, it)),
            "{camera:?}"
        );
    }
}

/// Gathers the x of every vertex, and of every quad's corners.
struct Columns(Vec<u32>);

impl<T> Backend<T> for Columns {
    type Error = Infallible;

    fn draw(&mut self, _: &T, list: DrawList<'_>) -> Result<(), Infallible> {
        let mut vertices = vec![Vertex::default(); list.len() * 4];
        list.write_vertices(&mut vertices);
        let corners =
            vertices.iter().map(|it| it.position).chain(list.quads().flat_map(|it| it.corners()));
        self.0.extend(corners.map(|[x, _]| (x + 0.0).to_bits()));
        Ok(())
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn an_edge_on_a_pixel_centre_belongs_to_one_tile(
        frame in 0..2_usize,
        start in prop::sample::select(vec![0.0_f32, -640.0, 16_000.0]),
        zoom in prop_oneof![Just(1.0), Just(3.0), (5..40_u8).prop_map(|it| f32::from(it) / 10.0), 0.5..4.0_f32],
        error in -9..9_i8,
        anchor in prop::sample::select(vec![Anchor::TopLeft, Anchor::Center]),
        filter in prop::sample::select(vec![Filter::Nearest, Filter::Linear]),
    ) {
        let sheet = tiles();
        let sprites = floor(&sheet, frame, start, anchor);
        let shift = 3.5 - start * zoom + f32::from(error) * 5e-7;
        let camera = Transform::IDENTITY.scale(zoom).translate(shift, shift);
        prop_assert!(is_even(&sheet, &sprites, camera, filter));

        let mut batch = Batch::new(sprites.clone());
        let mut columns = Columns(Vec::new());
        sprites.into_iter().for_each(|it| batch.push(it).unwrap());
        batch.set_transform(camera);
        batch.set_filter(filter);
        let Ok(()) = batch.draw(&mut columns, &sheet.texture());
        prop_assert_eq!(std::collections::BTreeSet::from_iter(columns.0).len(), 15);
    }
}

/// Tiles of 16 pixels in the middle of a canvas of 21: trimmed, and with the clear pixels stored.
#[test]
fn art_inside_a_larger_canvas_meets_too() {
    let mut page = Image::new([21, 21]);
    for (at, pixel) in page.pixels_mut().iter_mut().enumerate() {
        *pixel = [255 * u8::from([at % 21, at / 21].iter().all(|it| (3..19).contains(it))); 4];
    }
    let sheet = Loaded::new(&page, "f 3 3 16 16 3 3 0 0 0 21 21 0 0 0 v 1 canvas 4 0 1 21 21");
    let sprites = floor(&sheet, 0, 0.0, Anchor::TopLeft).into_iter().enumerate().map(|(at, it)| {
        let [x, y] = it.flips().map(|is_flipped| if is_flipped { 2.0 } else { 3.0 });
        let mut sprite = it.at(it.x - x, it.y - y);
        sprite.frame = sheet.frame(at / 2 % 2);
        sprite
    });
    let sprites = Vec::from_iter(sprites);
    let mut scroll = 0.0;
    for step in 0..400 {
        scroll += 0.1;
        let zoom = [0.7, 1.25, 1.5, 1.1, 2.5][step % 5];
        let camera = Transform::IDENTITY.scale(zoom).translate(-scroll, -scroll / 2.0);
        assert!(is_even(&sheet, &sprites, camera, Filter::Nearest), "{camera:?}");
    }
}
