//! Vertices for eight sprites at a time, with the same bits as one at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, mask32x8, u32x4, u32x8, u64x2};

use super::{Vertex, are_finite};
use crate::draw::quad::{page_corners, with_fringe};
use crate::math::Affine;
use crate::math::Lanes;
use crate::math::simd::{self, Kernel, Wide, transpose};
use crate::sheet::row;
use crate::sprite::Pose;
use crate::{DrawList, Filter, Float, FrameRow, Kind, Sprite};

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

/// Sines are worked out this many groups ahead, so that nothing has to wait for one.
const GROUPS_AHEAD: usize = 8;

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
        let groups = self.list.sprites().as_chunks::<8>().0;
        let mut turns = [(texel[0], texel[0]); GROUPS_AHEAD];
        for (index, sprites) in groups.iter().enumerate().take(self.out.len()) {
            if index % GROUPS_AHEAD == 0 {
                for (turn, sprites) in turns.iter_mut().zip(&groups[index..]) {
                    *turn = words(simd, sprites, 1)[0].bitcast::<f32x8<S>>().sine_and_cosine();
                }
            }
            let frames = FrameLanes::gather(simd, sprites, self.list.frames());
            let (pose, colors) =
                poses_and_colors(simd, sprites, &frames, turns[index % GROUPS_AHEAD]);
            let [left, top] = frames.local;
            let mut edges = [left, top, left + frames.size[0], top + frames.size[1]];
            if !is_nearest {
                edges = with_fringe(edges, frames.canvas);
            }
            let snap = if is_nearest { Some(left.splat(0.0)) } else { None };
            let (_, corners) = pose.placement().seen(camera.as_ref(), edges, snap);
            let on_page =
                page_corners(edges, frames.position, frames.local, frames.size[0], frames.rotated);
            let area = frames.size[0] * frames.size[1];
            let is_shown = are_finite(&corners) & area.splat(0.0).less_than(area);
            let mut fields = [colors; 20];
            let colors = premultiplied(colors, alpha);
            for (corner, fields) in fields.as_chunks_mut().0.iter_mut().enumerate() {
                let [x, y] = corners[corner];
                let [u, v] = on_page[corner];
                *fields = [
                    x.to_bits(),
                    y.to_bits(),
                    (u * texel[0]).to_bits(),
                    (v * texel[1]).to_bits(),
                    colors,
                ];
            }
            let out = &mut self.out[index];
            store(fields, bytemuck::cast_mut(out));
            if !is_shown.all_true() {
                clear_hidden(out, is_shown.to_bitmask());
            }
        }
    }
}

/// Writes a vector for each of the 20 words of a sprite's vertices, sprite by sprite.
#[inline(always)]
fn store<S: Simd>(mut fields: [u32x8<S>; 20], out: &mut [[[u32; 4]; 5]; 8]) {
    let (fours, _) = fields.as_chunks_mut::<4>();
    for four in &mut *fours {
        *four = transpose(*four);
    }
    for lane in 0..4 {
        for (at, four) in fours.iter().enumerate() {
            out[lane][at] = four[lane].split().0.to_array();
        }
        for (at, four) in fours.iter().enumerate() {
            out[lane + 4][at] = four[lane].split().1.to_array();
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
struct FrameLanes<S: Simd> {
    position: [f32x8<S>; 2],
    size: [f32x8<S>; 2],
    local: [f32x8<S>; 2],
    canvas: [f32x8<S>; 2],
    pivot: [f32x8<S>; 2],
    rotated: mask32x8<S>,
}

impl<S: Simd> FrameLanes<S> {
    #[inline(always)]
    fn gather(simd: S, sprites: &[Sprite; 8], frames: &[FrameRow]) -> Self {
        let zero = u32x4::splat(simd, 0);
        let mut heads = [zero; 8];
        let mut tails = [zero; 8];
        for (lane, sprite) in sprites.iter().enumerate() {
            let row = row(frames, sprite.frame.index());
            let FrameRow {
                x, y, width, height, local_x, local_y, canvas_width, canvas_height, ..
            } = *row;
            let last = u16::from(row.page) | u16::from(row.rotated) << 8;
            let head = [x, y, width, height, local_x, local_y, canvas_width, canvas_height];
            let tail = [row.pivot_x as u16, row.pivot_y as u16, row.duration_ms, last];
            heads[lane] = u32x4::load_array(simd, bytemuck::cast(head));
            tails[lane] = u64x2::load_array(simd, [bytemuck::cast(tail), 0]).bitcast();
        }
        let [position, size, local, canvas] = by_field(heads);
        let [pivots, last, _, _] = by_field(tails);
        let pivots: i32x8<S> = pivots.bitcast();
        let eighth: f32x8<S> = SimdBase::splat(simd, 0.125);
        Self {
            position: halves(position),
            size: halves(size),
            local: halves(local),
            canvas: halves(canvas),
            pivot: [to_float((pivots << 16) >> 16) * eighth, to_float(pivots >> 16) * eighth],
            rotated: (last >> 24).bitcast::<i32x8<S>>().simd_gt(0),
        }
    }
}

#[inline(always)]
fn poses_and_colors<S: Simd>(
    simd: S,
    sprites: &[Sprite; 8],
    frames: &FrameLanes<S>,
    sine_and_cosine: (f32x8<S>, f32x8<S>),
) -> (Pose<f32x8<S>>, u32x8<S>) {
    let [x, y, scale_x, scale_y] = words(simd, sprites, 0);
    let [_, color, _, tail] = words(simd, sprites, 1);
    // Each flip's bit, moved to a float's sign.
    let signs = [(tail >> 16) << 31, (tail >> 17) << 31];
    let [half_width, half_height] = [frames.canvas[0] * 0.5, frames.canvas[1] * 0.5];
    let anchor = match (tail >> 18 & 15).simd_eq(0).all_true() {
        true => [half_width + frames.pivot[0], half_height + frames.pivot[1]],
        false => [
            anchor(tail >> 18, signs[0], half_width, frames.pivot[0]),
            anchor(tail >> 20, signs[1], half_height, frames.pivot[1]),
        ],
    };
    let pose = Pose {
        position: [x.bitcast(), y.bitcast()],
        scale: [(scale_x ^ signs[0]).bitcast(), (scale_y ^ signs[1]).bitcast()],
        sine_and_cosine,
        anchor,
    };
    (pose, color)
}

#[inline(always)]
fn anchor<S: Simd>(place: u32x8<S>, sign: u32x8<S>, half: f32x8<S>, pivot: f32x8<S>) -> f32x8<S> {
    let place: i32x8<S> = (place & 3).bitcast();
    let fixed: u32x8<S> = (to_float(place - 2) * half).bitcast();
    half + place.simd_eq(0).select(pivot, (fixed ^ sign).bitcast())
}

#[inline(always)]
fn premultiplied<S: Simd>(mut colors: u32x8<S>, alpha: u8) -> u32x8<S> {
    if alpha != 255 {
        let factors = u32x8::splat(colors.simd, u32::from_le_bytes([255, 255, 255, alpha]));
        colors = Wide::new(colors).times(Wide::new(factors)).over_255();
    }
    if (colors >> 24).simd_eq(255).all_true() {
        return colors;
    }
    Wide::new(colors | 0xff00_0000).times(Wide::factor(colors >> 24)).over_255()
}

/// A vector for each of the four words in one half of a sprite.
#[inline(always)]
fn words<S: Simd>(simd: S, sprites: &[Sprite; 8], half: usize) -> [u32x8<S>; 4] {
    let halves: &[[[u32; 4]; 2]; 8] = bytemuck::cast_ref(sprites);
    let mut loaded = [u32x4::splat(simd, 0); 8];
    for (loaded, halves) in loaded.iter_mut().zip(halves) {
        *loaded = u32x4::load_array_ref(simd, &halves[half]);
    }
    by_field(loaded)
}

/// From four words of each of eight items to a vector for each word.
#[inline(always)]
fn by_field<S: Simd>([a, b, c, d, e, f, g, h]: [u32x4<S>; 8]) -> [u32x8<S>; 4] {
    transpose([a.combine(e), b.combine(f), c.combine(g), d.combine(h)])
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
    [SimdBase::splat(simd, x), SimdBase::splat(simd, y)]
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
