//! Sprites whose texels each cover a whole number of pixels.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::block::{Block, Edges, Grid, shared};
use super::brush::{Brush, PLAIN, are_clear, are_opaque, keep, load};
use super::{LANE_NUMBERS, Pixel};
use crate::canvas::{RgbaBytes, Surface};
use crate::math::simd::{gather, permute};

/// Small numbers are divided by a zoom as a multiplication and a shift of so many bits.
const SHIFT: u32 = 20;
/// How many chunks of a row are widened at a time.
const RUN: usize = 32;

/// Draws the part within a `window` of a block that lies on a `grid`. Each texel is widened once, for all of its rows.
#[inline(always)]
pub(super) fn draw<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    (block, grid, window): (&Block, Grid, Edges),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) {
    let whole = grid.pixels_of(block.edges);
    let Some([left, top, right, bottom]) = shared(whole, window) else { return };
    let lanes = i32x8::load_array(brush.simd, LANE_NUMBERS);
    let [across, down] = grid.zoom;
    let start = Widener {
        texel: 0,
        step: block.steps[0],
        phase: (left - whole[0]) % across,
        zoom: across,
        inverse: (1 << SHIFT) / across + 1,
        in_chunk: [8 / across, 8 % across],
    };
    let first_column = (left - whole[0]) / across;
    let stride = surface.bounds.width as usize;
    let mut room = [u32x8::splat(brush.simd, 0); RUN];
    let (mut row, mut y) = ((top - whole[1]) / down, top);
    while y < bottom {
        let end = (whole[1] + (row + 1) * down).min(bottom);
        let mut widener = Widener { texel: block.texel(first_column, row), ..start };
        for x in (left..right).step_by(8 * RUN) {
            let width = ((right - x) as usize).min(8 * RUN);
            let run = &mut room[..width.div_ceil(8)];
            let all = widener.fill(brush.simd, page, run);
            let first = surface.index(x, y);
            let starts = (0..(end - y) as usize).map(|at| first + at * stride);
            if PATH == PLAIN && width.is_multiple_of(8) && are_opaque(all) {
                for start in starts {
                    for (&texels, pixels) in
                        run.iter().zip(surface.pixels[start..][..width].as_chunks_mut().0)
                    {
                        brush.copy(texels, pixels);
                    }
                }
                continue;
            }
            for (at, &texels) in run.iter().enumerate() {
                let texels = keep(lanes.simd_lt((width - 8 * at) as i32), texels);
                if !are_clear(texels) {
                    for start in starts.clone() {
                        brush.put_at(texels, surface.pixels, start + 8 * at);
                    }
                }
            }
        }
        (row, y) = (row + 1, end);
    }
}

/// Goes along a row of texels, eight pixels at a time.
#[derive(Clone, Copy)]
struct Widener {
    /// That of the next pixel, and how many of its pixels are past.
    texel: u32,
    phase: i32,
    step: i32,
    zoom: i32,
    inverse: i32,
    /// The whole texels in a chunk, and the pixels that are over.
    in_chunk: [i32; 2],
}

impl Widener {
    /// Returns the bits that all the chunks have.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, page: &[Pixel], chunks: &mut [u32x8<S>]) -> u32x8<S> {
        let lanes = i32x8::load_array(simd, LANE_NUMBERS);
        let [texels, over] = self.in_chunk;
        let mut all = u32x8::splat(simd, u32::MAX);
        let len = chunks.len() * texels as usize;
        // At a zoom of 2, 4 or 8, each chunk picks its texels alike.
        if let Some(row) = page
            .get(self.texel as usize..)
            .and_then(|it| it.get(..len + 8))
            .filter(|_| over == 0 && self.step == 1)
        {
            let columns = ((lanes + self.phase) * self.inverse) >> SHIFT;
            for (at, chunk) in chunks.iter_mut().enumerate() {
                let Some(near) = row[at * texels as usize..].first_chunk() else { break };
                *chunk = permute(load(simd, near), columns);
                all &= *chunk;
            }
            self.texel += len as u32;
            return all;
        }
        for chunk in chunks {
            let columns = ((lanes + self.phase) * self.inverse) >> SHIFT;
            let start = self.texel.wrapping_sub(if self.step < 0 { 7 } else { 0 }) as usize;
            *chunk = match (page.get(start..).and_then(<[_]>::first_chunk), self.step) {
                (Some(near), 1) => permute(load(simd, near), columns),
                (Some(near), -1) => permute(load(simd, near), columns ^ 7),
                _ => gather(page, columns * self.step + self.texel as i32),
            };
            all &= *chunk;
            let has_carry = self.phase + over >= self.zoom;
            self.phase += over - if has_carry { self.zoom } else { 0 };
            self.texel =
                self.texel.wrapping_add_signed((texels + i32::from(has_carry)) * self.step);
        }
        all
    }
}
