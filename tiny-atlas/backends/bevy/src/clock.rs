//! Which time an entity plays by.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_time::{Fixed, Real, Time, Virtual};

/// Chooses the time that an entity's animation, [`Flash`](crate::Flash) or level plays by. Each has its events.
#[derive(Clone, Component, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub enum Clock {
    /// The game's time, which can be paused and scaled. An entity without a clock has this.
    #[default]
    Virtual,
    /// The time on the wall, as for a menu over a paused game.
    Real,
    /// The steps of `FixedUpdate`, just before each.
    Fixed,
    /// Only what is given to [`advance`](Self::advance), which this holds until the end of the update.
    Manual(Duration),
}

impl Clock {
    /// A clock that is advanced by hand.
    pub const MANUAL: Self = Self::Manual(Duration::ZERO);

    /// Makes it a manual clock, and lets so much time pass in this update.
    pub fn advance(&mut self, delta: Duration) {
        *self = Self::Manual(if let Self::Manual(owed) = *self {
            owed.saturating_add(delta)
        } else {
            delta
        });
    }
}

/// How much time passes on each clock in this run of [`AtlasSystems::Advance`](crate::AtlasSystems::Advance).
#[derive(Default, Resource)]
pub(crate) struct Ticks {
    pub(crate) virtual_time: Duration,
    real_time: Duration,
    fixed_time: Duration,
    is_manual: bool,
}

impl Ticks {
    pub(crate) fn of(&self, clock: Option<&Clock>) -> Duration {
        match clock {
            None | Some(Clock::Virtual) => self.virtual_time,
            Some(Clock::Real) => self.real_time,
            Some(Clock::Fixed) => self.fixed_time,
            Some(&Clock::Manual(owed)) if self.is_manual => owed,
            Some(Clock::Manual(_)) => Duration::ZERO,
        }
    }
}

pub(crate) fn tick_update(
    mut ticks: ResMut<Ticks>,
    game: Res<Time<Virtual>>,
    wall: Res<Time<Real>>,
) {
    *ticks = Ticks { virtual_time: game.delta(), real_time: wall.delta(), ..Ticks::default() };
}

pub(crate) fn tick_fixed(mut ticks: ResMut<Ticks>, time: Res<Time<Fixed>>) {
    *ticks = Ticks { fixed_time: time.delta(), ..Ticks::default() };
}

pub(crate) fn tick_by_hand(mut ticks: ResMut<Ticks>) {
    *ticks = Ticks { is_manual: true, ..Ticks::default() };
}

/// Notes that manual clocks have had their time.
pub(crate) fn settle(mut clocks: Query<&mut Clock, Changed<Clock>>) {
    for mut clock in &mut clocks {
        if let Clock::Manual(owed) = clock.bypass_change_detection() {
            *owed = Duration::ZERO;
        }
    }
}
