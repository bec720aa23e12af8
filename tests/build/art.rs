//! Sheets whose pixels the tests need at compile time.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use tiny_atlas_build::{Builder, Image};

type Pixel = [u8; 4];

const CLEAR: Pixel = [0; 4];

pub(crate) fn write() -> Result<(), Box<dyn Error>> {
    let holes = |count| {
        move |x, y| {
            if scatter(x, y).is_multiple_of(3) { CLEAR } else { color(scatter(y, x) % count) }
        }
    };
    let awkward = [
        ("solid", image([9, 7], |x, y| color(scatter(x, y) % 15))),
        ("even", image([8, 4], |x, y| color(scatter(x, y) % 5))),
        ("holes", image([13, 11], holes(15))),
        ("sixteen", image([12, 9], holes(16))),
        ("rich", image([31, 23], holes(250))),
        ("rich-solid", image([19, 17], |x, y| color(250 + scatter(x, y) % 200))),
        ("faint", image([5, 5], |_, _| [255, 0, 0, 127])),
        ("dot", image([1, 1], |_, _| color(1))),
        // A run, a gap and a row that are each too long for a byte.
        (
            "long",
            image([600, 4], |x, y| match (y, x) {
                (0, _) | (1, 0 | 599) => color(x % 7),
                (3, _) => holes(9)(x, y),
                _ => CLEAR,
            }),
        ),
    ];
    pack("awkward", &awkward, Builder::new(""))?;

    let own_colors = |first: u32, size| {
        image(
            size,
            move |x, y| if (x + y) % 5 == 3 { CLEAR } else { color(first + scatter(x, y) % 15) },
        )
    };
    let banks = [("a", 0, [9, 7]), ("b", 15, [3, 20]), ("c", 22, [21, 5]), ("d", 60, [11, 11])];
    pack(
        "banks",
        &banks.map(|(name, first, size)| (name, own_colors(first, size))),
        Builder::new("").rotate(true),
    )?;

    let ink = |x, y| [CLEAR, [0, 0, 0, 255], [255; 4]][scatter(x, y) as usize % 3];
    let ink = [("a", [3, 30]), ("b", [37, 5]), ("c", [17, 19]), ("d", [8, 8])]
        .map(|(name, size)| (name, image(size, ink)));
    pack("ink", &ink, Builder::new("").rotate(true))?;

    let palette = out("fixed.hex");
    fs::write(&palette, "0000ff\n00ff00\nffff00\nff0000\n")?;
    let dots = image([3, 1], |x, _| [[255, 0, 0, 255], CLEAR, [0, 255, 0, 255]][x as usize]);
    pack("fixed", &[("dots", dots)], Builder::new("").palette(palette).padding(0).extrude(0))
}

fn scatter(x: u32, y: u32) -> u32 {
    ((x + 1).wrapping_mul(0x9e37_79b1) ^ (y + 7).wrapping_mul(0x85eb_ca6b))
        .wrapping_mul(0x2545_f491)
        >> 16
}

/// Each number has its own, even in 16 bits.
fn color(number: u32) -> Pixel {
    [(number % 32 * 8) as u8, (number / 32 * 8) as u8, 99, 255]
}

fn image(size: [u16; 2], pixel: impl Fn(u32, u32) -> Pixel) -> Image {
    let mut image = Image::new(size);
    let width = u32::from(size[0]);
    (0..).zip(image.pixels_mut()).for_each(|(at, it)| *it = pixel(at % width, at / width));
    image
}

fn out(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it")).join(name)
}

fn pack(name: &str, images: &[(&str, Image)], builder: Builder) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(out(name))?;
    for (frame, image) in images {
        fs::write(out(&format!("{name}/{frame}.png")), image.to_png())?;
    }
    builder.input(out(name)).quick(true).pack(out(&format!("{name}.png")))?.write()?;
    Ok(())
}
