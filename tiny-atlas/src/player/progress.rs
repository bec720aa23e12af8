//! What one advance of a player passed.

use super::timeline::Timeline;
use crate::{AnimKey, Direction, Sheet, Tables};

/// What happened during one [`advance`](crate::Player::advance), however long it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<A> {
    pub(super) anim: A,
    pub(super) direction: Option<Direction>,
    pub(super) first_step: u32,
    pub(super) steps_entered: u64,
    pub(super) loops: u64,
    pub(super) finished: bool,
}

impl<A: AnimKey> Progress<A> {
    #[inline(always)]
    pub(super) const fn none(anim: A) -> Self {
        Self { anim, direction: None, first_step: 0, steps_entered: 0, loops: 0, finished: false }
    }

    /// Whether a frame was reached. If not, the player shows what it showed before.
    pub const fn reached_frame(&self) -> bool {
        self.steps_entered > 0
    }

    /// How many times the animation started over. A ping-pong does so after going there and back.
    pub const fn loops(&self) -> u64 {
        self.loops
    }

    /// Whether the animation reached its end. Only one advance says so.
    pub const fn finished(&self) -> bool {
        self.finished
    }

    pub(super) fn event_indices(self, tables: Tables<'_>) -> impl Iterator<Item = usize> {
        let timeline = Timeline::new(tables, self.anim.index(), self.direction);
        let between = move |first: u16, last: u16| {
            let rest = &tables.events[tables.events.partition_point(|row| row.frame < first)..];
            &rest[..rest.partition_point(|row| row.frame <= last)]
        };
        // Without this, a long advance would search every step for nothing.
        let has_events =
            || !between(timeline.animation().start, timeline.animation().end).is_empty();
        let steps = if self.steps_entered > 0 && has_events() { self.steps_entered } else { 0 };
        let mut next = self.first_step;
        (0..steps).flat_map(move |_| {
            let step = if next < timeline.period() { next } else { 0 };
            next = step + 1;
            between(timeline.frame(step), timeline.frame(step)).iter().map(|row| row.event.into())
        })
    }
}

impl<A: AnimKey<Sheet: Sheet>> Progress<A> {
    /// The event of each frame that was reached, in order, even of frames that never showed.
    ///
    /// The first frame is reached by the first advance after a start.
    pub fn events(self) -> impl Iterator<Item = <A::Sheet as Sheet>::Event> {
        let indices = self.event_indices(A::Sheet::tables());
        indices.filter_map(|index| A::Sheet::EVENTS.get(index).copied())
    }
}
