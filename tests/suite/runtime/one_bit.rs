//! Canvases of one bit a pixel.

use proptest::prelude::*;
use tiny_atlas::{
    Anchor, Batch, Color, IntSprite, MonoCanvas, Rect, SizeError, Sprite, include_atlas,
};
use tiny_atlas_tests::render;

// Black, white and clear, with some frames stored turned.
include_atlas!("$OUT_DIR/ink.png", pixels = [rgba8, mono_masked, runs]);
// Red, clear and green.
include_atlas!("$OUT_DIR/fixed.png", pixels = mono_masked);

const WIDTH: usize = 43;
const HEIGHT: usize = 29;
const STRIDE: usize = 8;

#[test]
fn the_lighter_of_two_colours_is_white_and_bits_lie_as_the_displays_have_them() {
    let mut batch = Batch::new([IntSprite::EMPTY]);
    batch.push(IntSprite::new(fixed::Frame::Dots).anchor(Anchor::TopLeft).at(6, 1)).unwrap();
    for (before, rows, columns) in
        [(0, [0, 0x80], [0, 0, 2]), (0xff, [0xfd, 0xff], [0xfd, 0xff, 0xff])]
    {
        let mut by_rows = [before; 6];
        let mut by_pages = [before; 9];
        batch.draw(&mut MonoCanvas::rows(&mut by_rows, 9, 2, 3).unwrap(), &fixed::PIXELS).unwrap();
        batch.draw(&mut MonoCanvas::pages(&mut by_pages, 9, 8).unwrap(), &fixed::PIXELS).unwrap();
        assert_eq!(by_rows, [before, before, before, rows[0], rows[1], before]);
        assert_eq!((&by_pages[..6], &by_pages[6..]), (&[before; 6][..], &columns[..]));
    }
}

#[test]
fn a_buffer_that_does_not_fit_is_refused() {
    assert!(matches!(MonoCanvas::rows(&mut [0; 4], 17, 2, 2), Err(SizeError::Stride { .. })));
    assert!(MonoCanvas::rows(&mut [0; 5], 17, 2, 3).is_err());
    assert!(MonoCanvas::pages(&mut [0; 17], 17, 9).is_err());
}

#[test]
fn clearing_takes_the_nearer_of_black_and_white() {
    let mut bytes = [0x55; 2];
    let mut canvas = MonoCanvas::pages(&mut bytes, 2, 8).unwrap();
    canvas.clear(0xc0c0c0);
    assert_eq!(canvas.bytes(), [0xff; 2]);
    canvas.clear(Color::hex(0x404040));
    assert_eq!(canvas.bytes(), [0; 2]);
}

#[test]
fn clearing_an_area_leaves_the_rest() {
    let mut rows = [0; 6];
    let mut pages = [0xff; 6];
    MonoCanvas::rows(&mut rows, 12, 3, 2)
        .unwrap()
        .at(1, 1)
        .clear_area(Rect::new(6, 2, 5, 9), Color::WHITE);
    assert_eq!(rows, [0, 0, 0x07, 0xc0, 0x07, 0xc0]);
    MonoCanvas::pages(&mut pages, 3, 16).unwrap().clear_area(Rect::new(-1, 5, 3, 5), Color::BLACK);
    assert_eq!(pages, [0x1f, 0x1f, 0xff, 0xfc, 0xfc, 0xff]);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn both_layouts_get_the_colour_picture_and_no_other_bit_changes(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut ints = Batch::new([IntSprite::EMPTY; 4]);
        let mut floats = Batch::new([Sprite::EMPTY; 4]);
        for _ in 0..4 {
            let sprite = IntSprite::new(random.choice(ink::Frame::ALL).unwrap());
            let sprite = sprite.at(random.i16(-5..50), random.i16(-5..35)).flip_x(random.bool()).flip_y(random.bool());
            ints.push(sprite).and(floats.push(sprite.into())).unwrap();
        }
        let clip = Rect::new(random.i32(-9..9), random.i32(-9..9), random.u32(25..60), random.u32(15..50));
        ints.set_clip(clip);
        floats.set_clip(clip);
        let [x, y] = [random.i32(-4..4), random.i32(-4..4)];
        let colored = render([WIDTH as u16, HEIGHT as u16], |canvas| {
            let mut moved = Batch::new([IntSprite::EMPTY; 4]);
            ints.iter().for_each(|&it| moved.push(it).unwrap());
            moved.set_offset(-x as i16, -y as i16);
            moved.set_clip(Rect { x: clip.x - x, y: clip.y - y, ..clip });
            moved.draw(canvas, &ink::PIXELS_RGBA8).unwrap();
        });

        let before = [(); 2].map(|()| Vec::from_iter((0..STRIDE * HEIGHT).map(|_| random.u8(..))));
        let mut expected = before.clone();
        for (at, pixel) in colored.pixels().iter().enumerate().filter(|(_, it)| it[3] != 0) {
            let (x, y) = (at % WIDTH, at / WIDTH);
            let places = [(y * STRIDE + x / 8, 7 - x % 8), (y / 8 * WIDTH + x, y % 8)];
            for (bytes, (byte, bit)) in expected.iter_mut().zip(places) {
                bytes[byte] = bytes[byte] & !(1 << bit) | (pixel[0] & 1) << bit;
            }
        }
        macro_rules! check {
            ($($batch:ident $pixels:ident),*) => {$(
                let [mut rows, mut pages] = before.clone();
                let [width, height] = [WIDTH as u32, HEIGHT as u32];
                $batch.draw(&mut MonoCanvas::rows(&mut rows, width, height, STRIDE)?.at(x, y), &ink::$pixels)?;
                $batch.draw(&mut MonoCanvas::pages(&mut pages[..WIDTH * 4], width, height)?.at(x, y), &ink::$pixels)?;
                prop_assert!([rows, pages] == expected, stringify!($batch $pixels));
            )*};
        }
        check!(ints PIXELS_MONO_MASKED, ints PIXELS_RUNS, ints PIXELS_RGBA8, floats PIXELS_MONO_MASKED);
    }
}
