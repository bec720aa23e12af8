//! A player in a save file: its animation by name, and a place that is fitted to today's art.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{FINISHED, OWN_REPEAT, Player, QUEUED, SPENT, Speed, TURNED_BACK};
use crate::generic::AnimKey;
use crate::sheet::by_name::SavedByName;
use crate::{Direction, Sheet};

/// Players' save files hold this, so its fields stay as they are, in name and in order.
#[derive(Deserialize, Serialize)]
#[serde(rename = "Player")]
struct Saved<A> {
    anim: A,
    then: Option<A>,
    cycles: u16,
    step: u32,
    /// In 1/65,536 ns; none if the step has yet to be reached.
    time_left: Option<u64>,
    finished: bool,
    paused: bool,
    /// In 65,536ths of normal.
    speed: u32,
    repeat: Option<u16>,
    direction: Option<SavedDirection>,
    turned_back: bool,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename = "Direction", rename_all = "snake_case")]
enum SavedDirection {
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl SavedDirection {
    /// In the order of `Direction::ALL`.
    const ALL: [Self; 4] = [Self::Forward, Self::Reverse, Self::Pingpong, Self::PingpongReverse];
}

impl<A> Player<A> {
    /// The same player with keys that stand for the same animations, but are saved otherwise.
    #[doc(hidden)]
    pub fn with_keys<B>(self, convert: impl Fn(A) -> B) -> Player<B> {
        let Self { ticks_left, step, speed, cycles, repeat, anim, next, direction, flags } = self;
        Player {
            ticks_left,
            step,
            speed,
            cycles,
            repeat,
            anim: convert(anim),
            next: convert(next),
            direction,
            flags,
        }
    }
}

impl<A: AnimKey + SavedByName> Serialize for Player<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            anim: self.anim,
            then: self.queued(),
            cycles: self.cycles,
            step: self.step,
            time_left: Some(self.ticks_left).filter(|&it| it > 0 || self.flags & SPENT != 0),
            finished: self.is_finished(),
            paused: self.is_paused(),
            speed: self.speed.0,
            repeat: (self.flags & OWN_REPEAT != 0).then_some(self.repeat),
            direction: self.direction.map(|it| SavedDirection::ALL[it as usize]),
            turned_back: self.flags & TURNED_BACK != 0,
        };
        saved.serialize(serializer)
    }
}

impl<'de, A: AnimKey<Sheet: Sheet> + SavedByName> Deserialize<'de> for Player<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::<A>::deserialize(deserializer)?;
        let new = Self::new(saved.anim);
        let mut player = saved.repeat.map_or(new, |passes| new.with_repeat(passes));
        player.cycles = saved.cycles;
        player.step = saved.step;
        player.direction = saved.direction.map(|it| Direction::ALL[it as usize]);
        player.set_speed(Speed(saved.speed));
        if let Some(next) = saved.then {
            player.next = next;
            player.flags |= QUEUED;
        }
        if saved.turned_back {
            player.flags |= TURNED_BACK;
        }
        if saved.paused {
            player.pause();
        }
        if saved.finished {
            player.flags |= FINISHED;
            player.set_ticks_left(0);
        } else if let Some(ticks) = saved.time_left {
            player.set_ticks_left(ticks);
        }
        player.settle(&player.timeline(A::Sheet::tables()));
        Ok(player)
    }
}
