//! Sprites of a sheet that was parsed at run time.

use crate::{Atlas, FrameId, NineSlice, Sprite, Untyped, WorldSlice};

impl Sprite {
    /// [`slice`](Self::slice), for a sheet parsed at run time.
    pub fn slice_in(&self, atlas: &Atlas, name: &str) -> Option<WorldSlice> {
        Some(self.place_slice(atlas.tables(), atlas.slice(self.frame, name)?))
    }
}

impl NineSlice<Untyped> {
    /// [`new`](Self::new), for a sheet parsed at run time.
    pub fn new_in(atlas: &Atlas, frame: FrameId) -> Option<Self> {
        Self::from_art(atlas.tables(), frame)
    }
}
