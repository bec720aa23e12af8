//! Scaled and turned sprites under linear filtering.
//!
//! A sample's four texels are two pairs of neighbours on the page, which take two loads. A texel that is
//! not the frame's is loaded all the same, and gets a weight of 0.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::Pixel;
use super::brush::{Brush, keep};
use super::map::{for_each_chunk, texel_indices};
use crate::canvas::shape::Mapping;
use crate::canvas::{RgbaBytes, Surface};
use crate::math::simd::{Wide, fetch_pairs, gather};

/// Chunks whose texels have been located, but not yet fetched and mixed, as in `map`.
#[derive(Default)]
pub(super) struct Queue([Chunk; 16]);

#[derive(Clone, Copy, Default)]
struct Chunk {
    /// The first texel of each pair on the page.
    pairs: [[u32; 8]; 2],
    /// Those of the left and the right texels, then the upper and the lower, in 256ths.
    weights: [[u32; 8]; 4],
    pixel: usize,
}

#[derive(Clone, Copy)]
struct Source<'a> {
    page: &'a [Pixel],
    /// A frame that is stored turned has its columns along the page's rows.
    is_turned: bool,
    /// Whether no pair hangs over an end of the page, so that each can be loaded as one.
    is_inside: bool,
}

#[inline(always)]
pub(super) fn draw<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    (mapping, Queue(queue)): (&Mapping, &mut Queue),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) {
    let simd = brush.simd;
    let mut len = 0;
    let texels = &mapping.texels;
    let is_turned = texels.step_x != 1;
    let other_pair = if is_turned { texels.step_x } else { texels.step_y };
    let [[left, top], [right, bottom]] = mapping.stored;
    let is_inside = [(left, top), (left, bottom), (right, top), (right, bottom)]
        .iter()
        .all(|&(x, y)| (1..page.len() - 1).contains(&texels.at(x, y)));
    let last = if is_inside { page.len() as u32 - 2 } else { u32::MAX };
    let source = Source { page, is_turned, is_inside };
    for_each_chunk(
        simd,
        mapping,
        surface,
        #[inline(always)]
        |pixels, pixel, [u, v], is_covered| {
            let (x, [left, right]) = taps(mapping, 0, u);
            let (y, [upper, lower]) = taps(mapping, 1, v);
            let corner = texel_indices(mapping, x, y);
            queue[len % 16] = Chunk {
                pairs: [
                    corner.bitcast::<u32x8<S>>().min(last).to_array(),
                    (corner + other_pair).bitcast::<u32x8<S>>().min(last).to_array(),
                ],
                weights: [
                    left.to_array(),
                    right.to_array(),
                    keep(is_covered, upper).to_array(),
                    keep(is_covered, lower).to_array(),
                ],
                pixel,
            };
            len += 1;
            if len == queue.len() {
                flush(brush, queue, source, pixels);
                len = 0;
            }
        },
    );
    flush(brush, &queue[..len], source, surface.pixels);
}

/// Along one axis, the first of a sample's two texels and the weights of both.
#[inline(always)]
fn taps<S: Simd>(mapping: &Mapping, axis: usize, at: f32x8<S>) -> (i32x8<S>, [u32x8<S>; 2]) {
    // The canvas's edge repeats, so a sample beyond the middle of its outer pixel moves onto that.
    let at = ((at * 256.0 + 128.5).to_int::<i32x8<S>>() - 256).min(mapping.last[axis] << 8).max(0);
    let first = at >> 8;
    let weight = (at & 255).bitcast::<u32x8<S>>();
    let (low, high) = (mapping.stored[0][axis], mapping.stored[1][axis]);
    let weights = [
        keep(first.simd_gt(low - 1) & first.simd_lt(high + 1), u32x8::splat(at.simd, 256) - weight),
        keep(first.simd_gt(low - 2) & first.simd_lt(high), weight),
    ];
    (first, weights)
}

#[inline(always)]
fn flush<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    chunks: &[Chunk],
    source: Source<'_>,
    pixels: &mut [Pixel],
) {
    let simd = brush.simd;
    simd.vectorize(
        #[inline(always)]
        || {
            for Chunk { pairs, weights: [left, right, upper, lower], pixel } in chunks {
                let [top_left, second] = source.fetch(simd, &pairs[0]);
                let [third, bottom_right] = source.fetch(simd, &pairs[1]);
                let (top_right, bottom_left) =
                    if source.is_turned { (third, second) } else { (second, third) };
                let across = [factor(simd, left), factor(simd, right)];
                let top = mix([Wide::new(top_left), Wide::new(top_right)], across);
                let bottom = mix([Wide::new(bottom_left), Wide::new(bottom_right)], across);
                brush.put_at(
                    mix([top, bottom], [factor(simd, upper), factor(simd, lower)]).packed(),
                    pixels,
                    *pixel,
                );
            }
        },
    );
}

impl Source<'_> {
    #[inline(always)]
    fn fetch<S: Simd>(&self, simd: S, pairs: &[u32; 8]) -> [u32x8<S>; 2] {
        if self.is_inside {
            return fetch_pairs(simd, self.page, pairs);
        }
        let firsts = u32x8::load_array_ref(simd, pairs).bitcast::<i32x8<S>>();
        [gather(self.page, firsts), gather(self.page, firsts + 1)]
    }
}

#[inline(always)]
fn factor<S: Simd>(simd: S, weights: &[u32; 8]) -> Wide<S> {
    Wide::factor(u32x8::load_array_ref(simd, weights))
}

#[inline(always)]
fn mix<S: Simd>([a, b]: [Wide<S>; 2], [weight_a, weight_b]: [Wide<S>; 2]) -> Wide<S> {
    a.times(weight_a).plus(b.times(weight_b)).over_256()
}
