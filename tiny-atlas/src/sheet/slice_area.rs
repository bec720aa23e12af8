//! Where a slice is, in whole pixels.

use tiny_atlas_format::Rect;
use tiny_atlas_format::rows::SliceRow;

/// A slice in whole pixels: on a frame's untrimmed canvas, or in the world for an [`IntSprite`](crate::IntSprite).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SliceArea {
    /// What it covers.
    pub bounds: Rect,
    /// Its pivot, if the art gives one. Like the bounds' edges, it lies between pixels.
    pub pivot: Option<[i32; 2]>,
}

impl SliceArea {
    pub(crate) fn new(row: &SliceRow) -> Self {
        let bounds = row.bounds();
        Self { bounds, pivot: row.pivot().map(|[x, y]| [bounds.x + x, bounds.y + y]) }
    }

    /// Where to attach something: its pivot, or else its middle, rounded down.
    pub fn point(&self) -> [i32; 2] {
        let Rect { x, y, width, height } = self.bounds;
        self.pivot.unwrap_or([x + (width / 2) as i32, y + (height / 2) as i32])
    }

    /// Whether the two share a pixel.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.bounds.overlaps(other.bounds)
    }
}
