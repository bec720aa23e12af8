//! Rust that a release generated. Users check such files in, so these are never regenerated, and
//! every later version has to compile and draw them.

use tiny_atlas::pixels::Pixels;
use tiny_atlas::storage::Pages;
use tiny_atlas::{Anchor, Batch, FrameId, IntSprite, Player, Texture};
use tiny_atlas_build::{Image, Sheet};
use tiny_atlas_tests::{assert_shows, data, render};

include!("../data/released/formats.rs");
include!("../data/released/grid.rs");
include!("../data/released/long.rs");
include!("../data/released/reloading.rs");

const BOOT: [&str; 3] = ["....", ".rg.", ".bbr"];

fn draw<S: 'static, T: Pixels>(
    size: [u16; 2],
    frame: impl Into<FrameId<S>>,
    texture: &Texture<S, T, impl Pages<S, T>>,
) -> Image {
    let mut batch = Batch::new([IntSprite::EMPTY]);
    batch.push(IntSprite::new(frame).anchor(Anchor::TopLeft)).unwrap();
    render(size, |canvas| batch.draw(canvas, texture).unwrap())
}

#[test]
fn every_pixel_format_draws() {
    use formats::*;
    assert_shows(&draw([4, 3], Frame::Boot0, &PIXELS_RGBA8), &BOOT);
    assert_shows(&draw([4, 3], Frame::Boot0, &PIXELS_RGB565), &BOOT);
    assert_shows(&draw([4, 3], Frame::Boot0, &PIXELS_RGB565_BE), &BOOT);
    assert_shows(&draw([4, 3], Frame::Boot0, &PIXELS_INDEXED8), &BOOT);
    assert_shows(&draw([4, 3], Frame::Boot0, &PIXELS_INDEXED4), &BOOT);
    assert_shows(&draw([4, 3], Frame::Boot0, &PIXELS_INDEXED2), &BOOT);
}

#[test]
fn gba_tiles_hold_the_trimmed_frame() {
    let page = formats::PIXELS_GBA.pages()[0];
    let object = page.objects[usize::from(page.frames[0].first)];
    assert_eq!((object.x, object.y, object.width, object.height), (1, 1, 8, 8));
    let tile = &page.tiles[usize::from(object.tile) * 32..];
    let color = |(x, y): (usize, usize)| {
        page.palettes[usize::from(object.palette)]
            [usize::from(tile[y * 4 + x / 2] >> (x % 2 * 4) & 15)]
    };
    assert_eq!([(0, 0), (1, 0), (0, 1), (2, 1)].map(color), [0x001f, 0x03e0, 0x7c00, 0x001f]);
}

#[test]
fn a_grid_of_one_bit_draws() {
    assert_eq!((grid::COLUMNS, grid::ROWS), (2, 1));
    assert_shows(&draw([2, 2], grid::cell(0, 0), &grid::PIXELS_MONO), &["r.", "rr"]);
    assert_shows(&draw([2, 2], grid::cell(1, 0), &grid::PIXELS_MONO), &[".r", ".r"]);
}

#[test]
fn an_enum_too_long_to_list_has_every_variant() {
    assert!(long::Frame::ALL.iter().map(|it| it.name()).eq((0..257).map(|at| format!("n{at}"))));
    assert_eq!(long::Frame::from_name("n256"), Some(long::Frame::N256));
}

#[test]
fn a_reloading_sheet_plays_and_draws() {
    let mut player = Player::new(reloading::Anim::Boot);
    assert_shows(&draw([4, 3], player.frame(), &reloading::PIXELS), &BOOT);
    player.advance_micros(100_000);
    assert_shows(&draw([4, 3], player.frame(), &reloading::PIXELS), &["g...", "rb..", "...."]);
}

include!("../data/generated.rs");

#[test]
fn slices_and_stored_rotation_hold() {
    let mut batch = Batch::new([tiny_atlas::Sprite::EMPTY]);
    let sprite = tiny_atlas::Sprite::new(slice::Anim::Both.frame(1)).anchor(Anchor::TopLeft);
    assert_eq!(sprite.slice(slice::Slice::Panel).unwrap().bounds(), [-1.0, 2.0, 6.0, 10.0]);
    batch.push(sprite).unwrap();
    let sheet = Sheet::open(data("sheets/slice.png")).unwrap();
    let drawn = render([8, 8], |canvas| batch.draw(canvas, &slice::PIXELS).unwrap());
    assert_eq!(Some(drawn), sheet.frame_images().unwrap().nth(1));
}

/// Generic code with the bounds that the release's `impl` blocks have.
fn crop_and_count<S: 'static, St, Tg, Cr>(
    batch: &mut tiny_atlas::Batch<St, Tg, Cr>,
    panel: Option<tiny_atlas::NineSlice<S>>,
) -> usize
where
    St: tiny_atlas::storage::Storage<Item = tiny_atlas::Sprite<S>>,
    Tg: tiny_atlas::storage::Storage<Item: Default>,
    Cr: tiny_atlas::storage::Storage<Item = tiny_atlas::Crop>,
{
    panel.into_iter().for_each(|panel| batch.push_nine_slice(panel).unwrap());
    tiny_atlas::Batch::push_cropped(batch, tiny_atlas::Sprite::EMPTY, tiny_atlas::Crop::NONE)
        .unwrap();
    batch.crops_mut().len()
}

#[test]
fn generic_code_with_the_released_bounds_can_crop() {
    let (slots, crops) = ([<tiny_atlas::Sprite>::EMPTY; 2], [tiny_atlas::Crop::NONE; 2]);
    assert_eq!(crop_and_count(&mut tiny_atlas::Batch::with_crops(slots, crops), None), 1);
}
