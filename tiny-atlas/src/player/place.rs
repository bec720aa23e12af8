//! A player's place in its animation: telling it, and changing it without letting time pass.

use core::time::Duration;

use super::timeline::Timeline;
use super::{FINISHED, OWN_REPEAT, Player, QUEUED, SPENT, TURNED_BACK};
use crate::generic::AnimKey;
use crate::{Direction, FrameId, Tables};

impl<A: AnimKey> Player<A> {
    pub(super) fn elapsed_with(&self, tables: Tables<'_>) -> Duration {
        let timeline = self.timeline(tables);
        let mut player = *self;
        player.settle(&timeline);
        let before: u64 = match timeline.animation().frame_nanos() {
            Some(nanos) => nanos * u64::from(player.step),
            None => (0..player.step).map(|step| timeline.nanos(step)).sum(),
        };
        // The moment at which a step is spent is the next one's, so its last nanosecond stands in.
        let is_at_edge = player.flags & (SPENT | FINISHED) == SPENT;
        let within = (player.ticks_spent(&timeline).unwrap_or(0) >> 16) - u64::from(is_at_edge);
        Duration::from_nanos(timeline.cycle_nanos()) * player.cycles.into()
            + Duration::from_nanos(before + within)
    }

    pub(super) fn seek_frame_with(&mut self, tables: Tables<'_>, index: usize) {
        let timeline = self.timeline(tables);
        let offset = index % timeline.animation().frame_count() as usize;
        self.restart();
        // On the first pass, a step and its frame map to each other in the same way.
        self.step = timeline.offset(offset as u32);
    }

    pub(super) fn frame_of_with(&self, tables: Tables<'_>, anim: A) -> FrameId<A::Sheet> {
        // Otherwise a reload that adds a frame would move the other to its end, and not this one.
        let mut other = Self { flags: self.flags & !FINISHED, ..*self };
        other.switch_with(tables, anim);
        other.frame_with(tables)
    }

    pub(super) fn switch_with(&mut self, tables: Tables<'_>, anim: A) {
        let old = self.timeline(tables);
        self.settle(&old);
        let spent = self.ticks_spent(&old);
        let length = old.ticks(self.step);
        self.anim = anim;
        if self.flags & QUEUED == 0 {
            self.next = anim;
        }
        if self.flags & TURNED_BACK != 0 {
            self.direction = None;
            self.turn_direction(&self.timeline(tables));
        }
        let new = self.timeline(tables);
        if old.period() != new.period() || length != new.ticks(self.step) {
            let within;
            (self.step, within) = same_share(&old, &new, self.step, spent.unwrap_or(0));
            if spent.is_some() {
                self.set_ticks_left(new.ticks(self.step) - within);
            }
        }
        self.settle(&new);
    }

    pub(super) fn reverse_with(&mut self, tables: Tables<'_>) {
        let timeline = self.timeline(tables);
        self.settle(&timeline);
        let spent = self.ticks_spent(&timeline);
        let passes = self.passes(&timeline);
        if self.direction.is_none() || self.flags & TURNED_BACK != 0 {
            self.flags ^= TURNED_BACK;
        }
        let is_symmetric = !self.turn_direction(&timeline);
        // What has not begun is back at its start at once.
        let spent = spent.or((passes != 0 && self.position(&timeline) == 0).then_some(0));
        let last = match passes {
            0 => timeline.period() - u32::from(!is_symmetric),
            _ => timeline.steps_after_first(passes),
        };
        self.set_position(&timeline, last - self.position(&timeline));
        self.flags &= !FINISHED;
        if let Some(spent) = spent {
            self.set_ticks_left(spent);
        }
    }

    /// False for a ping-pong that ends where it began, which is the same backward.
    fn turn_direction(&mut self, timeline: &Timeline<'_>) -> bool {
        if timeline.turns_round() && self.passes(timeline).is_multiple_of(2) {
            return false;
        }
        let direction = opposite(timeline.direction());
        self.direction = Some(direction).filter(|&it| it != timeline.animation().direction());
        true
    }

    pub(super) fn set_repeat_with(&mut self, tables: Tables<'_>, passes: u16) {
        let timeline = self.timeline(tables);
        self.settle(&timeline);
        let position = self.position(&timeline);
        let old_passes = self.passes(&timeline);
        // A ping-pong's cycle starts on the way out, so the way back is its second pass.
        let is_home = self.step == 0 && position > 0 && old_passes != 0;
        let is_on_way_back =
            timeline.turns_round() && (is_home || self.step > timeline.period() / 2);
        self.repeat = if passes == 0 { 0 } else { passes.saturating_add(is_on_way_back.into()) };
        self.flags |= OWN_REPEAT;
        self.cycles = (is_on_way_back && is_home && passes != 0).into();
        if passes != 1 {
            self.flags &= !FINISHED;
        }
    }

    /// Brings its place within `timeline`, which may be another animation's, or new art.
    pub(super) fn settle(&mut self, timeline: &Timeline<'_>) {
        self.step = self.step.min(timeline.period() - 1);
        let position = match self.passes(timeline) {
            0 => {
                self.flags &= !FINISHED;
                self.step
            }
            passes if self.is_finished() => timeline.steps_after_first(passes),
            passes => {
                let last = timeline.steps_after_first(passes);
                self.cycles = self.cycles.min((last / timeline.period()) as u16);
                self.position(timeline).min(last)
            }
        };
        self.set_position(timeline, position);
        self.ticks_left = self.ticks_left.min(timeline.ticks(self.step));
    }

    fn set_position(&mut self, timeline: &Timeline<'_>, position: u32) {
        let cycles = if self.passes(timeline) == 0 { 0 } else { position / timeline.period() };
        self.cycles = cycles as u16;
        self.step = position % timeline.period();
    }

    /// How long the step has shown, or none if it has yet to be reached.
    fn ticks_spent(&self, timeline: &Timeline<'_>) -> Option<u64> {
        let is_reached = self.ticks_left > 0 || self.flags & SPENT != 0;
        is_reached.then(|| timeline.ticks(self.step) - self.ticks_left)
    }
}

/// The step of `new`, and the ticks into it, that are as far through its steps as `ticks` into
/// `step` are through those of `old`.
fn same_share(old: &Timeline<'_>, new: &Timeline<'_>, step: u32, ticks: u64) -> (u32, u64) {
    let length = u128::from(old.ticks(step));
    let whole = length * u128::from(old.period());
    let share = (length * u128::from(step) + u128::from(ticks)) * u128::from(new.period());
    // A step that is spent must not become the start of the next, whose events are still to come.
    let is_spent = u128::from(ticks) == length;
    let step = (share - u128::from(is_spent)) / whole;
    // Rounded up, so that switching there and back never reaches a frame again.
    let ticks = ((share - step * whole) * u128::from(new.ticks(step as u32))).div_ceil(whole);
    (step as u32, ticks as u64)
}

const fn opposite(direction: Direction) -> Direction {
    match direction {
        Direction::Forward => Direction::Reverse,
        Direction::Reverse => Direction::Forward,
        Direction::PingPong => Direction::PingPongReverse,
        _ => Direction::PingPong,
    }
}
