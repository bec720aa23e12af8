//! Playing a sheet that was parsed at run time.

use core::time::Duration;

use super::{Player, Progress, saturating_nanos};
use crate::{AnimId, Atlas, FrameId};

impl Player<AnimId> {
    /// [`advance`](Self::advance), for a sheet parsed at run time.
    pub fn advance_in(&mut self, atlas: &Atlas, time: Duration) -> Progress<AnimId> {
        self.advance_with(|| atlas.tables(), saturating_nanos(time))
    }

    /// [`frame`](Self::frame), for a sheet parsed at run time.
    pub fn frame_in(&self, atlas: &Atlas) -> FrameId {
        self.frame_with(atlas.tables())
    }

    /// [`seek`](Self::seek), for a sheet parsed at run time.
    pub fn seek_in(&mut self, atlas: &Atlas, time: Duration) {
        self.seek_with(atlas.tables(), time);
    }
}

impl Progress<AnimId> {
    /// The names of the [`events`](Self::events), for a sheet parsed at run time.
    pub fn events_in(self, atlas: &Atlas) -> impl Iterator<Item = &str> {
        self.event_indices(atlas.tables()).map(|index| atlas.event_name(index))
    }
}
