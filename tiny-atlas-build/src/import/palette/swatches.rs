//! The palette that a picture shows.

use std::collections::HashSet;

use crate::image::color::opaque;
use crate::image::{Image, Pixel};

/// A colour for each swatch, row by row, so that one which is there twice keeps both its places. Of a picture
/// that is no grid of swatches, each colour where it first appears.
pub(super) fn colors(image: &Image) -> Vec<Pixel> {
    let [width, height] = image.size().map(usize::from);
    let mut swatch = [width, height];
    for y in 0..height {
        let row = image.row(y);
        for x in (1..width).filter(|&x| opaque(row[x]) != opaque(row[x - 1])) {
            swatch[0] = greatest_common_divisor(swatch[0], x);
        }
        if y > 0 && row.iter().zip(image.row(y - 1)).any(|(&a, &b)| opaque(a) != opaque(b)) {
            swatch[1] = greatest_common_divisor(swatch[1], y);
        }
    }
    let rows = (0..height).step_by(swatch[1]).map(|y| image.row(y));
    let mut swatches = Vec::from_iter(rows.flat_map(|row| row.iter().step_by(swatch[0])).copied());
    while swatches.pop_if(|last| opaque(*last).is_none()).is_some() {}

    let mut seen = HashSet::new();
    let distinct = Vec::from_iter(
        swatches.iter().copied().filter(|&it| opaque(it).is_some_and(|color| seen.insert(color))),
    );
    let is_mostly_distinct = 4 * distinct.len() >= 3 * swatches.len();
    if is_mostly_distinct && swatches.len() <= tiny_atlas_format::MAX_COLORS {
        swatches
    } else {
        distinct
    }
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
