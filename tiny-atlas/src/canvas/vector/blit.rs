//! Sprites whose texels line up with the pixels.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::brush::{Brush, HARD, keep};
use super::{LANE_NUMBERS, Pixel};
use crate::Blit;
use crate::canvas::{RgbaBytes, Surface};
use crate::math::simd::{gather, prefetch};

/// Rows lie too far apart for a processor to foresee them, so each is asked for this many early.
const ROWS_AHEAD: usize = 12;

/// Where a blit's rows start, on the page and on the canvas.
#[derive(Clone, Copy, Default)]
pub(super) struct Rows {
    texel: usize,
    step: isize,
    pixel: usize,
}

impl Rows {
    #[inline(always)]
    pub(super) fn of(blit: &Blit, surface: &Surface<'_, RgbaBytes>) -> Self {
        let texel = if blit.step_x < 0 {
            blit.texel(blit.target.width as usize - 1, 0)
        } else {
            blit.first
        };
        Self { texel, step: blit.step_y, pixel: surface.index(blit.target.x, blit.target.y) }
    }

    #[inline(always)]
    fn skip(self, count: usize, stride: usize) -> Self {
        let texel = self.texel.wrapping_add_signed(self.step * count as isize);
        Self { texel, pixel: self.pixel + count * stride, ..self }
    }
}

/// A blit, its first row that is still to draw, and the rows of the blit after it.
pub(super) type Task<'a> = (&'a Blit, usize, Rows);

/// Returns how many of the blit's rows are done: all, unless a [`HARD`] brush meets one that it cannot draw.
#[inline(always)]
pub(super) fn draw<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    task @ (blit, first_row, _): Task<'_>,
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) -> usize {
    let done = match (blit.step_x, blit.target.width.div_ceil(8)) {
        (1, 1) => rows::<S, PATH, IS_XRGB, false, 1>(brush, task, page, surface, 1),
        (1, 2) => rows::<S, PATH, IS_XRGB, false, 2>(brush, task, page, surface, 1),
        (1, 3) => rows::<S, PATH, IS_XRGB, false, 3>(brush, task, page, surface, 1),
        (1, 4) => rows::<S, PATH, IS_XRGB, false, 2>(brush, task, page, surface, 2),
        (1, chunks) => rows::<S, PATH, IS_XRGB, false, 2>(
            brush,
            task,
            page,
            surface,
            chunks.div_ceil(2) as usize,
        ),
        (-1, chunks) => rows::<S, PATH, IS_XRGB, true, 2>(
            brush,
            task,
            page,
            surface,
            chunks.div_ceil(2) as usize,
        ),
        _ => first_row,
    };
    if PATH == HARD {
        return done;
    }
    let lanes = i32x8::load_array(brush.simd, LANE_NUMBERS);
    let width = blit.target.width as usize;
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
    blit.target.height as usize
}

/// Draws rows that lie along the page's, in so many `groups` of `N` chunks. It stops at one that would leave
/// the page or the canvas, or does not suit the brush, and returns how many are done.
#[inline(always)]
fn rows<S: Simd, const PATH: u8, const IS_XRGB: bool, const IS_FLIPPED: bool, const N: usize>(
    brush: &Brush<S, PATH, IS_XRGB>,
    (blit, first_row, next): Task<'_>,
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
    groups: usize,
) -> usize {
    let simd = brush.simd;
    let len = groups * N * 8;
    let stride = surface.bounds.width as usize;
    let height = blit.target.height as usize;
    let spare = len - blit.target.width as usize;
    let own = Rows::of(blit, surface).skip(first_row, stride);
    let pixels = &mut *surface.pixels;
    let (Some(last_texel), Some(last_pixel)) =
        (page.len().checked_sub(len), pixels.len().checked_sub(len))
    else {
        return first_row;
    };
    let mut texel = own.texel.wrapping_sub(if IS_FLIPPED { spare } else { 0 });
    let mut pixel = own.pixel;
    let source = |at: usize| if IS_FLIPPED { groups - 1 - at } else { at };
    let turn = height.saturating_sub(ROWS_AHEAD).max(first_row);
    for (rows, ahead) in [(first_row..turn, own.skip(ROWS_AHEAD, stride)), (turn..height, next)] {
        let leads = [ahead.texel.wrapping_sub(texel), ahead.pixel.wrapping_sub(pixel)];
        for y in rows {
            if texel > last_texel || pixel > last_pixel {
                return y;
            }
            let texels = &page[texel..][..len].as_chunks::<8>().0.as_chunks::<N>().0[..groups];
            let row =
                &mut pixels[pixel..][..len].as_chunks_mut::<8>().0.as_chunks_mut::<N>().0[..groups];
            let soon = [
                texels.as_ptr().cast::<Pixel>().wrapping_add(leads[0]),
                row.as_ptr().cast::<Pixel>().wrapping_add(leads[1]),
            ];
            // A row that is begun again is none the worse, since what it has so far is opaque.
            for at in 0..groups - 1 {
                prefetch_both(simd, soon, 8 * N * at);
                if !brush.put_group::<IS_FLIPPED, N>(&texels[source(at)], &mut row[at], 8 * N) {
                    return y;
                }
            }
            prefetch_both(simd, soon, len - 8 * N);
            prefetch_both(simd, soon, len - 1);
            if !brush.put_group::<IS_FLIPPED, N>(
                &texels[source(groups - 1)],
                &mut row[groups - 1],
                8 * N - spare,
            ) {
                return y;
            }
            texel = texel.wrapping_add_signed(own.step);
            pixel += stride;
        }
    }
    height
}

#[inline(always)]
fn prefetch_both<S: Simd>(simd: S, [texels, pixels]: [*const Pixel; 2], x: usize) {
    prefetch(simd, texels.wrapping_add(x));
    prefetch(simd, pixels.wrapping_add(x));
}
