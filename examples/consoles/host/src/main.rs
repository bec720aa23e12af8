//! Usage: `host PROGRAM SCREENS`. Compares what an emulator showed with the CPU canvas's pictures of the
//! same scene, and writes a screen as a PNG beside it.

mod backgrounds;
mod gba;
mod picture;

use std::error::Error;
use std::fs;
use std::path::Path;

use picture::Picture;
use scene::crowd::{self, STEPS};
use scene::{BACKGROUND, dungeon, keep, retro, valley};
use tiny_atlas::Color;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let usage = "usage: host PROGRAM SCREENS";
    let [_, program, path] = &Vec::from_iter(std::env::args())[..] else {
        return Err(usage.into());
    };
    let bytes = fs::read(path)?;
    let path = Path::new(path);
    match program.as_str() {
        "lcd" => lcd(&bytes, path),
        "rp2040" => rp2040(&bytes, path),
        "wasm4" => wasm4(&bytes, path),
        "crowd" => gba::crowd::<128>(&bytes, path),
        "agb-crowd" | "kept-objects" => gba::crowd::<120>(&bytes, path),
        "show" => gba::show(&bytes, path, false),
        "agb-show" => gba::show(&bytes, path, true),
        "agb-limits" => gba::limits(&bytes, path),
        "valley" | "agb-valley" => backgrounds::valley(&bytes, path, valley::TICKS),
        "scrolled-map" => backgrounds::valley(&bytes, path, valley::SCROLLING),
        "walk" | "agb-walk" => backgrounds::walk(&bytes, path),
        _ => Err(usage.into()),
    }
}

fn lcd(bytes: &[u8], path: &Path) -> Result {
    let mut crowd = crowd::new::<64>([20, 60]);
    (0..STEPS).for_each(|_| crowd::step(&mut crowd, 320));
    let expected =
        Picture::drawn([320, 240], BACKGROUND, |it| crowd.draw(it, &crowd::art::PIXELS_RGBA8))?;
    compare(Picture::from_rgb565(bytes, 320), &expected.narrowed([5, 6, 5]).repeated(2), path)
}

fn rp2040(bytes: &[u8], path: &Path) -> Result {
    let (knights, screens) = bytes
        .split_at_checked(dungeon::knights().count() * 128 * 8)
        .ok_or("pictures are missing")?;
    let mut expected = Vec::new();
    for knight in dungeon::knights() {
        let drawn = Picture::drawn([128, 64], Color::CLEAR, |it| {
            knight.draw(it, &dungeon::art::PIXELS_RGBA8)
        })?;
        // The knight was drawn over white and black rows.
        expected.extend(drawn.pixels.iter().enumerate().map(
            |(at, &[r, g, b, alpha])| match alpha {
                0 => at / 128 % 2 == 0,
                _ => 0.299 * f64::from(r) + 0.587 * f64::from(g) + 0.114 * f64::from(b) >= 127.5,
            },
        ));
    }
    let actual = (0..expected.len())
        .map(|at| knights[at / 1024 * 128 + at % 128] >> (at / 128 % 8) & 1 != 0);
    compare(
        Picture::from_bits(actual, 128),
        &Picture::from_bits(expected.into_iter(), 128),
        &path.with_extension("mono.raw"),
    )?;

    let expected = Picture::drawn([320, 240], BACKGROUND, |it| {
        dungeon::new(0).draw(it, &dungeon::art::PIXELS_RGBA8)
    })?;
    let (screens, level) =
        screens.split_at_checked(6 * 320 * 240 * 2).ok_or("screens are missing")?;
    compare(Picture::from_rgb565(screens, 320), &expected.narrowed([5, 6, 5]).repeated(6), path)?;

    let mut batch = tiny_atlas::Batch::new([tiny_atlas::IntSprite::EMPTY; 512]);
    keep::fill(&mut batch)?;
    let expected =
        Picture::drawn([320, 240], BACKGROUND, |it| batch.draw(it, &keep::art::PIXELS_RGBA8))?;
    compare(
        Picture::from_rgb565(level, 320),
        &expected.narrowed([5, 6, 5]),
        &path.with_extension("level.raw"),
    )?;
    println!("bytes of art as runs: {}", dungeon::art::PIXELS_RUNS.pages()[0].size_in_bytes());
    Ok(())
}

fn wasm4(bytes: &[u8], path: &Path) -> Result {
    // The screen is cleared to the first colour of retro.hex.
    let expected = Picture::drawn([160, 160], 0x306850, |canvas| {
        retro::batches().iter().try_for_each(|it| it.draw(canvas, &retro::art::PIXELS_RGBA8))
    })?;
    let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
    compare(Picture { pixels, width: 160 }, &expected, path)
}

fn compare(actual: Picture, expected: &Picture, path: &Path) -> Result {
    actual.save(path)?;
    let count = actual.pixels.len();
    let path = path.display();
    if actual != *expected {
        let wrong = expected.pixels.iter().zip(&actual.pixels).filter(|(a, b)| a != b).count();
        return Err(format!(
            "{path} has {count} of {} pixels, and {wrong} differ",
            expected.pixels.len()
        )
        .into());
    }
    println!("{path}: all {count} pixels equal the canvas's");
    Ok(())
}
