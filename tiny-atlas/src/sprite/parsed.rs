//! Sprites of a sheet that was parsed at run time.

use super::cuts;
use crate::sheet::row;
use crate::{
    Atlas, FrameId, IntNineSlice, IntSprite, NineSlice, Rect, Sprite, Untyped, WorldSlice,
};

impl Sprite {
    /// [`slice`](Self::slice), for a sheet parsed at run time.
    pub fn slice_in(&self, atlas: &Atlas, name: &str) -> Option<WorldSlice> {
        Some(self.place_slice(atlas.tables(), atlas.slice(self.frame, name)?))
    }

    /// [`bounds`](Self::bounds), for a sheet parsed at run time.
    pub fn bounds_in(&self, atlas: &Atlas) -> [f32; 4] {
        self.bounds_with(row(atlas.tables().frames, self.frame.index()))
    }
}

impl IntSprite {
    /// [`bounds`](Self::bounds), for a sheet parsed at run time.
    pub fn bounds_in(&self, atlas: &Atlas) -> Rect {
        self.pixels_with(row(atlas.tables().frames, self.frame.index()))
    }
}

impl NineSlice<Untyped> {
    /// [`new`](Self::new), for a sheet parsed at run time.
    pub fn new_in(atlas: &Atlas, frame: FrameId) -> Option<Self> {
        Some(Self::from_cuts(frame, cuts::of_art(atlas.tables(), frame.index())?))
    }
}

impl IntNineSlice<Untyped> {
    /// [`new`](Self::new), for a sheet parsed at run time.
    pub fn new_in(atlas: &Atlas, frame: FrameId) -> Option<Self> {
        Some(Self::from_cuts(frame, cuts::of_art(atlas.tables(), frame.index())?))
    }
}
