//! Runs, banks and what the compiler knows of a frame, on art that is awkward for each.

use proptest::prelude::*;
use tiny_atlas::pixels::{Coverage, Pixels};
use tiny_atlas::storage::Rgb565Words;
use tiny_atlas::{
    Anchor, Backend, Batch, Canvas, Color, Crop, FrameId, Int, IntSprite, NoTags, Rect, Texture,
    include_atlas,
};
use tiny_atlas_build::{Generator, PixelFormat};
use tiny_atlas_tests::{Folder, assert_mentions, noise};

include_atlas!("$OUT_DIR/awkward.png", pixels = [rgba8, rgb565, runs]);
include_atlas!("$OUT_DIR/banks.png", pixels = [rgba8, banked4, runs]);
// Its palette is blue, green, yellow and red, and its one frame is red, clear and green.
include_atlas!("$OUT_DIR/fixed.png", pixels = [indexed4, banked4, gba, runs, wasm4]);

const SIZE: [u32; 2] = [70, 40];

/// Any of `frames` near the screen, flipped, cropped, clipped and zoomed.
fn scene<S: 'static>(
    frames: &[impl Into<FrameId<S>> + Copy],
    seed: u64,
) -> Batch<Vec<IntSprite<S>>, NoTags, Vec<Crop>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut batch = Batch::with_crops(Vec::with_capacity(6), Vec::with_capacity(6));
    for _ in 0..6 {
        let anchor = [Anchor::Pivot, Anchor::TopLeft, Anchor::BottomRight][random.usize(..3)];
        let sprite = IntSprite::new(frames[random.usize(..frames.len())]).anchor(anchor);
        let sprite = sprite.at(random.i16(-9..79), random.i16(-9..49));
        let sprite = sprite.flip_x(random.bool()).flip_y(random.bool());
        match random.u8(..4) {
            0 => batch.push_cropped(sprite, Rect::new(random.i32(0..5), random.i32(0..5), 7, 4)),
            _ => batch.push(sprite),
        }
        .unwrap();
    }
    batch.set_offset(random.i16(-3..3), random.i16(-3..3));
    batch.set_zoom(random.u8(..6).saturating_sub(2).max(1));
    if random.bool() {
        batch.set_clip(Rect::new(random.i32(0..9), random.i32(0..9), 51, 25));
    }
    batch
}

/// Those that one bit of alpha shows as they are.
fn hard_edged() -> Vec<awkward::Frame> {
    awkward::Frame::ALL.into_iter().filter(|&it| it != awkward::Frame::Faint).collect()
}

fn words(draw: impl FnOnce(&mut Canvas<'_, Rgb565Words>)) -> Vec<u16> {
    let mut words = vec![0x1234; (SIZE[0] * SIZE[1]) as usize];
    draw(&mut Canvas::rgb565(&mut words, SIZE[0], SIZE[1]).unwrap());
    words
}

fn drawn<S: tiny_atlas::Sheet, T>(
    frames: &[impl Into<FrameId<S>> + Copy],
    seed: u64,
    texture: &Texture<S, T>,
) -> Vec<u16>
where
    for<'a> Canvas<'a, Rgb565Words>: Backend<T, Int>,
{
    words(|canvas| assert!(scene(frames, seed).draw(canvas, texture).is_ok()))
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn each_format_draws_what_rgba_does(seed: u64) {
        let odd = &hard_edged();
        let banked = &banks::Frame::ALL;
        let expected = drawn(odd, seed, &awkward::PIXELS_RGBA8);
        prop_assert!(drawn(odd, seed, &awkward::PIXELS_RUNS) == expected);
        prop_assert!(drawn(odd, seed, &awkward::PIXELS_RGB565) == expected);
        let expected = drawn(banked, seed, &banks::PIXELS_RGBA8);
        prop_assert!(drawn(banked, seed, &banks::PIXELS_BANKED4) == expected);
        prop_assert!(drawn(banked, seed, &banks::PIXELS_RUNS) == expected);
    }

    #[test]
    fn strips_of_any_area_give_the_whole_picture_there(seed: u64, len in 1_u32..400, width in 0_u32..61) {
        let batch = scene(&hard_edged(), seed);
        let area = Rect::new(5, 3, width, 31);
        let whole = words(|canvas| batch.draw(canvas, &awkward::PIXELS_RGBA8).unwrap());
        let mut buffer = vec![0; len as usize];
        let mut seen = Vec::new();
        Canvas::rgb565(&mut buffer, len, 1).unwrap().for_each_strip(area, |strip| {
            strip.clear(0x1045a5);
            batch.draw(strip, &awkward::PIXELS_RGB565).unwrap();
            let Rect { x, y, width, .. } = strip.bounds();
            for (at, &word) in (0..).zip(strip.pixels()) {
                let at = ((y as u32 + at / width) * SIZE[0] + x as u32 + at % width) as usize;
                prop_assert_eq!(word, whole[at]);
                seen.push(at);
            }
            Ok(())
        })?;
        prop_assert!(seen.into_iter().eq((3..34).flat_map(|y| (5..5 + width as usize).map(move |x| y * 70 + x))));
    }
}

#[test]
fn a_frame_is_known_to_be_opaque_or_empty_only_in_its_own_table() {
    use awkward::Frame::{Faint, Holes, Solid};
    let page = awkward::PIXELS_RGB565.pages()[0];
    let frames = awkward::FRAMES;
    let known = [Solid, Holes, Faint].map(|it| page.coverage(frames, it.id().index()));
    assert_eq!(known, [Coverage::Opaque, Coverage::Partial, Coverage::Empty]);
    let nothing = words(|_| {});
    assert!(
        drawn(&[Faint], 1, &awkward::PIXELS_RGB565) == nothing
            && drawn(&[Faint], 1, &awkward::PIXELS_RUNS) == nothing
    );
    let parsed = frames.to_vec();
    assert_eq!(page.coverage(&parsed, Solid.id().index()), Coverage::Partial);
}

#[test]
fn a_fixed_palette_keeps_its_indices_in_every_format() {
    let [blue, green, yellow, red] = [0x0000ff, 0x00ff00, 0xffff00, 0xff0000].map(Color::hex);
    let indexed = fixed::PIXELS_INDEXED4.pages()[0];
    assert_eq!(indexed.bytes(), [0x43, 0x01], "red is 3, clear 4 and green 1");
    assert_eq!(indexed.palette()[..4], [blue, green, yellow, red]);
    // In a bank entry 0 is clear, so the first colour changes places with the clear entry.
    assert_eq!(fixed::PIXELS_BANKED4.pages()[0].palette()[1..5], [green, yellow, red, blue]);
    assert_eq!(fixed::PIXELS_GBA.pages()[0].palettes[0][1..5], [0x03e0, 0x03ff, 0x001f, 0x7c00]);
    assert_eq!(fixed::PIXELS_GBA.pages()[0].tiles[..2], [0x03, 0x01]);
    assert_eq!(fixed::PIXELS_RUNS.pages()[0].palette()[1..5], [0x07e0, 0xffe0, 0xf800, 0x001f]);
}

#[test]
fn wasm4_has_its_first_pixel_highest_and_an_unused_colour_for_clear() {
    let page = fixed::PIXELS_WASM4.pages()[0];
    assert_eq!(page.palette, [0x0000ff, 0x00ff00, 0xffff00, 0xff0000]);
    assert_eq!((page.bytes, page.draw_colors), (&[0b11_00_01_00][..], &[0x4320][..]));
}

#[test]
fn a_frame_with_more_colours_than_its_format_holds_is_named() {
    let folder = Folder::default();
    let packed = folder.png("art/sky.png", &noise([20, 15], 1)).pack(|it| it).unwrap();
    let refusal = |format| Generator::new().pixels(format).generate(packed.sheet()).unwrap_err();
    assert_mentions(refusal(PixelFormat::Runs), &["sky", "holds 256"]);
    assert_mentions(refusal(PixelFormat::Banked4), &["sky", "holds 15"]);
    assert_mentions(refusal(PixelFormat::Wasm4), &["300 colours", "shows 4"]);
}
