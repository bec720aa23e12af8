//! Playing an animation in whole nanoseconds.

mod divide;
#[cfg(feature = "alloc")]
mod parsed;
mod progress;
mod speed;
mod timeline;

use core::time::Duration;

pub use progress::Progress;
pub use speed::Speed;
use timeline::Timeline;

use crate::{AnimKey, Direction, FrameId, Sheet, Tables};

/// Where one animation has got to. 24 bytes, and integer time that does not drift.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png");
/// # use core::time::Duration;
/// # fn main() {
/// let mut player = tiny_atlas::Player::new(hero::Anim::Attack).with_repeat(1);
/// if player.advance(Duration::from_secs(5)).finished() {
///     player.play(hero::Anim::Idle);
/// }
/// assert_eq!(player.frame(), hero::Anim::Idle.frame(0));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player<A> {
    /// How long the step still lasts, in 1/65,536 ns, so that any speed scales time exactly.
    /// It is 0 before the first advance and after the last.
    ticks_left: u64,
    step: u32,
    speed: Speed,
    /// Whole cycles played, which matters only where there is a last one.
    cycles: u16,
    repeat: u16,
    anim: A,
    direction: Option<Direction>,
    flags: u8,
}

const PAUSED: u8 = 1;
const FINISHED: u8 = 2;
const OWN_REPEAT: u8 = 4;
/// The speed is not normal, so that an ordinary advance has only one thing to test.
const SCALED: u8 = 8;

impl<A: AnimKey> Player<A> {
    /// A player on the first frame of `anim`.
    pub const fn new(anim: A) -> Self {
        let speed = Speed::NORMAL;
        Self {
            ticks_left: 0,
            step: 0,
            speed,
            cycles: 0,
            repeat: 0,
            anim,
            direction: None,
            flags: 0,
        }
    }

    /// Stops after `passes`, or loops for 0, whatever the sheet says. Each way of a ping-pong is
    /// a pass. This lasts until another animation plays.
    #[must_use]
    pub const fn with_repeat(self, passes: u16) -> Self {
        Self { repeat: passes, cycles: 0, flags: self.flags | OWN_REPEAT, ..self }
    }

    /// Plays in `direction`, whatever the sheet says, until another animation plays.
    #[must_use]
    pub const fn with_direction(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Starts `anim`, unless it is the one that already plays. Speed and pause carry over.
    pub fn play(&mut self, anim: A) {
        if anim != self.anim {
            *self = Self {
                speed: self.speed,
                flags: self.flags & (PAUSED | SCALED),
                ..Self::new(anim)
            };
        }
    }

    /// Goes back to the first frame.
    pub const fn restart(&mut self) {
        (self.ticks_left, self.step, self.cycles) = (0, 0, 0);
        self.flags &= !FINISHED;
    }

    /// The animation that it plays.
    pub const fn anim(&self) -> A {
        self.anim
    }

    /// Whether it rests on the last frame of an animation that does not loop.
    pub const fn is_finished(&self) -> bool {
        self.flags & FINISHED != 0
    }

    /// Makes advancing do nothing.
    pub const fn pause(&mut self) {
        self.flags |= PAUSED;
    }

    /// Ends a pause.
    pub const fn resume(&mut self) {
        self.flags &= !PAUSED;
    }

    /// Whether it is paused.
    pub const fn is_paused(&self) -> bool {
        self.flags & PAUSED != 0
    }

    /// How fast it runs.
    pub const fn speed(&self) -> Speed {
        self.speed
    }

    /// Scales the time that advancing adds: 2.0 is twice as fast.
    pub fn set_speed(&mut self, speed: impl Into<Speed>) {
        self.speed = speed.into();
        self.flags = self.flags & !SCALED | if self.speed == Speed::NORMAL { 0 } else { SCALED };
    }

    #[inline(always)]
    fn timeline<'a>(&self, tables: Tables<'a>) -> Timeline<'a> {
        Timeline::new(tables, self.anim.index(), self.direction)
    }

    #[inline(always)]
    fn frame_with(&self, tables: Tables<'_>) -> FrameId<A::Sheet> {
        FrameId::new(self.timeline(tables).frame(self.step))
    }

    #[inline(always)]
    fn advance_with<'a>(&mut self, tables: impl Fn() -> Tables<'a>, nanos: u64) -> Progress<A> {
        if self.flags & (PAUSED | FINISHED | SCALED) == 0 && nanos <= u32::MAX.into() {
            if nanos << 16 < self.ticks_left {
                self.ticks_left -= nanos << 16;
                return Progress::none(self.anim);
            }
            if let Some(progress) = self.enter_next_step(self.timeline(tables()), nanos << 16) {
                return progress;
            }
        } else if self.flags & (PAUSED | FINISHED) != 0 {
            return Progress::none(self.anim);
        }
        self.run(self.timeline(tables()), nanos, self.speed)
    }

    /// A short cut for the usual change of frame: one step on in an endless loop.
    #[inline(always)]
    fn enter_next_step(&mut self, timeline: Timeline<'_>, ticks: u64) -> Option<Progress<A>> {
        if self.ticks_left == 0 || self.passes(&timeline) != 0 {
            return None;
        }
        let step = if self.step + 1 < timeline.period() { self.step + 1 } else { 0 };
        let left = (timeline.nanos(step) << 16).checked_sub(ticks - self.ticks_left);
        (self.ticks_left, self.step) = (left.filter(|&left| left > 0)?, step);
        let (direction, loops) = (self.direction, (step == 0).into());
        Some(Progress {
            direction,
            first_step: step,
            steps_entered: 1,
            loops,
            ..Progress::none(self.anim)
        })
    }

    #[inline(always)]
    fn passes(&self, timeline: &Timeline<'_>) -> u16 {
        if self.flags & OWN_REPEAT != 0 { self.repeat } else { timeline.animation().repeat }
    }

    fn seek_with(&mut self, tables: Tables<'_>, time: Duration) {
        self.restart();
        if !time.is_zero() {
            self.run(self.timeline(tables), saturating_nanos(time), Speed::NORMAL);
        }
    }

    /// The rest of advancing: starting, scaling time, and leaving a frame.
    fn run(&mut self, timeline: Timeline<'_>, nanos: u64, speed: Speed) -> Progress<A> {
        let mut progress = Progress { direction: self.direction, ..Progress::none(self.anim) };
        if self.ticks_left == 0 {
            self.ticks_left = timeline.nanos(0) << 16;
            progress.steps_entered = 1;
        } else {
            self.step = self.step.min(timeline.period() - 1);
            progress.first_step = self.step + 1;
        }
        let (mut nanos_left, spent) = ((self.ticks_left + 0xffff) >> 16, self.ticks_left as u16);
        let (nanos, spent) = match speed {
            Speed::NORMAL => (nanos, spent.wrapping_neg()),
            _ => speed.scale(nanos, spent.wrapping_neg()),
        };
        if nanos < nanos_left {
            nanos_left -= nanos;
        } else {
            nanos_left = self.leave_step(&timeline, nanos - nanos_left, &mut progress);
        }
        self.ticks_left = (nanos_left << 16).saturating_sub(spent.into());
        progress
    }

    /// Moves on `nanos` past the current step's end, and returns what is left of the new step.
    #[inline(always)]
    fn leave_step(
        &mut self,
        timeline: &Timeline<'_>,
        nanos: u64,
        progress: &mut Progress<A>,
    ) -> u64 {
        let repeat = self.passes(timeline);
        let limit = match repeat {
            0 => u64::MAX,
            _ => {
                let done = u32::from(self.cycles).wrapping_mul(timeline.period());
                timeline
                    .steps_after_first(repeat)
                    .saturating_sub(done.wrapping_add(self.step))
                    .into()
            }
        };
        let walk = timeline.walk(self.step, nanos, limit);
        self.step = walk.step;
        progress.steps_entered += walk.steps_entered;
        progress.loops = walk.cycles_begun;
        if repeat != 0 {
            self.cycles = self.cycles.saturating_add(walk.cycles_begun as u16);
            // A ping-pong that comes home to stop has not started over.
            if timeline.turns_round() && walk.steps_entered == limit && walk.step == 0 {
                progress.loops = progress.loops.saturating_sub(1);
            }
        }
        if walk.nanos_left == 0 {
            self.flags |= FINISHED;
            progress.finished = true;
        }
        walk.nanos_left
    }
}

impl<A: AnimKey<Sheet: Sheet>> Player<A> {
    /// Lets `time` pass, and says what happened in it.
    ///
    /// Whole cycles are skipped by division, so a long step costs about as much as a short one.
    /// One step counts for at most 584 years.
    #[inline(always)]
    pub fn advance(&mut self, time: Duration) -> Progress<A> {
        self.advance_with(A::Sheet::tables, saturating_nanos(time))
    }

    /// [`advance`](Self::advance) by microseconds. Unlike making a `Duration`, it divides nothing.
    #[inline(always)]
    pub fn advance_micros(&mut self, micros: u32) -> Progress<A> {
        // A product in 32 bits is one instruction on any processor.
        let nanos =
            if micros < 4_000_000 { (micros * 1000).into() } else { u64::from(micros) * 1000 };
        self.advance_with(A::Sheet::tables, nanos)
    }

    /// The frame to draw.
    #[inline(always)]
    pub fn frame(&self) -> FrameId<A::Sheet> {
        self.frame_with(A::Sheet::tables())
    }

    /// Which of its animation's frames that is, counting from 0.
    pub fn frame_index(&self) -> usize {
        self.timeline(A::Sheet::tables()).offset(self.step) as usize
    }

    /// Jumps to `time` after the start, as at normal speed. What it passes is not reported.
    pub fn seek(&mut self, time: Duration) {
        self.seek_with(A::Sheet::tables(), time);
    }

    /// The frame of `anim` that shows at `time` after its start, with no state to keep.
    pub fn frame_at(anim: A, time: Duration) -> FrameId<A::Sheet> {
        let mut player = Self::new(anim);
        player.seek(time);
        player.frame()
    }

    /// How long one cycle takes at normal speed. A ping-pong's goes there and back.
    pub fn cycle(&self) -> Duration {
        Duration::from_nanos(self.timeline(A::Sheet::tables()).cycle_nanos())
    }
}

#[inline(always)]
fn saturating_nanos(time: Duration) -> u64 {
    match time.as_secs() {
        0 => time.subsec_nanos().into(),
        seconds @ ..18_446_744_073 => seconds * 1_000_000_000 + u64::from(time.subsec_nanos()),
        _ => u64::MAX,
    }
}
