//! Guesses which numbered pictures are no animation.

use super::pixels::{Colors, likeness, mean};
use super::words;
use crate::image::Image;

/// More numbered pictures than this are a catalogue.
const LONGEST_ANIMATION: usize = 120;
/// The side of the copy that pictures are compared by.
const THUMBNAIL_SIDE: usize = 16;

/// As much of a picture as is needed to compare it with the next.
pub(super) struct Summary {
    size: [u16; 2],
    colors: Colors,
    thumbnail: Vec<[u8; 4]>,
}

impl Summary {
    pub(super) fn new(image: &Image) -> Self {
        let [width, height] = image.size().map(usize::from);
        let place = |step: usize, side: usize| (2 * step + 1) * side / (2 * THUMBNAIL_SIDE);
        let sample = |at: usize| {
            image.row(place(at / THUMBNAIL_SIDE, height))[place(at % THUMBNAIL_SIDE, width)]
        };
        Self {
            size: image.size(),
            colors: Colors::of(image.pixels().iter()),
            thumbnail: (0..THUMBNAIL_SIDE.pow(2)).map(sample).collect(),
        }
    }
}

/// The frames of an animation mostly keep their size, their colours and their shape.
pub(super) fn are_different_things(name: &str, pictures: &[&Summary]) -> bool {
    if pictures.len() < 2 || words::is_action(name) {
        return false;
    }
    let average = |measure: fn(&Summary, &Summary) -> f32| {
        mean(pictures.windows(2).map(|pair| measure(pair[0], pair[1])))
    };
    let same_size = average(|a, b| f32::from(a.size == b.size));
    let same_colors = average(|a, b| a.colors.overlap(&b.colors));
    let same_pixels = average(|a, b| likeness(a.thumbnail.iter().zip(&b.thumbnail)));
    let is_suspect =
        words::is_collection(name) || same_size < 0.5 || pictures.len() > LONGEST_ANIMATION;
    if is_suspect { same_colors < 0.75 || same_pixels < 0.45 } else { same_colors < 0.5 }
}
