//! Packed grids, and layers of tiles.

use fonts::{Frame, Grid};
use proptest::prelude::*;
use tiny_atlas::{Anchor, Batch, IntSprite, IntTileLayer, Rect, Sprite, TileLayer, Transform};
use tiny_atlas_tests::render;

tiny_atlas::include_atlas!("$OUT_DIR/fonts.png", pixels = rgba8);
tiny_atlas::include_atlas!(mod plain, "data/red-blue.png", grid = (1, 1), rename = { "red-blue" => Pair });

const SIZE: [u16; 2] = Grid::Page.cell_size();
const FLIPS: [u8; 2] = [0x80, 0x40];

#[test]
fn a_grid_keeps_its_shape_although_an_animation_reorders_its_frames() {
    const CELL: Option<tiny_atlas::FrameId<fonts::Sheet>> = Grid::Page.cell(2, 1);
    assert_eq!((Grid::Page.columns(), Grid::Page.rows(), CELL), (4, 2, Some(Frame::Page6.id())));
    assert_eq!(
        [1, 3, 8].map(|it| Grid::Page.get(it)),
        [Some(Frame::Page1.id()), Some(Frame::Page3.id()), None]
    );
    assert_eq!(
        [Grid::Page.cell(4, 0), Grid::Page.cell(0, 2), Grid::Page.cell(0, usize::MAX)],
        [None; 3]
    );
    assert_eq!(plain::Grid::Pair.cell(1, 0), Some(plain::cell(1, 0)));
}

/// Every tile of a map that is 12 wide, at 5,-7, where 1 is the first cell and 3 is empty.
fn all_tiles(cells: &[u8]) -> impl Iterator<Item = IntSprite<fonts::Sheet>> {
    cells.iter().zip(0..).filter(|it| it.0 & 15 != 3).filter_map(|(&cell, at)| {
        let sprite = IntSprite::new(Grid::Page.get(usize::from(cell & 15).checked_sub(1)?)?)
            .anchor(Anchor::TopLeft);
        let sprite = sprite.flip_x(cell & FLIPS[0] != 0).flip_y(cell & FLIPS[1] != 0);
        Some(sprite.at(5 + at % 12 * SIZE[0] as i16, at / 12 * SIZE[1] as i16 - 7))
    })
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn what_is_pushed_draws_as_the_whole_map_does(
        cells in prop::collection::vec((0..10_u8, 0..4_u8).prop_map(|(cell, flips)| cell | flips << 6), 100..140),
        [x, y] in [-90..30_i16, -90..30],
        zoom in 1..4_u8,
        turn in prop_oneof![Just(0.0), 0.0..7.0_f32],
    ) {
        let mut whole = Batch::new([IntSprite::EMPTY; 140]);
        let mut seen = Batch::new([IntSprite::EMPTY; 140]);
        for batch in [&mut whole, &mut seen] {
            batch.set_offset(x, y);
            batch.set_zoom(zoom);
        }
        all_tiles(&cells).for_each(|it| whole.push(it).unwrap());
        seen.push_tiles(IntTileLayer::new(Grid::Page, &cells, 12).at(5, -7).first_number(1).empty(3).flip_bits(FLIPS[0], FLIPS[1]), 30, 20).unwrap();
        let view = Rect::new(-i32::from(x), -i32::from(y), 30_u32.div_ceil(zoom.into()), 20_u32.div_ceil(zoom.into()));
        let in_view = |it: &&IntSprite<_>| Rect::new(it.x.into(), it.y.into(), SIZE[0].into(), SIZE[1].into()).overlaps(view);
        prop_assert!(seen.iter().eq(whole.iter().filter(in_view)));

        let mut whole = Batch::new([Sprite::EMPTY; 140]);
        let mut seen = Batch::new([Sprite::EMPTY; 140]);
        let camera = Transform::translation(f32::from(x) * 0.7, y.into()).scale(f32::from(zoom) * 0.8).rotate(turn);
        [&mut whole, &mut seen].into_iter().for_each(|it| it.set_transform(camera));
        all_tiles(&cells).for_each(|it| whole.push(it.into()).unwrap());
        seen.push_tiles(TileLayer::new(Grid::Page, &cells, 12).at(5.0, -7.0).first_number(1).empty(3).flip_bits(FLIPS[0], FLIPS[1]), 30, 20).unwrap();
        let [whole, seen] = [whole, seen].map(|it| render([30, 20], |canvas| it.draw(canvas, &fonts::PIXELS).unwrap()));
        prop_assert!(whole == seen);
    }
}

#[test]
fn a_clip_or_a_scale_narrows_the_view_and_no_value_panics() {
    let cells = vec![0_usize; 1 << 20];
    let mut batch = Batch::new([Sprite::EMPTY; 9]);
    let layer = TileLayer::new(Grid::Page, &cells, 1024);
    let [width, height] = SIZE.map(u32::from);
    assert!(batch.push_tiles(layer, 999, 999).is_err() && batch.is_empty());
    batch.push_tiles(layer.scale(2.0), width * 4, height * 2).unwrap();
    assert_eq!(Vec::from_iter(batch.iter().map(|it| it.x)), [0.0, 2.0 * width as f32]);
    batch.set_clip(Rect::new(width as i32, 0, width, height));
    batch.push_tiles(layer, u32::MAX, u32::MAX).unwrap();
    for odd in [0.0, f32::NAN, f32::INFINITY] {
        batch
            .push_tiles(layer.scale(odd), 99, 99)
            .and(batch.push_tiles(layer.at(odd - 1e30, 0.0), 99, 99))
            .unwrap();
    }
    batch
        .push_tiles(TileLayer::new(Grid::Page, &cells, 0), 99, 99)
        .and(batch.push_tiles(TileLayer::new(Grid::Page, &[-1; 9], 3), 99, 99))
        .unwrap();
    assert_eq!(batch.len(), 3);
}
