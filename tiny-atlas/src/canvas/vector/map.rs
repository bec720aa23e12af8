//! Scaled and turned sprites.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8};

use super::brush::Brush;
use super::{LANE_NUMBERS, Pixel};
use crate::canvas::shape::Mapping;
use crate::canvas::{RgbaBytes, Surface};
use crate::math::simd::{fetch, prefetch, within};

/// As many texels as a second-level cache is sure to hold.
const MOST_PREFETCHED: u64 = 1 << 15;

/// Chunks whose texels have been located, but not yet fetched and blended. Two short loops run
/// much faster than one whose every step waits for the one before.
#[derive(Default)]
pub(super) struct Queue([Chunk; 32]);

#[derive(Clone, Copy, Default)]
struct Chunk {
    texels: [u32; 8],
    is_covered: [u32; 8],
    pixel: usize,
}

#[inline(always)]
pub(super) fn nearest<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    (mapping, Queue(queue)): (&Mapping, &mut Queue),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) {
    let simd = brush.simd;
    let mut len = 0;
    for_each_chunk(
        simd,
        mapping,
        surface,
        #[inline(always)]
        |pixels, pixel, [u, v], is_covered| {
            let texels = within(page, texel_indices(mapping, u.to_int(), v.to_int()));
            queue[len % 32] = Chunk {
                texels,
                is_covered: is_covered.to_vector().bitcast::<u32x8<S>>().to_array(),
                pixel,
            };
            len += 1;
            if len == queue.len() {
                simd.vectorize(
                    #[inline(always)]
                    || paint(brush, queue, page, pixels),
                );
                len = 0;
            }
        },
    );
    paint(brush, &queue[..len], page, surface.pixels);
}

#[inline(always)]
fn paint<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    chunks: &[Chunk],
    page: &[Pixel],
    pixels: &mut [Pixel],
) {
    for Chunk { texels, is_covered, pixel } in chunks {
        brush.put_at(
            fetch(brush.simd, page, texels) & u32x8::load_array_ref(brush.simd, is_covered),
            pixels,
            *pixel,
        );
    }
}

/// Asks for the whole of a frame, where most of it is likely to be sampled.
#[inline(always)]
pub(super) fn prefetch_frame<S: Simd>(simd: S, mapping: &Mapping, page: &[Pixel]) {
    let [[left, top], [right, bottom]] = mapping.stored;
    let texels = &mapping.texels;
    let (first, [len, rows], stride) = match texels.step_x {
        1 => (texels.at(left, top), [right - left, bottom - top], texels.step_y),
        _ => (texels.at(right, top), [bottom - top, right - left], -texels.step_x),
    };
    if (len * rows) as u64
        <= MOST_PREFETCHED
            .min(2 * u64::from(mapping.bounds.width) * u64::from(mapping.bounds.height))
    {
        for row in 0..rows as usize + 1 {
            for x in (0..len as usize + 16).step_by(16) {
                prefetch(simd, page.as_ptr().wrapping_add(first + row * stride as usize + x));
            }
        }
    }
}

/// Visits each eight pixels that may be covered, with the buffer and their index, samples and coverage.
#[inline(always)]
pub(super) fn for_each_chunk<S: Simd>(
    simd: S,
    mapping: &Mapping,
    surface: &mut Surface<'_, RgbaBytes>,
    mut visit: impl FnMut(&mut [Pixel], usize, [f32x8<S>; 2], mask32x8<S>),
) {
    let mut row_start = surface.index(mapping.bounds.x, mapping.bounds.y);
    let stride = surface.bounds.width as usize;
    let pixels = &mut *surface.pixels;
    let (lanes, bounds): (f32x8<S>, _) =
        (i32x8::load_array(simd, LANE_NUMBERS).to_float(), mapping.bounds);
    for top in (bounds.y..bounds.bottom()).step_by(8) {
        // The lanes first stand for eight rows, and then for eight columns of each.
        let ([base_u, base_v], [from, to]) = mapping.row(lanes + top as f32);
        let skipped = (from.to_int::<i32x8<S>>() - bounds.x).to_array();
        let chunks = (((to - from).to_int::<i32x8<S>>() + 7) >> 3).to_array();
        let [base_u, base_v, from, to] =
            [base_u.to_array(), base_v.to_array(), from.to_array(), to.to_array()];
        let rows = ((bounds.bottom() - top) as usize).min(8);
        // Down the rows before along them. A turned row crosses more of the page than the cache holds.
        for chunk in 0..chunks[..rows].iter().copied().max().unwrap_or(0) {
            let columns = lanes + (8 * chunk) as f32;
            for row in 0..rows {
                if chunk < chunks[row] {
                    let x = columns + from[row];
                    let (samples, is_covered) = mapping.sample(x, [base_u[row], base_v[row]]);
                    let pixel = row_start + row * stride + (skipped[row] + 8 * chunk) as usize;
                    prefetch(simd, pixels.as_ptr().wrapping_add(pixel + 4));
                    visit(pixels, pixel, samples, is_covered & x.simd_lt(to[row]));
                }
            }
        }
        row_start += 8 * stride;
    }
}

#[inline(always)]
pub(super) fn texel_indices<S: Simd>(mapping: &Mapping, x: i32x8<S>, y: i32x8<S>) -> i32x8<S> {
    x * mapping.texels.step_x + y * mapping.texels.step_y + mapping.texels.origin
}
