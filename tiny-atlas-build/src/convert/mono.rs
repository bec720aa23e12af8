//! Black, white and clear, in bands of eight rows.

use std::collections::BTreeSet;

use tiny_atlas_format::color::{is_light, lightness};

use super::Decoded;
use crate::image::color::opaque;
use crate::support::error::Result;

/// Each page, as `tiny_atlas::pixels::MonoMasked` describes it.
pub(crate) fn convert(sheet: &Decoded<'_>) -> Result<Vec<Vec<u8>>> {
    let colors = BTreeSet::from_iter(sheet.colors()?.into_iter().flatten().flatten());
    // One-bit art is often drawn in two tints, which may both be dark or both be light.
    let lighter =
        colors.iter().copied().max_by_key(|&it| lightness(it)).filter(|_| colors.len() == 2);
    let is_white = |color| lighter.map_or(is_light(color), |it| it == color);
    let pages = sheet.pages.iter().map(|image| {
        let [width, height] = image.size().map(usize::from);
        let mut columns = vec![[0; 2]; width * height.div_ceil(8)];
        for y in 0..height {
            for (&pixel, column) in image.row(y).iter().zip(&mut columns[y / 8 * width..]) {
                if let Some(color) = opaque(pixel) {
                    column[0] |= u8::from(is_white(color)) << (y % 8);
                    column[1] |= 1 << (y % 8);
                }
            }
        }
        columns.into_flattened()
    });
    Ok(pages.collect())
}
