//! An animation unrolled into steps: one for each showing of a frame in a cycle.

use super::divide::divide;
use crate::sheet::row;
use crate::{AnimRow, Direction, FrameRow, Tables};

/// Steps to walk before dividing. An ordinary advance never gets this far, which spares
/// machines without a divider.
const STEPS_BEFORE_SKIPPING: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Timeline<'a> {
    animation: &'a AnimRow,
    frames: &'a [FrameRow],
    direction: Direction,
    /// The offset of the last frame.
    last: u32,
}

/// Where some time has led.
pub(super) struct Walk {
    pub(super) step: u32,
    /// How long that step still lasts; 0 if the animation has finished.
    pub(super) nanos_left: u64,
    /// The time past the end, if it has.
    pub(super) nanos_over: u64,
    pub(super) steps_entered: u64,
    pub(super) cycles_begun: u64,
}

impl<'a> Timeline<'a> {
    #[inline(always)]
    pub(super) fn new(tables: Tables<'a>, index: usize, direction: Option<Direction>) -> Self {
        let animation = tables.animations.get(index).unwrap_or(&AnimRow::FIRST_FRAME);
        let direction = direction.unwrap_or(animation.direction());
        Self { animation, frames: tables.frames, direction, last: animation.frame_count() - 1 }
    }

    pub(super) fn animation(&self) -> &'a AnimRow {
        self.animation
    }

    pub(super) fn direction(&self) -> Direction {
        self.direction
    }

    #[inline(always)]
    pub(super) fn turns_round(&self) -> bool {
        self.direction.is_ping_pong() && self.last > 0
    }

    /// The steps in a cycle. A ping-pong shows its end frames once, and the others twice.
    #[inline(always)]
    pub(super) fn period(&self) -> u32 {
        if self.turns_round() { 2 * self.last } else { self.last + 1 }
    }

    /// The steps after the first in `repeat` passes. Each way of a ping-pong is a pass.
    pub(super) fn steps_after_first(&self, repeat: u16) -> u32 {
        let repeat = u32::from(repeat);
        if self.turns_round() { repeat * self.last } else { repeat * (self.last + 1) - 1 }
    }

    /// Which of its frames a step shows. Any step will do, since a reload can shorten the cycle.
    #[inline(always)]
    pub(super) fn offset(&self, step: u32) -> u32 {
        let offset = match step <= self.last {
            true => step,
            false if self.turns_round() => (2 * self.last).saturating_sub(step),
            false => self.last,
        };
        if self.direction.is_reversed() { self.last - offset } else { offset }
    }

    #[inline(always)]
    pub(super) fn frame(&self, step: u32) -> u16 {
        self.animation.start + self.offset(step) as u16
    }

    #[inline]
    pub(super) fn nanos(&self, step: u32) -> u64 {
        self.animation.frame_nanos().unwrap_or_else(|| {
            let ms = row(self.frames, self.frame(step).into()).duration_ms.max(1);
            // 15,625 × 64 is a million, and this way the product fits 32 bits.
            u64::from(u32::from(ms) * 15_625) << 6
        })
    }

    /// A step's length in 1/65,536 ns.
    pub(super) fn ticks(&self, step: u32) -> u64 {
        self.nanos(step) << 16
    }

    pub(super) fn cycle_nanos(&self) -> u64 {
        let total = self.animation.total_nanos();
        match self.turns_round() {
            true => (2 * total).saturating_sub(self.nanos(0) + self.nanos(self.last)),
            false => total,
        }
    }

    /// Goes on `nanos` from the end of `step`, entering at most `limit` more steps.
    #[inline]
    pub(super) fn walk(&self, step: u32, nanos: u64, limit: u64) -> Walk {
        let mut walk =
            Walk { step, nanos_left: 0, nanos_over: nanos, steps_entered: 0, cycles_begun: 0 };
        while walk.steps_entered < limit {
            walk.steps_entered += 1;
            walk.step += 1;
            if walk.step >= self.period() {
                walk.step = 0;
                walk.cycles_begun += 1;
            }
            let length = self.nanos(walk.step);
            if walk.nanos_over < length {
                walk.nanos_left = length - walk.nanos_over;
                walk.nanos_over = 0;
                break;
            }
            walk.nanos_over -= length;
            if walk.steps_entered == STEPS_BEFORE_SKIPPING {
                self.skip(&mut walk, limit);
            }
        }
        walk
    }

    /// Passes as many equal frames, or else whole cycles, as fit.
    #[cold]
    fn skip(&self, walk: &mut Walk, limit: u64) {
        let period = u64::from(self.period());
        let (unit_steps, unit_nanos) = match self.animation.frame_nanos() {
            Some(nanos) => (1, nanos.max(1)),
            None => (period, self.cycle_nanos().max(period)),
        };
        let in_time = divide(walk.nanos_over, unit_nanos).0;
        let units = in_time.min(divide(limit - walk.steps_entered, unit_steps).0);
        walk.nanos_over -= units * unit_nanos;
        walk.steps_entered += units * unit_steps;
        let (cycles, step) = divide(u64::from(walk.step) + units * unit_steps, period);
        walk.step = step as u32;
        walk.cycles_begun += cycles;
    }
}
