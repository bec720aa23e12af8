//! The box round what a sprite paints.

use crate::math::{bounding_box, edges, pixels_round};
use crate::{FrameRow, IntSprite, Rect, Sheet, Sprite};

impl<S: Sheet> Sprite<S> {
    /// The left, top, right and bottom of the upright box round its trimmed frame, before the
    /// camera. Every pixel that it paints with nearest filtering has its centre in that box.
    pub fn bounds(&self) -> [f32; 4] {
        self.bounds_with(self.frame.row())
    }
}

impl<S: Sheet> IntSprite<S> {
    /// The pixels that its trimmed frame lies on, before the camera.
    pub fn bounds(&self) -> Rect {
        self.pixels_with(self.frame.row())
    }
}

impl<S> Sprite<S> {
    pub(super) fn bounds_with(&self, row: &FrameRow) -> [f32; 4] {
        bounding_box(self.pose(row).placement().seen(None, edges(row.trimmed()), Some(0.0)).1)
    }

    pub(super) fn pixels_with(&self, row: &FrameRow) -> Rect {
        pixels_round(self.bounds_with(row))
    }
}

impl<S> IntSprite<S> {
    pub(super) fn pixels_with(&self, row: &FrameRow) -> Rect {
        self.place(row, row.trimmed())
    }
}
