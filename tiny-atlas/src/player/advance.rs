//! Letting time pass.

use core::time::Duration;

use super::progress::Steps;
use super::timeline::{Timeline, Walk};
use super::{FINISHED, PAUSED, Player, Progress, QUEUED, SCALED, SPENT, Speed, saturating_nanos};
use crate::Tables;
use crate::generic::AnimKey;

impl<A: AnimKey> Player<A> {
    #[inline(always)]
    pub(super) fn advance_with<'a>(
        &mut self,
        tables: impl Fn() -> Tables<'a>,
        nanos: u64,
    ) -> Progress<A> {
        if self.flags & (PAUSED | FINISHED | SCALED | QUEUED) == 0 && nanos <= u32::MAX.into() {
            if nanos << 16 < self.ticks_left {
                self.ticks_left -= nanos << 16;
                return Progress::none(self.anim);
            }
            if let Some(progress) = self.enter_next_step(self.timeline(tables()), nanos << 16) {
                return progress;
            }
        } else if self.flags & PAUSED != 0 || self.flags & (FINISHED | QUEUED) == FINISHED {
            return Progress::none(self.anim);
        }
        self.run(tables, nanos, self.speed)
    }

    /// A short cut for the usual change of frame: one step on in an endless loop.
    #[inline(always)]
    fn enter_next_step(&mut self, timeline: Timeline<'_>, ticks: u64) -> Option<Progress<A>> {
        if self.ticks_left == 0 || self.passes(&timeline) != 0 {
            return None;
        }
        let step = if self.step + 1 < timeline.period() { self.step + 1 } else { 0 };
        let left = (timeline.nanos(step) << 16).checked_sub(ticks - self.ticks_left);
        self.ticks_left = left.filter(|&left| left > 0)?;
        self.step = step;
        let steps = Steps { anim: self.anim, direction: self.direction, first: step, count: 1 };
        Some(Progress { steps, loops: (step == 0).into(), ..Progress::none(self.anim) })
    }

    pub(super) fn seek_with(&mut self, tables: Tables<'_>, time: Duration) {
        self.restart();
        if !time.is_zero() {
            // What is queued waits for an advance, which can report it.
            let queued = self.flags & QUEUED;
            self.flags &= !QUEUED;
            self.run(|| tables, saturating_nanos(time), Speed::NORMAL);
            self.flags |= queued;
            // This is how `elapsed` tells of a step that is spent.
            if self.ticks_left == 1 << 16 {
                self.set_ticks_left(0);
            }
        }
    }

    /// The rest of advancing: starting, scaling time, leaving a frame and taking over.
    fn run<'a>(
        &mut self,
        tables: impl Fn() -> Tables<'a>,
        nanos: u64,
        speed: Speed,
    ) -> Progress<A> {
        let fraction = (self.ticks_left as u16).wrapping_neg();
        let (mut nanos, fraction) = match speed {
            Speed::NORMAL => (nanos, fraction),
            _ => speed.scale(nanos, fraction),
        };
        let mut progress = Progress::none(self.anim);
        loop {
            let timeline = self.timeline(tables());
            let mut first = self.step.min(timeline.period() - 1);
            let mut count = 0;
            let mut nanos_left = (self.ticks_left + 0xffff) >> 16;
            self.step = first;
            if nanos_left == 0 && self.flags & SPENT == 0 {
                nanos_left = timeline.nanos(first);
                count = 1;
            } else {
                first += 1;
            }
            if nanos < nanos_left {
                nanos_left -= nanos;
            } else {
                let walk = self.leave_step(&timeline, nanos - nanos_left);
                nanos_left = walk.nanos_left;
                nanos = walk.nanos_over;
                count += walk.steps_entered;
                progress.loops += walk.cycles_begun;
            }
            progress.steps = Steps { anim: self.anim, direction: self.direction, first, count };
            self.ticks_left = (nanos_left << 16).saturating_sub(fraction.into());
            if nanos_left != 0 {
                self.flags &= !SPENT;
                return progress;
            }
            progress.finished = true;
            if self.flags & QUEUED == 0 {
                self.flags |= FINISHED | SPENT;
                return progress;
            }
            progress.earlier = Some(progress.steps);
            self.replay(self.next);
        }
    }

    /// Moves on `nanos` past the current step's end.
    #[inline(always)]
    fn leave_step(&mut self, timeline: &Timeline<'_>, nanos: u64) -> Walk {
        let repeat = self.passes(timeline);
        let limit = match repeat {
            0 if self.flags & QUEUED == 0 => u64::MAX,
            0 => (timeline.period() - 1 - self.step).into(),
            _ => timeline.steps_after_first(repeat).saturating_sub(self.position(timeline)).into(),
        };
        let mut walk = timeline.walk(self.step, nanos, limit);
        self.step = walk.step;
        if repeat != 0 {
            self.cycles = self.cycles.saturating_add(walk.cycles_begun as u16);
            // A ping-pong that comes home to stop has not started over.
            if timeline.turns_round() && walk.steps_entered == limit && walk.step == 0 {
                walk.cycles_begun = walk.cycles_begun.saturating_sub(1);
            }
        }
        walk
    }

    /// The steps since the start, for an animation that has a last one.
    #[inline(always)]
    pub(super) fn position(&self, timeline: &Timeline<'_>) -> u32 {
        u32::from(self.cycles).wrapping_mul(timeline.period()).wrapping_add(self.step)
    }
}
