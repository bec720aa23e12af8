//! Finds where a list's sprites lie, and which of them are plain copies on its grid.

use arrayvec::ArrayVec;

use super::block::{Block, Edges, Grid, edges_of, rect_of};
use crate::canvas::shape::FARTHEST;
use crate::draw::Span;
use crate::math::Lanes;
use crate::{Blend, Blit, Color, Crop, DrawList, Filter, Float, Int, Sprite};

/// How many sprites are planned at a time, on the stack.
pub(super) const MOST_STEPS: usize = 2048;

/// Adding this to a small number leaves the nearest whole one in the low bits, sooner than a cast would find it.
const ROUNDER: f32 = (3 << 22) as f32;

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// In texels of the grid. It is empty for a sprite that is not on the grid, texel for texel.
    pub(super) block: Block,
    /// The index of a sprite that is no plain copy, and else `PLAIN`.
    pub(super) sprite: u32,
}

impl Step {
    pub(super) const PLAIN: u32 = u32::MAX;
}

pub(super) struct Plan {
    pub(super) grid: Grid,
    /// The pixels that may be drawn on, and the texels that cover them.
    pub(super) window: Edges,
    pub(super) texels: Edges,
    pub(super) steps: ArrayVec<Step, MOST_STEPS>,
    /// How many texels the plain copies have.
    pub(super) area: usize,
}

impl Plan {
    /// Adds a step for each of a list's sprites that may show. There is room for those of a list of [`MOST_STEPS`].
    #[inline(always)]
    pub(super) fn add_ints(&mut self, list: DrawList<'_, Int>) {
        let mut area = 0;
        for blit in list.whole_blits(rect_of(self.texels)) {
            area += blit.target.width as usize * blit.target.height as usize;
            self.steps.push(Step { block: Block::of(&blit), sprite: Step::PLAIN });
        }
        self.area = area;
    }

    #[inline(always)]
    pub(super) fn add_floats(&mut self, list: DrawList<'_, Float>, camera: Option<GridCamera>) {
        let [left, top, right, bottom] = self.texels;
        let (frames, page_width) = (list.frames(), list.page_size()[0]);
        let mut area = 0;
        for (index, sprite) in list.sprites().iter().enumerate() {
            let is_whole = list.crops().get(index).is_none_or(|&it| it == Crop::NONE);
            let row = frames.get(sprite.frame.index()).filter(|_| is_whole && is_unscaled(sprite));
            let Some((row, [x, y])) = row.and_then(|row| Some((row, camera?.corner(sprite, row)?)))
            else {
                self.steps.push(Step { block: Block::default(), sprite: index as u32 });
                continue;
            };
            let part = edges_of(row.trimmed());
            let [flip_x, flip_y] = sprite.flips();
            if let Some(down) = Span::new(y, flip_y, [part[1], part[3]], [top, bottom])
                && let Some(across) = Span::new(x, flip_x, [part[0], part[2]], [left, right])
            {
                let blit = Blit::new(0, row, page_width, [across, down]);
                let is_plain = (sprite.color == Color::WHITE) & (sprite.flash.a == 0);
                area += usize::from(is_plain)
                    * blit.target.width as usize
                    * blit.target.height as usize;
                self.steps.push(Step {
                    block: Block::of(&blit),
                    sprite: if is_plain { Step::PLAIN } else { index as u32 },
                });
            }
        }
        self.area = area;
    }
}

#[inline(always)]
fn is_unscaled(sprite: &Sprite) -> bool {
    (sprite.scale_x == 1.0) & (sprite.scale_y == 1.0) & (sprite.rotation == 0.0)
}

/// The camera of a list whose plain sprites are copies, if they lie on its grid.
#[derive(Clone, Copy)]
pub(super) struct GridCamera {
    pub(super) grid: Grid,
    /// Its shift, less the nearest whole pixels.
    fraction: [f32; 2],
    /// Where in the world a place is no longer exact on the screen.
    farthest: f32,
}

impl GridCamera {
    #[inline(always)]
    pub(super) fn of(list: DrawList<'_, Float>) -> Option<Self> {
        let crate::Transform { x_axis: [zoom, skew_x], y_axis: [skew_y, zoom_y], origin } =
            list.transform();
        let is_on_grid = [skew_x, skew_y, zoom_y] == [0.0, 0.0, zoom]
            && zoom.is_whole()
            && (1.0..=Grid::MOST_ZOOM).contains(&zoom)
            && origin.iter().all(|it| it.abs() < FARTHEST / 2.0);
        let is_plain = list.alpha() == 255
            && list.blend() == Blend::Normal
            && list.filter() == Filter::Nearest;
        (is_on_grid && is_plain).then(|| Self {
            grid: Grid { zoom: [zoom as i32; 2], corner: origin.map(|it| it.snapped() as i32) },
            fraction: origin.map(|it| it - it.snapped()),
            farthest: FARTHEST / 2.0 / zoom,
        })
    }

    /// The texel on which an unscaled sprite's canvas starts, as its quad would snap, unless that is off the grid.
    #[inline(always)]
    fn corner(&self, sprite: &Sprite, row: &crate::FrameRow) -> Option<[i32; 2]> {
        let anchor = sprite.flags.anchor_eighths(row);
        let mut corner = [0; 2];
        for (axis, position) in [sprite.x, sprite.y].into_iter().enumerate() {
            let eighths = if sprite.flips()[axis] { -anchor[axis] } else { anchor[axis] };
            let place = position - eighths as f32 * 0.125;
            let rounded = place + ROUNDER;
            corner[axis] = (rounded.to_bits() as i32).wrapping_sub(ROUNDER.to_bits() as i32);
            if place.abs() < self.farthest && rounded - ROUNDER == place {
                continue;
            }
            if !(place.abs() < self.farthest && self.grid.zoom[0] == 1) {
                return None;
            }
            corner[axis] = (place.snapped()
                + (place - place.snapped() + self.fraction[axis]).snapped())
                as i32;
        }
        Some(corner)
    }
}
