//! Paints eight pixels at a time, from RGBA8 onto either four-byte layout.
//!
//! A clear texel changes nothing in any blend mode. So lanes past a row's end are cleared rather
//! than left out, and no row needs a slow tail.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, mask32x8, u8x32, u32x8};

use super::paint::Paint;
use super::shape::{Mapping, Painter, paint_list};
use super::{Layout, RgbaBytes, Surface};
use crate::simd::{self, Kernel, Wide};
use crate::{Blend, Blit, DrawList, Filter, Float, Int, Kind};

type Pixel = [u8; 4];

const LANE_NUMBERS: [i32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

/// Draws onto a layout of four bytes. False if `level` has no vectors, and nothing was drawn.
#[inline]
pub(super) fn draw<K: Kind, L: Layout>(
    level: Level,
    page: &[Pixel],
    list: DrawList<'_, K>,
    surface: &mut Surface<'_, L>,
) -> bool {
    let pixels = bytemuck::cast_slice_mut(surface.pixels);
    let job =
        Job { page, surface: Surface { pixels, bounds: surface.bounds }, is_xrgb: L::IS_XRGB };
    match (list.downcast(), list.downcast()) {
        _ if page.is_empty() => false,
        (Some(list), _) => draw_floats(level, job, list),
        (_, Some(list)) => draw_ints(level, job, list),
        _ => false,
    }
}

// These two are not generic, so that they are compiled once, with this crate's own optimisation.
fn draw_floats(level: Level, job: Job<'_>, list: DrawList<'_, Float>) -> bool {
    simd::run(level, &mut (job, list))
}

fn draw_ints(level: Level, job: Job<'_>, list: DrawList<'_, Int>) -> bool {
    simd::run(level, &mut (job, list))
}

struct Job<'a> {
    page: &'a [Pixel],
    surface: Surface<'a, RgbaBytes>,
    is_xrgb: bool,
}

impl<K: Kind> Kernel for (Job<'_>, DrawList<'_, K>) {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let (job, list) = self;
        paint_list(*list, job.surface.bounds, &mut Vector { simd, job });
    }
}

struct Vector<'a, 'b, S> {
    simd: S,
    job: &'a mut Job<'b>,
}

/// Runs `$shape` with a brush whose commonest settings are constants, in a function of its own
/// so that its loop has the registers to itself.
macro_rules! with_brush {
    ($this:ident, $paint:ident, $shape:ident($argument:ident)) => {{
        let (simd, job) = ($this.simd, &mut *$this.job);
        match (*$paint == Paint::PLAIN, job.is_xrgb) {
            (true, false) => with_brush!(@ <S, true, false>, simd, job, $paint, $shape($argument)),
            (true, true) => with_brush!(@ <S, true, true>, simd, job, $paint, $shape($argument)),
            (false, false) => with_brush!(@ <S, false, false>, simd, job, $paint, $shape($argument)),
            (false, true) => with_brush!(@ <S, false, true>, simd, job, $paint, $shape($argument)),
        }
    }};
    (@ <$($type:tt),*>, $simd:ident, $job:ident, $paint:ident, $shape:ident($argument:ident)) => {
        $simd.vectorize(
            #[inline(always)]
            || Brush::<$($type),*>::new($simd, $paint).$shape($argument, $job.page, &mut $job.surface),
        )
    };
}

impl<S: Simd> Painter for Vector<'_, '_, S> {
    #[inline(always)]
    fn blit(&mut self, blit: &Blit, paint: &Paint) {
        with_brush!(self, paint, blit(blit));
    }

    #[inline(always)]
    fn map(&mut self, mapping: &Mapping, paint: &Paint) {
        with_brush!(self, paint, map(mapping));
    }
}

/// A [`Paint`] in vectors.
struct Brush<S: Simd, const IS_PLAIN: bool, const IS_XRGB: bool> {
    simd: S,
    tint: Wide<S>,
    glow: Option<Wide<S>>,
    blend: Blend,
}

impl<S: Simd, const IS_PLAIN: bool, const IS_XRGB: bool> Brush<S, IS_PLAIN, IS_XRGB> {
    #[inline(always)]
    fn new(simd: S, paint: &Paint) -> Self {
        let tint = Wide::new(u32x8::splat(simd, u32::from_le_bytes(paint.tint)));
        let glow = Wide::new(u32x8::splat(simd, u32::from_le_bytes(paint.glow)));
        Self { simd, tint, glow: (paint.glow != [0; 4]).then_some(glow), blend: paint.blend }
    }

    #[inline(always)]
    fn blit(&self, blit: &Blit, page: &[Pixel], surface: &mut Surface<'_, RgbaBytes>) {
        let (simd, width) = (self.simd, blit.target.width as usize);
        let lanes = i32x8::load_array(simd, LANE_NUMBERS);
        let (whole, rest) = (width / 8 * 8, width % 8);
        let (mut start, stride) =
            (surface.index(blit.target.x, blit.target.y), surface.bounds.width);
        let pixels = &mut *surface.pixels;
        for y in 0..blit.target.height as usize {
            let first = blit.texel(0, y);
            let (row, _) = pixels[start..start + whole].as_chunks_mut::<8>();
            if blit.step_x == 1
                && let Some(texels) = page.get(first..first + whole)
            {
                for (texels, target) in texels.as_chunks().0.iter().zip(row) {
                    self.put(load(simd, texels), target);
                }
            } else {
                for (x, target) in (0..).step_by(8).zip(row) {
                    self.put(fetch(simd, page, blit.texel(x, y), blit.step_x), target);
                }
            }
            if rest > 0 {
                let texels = fetch(simd, page, blit.texel(whole, y), blit.step_x);
                self.put_at(keep(lanes.simd_lt(rest as i32), texels), pixels, start + whole);
            }
            start += stride as usize;
        }
    }

    #[inline(always)]
    fn map(&self, mapping: &Mapping, page: &[Pixel], surface: &mut Surface<'_, RgbaBytes>) {
        let lanes: f32x8<S> = i32x8::load_array(self.simd, LANE_NUMBERS).to_float();
        for y in mapping.bounds.y..mapping.bounds.bottom() {
            let (base, columns) = mapping.row(y);
            if columns.is_empty() {
                continue;
            }
            let (start, end) = (surface.index(columns.start, y), columns.end as f32);
            let mut x = lanes + columns.start as f32;
            for chunk in 0..columns.len().div_ceil(8) {
                let ([u, v], is_covered) = mapping.sample(x, base);
                let texels = match mapping.filter {
                    Filter::Nearest => gather(page, texel_indices(mapping, u.to_int(), v.to_int())),
                    Filter::Linear => linear(mapping, page, u, v),
                };
                let texels = keep(is_covered & x.simd_lt(end), texels);
                self.put_at(texels, surface.pixels, start + chunk * 8);
                x += 8.0;
            }
        }
    }

    #[inline(always)]
    fn put_at(&self, texels: u32x8<S>, pixels: &mut [Pixel], index: usize) {
        let rest = &mut pixels[index..];
        let mut padded = [[0; 4]; 8];
        let is_short = rest.len() < 8;
        if is_short {
            copy_short(rest, &mut padded);
        }
        self.put(texels, rest.first_chunk_mut().unwrap_or(&mut padded));
        if is_short {
            copy_short(&padded, rest);
        }
    }

    #[inline(always)]
    fn put(&self, mut source: u32x8<S>, pixels: &mut [Pixel; 8]) {
        if !IS_PLAIN {
            let mut sum = Wide::new(source).times(self.tint);
            if let Some(glow) = self.glow {
                sum = sum.plus(Wide::factor(source >> 24).times(glow));
            }
            source = sum.over_255();
        }
        let (alpha, target) = (source >> 24, load(self.simd, pixels));
        if IS_XRGB {
            source = source.swap_bytes() >> 8;
        }
        let under = Wide::new(target);
        let mut result = match if IS_PLAIN { Blend::Normal } else { self.blend } {
            Blend::Normal => add(source, under.times(Wide::factor(alpha ^ 255)).over_255()),
            Blend::Add => add(source, target),
            Blend::Multiply => {
                let clearness = Wide::factor(alpha ^ 255).packed();
                under.times(Wide::new(add(source, clearness))).over_255()
            }
            Blend::Screen => add(source, under.times(Wide::new(!source)).over_255()),
            Blend::Replace => alpha.simd_eq(0).select(target, source),
        };
        if IS_XRGB {
            result = (result & 0x00ff_ffff) | (target & 0xff00_0000);
        }
        *pixels = bytemuck::cast(result.to_array());
    }
}

#[cold]
fn copy_short(from: &[Pixel], to: &mut [Pixel]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}

#[inline(always)]
fn load<S: Simd>(simd: S, pixels: &[Pixel; 8]) -> u32x8<S> {
    u8x32::load_array_ref(simd, bytemuck::cast_ref(pixels)).bitcast()
}

#[inline(always)]
fn add<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

#[inline(always)]
fn keep<S: Simd>(mask: mask32x8<S>, texels: u32x8<S>) -> u32x8<S> {
    texels & mask.to_vector().bitcast::<u32x8<S>>()
}

/// Eight texels `step` apart.
#[inline(always)]
fn fetch<S: Simd>(simd: S, page: &[Pixel], first: usize, step: isize) -> u32x8<S> {
    let lowest = if step < 0 { first.wrapping_sub(7) } else { first };
    match (step, page.get(lowest..).and_then(<[_]>::first_chunk)) {
        (1, Some(texels)) => load(simd, texels),
        (-1, Some(texels)) => load(simd, texels).reverse(),
        _ => gather(page, i32x8::load_array(simd, LANE_NUMBERS) * step as i32 + first as i32),
    }
}

/// The texels at `indices`. An index off the page gives some texel, for the caller to clear.
#[inline(always)]
fn gather<S: Simd>(page: &[Pixel], indices: i32x8<S>) -> u32x8<S> {
    let Some(last) = page.len().checked_sub(1) else { return indices.bitcast() };
    let mut texels = [0; 8];
    for (texel, index) in texels.iter_mut().zip(indices.to_array()) {
        *texel = u32::from_le_bytes(page[(index as u32 as usize).min(last)]);
    }
    u32x8::load_array(indices.simd, texels)
}

#[inline(always)]
fn texel_indices<S: Simd>(mapping: &Mapping, x: i32x8<S>, y: i32x8<S>) -> i32x8<S> {
    x * mapping.texels.step_x + y * mapping.texels.step_y + mapping.texels.origin
}

#[inline(always)]
fn linear<S: Simd>(mapping: &Mapping, page: &[Pixel], u: f32x8<S>, v: f32x8<S>) -> u32x8<S> {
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

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::super::{XrgbWords, scalar};
    use super::*;
    use crate::Rect;
    use crate::pixels::Pixels;
    use crate::testing::{levels, with_random_list};

    fn compare<L: Layout<Pixel: PartialEq + core::fmt::Debug>>() {
        let mut changed = 0;
        for seed in 0..150 {
            with_random_list(seed, |list, page| {
                let mut random = fastrand::Rng::with_seed(seed);
                let bounds = Rect::new(random.i32(-9..9), random.i32(-9..9), random.u32(1..50), 40);
                let noise: Vec<_> = (0..bounds.width * 40).map(|_| random.u32(..)).collect();
                let before: &[L::Pixel] = bytemuck::cast_slice(&noise);
                let mut expected = before.to_vec();
                scalar::draw(page, list, &mut Surface::<L> { pixels: &mut expected, bounds });
                changed += usize::from(expected != before);
                for level in levels() {
                    let mut actual = before.to_vec();
                    let mut surface = Surface::<L> { pixels: &mut actual, bounds };
                    assert!(draw(level, page.as_rgba8().unwrap(), list, &mut surface));
                    assert!(actual == expected, "seed {seed} at {level:?}");
                }
            });
        }
        assert!(changed > 100, "only {changed} scenes drew anything");
    }

    #[test]
    fn vectors_give_the_scalar_bits_on_rgba() {
        compare::<RgbaBytes>();
    }

    #[test]
    fn vectors_give_the_scalar_bits_on_xrgb() {
        compare::<XrgbWords>();
    }
}
