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

    /// [`seek_frame`](Self::seek_frame), for a sheet parsed at run time.
    pub fn seek_frame_in(&mut self, atlas: &Atlas, index: usize) {
        self.seek_frame_with(atlas.tables(), index);
    }

    /// [`elapsed`](Self::elapsed), for a sheet parsed at run time.
    pub fn elapsed_in(&self, atlas: &Atlas) -> Duration {
        self.elapsed_with(atlas.tables())
    }

    /// [`frame_of`](Self::frame_of), for a sheet parsed at run time.
    pub fn frame_of_in(&self, atlas: &Atlas, anim: AnimId) -> FrameId {
        self.frame_of_with(atlas.tables(), anim)
    }

    /// [`switch`](Self::switch), for a sheet parsed at run time.
    pub fn switch_in(&mut self, atlas: &Atlas, anim: AnimId) {
        self.switch_with(atlas.tables(), anim);
    }

    /// [`reverse`](Self::reverse), for a sheet parsed at run time.
    pub fn reverse_in(&mut self, atlas: &Atlas) {
        self.reverse_with(atlas.tables());
    }

    /// [`set_repeat`](Self::set_repeat), for a sheet parsed at run time.
    pub fn set_repeat_in(&mut self, atlas: &Atlas, passes: u16) {
        self.set_repeat_with(atlas.tables(), passes);
    }
}

impl Progress<AnimId> {
    /// The names of the [`events`](Self::events), for a sheet parsed at run time.
    pub fn events_in(self, atlas: &Atlas) -> impl Iterator<Item = &str> {
        self.event_indices(atlas.tables()).map(|index| atlas.event_name(index))
    }
}
