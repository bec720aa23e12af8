//! Scaled and turned sprites.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u32x8};

use super::brush::{Brush, keep};
use super::{LANE_NUMBERS, Pixel};
use crate::canvas::shape::Mapping;
use crate::canvas::{RgbaBytes, Surface};
use crate::math::simd::{Wide, fetch, gather, prefetch, within};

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
    let (simd, mut len) = (brush.simd, 0);
    let first = surface.index(mapping.bounds.x, mapping.bounds.y);
    for_each_chunk(
        simd,
        mapping,
        [first, surface.bounds.width as usize],
        #[inline(always)]
        |pixel, [u, v], is_covered| {
            let texels = within(page, texel_indices(mapping, u.to_int(), v.to_int()));
            queue[len % 32] = Chunk {
                texels,
                is_covered: is_covered.to_vector().bitcast::<u32x8<S>>().to_array(),
                pixel,
            };
            prefetch(simd, surface.pixels, pixel + 4);
            len += 1;
            if len == queue.len() {
                simd.vectorize(
                    #[inline(always)]
                    || paint(brush, queue, page, surface.pixels),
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

#[inline(always)]
pub(super) fn linear<S: Simd, const PATH: u8, const IS_XRGB: bool>(
    brush: &Brush<S, PATH, IS_XRGB>,
    mapping: &Mapping,
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) {
    let first = surface.index(mapping.bounds.x, mapping.bounds.y);
    for_each_chunk(
        brush.simd,
        mapping,
        [first, surface.bounds.width as usize],
        #[inline(always)]
        |pixel, [u, v], is_covered| {
            brush.put_at(keep(is_covered, filtered(mapping, page, u, v)), surface.pixels, pixel);
        },
    );
}

/// Visits each eight pixels that may be covered, with their index, samples and coverage.
#[inline(always)]
fn for_each_chunk<S: Simd>(
    simd: S,
    mapping: &Mapping,
    [mut row_start, stride]: [usize; 2],
    mut visit: impl FnMut(usize, [f32x8<S>; 2], mask32x8<S>),
) {
    let (lanes, bounds): (f32x8<S>, _) =
        (i32x8::load_array(simd, LANE_NUMBERS).to_float(), mapping.bounds);
    for top in (bounds.y..bounds.bottom()).step_by(8) {
        // The lanes first stand for eight rows, and then for eight columns of each.
        let ([base_u, base_v], [from, to]) = mapping.row(lanes + top as f32);
        let skipped = (from.to_int::<i32x8<S>>() - bounds.x).to_array();
        let chunks = (((to - from).to_int::<i32x8<S>>() + 7) >> 3).to_array();
        let [base_u, base_v, from, to] =
            [base_u.to_array(), base_v.to_array(), from.to_array(), to.to_array()];
        for row in 0..((bounds.bottom() - top) as usize).min(8) {
            let (mut x, mut pixel) = (lanes + from[row], row_start + skipped[row] as usize);
            for _ in 0..chunks[row] {
                let (samples, is_covered) = mapping.sample(x, [base_u[row], base_v[row]]);
                visit(pixel, samples, is_covered & x.simd_lt(to[row]));
                (x, pixel) = (x + 8.0, pixel + 8);
            }
            row_start += stride;
        }
    }
}

#[inline(always)]
fn texel_indices<S: Simd>(mapping: &Mapping, x: i32x8<S>, y: i32x8<S>) -> i32x8<S> {
    x * mapping.texels.step_x + y * mapping.texels.step_y + mapping.texels.origin
}

#[inline(always)]
fn filtered<S: Simd>(mapping: &Mapping, page: &[Pixel], u: f32x8<S>, v: f32x8<S>) -> u32x8<S> {
    let (u, v): (i32x8<S>, i32x8<S>) = ((u * 256.0 + 128.5).to_int(), (v * 256.0 + 128.5).to_int());
    let (left, right) = (tap(mapping, 0, (u >> 8) - 1), tap(mapping, 0, u >> 8));
    let (top, bottom) = (tap(mapping, 1, (v >> 8) - 1), tap(mapping, 1, v >> 8));
    let upper = mix(texel(mapping, page, left, top), texel(mapping, page, right, top), u);
    let lower = mix(texel(mapping, page, left, bottom), texel(mapping, page, right, bottom), u);
    mix(upper, lower, v).packed()
}

/// Coordinates kept on the canvas, and whether there are texels there.
type Tap<S> = (i32x8<S>, mask32x8<S>);

#[inline(always)]
fn tap<S: Simd>(mapping: &Mapping, axis: usize, at: i32x8<S>) -> Tap<S> {
    let at = at.min(mapping.last[axis]).max(0);
    (at, at.simd_ge(mapping.stored[0][axis]) & at.simd_le(mapping.stored[1][axis]))
}

#[inline(always)]
fn texel<S: Simd>(mapping: &Mapping, page: &[Pixel], x: Tap<S>, y: Tap<S>) -> Wide<S> {
    Wide::new(keep(x.1 & y.1, gather(page, texel_indices(mapping, x.0, y.0))))
}

#[inline(always)]
fn mix<S: Simd>(from: Wide<S>, to: Wide<S>, position: i32x8<S>) -> Wide<S> {
    let weight: u32x8<S> = (position & 255).bitcast();
    let rest = u32x8::splat(weight.simd, 256) - weight;
    from.times(Wide::factor(rest)).plus(to.times(Wide::factor(weight))).over_256()
}
