//! Paints eight pixels at a time, from RGBA8 onto either four-byte layout.
//!
//! A clear texel changes nothing in any blend mode. So lanes past a row's end are cleared rather
//! than left out, and no row needs a slow tail.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx512;
mod blit;
mod brush;
mod linear;
mod map;
pub(super) mod rgb565;

use brush::{Brush, GENERAL, HARD, PLAIN};
use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::paint::Paint;
use super::shape::{Mapping, Painter, paint_list};
use super::{Layout, RgbaBytes, Surface};
use crate::math::simd::{self, Kernel};
use crate::{Blit, DrawList, Filter, Float, Int, Kind};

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
        let bounds = job.surface.bounds;
        let (queue, linear_queue) = Default::default();
        let mut painter = Vector { simd, job, queue, linear_queue, waiting: None };
        paint_list(*list, bounds, &mut painter);
        painter.draw_waiting(blit::Rows::default());
    }
}

struct Vector<'a, 'b, S> {
    simd: S,
    job: &'a mut Job<'b>,
    queue: map::Queue,
    linear_queue: linear::Queue,
    /// A blit is drawn once the next is known.
    waiting: Option<(Blit, Paint)>,
}

/// Runs `$shape` with a brush whose commonest settings are constants, in a function of its own
/// so that its loop has the registers to itself.
macro_rules! with_brush {
    ($this:ident, $path:ident, $paint:ident, $shape:path, $argument:expr) => {{
        let simd = $this.simd;
        let Job { page, surface, is_xrgb } = &mut *$this.job;
        match is_xrgb {
            true => simd.vectorize(
                #[inline(always)]
                || $shape(&Brush::<S, $path, true>::new(simd, $paint), $argument, page, surface),
            ),
            false => simd.vectorize(
                #[inline(always)]
                || $shape(&Brush::<S, $path, false>::new(simd, $paint), $argument, page, surface),
            ),
        }
    }};
}

impl<S: Simd> Vector<'_, '_, S> {
    /// Draws the blit that waits, while the `next` one's first rows come into the cache.
    #[inline(always)]
    fn draw_waiting(&mut self, next: blit::Rows) {
        let Some((blit, paint)) = &self.waiting else { return };
        if *paint != Paint::PLAIN {
            with_brush!(self, GENERAL, paint, blit::draw, (blit, 0, next));
        } else {
            // Rows are copied for as long as their edges are hard, and the rest are blended.
            let done = with_brush!(self, HARD, paint, blit::draw, (blit, 0, next));
            if done < blit.target.height as usize {
                with_brush!(self, PLAIN, paint, blit::draw, (blit, done, next));
            }
        }
        self.waiting = None;
    }
}

impl<S: Simd> Painter for Vector<'_, '_, S> {
    #[inline(always)]
    fn blit(&mut self, blit: &Blit, paint: &Paint) {
        self.draw_waiting(blit::Rows::of(blit, &self.job.surface));
        self.waiting = Some((*blit, *paint));
    }

    #[inline(always)]
    fn map(&mut self, mapping: &Mapping, paint: &Paint) {
        self.draw_waiting(blit::Rows::default());
        map::prefetch_frame(self.simd, mapping, self.job.page);
        match (*paint == Paint::PLAIN, mapping.filter) {
            (true, Filter::Nearest) => {
                with_brush!(self, PLAIN, paint, map::nearest, (mapping, &mut self.queue))
            }
            (false, Filter::Nearest) => {
                with_brush!(self, GENERAL, paint, map::nearest, (mapping, &mut self.queue))
            }
            (true, Filter::Linear) => {
                with_brush!(self, PLAIN, paint, linear::draw, (mapping, &mut self.linear_queue))
            }
            (false, Filter::Linear) => {
                with_brush!(self, GENERAL, paint, linear::draw, (mapping, &mut self.linear_queue))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::Rect;
    use crate::canvas::{XrgbWords, scalar};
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
