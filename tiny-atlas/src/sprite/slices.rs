//! Slices: where a hitbox or an attachment point is, in the world.

use crate::generic::SliceKey;
use crate::math::bounding_box;
use crate::sheet::row;
use crate::{IntSprite, Rect, Sheet, SliceArea, Sprite, Tables};

/// A slice of a [`Sprite`] in the world: after flip, scale, rotation and anchor, before the camera.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png");
/// let knight = tiny_atlas::Sprite::new(hero::Frame::Hero0).at(100.0, 100.0).scale(2.0);
/// let body = knight.slice(hero::Slice::Body).unwrap();
/// assert_eq!(body.bounds(), [92.0, 100.0, 108.0, 124.0]);
/// assert!(body.contains([100.0, 110.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldSlice {
    /// Where the art's top-left, top-right, bottom-right and bottom-left corners land.
    pub corners: [[f32; 2]; 4],
    /// Where to attach something: its pivot, or else its middle.
    pub point: [f32; 2],
}

impl WorldSlice {
    /// The left, top, right and bottom of the upright box round it.
    pub fn bounds(&self) -> [f32; 4] {
        bounding_box(self.corners)
    }

    /// Whether the two share some area, however they are turned. Touching is not enough.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.normals().into_iter().chain(other.normals()).all(|normal| {
            let [low, high] = self.shadow(normal);
            let [other_low, other_high] = other.shadow(normal);
            low < other_high && other_low < high
        })
    }

    /// Whether `point` lies in it or on its edge.
    pub fn contains(&self, [x, y]: [f32; 2]) -> bool {
        self.normals().into_iter().all(|normal| {
            let [low, high] = self.shadow(normal);
            let at = x * normal[0] + y * normal[1];
            low < high && low <= at && at <= high
        })
    }

    fn normals(&self) -> [[f32; 2]; 2] {
        let [[x, y], right, _, down] = self.corners;
        [right, down].map(|[to_x, to_y]| [y - to_y, to_x - x])
    }

    /// The range that it covers along a direction.
    fn shadow(&self, [dx, dy]: [f32; 2]) -> [f32; 2] {
        let [low, _, high, _] = bounding_box(self.corners.map(|[x, y]| [x * dx + y * dy, 0.0]));
        [low, high]
    }
}

impl<S> Sprite<S> {
    pub(super) fn place_slice(&self, tables: Tables<'_>, area: SliceArea) -> WorldSlice {
        let place = self.pose(row(tables.frames, self.frame.index())).placement();
        let edges = crate::math::edges(area.bounds);
        let middle = [(edges[0] + edges[2]) / 2.0, (edges[1] + edges[3]) / 2.0];
        let point = area.pivot.map_or(middle, |pivot| pivot.map(|at| at as f32));
        WorldSlice { corners: place.corners(edges), point: place.apply(point) }
    }
}

impl<S: Sheet> Sprite<S> {
    /// Where `slice` is in the world, if the sprite's frame has it.
    pub fn slice(&self, slice: impl SliceKey<Sheet = S>) -> Option<WorldSlice> {
        Some(self.place_slice(S::tables(), self.frame.slice(slice)?))
    }
}

impl<S: Sheet> IntSprite<S> {
    /// Where `slice` is in the world, if the sprite's frame has it.
    pub fn slice(&self, slice: impl SliceKey<Sheet = S>) -> Option<SliceArea> {
        let SliceArea { bounds, pivot } = self.frame.slice(slice)?;
        let row = self.frame.row();
        let pivot = pivot.map(|[x, y]| self.place(row, Rect::new(x, y, 0, 0)));
        Some(SliceArea { bounds: self.place(row, bounds), pivot: pivot.map(|at| [at.x, at.y]) })
    }
}
