//! Carries out a plan.
//!
//! Under a zoom, sprites that cover the canvas are drawn on a small strip, which is magnified once. The pixels are the
//! same as if each were magnified by itself.

use fearless_simd::prelude::*;

use super::block::{Block, Edges, Grid, rect_of, shared};
use super::brush::{Brush, HARD, PLAIN};
use super::plan::{Plan, Step};
use super::{Pixel, Vector, blit, magnify};
use crate::canvas::paint::Paint;
use crate::canvas::{RgbaBytes, Surface};
use crate::math::simd::apart;
use crate::{Blend, Rect};

/// A strip is on the stack, and has at most so many texels, in rows of at most so many.
const STRIP_TEXELS: usize = 1 << 14;
const STRIP_WIDTH: usize = 1024;

impl<S: Simd, const IS_XRGB: bool> Vector<'_, '_, S, IS_XRGB> {
    #[inline(always)]
    pub(super) fn carry_out(&mut self, plan: &mut Plan) {
        if plan.grid.zoom == [1; 2] {
            return self.draw_steps(plan);
        }
        let [width, height] = Block { edges: plan.texels, ..Block::default() }.size();
        if plan.area < width.saturating_mul(height) {
            apart(
                self.simd,
                #[inline(always)]
                || self.magnify_each(plan),
            );
        } else {
            self.find_reaches(plan);
            apart(
                self.simd,
                #[inline(always)]
                || self.draw_in_strips(plan),
            );
        }
    }

    /// The surface's bounds in the texels of a `grid` that has no zoom.
    #[inline(always)]
    fn bounds_on(&self, Grid { corner: [x, y], .. }: Grid) -> Rect {
        let bounds = self.surface.bounds;
        Rect { x: bounds.x.wrapping_sub(x), y: bounds.y.wrapping_sub(y), ..bounds }
    }

    #[inline(never)]
    fn draw_steps(&mut self, plan: &Plan) {
        let in_texels = self.bounds_on(plan.grid);
        let (simd, steps) = (self.simd, &plan.steps[..]);
        simd.vectorize(
            #[inline(always)]
            || {
                let hard = Brush::<S, HARD, IS_XRGB>::new(simd, &Paint::PLAIN);
                for (at, Step { block, sprite }) in steps.iter().enumerate() {
                    let next = steps.get(at + 1).map(|it| &it.block).filter(|it| !it.is_empty());
                    let next = next.unwrap_or(block);
                    let list = self.list.as_ref();
                    match list.and_then(|(list, _)| list.sprites().get(*sprite as usize)) {
                        Some(_) if block.is_empty() => self.paint_sprite(*sprite, plan.window),
                        Some(own) if own.color.a == 0 => {}
                        Some(own) => {
                            let color = own.color.premultiplied();
                            let paint = Paint::new(color, own.flash.into(), Blend::Normal);
                            self.paint_block((block, next), &paint, in_texels);
                        }
                        None => self.copy_block(&hard, (block, next), in_texels),
                    }
                }
            },
        );
    }

    /// Copies a plain block's rows, and blends those from its first translucent texel on.
    #[inline(always)]
    fn copy_block(
        &mut self,
        hard: &Brush<S, HARD, IS_XRGB>,
        (block, next): (&Block, &Block),
        bounds: Rect,
    ) {
        let mut surface = Surface { pixels: &mut *self.surface.pixels, bounds };
        if let Some(rest) = blit::draw(hard, (block, next), self.page, &mut surface) {
            let mut surface = Surface { pixels: self.surface.pixels, bounds };
            blend::<S, IS_XRGB>(self.simd, (&rest, next), self.page, &mut surface);
        }
    }

    #[inline(always)]
    fn magnify_each(&mut self, plan: &Plan) {
        for step in &plan.steps {
            match step.sprite {
                Step::PLAIN => self.magnify(&step.block, plan, self.page),
                index => self.paint_sprite(index, plan.window),
            }
        }
    }

    #[inline(always)]
    fn magnify(&mut self, block: &Block, plan: &Plan, page: &[Pixel]) {
        magnify_plain::<S, IS_XRGB>(self.simd, (block, plan.grid, plan.window), page, self.surface);
    }

    #[inline(always)]
    fn draw_in_strips(&mut self, plan: &Plan) {
        let hard = Brush::<S, HARD, false>::new(self.simd, &Paint::PLAIN);
        let [left, top, right, bottom] = plan.texels;
        let width = ((right - left) as usize).min(STRIP_WIDTH);
        let rows = STRIP_TEXELS / width;
        // A row's last chunk may reach past it.
        let mut texels = [[0; 4]; STRIP_TEXELS + 8];
        for (x, y) in (top..bottom)
            .step_by(rows)
            .flat_map(|y| (left..right).step_by(width).map(move |x| (x, y)))
        {
            let area = [
                x,
                y,
                x.saturating_add(width as i32).min(right),
                y.saturating_add(rows as i32).min(bottom),
            ];
            let strip = &mut Surface { pixels: &mut texels, bounds: rect_of(area) };
            for step in &plan.steps {
                let Some(block) = step.block.within(area) else { continue };
                if step.sprite != Step::PLAIN {
                    self.flush(strip, block.edges, plan);
                    self.paint_sprite(
                        step.sprite,
                        shared(plan.grid.pixels_of(area), plan.window).unwrap_or_default(),
                    );
                } else if let Some(rest) = blit::draw(&hard, (&block, &block), self.page, strip) {
                    // Two soft texels that met on the strip would round otherwise than on the canvas.
                    if has_soft_texels(strip, rest.edges) {
                        self.flush(strip, rest.edges, plan);
                    }
                    blend::<S, false>(self.simd, (&rest, &rest), self.page, strip);
                }
            }
            self.flush(strip, area, plan);
        }
    }

    /// Moves a `part` of the strip onto the canvas.
    #[inline(always)]
    fn flush(&mut self, strip: &mut Surface<'_, RgbaBytes>, part: Edges, plan: &Plan) {
        let first = strip.index(part[0], part[1]);
        let stride = strip.bounds.width as usize;
        let block = Block { edges: part, first: first as u32, steps: [1, stride as i32] };
        self.magnify(&block, plan, strip.pixels);
        let [width, height] = block.size();
        strip.pixels[first..]
            .chunks_mut(stride)
            .take(height)
            .for_each(|row| row[..width].fill([0; 4]));
    }
}

#[inline(always)]
fn has_soft_texels(strip: &Surface<'_, RgbaBytes>, [left, top, right, bottom]: Edges) -> bool {
    let mut is_soft = false;
    for y in top..bottom {
        for &texel in &strip.pixels[strip.index(left, y)..][..(right - left) as usize] {
            is_soft |= (1..0xff00_0000).contains(&u32::from_le_bytes(texel));
        }
    }
    is_soft
}

/// Draws a block in [`Paint::PLAIN`], whatever its alpha.
#[inline(never)]
pub(super) fn blend<S: Simd, const IS_XRGB: bool>(
    simd: S,
    blocks: (&Block, &Block),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) {
    simd.vectorize(
        #[inline(always)]
        || blit::draw(&Brush::<S, PLAIN, IS_XRGB>::new(simd, &Paint::PLAIN), blocks, page, surface),
    );
}

#[inline(never)]
pub(super) fn magnify_plain<S: Simd, const IS_XRGB: bool>(
    simd: S,
    task: (&Block, Grid, Edges),
    page: &[Pixel],
    surface: &mut Surface<'_, RgbaBytes>,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            magnify::draw(
                &Brush::<S, PLAIN, IS_XRGB>::new(simd, &Paint::PLAIN),
                task,
                page,
                surface,
            )
        },
    );
}
