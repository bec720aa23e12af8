//! Usage: `host lcd|gba SCREEN`. Compares an emulator's screen with the CPU canvas's picture of the
//! same crowd from its RGBA pixels, and writes the screen as a PNG beside it.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;

use scene::{BACKGROUND, STEPS, art};
use tiny_atlas::Canvas;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, machine, path] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: host lcd|gba SCREEN".into());
    };
    let screen = fs::read(path)?;
    let (width, bits, expected, actual) = if machine == "gba" {
        let levels = screen.chunks(4).map(|it| [it[0] >> 3, it[1] >> 3, it[2] >> 3]);
        (240, [5, 5, 5], picture::<128>([15, 20], 240, 160)?, Vec::from_iter(levels))
    } else {
        let levels =
            screen.chunks(2).map(|it| [it[0] >> 3, (it[0] & 7) << 3 | it[1] >> 5, it[1] & 31]);
        (320, [5, 6, 5], picture::<64>([20, 60], 320, 240)?.repeat(2), Vec::from_iter(levels))
    };

    let mut png = png::Encoder::new(
        File::create(Path::new(path).with_extension("png"))?,
        width,
        actual.len() as u32 / width,
    );
    png.set_color(png::ColorType::Rgb);
    let widened = actual.iter().flat_map(|pixel| [0, 1, 2].map(|at| pixel[at] << (8 - bits[at])));
    png.write_header()?.write_image_data(&Vec::from_iter(widened))?;

    let narrowed = |pixel: &[u8]| {
        [0, 1, 2]
            .map(|at| (f64::from(pixel[at]) / 255.0 * f64::from((1 << bits[at]) - 1)).round() as u8)
    };
    let expected = Vec::from_iter(expected.chunks(4).map(narrowed));
    if expected != actual {
        let wrong = expected.iter().zip(&actual).filter(|(a, b)| a != b).count();
        return Err(format!(
            "{path} has {} of {} pixels, and {wrong} differ",
            actual.len(),
            expected.len()
        )
        .into());
    }
    println!("{path}: all {} pixels equal the canvas's", actual.len());
    Ok(())
}

fn picture<const N: usize>(
    spacing: [i16; 2],
    width: u32,
    height: u32,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut crowd, mut rgba) =
        (scene::crowd::<N>(spacing), vec![0; (width * height * 4) as usize]);
    (0..STEPS).for_each(|_| scene::step(&mut crowd, width as i16));
    let mut canvas = Canvas::rgba8(&mut rgba, width, height)?;
    canvas.clear(BACKGROUND);
    crowd.draw(&mut canvas, &art::PIXELS_RGBA8)?;
    Ok(rgba)
}
