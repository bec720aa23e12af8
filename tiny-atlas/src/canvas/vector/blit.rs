//! Sprites whose texels line up with the pixels.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::block::Block;
use super::brush::{Brush, HARD, are_clear, are_opaque, keep, load};
use super::rows::{Chunk, Rows};
use super::{LANE_NUMBERS, Pixel};
use crate::canvas::{RgbaBytes, Surface};
use crate::math::simd::{apart, gather, prefetch};

/// A wide block's rows lie too far apart for a processor to foresee them, so each is asked for this many early.
const ROWS_AHEAD: usize = 4;
/// As many texels as a second-level cache is likely to hold.
const SMALL_PAGE: usize = 1 << 18;

/// Draws a block that lies on the surface, and returns what is left of it. That is nothing, unless the brush is
/// [`HARD`] and meets a row that needs blending. Such a row may be drawn again, since it has only its opaque texels.
///
/// `next` is the block that is likely to follow.
#[inline(always)]
pub(super) fn draw<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    (block, next): (&Block, &Block),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) -> Option<Block> {
    let simd = brush.simd;
    // Rows of a large page are seldom in the cache, and only `wide` asks for them early.
    let chunks = if page.len() > SMALL_PAGE && block.size()[1] > 16 {
        usize::MAX
    } else {
        block.size()[0].div_ceil(8)
    };
    let done = match (block.steps[0], chunks) {
        (1, 1) => narrow::<S, PATH, IS_XRGB, false, 1>(brush, block, page, surface),
        (1, 2) => narrow::<S, PATH, IS_XRGB, false, 2>(brush, block, page, surface),
        (1, 3) => narrow::<S, PATH, IS_XRGB, false, 3>(brush, block, page, surface),
        (1, 4) => narrow::<S, PATH, IS_XRGB, false, 4>(brush, block, page, surface),
        (-1, 2) => narrow::<S, PATH, IS_XRGB, true, 2>(brush, block, page, surface),
        (-1, 3) => narrow::<S, PATH, IS_XRGB, true, 3>(brush, block, page, surface),
        (1, _) => apart(
            simd,
            #[inline(always)]
            || wide::<S, PATH, IS_XRGB, false>(brush, (block, next), page, surface),
        ),
        (-1, _) => apart(
            simd,
            #[inline(always)]
            || wide::<S, PATH, IS_XRGB, true>(brush, (block, next), page, surface),
        ),
        _ => 0,
    };
    let rest = block.below(done)?;
    if PATH == HARD {
        return Some(rest);
    }
    apart(
        simd,
        #[inline(always)]
        || gathered(brush, &rest, page, surface),
    );
    None
}

/// The lanes of a row's last chunk that are its own.
#[inline(always)]
fn own_lanes<S: Simd>(simd: S, block: &Block, chunks: usize) -> u32x8<S> {
    i32x8::load_array(simd, LANE_NUMBERS)
        .simd_lt((block.size()[0] + 8 - 8 * chunks) as i32)
        .to_vector()
        .bitcast()
}

/// Chunk `at` of a row, which is read from its far end if it is flipped.
#[inline(always)]
fn chunk<S: Simd, const IS_FLIPPED: bool>(simd: S, row: &[Chunk], at: usize) -> u32x8<S> {
    if IS_FLIPPED { load(simd, &row[row.len() - 1 - at]).reverse() } else { load(simd, &row[at]) }
}

/// Draws rows of `N` chunks. It stops at one that would leave the page or the surface, or does not suit the brush,
/// and returns how many are done.
#[inline(always)]
fn narrow<S: Simd, const PATH: u8, const IS_XRGB: bool, const IS_FLIPPED: bool, const N: usize>(
    brush: &Brush<S, PATH, IS_XRGB>,
    block: &Block,
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) -> usize {
    let simd = brush.simd;
    let mut rows = Rows::new(block, N, page, surface);
    let len = rows.len();
    // Most tiles are opaque, and need no look at what is under them.
    if PATH == HARD && block.size()[0] == 8 * N {
        rows.draw_while(
            #[inline(always)]
            |texels, pixels| {
                let mut row = [u32x8::splat(simd, 0); N];
                let mut all = u32x8::splat(simd, u32::MAX);
                for (at, own) in row.iter_mut().enumerate() {
                    *own = chunk::<S, IS_FLIPPED>(simd, texels, at);
                    all &= *own;
                }
                let is_opaque = are_opaque(all);
                if is_opaque {
                    for (texels, pixels) in row.into_iter().zip(pixels) {
                        brush.copy(texels, pixels);
                    }
                }
                is_opaque
            },
        );
    }
    let own = own_lanes(simd, block, N);
    rows.draw_while(
        #[inline(always)]
        |texels, pixels| {
            let mut left = u32x8::splat(simd, 0);
            for (at, pixels) in pixels.iter_mut().enumerate() {
                let texels = chunk::<S, IS_FLIPPED>(simd, texels, at);
                left |= brush.put(if at + 1 == N { texels & own } else { texels }, pixels);
            }
            PATH != HARD || are_clear(left)
        },
    );
    len - rows.len()
}

/// The same for rows of any length.
#[inline(always)]
fn wide<S: Simd, const PATH: u8, const IS_XRGB: bool, const IS_FLIPPED: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    (block, next): (&Block, &Block),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) -> usize {
    let simd = brush.simd;
    let [chunks, next_chunks] = [block, next].map(|it| it.size()[0].div_ceil(8).max(1));
    let stride = surface.bounds.width as isize;
    let next_starts = [
        page.as_ptr().wrapping_offset(Rows::first_texel(next, next_chunks) as isize),
        surface.pixels.as_ptr().wrapping_add(surface.index(next.edges[0], next.edges[1])),
    ];
    let own = own_lanes(simd, block, chunks);
    let mut rows = Rows::new(block, chunks, page, surface);
    let len = rows.len();
    let (mut soon, mut soon_len, mut step) =
        (rows.ahead(ROWS_AHEAD as isize), 8 * chunks, block.steps[1] as isize);
    let mut rows_to_next = len.saturating_sub(ROWS_AHEAD);
    rows.draw_while(
        #[inline(always)]
        |texels, pixels| {
            if rows_to_next == 0 {
                (soon, soon_len, step) = (next_starts, 8 * next_chunks, next.steps[1] as isize);
            }
            rows_to_next = rows_to_next.wrapping_sub(1);
            prefetch_row(simd, soon, soon_len);
            soon = [soon[0].wrapping_offset(step), soon[1].wrapping_offset(stride)];

            let Some((last, pixels)) = pixels.split_last_mut() else { return false };
            let mut left = u32x8::splat(simd, 0);
            if IS_FLIPPED {
                for (texels, pixels) in texels.iter().rev().zip(pixels) {
                    left |= brush.put(load(simd, texels).reverse(), pixels);
                }
            } else {
                for (texels, pixels) in texels.iter().zip(pixels) {
                    left |= brush.put(load(simd, texels), pixels);
                }
            }
            left |= brush.put(chunk::<S, IS_FLIPPED>(simd, texels, chunks - 1) & own, last);
            PATH != HARD || are_clear(left)
        },
    );
    len - rows.len()
}

/// Asks for each cache line of a row, on the page and on the canvas.
#[inline(always)]
fn prefetch_row<S: Simd>(simd: S, [texels, pixels]: [*const Pixel; 2], len: usize) {
    let mut x = 0;
    loop {
        prefetch(simd, texels.wrapping_add(x));
        prefetch(simd, pixels.wrapping_add(x));
        if x == len - 1 {
            return;
        }
        x = (x + 16).min(len - 1);
    }
}

/// For a frame that is stored turned, and for rows at the very end of the page or the surface.
#[inline(always)]
fn gathered<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    block: &Block,
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) {
    let lanes = i32x8::load_array(brush.simd, LANE_NUMBERS);
    let [width, height] = block.size().map(|it| it as i32);
    for y in 0..height {
        let start = surface.index(block.edges[0], block.edges[1] + y);
        for x in (0..width).step_by(8) {
            let texels = gather(page, lanes * block.steps[0] + block.texel(x, y) as i32);
            brush.put_at(
                keep(lanes.simd_lt(width - x), texels),
                surface.pixels,
                start + x as usize,
            );
        }
    }
}
