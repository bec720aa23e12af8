//! Vertices for eight sprites at a time, with the same bits as one at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, mask32x8, u32x4, u32x8};

use super::quad::{page_corners, with_fringe};
use super::vertices::are_finite;
use super::{DrawList, Float, Kind, Vertex};
use crate::lanes::Lanes;
use crate::sheet::row;
use crate::simd::{self, Kernel, Wide};
use crate::sprite::Pose;
use crate::transform::Affine;
use crate::{Filter, FrameRow, Sprite};

/// Writes as many of the first sprites as it can, and returns how many that is.
#[inline]
pub(super) fn write<K: Kind>(
    level: Level,
    list: DrawList<'_, K>,
    out: &mut [[Vertex; 4]],
) -> usize {
    match list.downcast() {
        Some(list) if list.crops().is_empty() => write_floats(level, list, out),
        _ => 0,
    }
}

/// Not generic, so that it is compiled once, with this crate's own optimisation.
fn write_floats(level: Level, list: DrawList<'_, Float>, out: &mut [[Vertex; 4]]) -> usize {
    let (out, _) = out.as_chunks_mut();
    let len = out.len() * 8;
    if simd::run(level, &mut Mesh { list, out }) { len } else { 0 }
}

struct Mesh<'a> {
    list: DrawList<'a, Float>,
    out: &'a mut [[[Vertex; 4]; 8]],
}

impl Kernel for Mesh<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let camera = self.list.camera().map(
            #[inline(always)]
            |camera| Affine {
                x_axis: splat(simd, camera.x_axis),
                y_axis: splat(simd, camera.y_axis),
                origin: splat(simd, camera.origin),
            },
        );
        let texel = splat(simd, self.list.texel_size());
        let is_nearest = self.list.filter() == Filter::Nearest;
        let alpha = self.list.alpha();
        for (sprites, out) in self.list.sprites().as_chunks::<8>().0.iter().zip(&mut *self.out) {
            let frames = Frames::gather(simd, sprites, self.list.frames());
            let (pose, colors) = poses_and_colors(simd, sprites, &frames);
            let [left, top] = frames.local;
            let mut edges = [left, top, left + frames.size[0], top + frames.size[1]];
            let mut place = pose.placement(camera.as_ref());
            if is_nearest {
                place = place.snapped();
            } else {
                edges = with_fringe(edges, frames.canvas);
            }
            let corners = place.corners(edges);
            let on_page =
                page_corners(edges, frames.position, frames.local, frames.size[0], frames.rotated);
            let area = frames.size[0] * frames.size[1];
            let is_shown = are_finite(&corners) & area.all(0.0).below(area);
            let colors = premultiplied(colors, alpha).to_array();
            for corner in 0..4 {
                let ([x, y], [u, v]) = (corners[corner], on_page[corner]);
                let numbers = by_sprite([x, y, u * texel[0], v * texel[1]]);
                for ((out, numbers), color) in out.iter_mut().zip(numbers).zip(colors) {
                    let words: &mut [u32; 5] = bytemuck::cast_mut(&mut out[corner]);
                    numbers.store_slice(&mut words[..4]);
                    words[4] = color;
                }
            }
            if !is_shown.all_true() {
                clear_hidden(out, is_shown.to_bitmask());
            }
        }
    }
}

#[cold]
fn clear_hidden(out: &mut [[Vertex; 4]; 8], shown: u64) {
    for (lane, out) in out.iter_mut().enumerate() {
        if shown >> lane & 1 == 0 {
            *out = Default::default();
        }
    }
}

/// The rows of eight sprites' frames, a vector for each field.
struct Frames<S: Simd> {
    position: [f32x8<S>; 2],
    size: [f32x8<S>; 2],
    local: [f32x8<S>; 2],
    canvas: [f32x8<S>; 2],
    pivot: [f32x8<S>; 2],
    rotated: mask32x8<S>,
}

impl<S: Simd> Frames<S> {
    #[inline(always)]
    fn gather(simd: S, sprites: &[Sprite; 8], frames: &[FrameRow]) -> Self {
        let zero = u32x4::splat(simd, 0);
        let (mut heads, mut pivots, mut rotated) = ([zero; 8], [0; 8], [0; 8]);
        for (lane, sprite) in sprites.iter().enumerate() {
            let row = row(frames, sprite.frame.index());
            let FrameRow { x, y, width, height, local_x, local_y, .. } = *row;
            let head = [x, y, width, height, local_x, local_y, row.canvas_width, row.canvas_height];
            heads[lane] = u32x4::load_array(simd, bytemuck::cast(head));
            pivots[lane] = bytemuck::cast([row.pivot_x, row.pivot_y]);
            rotated[lane] = i32::from(row.rotated);
        }
        let [position, size, local, canvas] = by_field(heads);
        let pivots = i32x8::load_array(simd, pivots);
        let eighth = f32x8::splat(simd, 0.125);
        Self {
            position: halves(position),
            size: halves(size),
            local: halves(local),
            canvas: halves(canvas),
            pivot: [to_float((pivots << 16) >> 16) * eighth, to_float(pivots >> 16) * eighth],
            rotated: i32x8::load_array(simd, rotated).simd_gt(0),
        }
    }
}

#[inline(always)]
fn poses_and_colors<S: Simd>(
    simd: S,
    sprites: &[Sprite; 8],
    frames: &Frames<S>,
) -> (Pose<f32x8<S>>, u32x8<S>) {
    let words: &[[[u32; 4]; 2]; 8] = bytemuck::cast_ref(sprites);
    let mut loaded = [[u32x4::splat(simd, 0); 8]; 2];
    for (lane, [front, back]) in words.iter().enumerate() {
        loaded[0][lane] = u32x4::load_array_ref(simd, front);
        loaded[1][lane] = u32x4::load_array_ref(simd, back);
    }
    let [x, y, scale_x, scale_y] = by_field(loaded[0]);
    let [rotation, color, _, tail] = by_field(loaded[1]);
    // Each flip's bit, moved to a float's sign.
    let signs = [(tail >> 16) << 31, (tail >> 17) << 31];
    let pose = Pose {
        position: [x.bitcast(), y.bitcast()],
        scale: [(scale_x ^ signs[0]).bitcast(), (scale_y ^ signs[1]).bitcast()],
        rotation: rotation.bitcast(),
        anchor: [
            anchor(tail >> 18, signs[0], frames.canvas[0], frames.pivot[0]),
            anchor(tail >> 20, signs[1], frames.canvas[1], frames.pivot[1]),
        ],
    };
    (pose, color)
}

#[inline(always)]
fn anchor<S: Simd>(place: u32x8<S>, sign: u32x8<S>, size: f32x8<S>, pivot: f32x8<S>) -> f32x8<S> {
    let (place, half): (i32x8<S>, _) = ((place & 3).bitcast(), size * 0.5);
    let fixed: u32x8<S> = (to_float(place - 2) * half).bitcast();
    half + place.simd_eq(0).select(pivot, (fixed ^ sign).bitcast())
}

#[inline(always)]
fn premultiplied<S: Simd>(mut colors: u32x8<S>, alpha: u8) -> u32x8<S> {
    if alpha != 255 {
        let factors = u32x8::splat(colors.simd, u32::from_le_bytes([255, 255, 255, alpha]));
        colors = Wide::new(colors).times(Wide::new(factors)).over_255();
    }
    Wide::new(colors | 0xff00_0000).times(Wide::factor(colors >> 24)).over_255()
}

/// From four words of each of eight items to a vector for each word.
#[inline(always)]
fn by_field<S: Simd>([a, b, c, d, e, f, g, h]: [u32x4<S>; 8]) -> [u32x8<S>; 4] {
    let (low, high) = (transpose([a, b, c, d]), transpose([e, f, g, h]));
    [
        low[0].combine(high[0]),
        low[1].combine(high[1]),
        low[2].combine(high[2]),
        low[3].combine(high[3]),
    ]
}

/// The reverse of [`by_field`].
#[inline(always)]
fn by_sprite<S: Simd>([x, y, u, v]: [f32x8<S>; 4]) -> [u32x4<S>; 8] {
    let (x, y) = (x.to_bits().split(), y.to_bits().split());
    let (u, v) = (u.to_bits().split(), v.to_bits().split());
    let ([a, b, c, d], [e, f, g, h]) =
        (transpose([x.0, y.0, u.0, v.0]), transpose([x.1, y.1, u.1, v.1]));
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [u32x4<S>; 4]) -> [u32x4<S>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((first, second), (third, fourth)) =
        (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [first, second, third, fourth]
}

#[inline(always)]
fn halves<S: Simd>(pairs: u32x8<S>) -> [f32x8<S>; 2] {
    [to_float((pairs & 0xffff).bitcast()), to_float((pairs >> 16).bitcast())]
}

#[inline(always)]
fn to_float<S: Simd>(numbers: i32x8<S>) -> f32x8<S> {
    numbers.to_float()
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [x, y]: [f32; 2]) -> [f32x8<S>; 2] {
    [f32x8::splat(simd, x), f32x8::splat(simd, y)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{levels, with_random_list};

    #[test]
    fn vectors_give_the_scalar_bits() {
        let mut compared = 0;
        for seed in 0..300 {
            with_random_list(seed, |list, _| {
                let mut expected = std::vec![[Vertex::default(); 4]; list.len()];
                list.write_one_by_one(&mut expected);
                for level in levels() {
                    let mut actual = std::vec![[Vertex::default(); 4]; list.len()];
                    let done = write(level, list, &mut actual);
                    let bits = bytemuck::cast_slice::<_, u32>;
                    assert_eq!(bits(&actual[..done]), bits(&expected[..done]), "seed {seed}");
                    compared += done;
                }
            });
        }
        assert!(compared > 1000, "only {compared} sprites took the vector path");
    }
}
