//! Guesses the colour that stands for clear in an image without alpha.

use std::collections::BTreeMap;

use crate::image::Image;
use crate::image::color::Rgb;

const MAGENTA: Rgb = [255, 0, 255];

/// The flat colour behind what an opaque image shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Background {
    pub(super) color: Rgb,
    /// Whether the colour alone shows that it is a key, since nobody paints a backdrop in it.
    pub(super) is_garish: bool,
}

/// `first_entry` is that of the image's palette, if it is indexed.
pub(super) fn background(image: &Image, first_entry: Option<Rgb>) -> Option<Background> {
    let pixels = image.pixels();
    if pixels.iter().any(|pixel| pixel[3] != 255) || pixels.iter().all(|pixel| *pixel == pixels[0])
    {
        return None;
    }
    let magenta = pixels.iter().filter(|pixel| pixel[..3] == MAGENTA).count();
    let (color, share) = commonest_on_border(image);
    let garish_share = match color {
        [0xe0..=0xff, 0..=0x30, 0xe0..=0xff] => 0.1,
        [0..=0x10, 0xf0..=0xff, 0..=0x10] => 0.3,
        [0..=0x10, 0xf0..=0xff, 0xf0..=0xff] | [0, 0x80, 0x80] => 0.75,
        _ => f32::INFINITY,
    };
    if share >= garish_share {
        Some(Background { color, is_garish: true })
    } else if 20 * magenta >= pixels.len() {
        Some(Background { color: MAGENTA, is_garish: true })
    } else {
        let least_share = if first_entry == Some(color) { 0.75 } else { 0.95 };
        (share >= least_share).then_some(Background { color, is_garish: false })
    }
}

/// That of a frame that shows nothing.
pub(super) fn of_blank_frame(image: &Image) -> Option<Background> {
    let is_blank = image.pixels().iter().all(|pixel| pixel[..3] == MAGENTA);
    is_blank.then_some(Background { color: MAGENTA, is_garish: true })
}

/// That colour, and its share of the border.
fn commonest_on_border(image: &Image) -> (Rgb, f32) {
    let [width, height] = image.size().map(usize::from);
    let sides = (0..height).flat_map(|y| [&image.row(y)[0], &image.row(y)[width - 1]]);
    let mut counts = BTreeMap::<Rgb, usize>::new();
    for &[r, g, b, _] in image.row(0).iter().chain(image.row(height - 1)).chain(sides) {
        *counts.entry([r, g, b]).or_default() += 1;
    }
    let (color, count) = counts.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default();
    (color, count as f32 / (2 * (width + height)) as f32)
}

pub(super) fn clear(image: &mut Image, color: Rgb) {
    for pixel in image.pixels_mut().iter_mut().filter(|pixel| pixel[..3] == color) {
        *pixel = [0; 4];
    }
}
