//! A rectangle of texels, and the grid that it lies on.

use crate::{Blit, Rect};

/// The left, top, right and bottom of an area.
pub(super) type Edges = [i32; 4];

#[inline(always)]
pub(super) fn edges_of(rect: Rect) -> Edges {
    [rect.x, rect.y, rect.right(), rect.bottom()]
}

#[inline(always)]
pub(super) fn rect_of([left, top, right, bottom]: Edges) -> Rect {
    Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
}

/// What two areas share, unless that is nothing.
#[inline(always)]
pub(super) fn shared(a: Edges, b: Edges) -> Option<Edges> {
    let both = [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])];
    (both[0] < both[2] && both[1] < both[3]).then_some(both)
}

/// A small [`Blit`].
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    pub(super) edges: Edges,
    /// The texel at its top left.
    pub(super) first: u32,
    /// The steps in a texel's index for one to the right, and for one down.
    pub(super) steps: [i32; 2],
}

impl Block {
    #[inline(always)]
    pub(super) fn of(Blit { target, first, step_x, step_y, .. }: &Blit) -> Self {
        let edges =
            [target.x, target.y, target.x + target.width as i32, target.y + target.height as i32];
        Self { edges, first: *first as u32, steps: [*step_x as i32, *step_y as i32] }
    }

    #[inline(always)]
    pub(super) fn size(&self) -> [usize; 2] {
        let [left, top, right, bottom] = self.edges;
        [(right - left) as usize, (bottom - top) as usize]
    }

    #[inline(always)]
    pub(super) fn texel(&self, column: i32, row: i32) -> u32 {
        self.first.wrapping_add_signed(
            column.wrapping_mul(self.steps[0]).wrapping_add(row.wrapping_mul(self.steps[1])),
        )
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.edges[0] == self.edges[2]
    }

    /// Its part within an `area`.
    #[inline(always)]
    pub(super) fn within(&self, area: Edges) -> Option<Self> {
        let edges = shared(self.edges, area)?;
        Some(Self {
            edges,
            first: self.texel(edges[0] - self.edges[0], edges[1] - self.edges[1]),
            steps: self.steps,
        })
    }

    /// What is left of it after so many `rows`.
    #[inline(always)]
    pub(super) fn below(&self, rows: usize) -> Option<Self> {
        let [left, top, right, bottom] = self.edges;
        let top = top + rows as i32;
        (top < bottom).then(|| Self {
            edges: [left, top, right, bottom],
            first: self.texel(0, rows as i32),
            steps: self.steps,
        })
    }
}

/// Texels that each cover a whole number of pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grid {
    /// How many, across and down.
    pub(super) zoom: [i32; 2],
    /// The pixel on which texel 0,0 starts.
    pub(super) corner: [i32; 2],
}

impl Grid {
    /// One whose texels are pixels.
    pub(super) const PIXELS: Self = Self { zoom: [1; 2], corner: [0; 2] };
    pub(super) const MOST_ZOOM: f32 = 255.0;

    /// The texels that lie over some `pixels`.
    #[inline(always)]
    pub(super) fn texels_over(&self, pixels: Edges) -> Edges {
        let texel = |side: usize, inward: i32| {
            pixels[side]
                .saturating_sub(self.corner[side % 2] + inward)
                .div_euclid(self.zoom[side % 2])
                .saturating_add(inward)
        };
        [texel(0, 0), texel(1, 0), texel(2, 1), texel(3, 1)]
    }

    #[inline(always)]
    pub(super) fn pixels_of(&self, texels: Edges) -> Edges {
        core::array::from_fn(|side| {
            texels[side].saturating_mul(self.zoom[side % 2]).saturating_add(self.corner[side % 2])
        })
    }
}
