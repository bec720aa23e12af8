//! Pixels in devices' own formats, and strips.

use tiny_atlas::pixels::Pixels;
use tiny_atlas::{Anchor, Batch, Canvas, Color, IntSprite, Sprite, Texture, include_atlas};
use tiny_atlas_build::{Generator, Grid, OpenOptions, PixelFormat};
use tiny_atlas_tests::{Folder, assert_mentions, noise};

include_atlas!(
    "../tiny-atlas/assets/hero.png",
    pixels = [rgba8, rgb565, rgb565_be, indexed8, indexed4]
);
// One red pixel, then one blue.
include_atlas!(mod pair, "data/red-blue.png", grid = (2, 1), pixels = [rgb565, rgb565_be, mono, indexed2]);

fn draw_pair(texture: &Texture<pair::Sheet, impl Pixels>) -> [u16; 2] {
    let mut batch = Batch::new([IntSprite::EMPTY]);
    let mut words = [0x07e0; 2];
    batch.push(IntSprite::new(pair::cell(0, 0)).anchor(Anchor::TopLeft)).unwrap();
    batch.draw(&mut Canvas::rgb565(&mut words, 2, 1).unwrap(), texture).unwrap();
    words
}

fn crowd() -> Batch<Vec<IntSprite<hero::Sheet>>> {
    let mut batch = Batch::new(Vec::with_capacity(99));
    let mut random = fastrand::Rng::with_seed(5);
    for frame in hero::Frame::ALL.into_iter().cycle().take(99) {
        let sprite = IntSprite::new(frame).at(random.i16(-9..329), random.i16(-9..249));
        batch.push(sprite.flip_x(random.bool()).flip_y(random.bool())).unwrap();
    }
    batch
}

fn in_strips(
    rows: usize,
    draw: impl Fn(&mut Canvas<'_, tiny_atlas::storage::Rgb565Words>),
) -> Vec<u16> {
    let mut words = vec![0x1234; 320 * 240];
    for (strip, top) in words.chunks_mut(320 * rows).zip((0..).step_by(rows)) {
        let rows = strip.len() as u32 / 320;
        draw(&mut Canvas::rgb565(strip, 320, rows).unwrap().at(0, top));
    }
    words
}

#[test]
fn red_then_blue_is_stored_in_the_documented_order_and_drawn_so() {
    assert_eq!(pair::PIXELS_RGB565.pages()[0].bytes(), [0x00, 0xf8, 0x1f, 0x00]);
    assert_eq!(pair::PIXELS_RGB565_BE.pages()[0].bytes(), [0xf8, 0x00, 0x00, 0x1f]);
    assert_eq!(pair::PIXELS_MONO.pages()[0].bytes(), [0b01], "blue is the darker, so entry 0");
    let drawn = [
        draw_pair(&pair::PIXELS_RGB565),
        draw_pair(&pair::PIXELS_RGB565_BE),
        draw_pair(&pair::PIXELS_MONO),
        draw_pair(&pair::PIXELS_INDEXED2),
    ];
    assert_eq!(drawn, [[0xf800, 0x001f]; 4]);
}

#[test]
fn a_palette_is_swapped_at_run_time() {
    assert_eq!(
        draw_pair(&pair::PIXELS_MONO.with_palette(&[Color::CLEAR, Color::WHITE])),
        [0xffff, 0x07e0]
    );
}

#[test]
fn every_format_and_every_strip_height_gives_the_converted_rgba_picture() {
    let batch = crowd();
    let mut rgba = vec![0; 320 * 240 * 4];
    batch.draw(&mut Canvas::rgba8(&mut rgba, 320, 240).unwrap(), &hero::PIXELS).unwrap();
    let level = |level: u8, most: f32| (f32::from(level) / 255.0 * most).round() as u16;
    let converted = |it: &[u8]| {
        if it[3] == 0 {
            0x1234
        } else {
            level(it[0], 31.0) << 11 | level(it[1], 63.0) << 5 | level(it[2], 31.0)
        }
    };
    let expected = Vec::from_iter(rgba.chunks(4).map(converted));
    for rows in [240, 7, 1] {
        assert!(in_strips(rows, |it| batch.draw(it, &hero::PIXELS_RGBA8).unwrap()) == expected);
        assert!(in_strips(rows, |it| batch.draw(it, &hero::PIXELS_RGB565).unwrap()) == expected);
        assert!(in_strips(rows, |it| batch.draw(it, &hero::PIXELS_RGB565_BE).unwrap()) == expected);
        assert!(in_strips(rows, |it| batch.draw(it, &hero::PIXELS_INDEXED8).unwrap()) == expected);
        assert!(in_strips(rows, |it| batch.draw(it, &hero::PIXELS_INDEXED4).unwrap()) == expected);
    }
}

#[test]
fn turned_and_translucent_sprites_are_the_same_in_strips() {
    let mut batch = Batch::new(Vec::with_capacity(99));
    crowd().iter().for_each(|&it| {
        batch.push(Sprite::from(it).rotation(it.x.into()).scale(1.7).alpha(0.6)).unwrap()
    });
    let [whole, strips] =
        [240, 5].map(|rows| in_strips(rows, |it| batch.draw(it, &hero::PIXELS_RGB565).unwrap()));
    assert!(whole == strips && whole.iter().any(|&word| word != 0x1234));
}

#[test]
fn too_many_colours_names_the_frame_and_the_count() {
    let folder = Folder::default();
    let sheet = OpenOptions::new()
        .grid(Grid::new(20, 15))
        .open(folder.png("a.png", &noise([20, 15], 1)).path("a.png"))
        .unwrap();
    for format in [PixelFormat::Indexed8, PixelFormat::Indexed4, PixelFormat::Mono] {
        assert_mentions(
            Generator::new().pixels(format).generate(&sheet).unwrap_err(),
            &["a.png", "300 colours", "frame 0"],
        );
    }
    assert_mentions(
        Generator::new().pixels(PixelFormat::Gba).generate(&sheet).unwrap_err(),
        &["frame 0 has", "holds 15"],
    );
}
