//! Sprites whose texels line up with the pixels.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::brush::{Brush, keep, load};
use super::{LANE_NUMBERS, Pixel};
use crate::Blit;
use crate::canvas::{RgbaBytes, Surface};
use crate::math::simd::{gather, prefetch};

/// `next` is the first pixel of the blit after this one, which is likely to be of a like size.
#[inline(always)]
pub(super) fn draw<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    (blit, next): (&Blit, usize),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) {
    let done = match (blit.step_x, blit.target.width.div_ceil(8)) {
        (1, 1) => rows::<S, PATH, IS_XRGB, false>(brush, (blit, next), page, surface, 1),
        (1, 2) => rows::<S, PATH, IS_XRGB, false>(brush, (blit, next), page, surface, 2),
        (1, 3) => rows::<S, PATH, IS_XRGB, false>(brush, (blit, next), page, surface, 3),
        (1, 4) => rows::<S, PATH, IS_XRGB, false>(brush, (blit, next), page, surface, 4),
        (1, chunks) => {
            rows::<S, PATH, IS_XRGB, false>(brush, (blit, next), page, surface, chunks as usize)
        }
        (-1, chunks) => {
            rows::<S, PATH, IS_XRGB, true>(brush, (blit, next), page, surface, chunks as usize)
        }
        _ => 0,
    };
    let (lanes, width) = (i32x8::load_array(brush.simd, LANE_NUMBERS), blit.target.width as usize);
    for y in done..blit.target.height as usize {
        let start = surface.index(blit.target.x, blit.target.y + y as i32);
        for x in (0..width).step_by(8) {
            let texels = gather(page, lanes * blit.step_x as i32 + blit.texel(x, y) as i32);
            brush.put_at(
                keep(lanes.simd_lt((width - x) as i32), texels),
                surface.pixels,
                start + x,
            );
        }
    }
}

/// Draws rows that lie along the page's, until one's last chunk would leave the page or the
/// canvas, and returns how many it drew. A constant number of `chunks` unrolls.
#[inline(always)]
fn rows<S: Simd, const PATH: u8, const IS_XRGB: bool, const IS_FLIPPED: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    (blit, next): (&Blit, usize),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
    chunks: usize,
) -> usize {
    let (simd, len, stride) = (brush.simd, chunks * 8, surface.bounds.width as usize);
    let is_inside =
        i32x8::load_array(simd, LANE_NUMBERS).simd_lt(blit.target.width as i32 + 8 - len as i32);
    let (mut start, pixels) = (surface.index(blit.target.x, blit.target.y), &mut *surface.pixels);
    let mut first = if IS_FLIPPED { blit.first.wrapping_sub(len - 1) } else { blit.first };
    let (Some(last_first), Some(last_start)) =
        (page.len().checked_sub(len), pixels.len().checked_sub(len))
    else {
        return 0;
    };
    let (height, step_y) = (blit.target.height as usize, blit.step_y);
    for y in 0..height {
        if first > last_first || start > last_start {
            return y;
        }
        for x in [0, len / 2, len - 1] {
            prefetch(simd, pixels, next + y * stride + x);
        }
        let (texels, row) =
            (page[first..][..len].as_chunks().0, pixels[start..][..len].as_chunks_mut().0);
        for (at, pixels) in row[..chunks - 1].iter_mut().enumerate() {
            brush.put(chunk::<S, IS_FLIPPED>(simd, texels, at), pixels);
        }
        brush.put(
            keep(is_inside, chunk::<S, IS_FLIPPED>(simd, texels, chunks - 1)),
            &mut row[chunks - 1],
        );
        (first, start) = (first.wrapping_add_signed(step_y), start + stride);
    }
    height
}

#[inline(always)]
fn chunk<S: Simd, const IS_FLIPPED: bool>(simd: S, row: &[[Pixel; 8]], at: usize) -> u32x8<S> {
    if IS_FLIPPED { load(simd, &row[row.len() - 1 - at]).reverse() } else { load(simd, &row[at]) }
}
