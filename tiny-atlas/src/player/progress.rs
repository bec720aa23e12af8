//! What one advance of a player passed.

use tiny_atlas_format::rows::EventRow;

use super::timeline::Timeline;
use crate::generic::AnimKey;
use crate::{Direction, FrameId, Sheet, Tables};

/// What happened during one [`advance`](crate::Player::advance), however long it was.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png", pixels = rgba8);
/// let mut player = tiny_atlas::Player::new(hero::Anim::Run);
/// let progress = player.advance(core::time::Duration::from_secs(1));
/// assert!(!progress.finished() && progress.events().any(|it| it == hero::Event::Footstep));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<A> {
    /// The steps of the animation from which a queued one took over.
    pub(super) earlier: Option<Steps<A>>,
    pub(super) steps: Steps<A>,
    pub(super) loops: u64,
    pub(super) finished: bool,
}

/// The steps of one animation that were reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Steps<A> {
    pub(super) anim: A,
    pub(super) direction: Option<Direction>,
    pub(super) first: u32,
    pub(super) count: u64,
}

impl<A: AnimKey> Progress<A> {
    #[inline(always)]
    pub(super) const fn none(anim: A) -> Self {
        let steps = Steps { anim, direction: None, first: 0, count: 0 };
        Self { earlier: None, steps, loops: 0, finished: false }
    }

    /// Whether a frame was reached. If not, the player shows what it showed before.
    pub const fn reached_frame(&self) -> bool {
        self.steps.count > 0
    }

    /// How many times the animation started over. A ping-pong does so after going there and back.
    pub const fn loops(&self) -> u64 {
        self.loops
    }

    /// Whether the animation reached its end, or a queued one took over. Only one advance says so.
    pub const fn finished(&self) -> bool {
        self.finished
    }

    pub(super) fn event_indices(self, tables: Tables<'_>) -> impl Iterator<Item = usize> {
        self.event_rows(tables).map(|row| row.event.into())
    }

    fn event_rows(self, tables: Tables<'_>) -> impl Iterator<Item = &EventRow> {
        self.earlier.into_iter().chain([self.steps]).flat_map(move |it| it.event_rows(tables))
    }
}

impl<A: AnimKey> Steps<A> {
    fn event_rows(self, tables: Tables<'_>) -> impl Iterator<Item = &EventRow> {
        let timeline = Timeline::new(tables, self.anim.index(), self.direction);
        let between = move |first: u16, last: u16| {
            let rest = &tables.events[tables.events.partition_point(|row| row.frame < first)..];
            &rest[..rest.partition_point(|row| row.frame <= last)]
        };
        // Without this, a long advance would search every step for nothing.
        let has_events =
            || !between(timeline.animation().start, timeline.animation().end).is_empty();
        let steps = if self.count > 0 && has_events() { self.count } else { 0 };
        let mut next = self.first;
        (0..steps).flat_map(move |_| {
            let step = if next < timeline.period() { next } else { 0 };
            next = step + 1;
            between(timeline.frame(step), timeline.frame(step))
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

    /// The same, each with its frame. After a long advance that is the one to ask for a hitbox.
    ///
    /// A character's is a [`ShownFrame`](crate::ShownFrame), so `Sprite::new(frame)` faces as the character did.
    pub fn events_with_frames(
        self,
    ) -> impl Iterator<Item = (<A::Sheet as Sheet>::Event, A::Frame)> {
        self.earlier.into_iter().chain([self.steps]).flat_map(|steps| {
            steps.event_rows(A::Sheet::tables()).filter_map(move |row| {
                let event = *A::Sheet::EVENTS.get(usize::from(row.event))?;
                Some((event, steps.anim.show(FrameId::new(row.frame))))
            })
        })
    }
}
