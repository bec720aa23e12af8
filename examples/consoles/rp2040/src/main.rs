//! Each way of drawing on an RP2040, for an emulator to count its cycles. No count includes sending
//! pixels to a display. Each screen is then drawn once more, for the host to check.

#![no_std]
#![no_main]

mod display;
mod emulator;

use core::hint::black_box;

use display::Display;
use embedded_graphics::image::Image;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use emulator::{count, show};
use scene::dungeon::{self, Dungeon, art};
use scene::{BACKGROUND, keep};
use tiny_atlas::storage::Rgb565Be;
use tiny_atlas::{
    Anchor, Backend, Batch, Canvas, Damage, Int, IntSprite, MonoCanvas, Rect, Texture,
};
use tiny_atlas_embedded_graphics::Screen;

tiny_atlas::include_atlas!("$OUT_DIR/tile.png", grid = (32, 32), pixels = rgb565);

const SCREEN: Rect = Rect::new(0, 0, 320, 240);

#[cortex_m_rt::entry]
fn main() -> ! {
    tile();
    knights();
    four_rows("rgb565_be in strips of 4 rows", &art::PIXELS_RGB565_BE);
    four_rows("rgb565 in strips of 4 rows", &art::PIXELS_RGB565);
    four_rows("runs in strips of 4 rows", &art::PIXELS_RUNS);
    four_rows("banked4 in strips of 4 rows", &art::PIXELS_BANKED4);
    sixteen_rows("rgb565_be in strips of 16 rows", &art::PIXELS_RGB565_BE);
    sixteen_rows("runs in strips of 16 rows", &art::PIXELS_RUNS);
    level();
    changes();
    zoomed();
    emulator::exit(true)
}

fn tile() {
    let bitmap =
        tinybmp::Bmp::<Rgb565>::from_slice(include_bytes!(concat!(env!("OUT_DIR"), "/tile.bmp")))
            .unwrap();
    let mut batch = Batch::new([IntSprite::EMPTY]);
    let mut ours = Display::BLACK;
    let mut theirs = Display::BLACK;
    batch.push(IntSprite::new(tile::cell(0, 0)).anchor(Anchor::TopLeft).at(9, 7)).unwrap();
    count("a tile through embedded-graphics", &mut || {
        black_box(&batch).draw(&mut Screen::new(&mut ours), &tile::PIXELS).unwrap();
    });
    count("the tile by tinybmp", &mut || {
        let Ok(()) = Image::new(black_box(&bitmap), black_box(Point::new(9, 7))).draw(&mut theirs);
    });
    assert!(ours.0 == theirs.0);
}

fn knights() {
    for knight in dungeon::knights() {
        let mut from_runs = Display::BLACK;
        let mut from_words = Display::BLACK;
        let mut bits = [0x55; 128 * 8];
        count("a knight through embedded-graphics, as runs", &mut || {
            black_box(&knight).draw(&mut Screen::new(&mut from_runs), &art::PIXELS_RUNS).unwrap();
        });
        count("a knight through embedded-graphics, as rgb565", &mut || {
            black_box(&knight)
                .draw(&mut Screen::new(&mut from_words), &art::PIXELS_RGB565)
                .unwrap();
        });
        assert!(from_runs.0 == from_words.0);
        count("a masked knight on an SSD1306", &mut || {
            let mut canvas = MonoCanvas::pages(black_box(&mut bits), 128, 64).unwrap();
            black_box(&knight).draw(&mut canvas, &art::PIXELS_MONO_MASKED).unwrap();
        });
        show(&bits);
    }
}

/// Counts a screen that is sent nowhere, and then shows it.
fn screen(name: &str, draw: impl Fn(&Dungeon, fn(&[u8]))) {
    let batch = dungeon::new(0);
    count(name, &mut || draw(black_box(&batch), black_box(|_| {})));
    draw(&batch, show);
}

fn four_rows<T>(name: &str, pixels: &Texture<art::Sheet, T>)
where
    for<'a> Canvas<'a, Rgb565Be>: Backend<T, Int>,
{
    screen(name, |batch, send| {
        let mut strip = [0; 320 * 4 * 2];
        for top in (0..240).step_by(4) {
            let mut canvas = Canvas::rgb565_be(&mut strip, 320, 4).unwrap().at(0, top);
            canvas.clear(BACKGROUND);
            assert!(batch.draw(&mut canvas, pixels).is_ok());
            send(&strip);
        }
    });
}

fn sixteen_rows<T>(name: &str, pixels: &Texture<art::Sheet, T>)
where
    for<'a> Canvas<'a, Rgb565Be>: Backend<T, Int>,
{
    screen(name, |batch, send| {
        let mut buffer = [0; 320 * 16 * 2];
        let drawn =
            Canvas::rgb565_be(&mut buffer, 320, 16).unwrap().for_each_strip(SCREEN, |strip| {
                strip.clear(BACKGROUND);
                batch.draw(strip, pixels).map(|()| send(strip.bytes())).map_err(drop)
            });
        assert!(drawn.is_ok());
    });
}

/// Unlike the other screens, this counts filling the batch too.
fn level() {
    let mut batch = Batch::new([IntSprite::EMPTY; 512]);
    count("pushing a level of two layers and 32 sprites", &mut || {
        keep::fill(black_box(&mut batch)).unwrap()
    });
    let mut frame = |send: fn(&[u8])| {
        keep::fill(black_box(&mut batch)).unwrap();
        let mut buffer = [0; 320 * 16 * 2];
        let drawn =
            Canvas::rgb565_be(&mut buffer, 320, 16).unwrap().for_each_strip(SCREEN, |strip| {
                // The floor covers the screen, so nothing needs clearing.
                batch.draw(strip, &keep::art::PIXELS_RGB565_BE).map(|()| send(strip.bytes()))
            });
        assert!(drawn.is_ok());
    };
    count("that level in strips of 16 rows", &mut || frame(black_box(|_| {})));
    frame(show);
}

fn changes() {
    let mut damage = Damage::new(320, 240);
    let mut shown = Batch::new([IntSprite::EMPTY; 332]);
    damage.compare(&mut shown, &dungeon::new(0), &art::PIXELS_RGB565_BE).unwrap();
    damage.drain().for_each(drop);
    let batch = dungeon::new(1);
    let mut buffer = [0; 320 * 4 * 2];
    count("only what four walking knights change", &mut || {
        damage.compare(&mut shown, black_box(&batch), &art::PIXELS_RGB565_BE).unwrap();
        let mut canvas = Canvas::rgb565_be(&mut buffer, 320, 4).unwrap();
        for area in damage.drain() {
            let drawn = canvas.for_each_strip(area, |strip| {
                strip.clear(BACKGROUND);
                batch.draw(strip, &art::PIXELS_RGB565_BE).inspect(|()| _ = black_box(strip.bytes()))
            });
            drawn.unwrap();
        }
    });
}

fn zoomed() {
    let mut display = Display::BLACK;
    for mut knight in dungeon::knights() {
        knight.set_offset(-29, -11);
        knight.set_zoom(2);
        count("a knight at twice the size", &mut || {
            let mut canvas = Canvas::rgb565(&mut display.0, 128, 64).unwrap();
            black_box(&knight).draw(&mut canvas, &art::PIXELS_RGB565).unwrap();
        });
    }
    black_box(&display);
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    emulator::exit(false)
}
