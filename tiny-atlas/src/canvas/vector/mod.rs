//! Paints eight pixels at a time, from RGBA8 onto either four-byte layout.
//!
//! A clear texel changes nothing in any blend mode. So lanes past a row's end are cleared rather
//! than left out, and no row needs a slow tail.

mod blit;
mod block;
mod brush;
mod linear;
mod magnify;
mod map;
mod plan;
pub(super) mod rgb565;
mod rows;
mod steps;

use block::{Block, Edges, Grid, edges_of, rect_of};
use brush::{Brush, GENERAL, PLAIN, TINTED};
use fearless_simd::Level;
use fearless_simd::prelude::*;
use plan::{GridCamera, MOST_STEPS, Plan, Step};

use super::paint::Paint;
use super::shape::{self, FARTHEST, Mapping, Painter};
use super::{Layout, RgbaBytes, Surface};
use crate::math::simd::{self, Kernel, apart};
use crate::math::{Affine, Lanes};
use crate::{Blend, Blit, DrawList, Filter, Float, Int, Kind, Quad, Rect, Transform};

type Pixel = [u8; 4];

const LANE_NUMBERS: [i32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

/// Draws onto a layout of four bytes. False if nothing was drawn, since `level` has no vectors or the
/// surface lies where floats are no longer exact.
#[inline]
pub(super) fn draw<K: Kind, L: Layout>(
    level: Level,
    page: &[Pixel],
    list: DrawList<'_, K>,
    surface: &mut Surface<'_, L>,
) -> bool {
    if !K::IS_INT && edges_of(surface.bounds).iter().any(|it| it.unsigned_abs() > FARTHEST as u32) {
        return false;
    }
    let pixels = bytemuck::cast_slice_mut(surface.pixels);
    let surface = Surface { pixels, bounds: surface.bounds };
    let job = &mut Job {
        page,
        surface,
        is_xrgb: L::IS_XRGB,
        floats: list.downcast(),
        ints: list.downcast(),
    };
    !page.is_empty() && run(level, job)
}

/// Not generic, so that it is compiled once, with this crate's own optimisation.
fn run(level: Level, job: &mut Job<'_>) -> bool {
    simd::run(level, job)
}

/// It has one of the two lists.
struct Job<'a> {
    page: &'a [Pixel],
    surface: Surface<'a, RgbaBytes>,
    is_xrgb: bool,
    floats: Option<DrawList<'a, Float>>,
    ints: Option<DrawList<'a, Int>>,
}

impl Kernel for Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        let camera = self.floats.and_then(GridCamera::of);
        let (grid, window) = match (self.ints, self.floats) {
            (Some(list), _) => (
                Grid { zoom: [list.zoom().into(); 2], ..Grid::PIXELS },
                list.window(self.surface.bounds),
            ),
            (_, Some(list)) => {
                (camera.map_or(Grid::PIXELS, |it| it.grid), list.window(self.surface.bounds))
            }
            (None, None) => return,
        };
        let (is_empty, window) = (window.is_empty(), edges_of(window));
        let texels = grid.texels_over(window);
        if is_empty || block::shared(texels, texels).is_none() {
            return;
        }
        let plan = &mut Plan { grid, window, texels, steps: Default::default(), area: 0 };
        let len = self.ints.map_or(0, |it| it.len()) + self.floats.map_or(0, |it| it.len());
        for start in (0..len).step_by(MOST_STEPS) {
            let part = start..len.min(start + MOST_STEPS);
            let floats = self.floats.map(|it| it.range(part.clone()));
            plan.steps.clear();
            match (self.ints, floats) {
                (Some(list), _) => apart(
                    simd,
                    #[inline(always)]
                    || plan.add_ints(list.range(part)),
                ),
                (_, Some(list)) => apart(
                    simd,
                    #[inline(always)]
                    || plan.add_floats(list, camera),
                ),
                (None, None) => {}
            }
            match self.is_xrgb {
                true => Vector::<S, true>::new(simd, self.page, &mut self.surface, floats)
                    .carry_out(plan),
                false => Vector::<S, false>::new(simd, self.page, &mut self.surface, floats)
                    .carry_out(plan),
            }
        }
    }
}

struct Vector<'a, 'b, S, const IS_XRGB: bool> {
    simd: S,
    page: &'a [Pixel],
    surface: &'a mut Surface<'b, RgbaBytes>,
    /// What has the sprites that are no plain copies, and its camera.
    list: Option<(DrawList<'a, Float>, Option<Affine<f32>>)>,
    queues: Option<(map::Queue, linear::Queue)>,
}

/// Runs `$shape` with a brush whose commonest settings are constants.
macro_rules! with_brush {
    ($this:ident, $path:ident, $paint:ident, $shape:path, $argument:expr) => {{
        let (simd, page, surface) = ($this.simd, $this.page, &mut *$this.surface);
        apart(
            simd,
            #[inline(always)]
            || _ = $shape(&Brush::<S, $path, IS_XRGB>::new(simd, $paint), $argument, page, surface),
        )
    }};
}

impl<'a, 'b, S: Simd, const IS_XRGB: bool> Vector<'a, 'b, S, IS_XRGB> {
    #[inline(always)]
    fn new(
        simd: S,
        page: &'a [Pixel],
        surface: &'a mut Surface<'b, RgbaBytes>,
        list: Option<DrawList<'a, Float>>,
    ) -> Self {
        Self { simd, page, surface, list: list.map(|it| (it, it.camera())), queues: None }
    }

    /// Gives the steps that are no plain copies the edges of all that they might cover.
    #[inline(never)]
    fn find_reaches(&self, plan: &mut Plan) {
        let Some((list, camera)) = &self.list else { return };
        for step in plan.steps.iter_mut().filter(|it| it.sprite != Step::PLAIN) {
            let quad = list.quad(step.sprite as usize, camera.as_ref());
            step.block.edges = quad.map_or([0; 4], |it| plan.grid.texels_over(shape::reach(&it)));
        }
    }

    /// Draws the first of two `blocks` in any `paint`, as if the surface had these `bounds`.
    #[inline(never)]
    fn paint_block(&mut self, blocks: (&Block, &Block), paint: &Paint, bounds: Rect) {
        let surface = &mut Surface { pixels: &mut *self.surface.pixels, bounds };
        let this = &mut Vector::<S, IS_XRGB>::new(self.simd, self.page, surface, None);
        match paint {
            &Paint::PLAIN => steps::blend::<S, IS_XRGB>(this.simd, blocks, this.page, this.surface),
            Paint { glow: [0, 0, 0, 0], blend: Blend::Normal, .. } => {
                with_brush!(this, TINTED, paint, blit::draw, blocks)
            }
            _ => with_brush!(this, GENERAL, paint, blit::draw, blocks),
        }
    }

    /// Draws the part within a `window` of a sprite that is no plain copy.
    #[inline(never)]
    fn paint_sprite(&mut self, index: u32, window: Edges) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let Some((list, camera)) = self.list else { return };
                let Some(quad) = list.quad(index as usize, camera.as_ref()) else { return };
                let Some(grid) = grid_of(&quad, list.filter()) else {
                    return shape::paint_quad(
                        list,
                        index as usize,
                        (&quad, camera.as_ref()),
                        rect_of(window),
                        self,
                    );
                };
                let texels = rect_of(grid.texels_over(window));
                let Some(blit) = shape::blit(&quad, [0; 2], 0, list.page_size()[0], texels) else {
                    return;
                };
                let task = (&Block::of(&blit), grid, window);
                match &Paint::new(quad.color, quad.flash, list.blend()) {
                    &Paint::PLAIN => {
                        steps::magnify_plain::<S, IS_XRGB>(self.simd, task, self.page, self.surface)
                    }
                    paint => with_brush!(self, GENERAL, paint, magnify::draw, task),
                }
            },
        );
    }
}

/// The grid that a quad's texels lie on, if each covers a whole number of pixels, and more than one.
#[inline(always)]
fn grid_of(quad: &Quad<'_>, filter: Filter) -> Option<Grid> {
    let Transform { x_axis, y_axis, origin } = quad.transform;
    let zoom = [x_axis[0].abs(), y_axis[1].abs()];
    let is_on_grid = filter == Filter::Nearest
        && quad.transform.is_upright()
        && quad.color[3] != 0
        && zoom != [1.0; 2]
        && zoom.iter().all(|it| (1.0..=Grid::MOST_ZOOM).contains(it) && it.is_whole())
        && origin.iter().all(|it| it.abs() < FARTHEST && it.is_whole());
    is_on_grid.then(|| Grid { zoom: zoom.map(|it| it as i32), corner: origin.map(|it| it as i32) })
}

impl<S: Simd, const IS_XRGB: bool> Painter for Vector<'_, '_, S, IS_XRGB> {
    #[inline(always)]
    fn blit(&mut self, blit: &Blit, paint: &Paint) {
        let block = &Block::of(blit);
        self.paint_block((block, block), paint, self.surface.bounds);
    }

    #[inline(always)]
    fn map(&mut self, mapping: &Mapping, paint: &Paint) {
        map::prefetch_frame(self.simd, mapping, self.page);
        let (near, mixed) = self.queues.get_or_insert_default();
        match (*paint == Paint::PLAIN, mapping.filter) {
            (true, Filter::Nearest) => {
                with_brush!(self, PLAIN, paint, map::nearest, (mapping, near))
            }
            (false, Filter::Nearest) => {
                with_brush!(self, GENERAL, paint, map::nearest, (mapping, near))
            }
            (true, Filter::Linear) => {
                with_brush!(self, PLAIN, paint, linear::draw, (mapping, mixed))
            }
            (false, Filter::Linear) => {
                with_brush!(self, GENERAL, paint, linear::draw, (mapping, mixed))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::canvas::{XrgbWords, scalar};
    use crate::pixels::{Pixels, Rgba8};
    use crate::testing::{Crowd, levels, with_random_list};

    /// Whether the list draws anything on noise, where the vectors must give the scalar bits.
    fn agree<K: Kind, L: Layout<Pixel: PartialEq>>(
        seed: u64,
        list: DrawList<'_, K>,
        page: &Rgba8<Vec<u8>>,
        size: [u32; 2],
    ) -> bool {
        let mut random = fastrand::Rng::with_seed(seed);
        let bounds = Rect::new(random.i32(-9..9), random.i32(-9..9), size[0], size[1]);
        let noise: Vec<_> = (0..size[0] * size[1]).map(|_| random.u32(..)).collect();
        let before: &[L::Pixel] = bytemuck::cast_slice(&noise);
        let mut expected = before.to_vec();
        scalar::draw(page, list, &mut Surface::<L> { pixels: &mut expected, bounds });
        for level in levels() {
            let mut actual = before.to_vec();
            let mut surface = Surface::<L> { pixels: &mut actual, bounds };
            assert!(draw(level, page.as_rgba8().unwrap(), list, &mut surface));
            assert!(actual == expected, "seed {seed} at {level:?}");
        }
        expected != before
    }

    fn compare<L: Layout<Pixel: PartialEq>>() {
        let mut changed = 0;
        for seed in 0..150 {
            let size = [1 + seed as u32 * 7 % 49, 40];
            with_random_list(seed, |list, page| {
                changed += usize::from(agree::<_, L>(seed, list, page, size))
            });
        }
        assert!(changed > 100, "only {changed} scenes drew anything");

        // Sparse and dense, under each zoom. The last ones take several plans, and several strips each way.
        let small = (0..120).map(|seed| {
            (
                seed,
                [70, 50],
                [1, 2, 3, 4, 7, 13][seed as usize % 6],
                [5, 150][seed as usize / 6 % 2],
            )
        });
        let large =
            [(120, [400, 340], 1, 4000), (121, [2060, 70], 2, 2000), (122, [420, 390], 3, 700)];
        for (seed, size, zoom, count) in small.chain(large) {
            let crowd = Crowd::new(seed, size, zoom, count);
            crowd.with_ints(|list, page| {
                changed += usize::from(agree::<_, L>(seed, list, page, size))
            });
            crowd.with_floats(|list, page| {
                changed += usize::from(agree::<_, L>(seed, list, page, size))
            });
        }
        assert!(changed > 320, "only {changed} scenes drew anything");
    }

    #[test]
    fn floats_on_a_far_surface_are_left_to_the_scalar_path() {
        with_random_list(0, |list, page| {
            let bounds = Rect::new(i32::MAX - 8, 0, 8, 8);
            let surface = &mut Surface::<RgbaBytes> { pixels: &mut [[0; 4]; 64], bounds };
            assert!(levels().into_iter().all(|level| !draw(
                level,
                page.as_rgba8().unwrap(),
                list,
                surface
            )));
        });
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
