//! Playing an animation in whole nanoseconds.

mod advance;
mod divide;
#[cfg(feature = "alloc")]
mod parsed;
mod place;
mod progress;
#[cfg(feature = "serde")]
mod saved;
mod speed;
mod timeline;

use core::time::Duration;

pub use progress::Progress;
pub use speed::Speed;
use timeline::Timeline;

use crate::generic::AnimKey;
use crate::{Direction, FrameId, Sheet, Tables};

/// Where one animation has got to, in integer time that does not drift. It takes 24 bytes, or 32
/// in a sheet of more than 256 animations.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png");
/// # use core::time::Duration;
/// # fn main() {
/// let mut player = tiny_atlas::Player::new(hero::Anim::Attack);
/// player.then(hero::Anim::Idle);
/// assert!(player.advance(Duration::from_secs(5)).finished());
/// assert_eq!(player.anim(), hero::Anim::Idle);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player<A> {
    /// How long the step still lasts, in 1/65,536 ns, so that any speed scales time exactly.
    /// Unless the step is `SPENT`, 0 means that the next advance reaches it.
    ticks_left: u64,
    step: u32,
    speed: Speed,
    /// Whole cycles played, which matters only where there is a last one.
    cycles: u16,
    repeat: u16,
    anim: A,
    /// What is `QUEUED`, and otherwise `anim`. An `Option` could take a byte more.
    next: A,
    direction: Option<Direction>,
    flags: u8,
}

const PAUSED: u8 = 1;
const FINISHED: u8 = 2;
const OWN_REPEAT: u8 = 4;
/// The speed is not normal, so that an ordinary advance has only one thing to test.
const SCALED: u8 = 8;
const QUEUED: u8 = 16;
/// The step has no time left, but still shows: at the end, or after turning back at its start.
const SPENT: u8 = 32;
/// The direction is the sheet's, reversed, and so has to follow a switch.
const TURNED_BACK: u8 = 64;

impl<A: AnimKey> Player<A> {
    /// A player on the first frame of `anim`.
    pub const fn new(anim: A) -> Self {
        Self {
            ticks_left: 0,
            step: 0,
            speed: Speed::NORMAL,
            cycles: 0,
            repeat: 0,
            anim,
            next: anim,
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
        Self { direction: Some(direction), flags: self.flags & !TURNED_BACK, ..self }
    }

    /// Starts `anim`, unless it is the one that already plays. Speed and pause carry over, but
    /// not what was [queued](Self::then).
    pub fn play(&mut self, anim: A) {
        if anim != self.anim {
            self.replay(anim);
        }
    }

    /// Like [`play`](Self::play), but starts `anim` even if it plays already.
    #[inline(always)]
    pub const fn replay(&mut self, anim: A) {
        *self =
            Self { speed: self.speed, flags: self.flags & (PAUSED | SCALED), ..Self::new(anim) };
    }

    /// Queues `anim`, in place of any other, to start when this one finishes or its loop ends.
    ///
    /// The advance in which it takes over says [`finished`](Progress::finished), and gives it the
    /// rest of the time. If this one has finished already, it starts at once.
    pub const fn then(&mut self, anim: A) {
        if self.flags & (FINISHED | QUEUED) == FINISHED {
            return self.replay(anim);
        }
        self.next = anim;
        self.flags |= QUEUED;
    }

    /// The animation that waits for this one.
    pub const fn queued(&self) -> Option<A> {
        if self.flags & QUEUED != 0 { Some(self.next) } else { None }
    }

    /// Goes back to where it starts in its present direction. [`replay`](Self::replay) also undoes
    /// a [`reverse`](Self::reverse).
    pub const fn restart(&mut self) {
        self.ticks_left = 0;
        self.step = 0;
        self.cycles = 0;
        self.flags &= !(FINISHED | SPENT);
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
    fn passes(&self, timeline: &Timeline<'_>) -> u16 {
        if self.flags & OWN_REPEAT != 0 { self.repeat } else { timeline.animation().repeat }
    }

    const fn set_ticks_left(&mut self, ticks: u64) {
        self.ticks_left = ticks;
        self.flags = self.flags & !SPENT | if ticks == 0 { SPENT } else { 0 };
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

    /// The frame that would show after a [`switch`](Self::switch) to `anim`, such as a hat's.
    pub fn frame_of(&self, anim: A) -> FrameId<A::Sheet> {
        self.frame_of_with(A::Sheet::tables(), anim)
    }

    /// Goes on with `anim` from the same place, as a walk does when it turns. Direction, repeat
    /// and what is queued stay, and no event fires for the frame that it lands on.
    ///
    /// The place is the same frame, and the same share of that frame's time. Where the number of
    /// frames differs, it is the same share of the frames.
    pub fn switch(&mut self, anim: A) {
        self.switch_with(A::Sheet::tables(), anim);
    }

    /// Turns back from where it is, until another animation plays. One that does not loop takes as
    /// long to get back to its start as it has played, and finishes there.
    ///
    /// ```
    /// # tiny_atlas::include_atlas!("assets/hero.png");
    /// # use core::time::Duration;
    /// # fn main() {
    /// let mut player = tiny_atlas::Player::new(hero::Anim::Attack);
    /// player.advance(Duration::from_millis(150));
    /// player.reverse();
    /// assert!(player.advance(Duration::from_millis(150)).finished());
    /// assert_eq!(player.frame_index(), 0);
    /// # }
    /// ```
    pub fn reverse(&mut self) {
        self.reverse_with(A::Sheet::tables());
    }

    /// Stops after `passes`, of which the one under way is the first, or loops for 0. This lasts
    /// until another animation plays.
    pub fn set_repeat(&mut self, passes: u16) {
        self.set_repeat_with(A::Sheet::tables(), passes);
    }

    /// The time since its start, as at normal speed, which [`seek`](Self::seek) turns back into
    /// this place. In an endless loop it starts from zero with each cycle.
    pub fn elapsed(&self) -> Duration {
        self.elapsed_with(A::Sheet::tables())
    }

    /// Jumps to `time` after the start, as at normal speed. What it passes is not reported.
    pub fn seek(&mut self, time: Duration) {
        self.seek_with(A::Sheet::tables(), time);
    }

    /// Starts over at its animation's frame `index`, counting from 0 and round again past the last.
    /// The next advance reaches that frame, and reports its events.
    pub fn seek_frame(&mut self, index: usize) {
        self.seek_frame_with(A::Sheet::tables(), index);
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
