//! The player beside a model that lists every step and lives through every millisecond.

use std::time::Duration;

use proptest::prelude::*;
use sheet::{Anim, Event};
use tiny_atlas::{Direction, Player};

tiny_atlas::include_atlas!(mod sheet, "data/descriptors/page.png", metadata = "data/timing.txt");

/// Those of timing.txt whose frames last whole milliseconds.
const ANIMS: [Anim; 5] = [Anim::One, Anim::Two, Anim::Three, Anim::Four, Anim::Uneven];
const MS: [u64; 7] = [100, 100, 100, 100, 50, 120, 30];
const EVENTS: [&[Event]; 7] =
    [&[], &[], &[], &[], &[Event::Start], &[Event::Step], &[Event::Step, Event::Thud]];

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[derive(Clone, Debug)]
struct Model {
    anim: Anim,
    /// The frames of one cycle if it loops, or else of all its passes.
    steps: Vec<usize>,
    period: usize,
    loops: bool,
    turns_round: bool,
    at: usize,
    /// None until the step is reached.
    spent: Option<u64>,
    is_finished: bool,
    queued: Option<Anim>,
}

#[derive(Debug, Default, PartialEq)]
struct Outcome {
    events: Vec<Event>,
    loops: u64,
    finished: bool,
}

impl Model {
    fn new(anim: Anim, own: Option<(Direction, u16)>) -> Self {
        let (frames, from_sheet) = match anim {
            Anim::One => (0..1, (Direction::Forward, 0)),
            Anim::Two => (0..2, (Direction::PingPong, 2)),
            Anim::Three => (0..3, (Direction::Forward, 0)),
            Anim::Four => (0..4, (Direction::PingPong, 0)),
            _ => (4..7, (Direction::Forward, 1)),
        };
        let (direction, passes) = own.unwrap_or(from_sheet);
        let turns_round = direction.is_ping_pong() && frames.len() > 1;
        let period = if turns_round { 2 * frames.len() - 2 } else { frames.len() };
        let mut steps = Vec::new();
        for pass in 0..if passes == 0 { 2 } else { passes } {
            let mut way = Vec::from_iter(frames.clone());
            if direction.is_reversed() != (turns_round && pass % 2 == 1) {
                way.reverse();
            }
            steps.extend(&way[usize::from(turns_round && pass > 0)..]);
        }
        steps.truncate(if passes == 0 { period } else { usize::MAX });
        Self {
            anim,
            steps,
            period,
            loops: passes == 0,
            turns_round,
            at: 0,
            spent: None,
            is_finished: false,
            queued: None,
        }
    }

    fn frame(&self) -> usize {
        self.steps[self.at]
    }

    fn advance(&mut self, millis: u64) -> Outcome {
        let mut outcome = Outcome::default();
        self.catch_up(&mut outcome);
        for _ in 0..millis {
            self.spent = self.spent.map(|it| it + u64::from(!self.is_finished));
            self.catch_up(&mut outcome);
        }
        outcome
    }

    fn catch_up(&mut self, outcome: &mut Outcome) {
        if !self.is_finished && self.spent == Some(MS[self.frame()]) {
            let is_last = self.at + 1 == self.steps.len();
            outcome.finished |= is_last && (self.queued.is_some() || !self.loops);
            match self.queued {
                Some(next) if is_last => *self = Self::new(next, None),
                None if is_last && !self.loops => self.is_finished = true,
                _ => {
                    self.at = (self.at + 1) % self.steps.len();
                    self.spent = None;
                    let comes_home =
                        self.turns_round && !self.loops && self.at + 1 == self.steps.len();
                    outcome.loops += u64::from(self.at.is_multiple_of(self.period) && !comes_home);
                }
            }
        }
        if self.spent.is_none() {
            self.spent = Some(0);
            outcome.events.extend(EVENTS[self.frame()]);
        }
    }

    fn reverse(&mut self) {
        if !self.loops && self.at == 0 {
            self.spent.get_or_insert(0);
        }
        self.steps.reverse();
        self.at = self.steps.len() - 1 - self.at;
        if self.loops && self.turns_round {
            // Its cycle still starts on the same frame.
            self.steps.rotate_right(1);
            self.at = (self.at + 1) % self.period;
        }
        self.spent = self.spent.map(|it| MS[self.frame()] - it);
        self.is_finished = false;
    }

    fn elapsed(&self) -> Duration {
        let before: u64 = self.steps[..self.at].iter().map(|&frame| MS[frame]).sum();
        let is_at_edge = !self.is_finished && self.spent == Some(MS[self.frame()]);
        ms(before + self.spent.unwrap_or(0)) - Duration::from_nanos(is_at_edge.into())
    }
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Advance(u64),
    Start(Anim, Direction, u16),
    Replay(Anim),
    Then(Anim),
    Reverse,
    SeekFrame(usize),
}

fn action() -> impl Strategy<Value = Action> {
    let anim = || prop::sample::select(&ANIMS[..]);
    prop_oneof![
        4 => prop_oneof![0..60_u64, (0..9_u64).prop_map(|it| it * 50), 0..3000_u64].prop_map(Action::Advance),
        1 => (anim(), prop::sample::select(Direction::ALL), 0..6_u16).prop_map(|(a, b, c)| Action::Start(a, b, c)),
        1 => anim().prop_map(Action::Replay),
        2 => anim().prop_map(Action::Then),
        2 => Just(Action::Reverse),
        1 => (0..9_usize).prop_map(Action::SeekFrame),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn no_step_loses_time_a_loop_or_an_event(actions in prop::collection::vec(action(), 1..25)) {
        let mut player = Player::new(Anim::Uneven);
        let mut model = Model::new(Anim::Uneven, None);
        for action in actions {
            match action {
                Action::Advance(millis) => {
                    let it = player.advance(ms(millis));
                    let outcome = Outcome { events: it.events().collect(), loops: it.loops(), finished: it.finished() };
                    prop_assert_eq!(outcome, model.advance(millis));
                }
                Action::Start(anim, direction, passes) => {
                    player = Player::new(anim).with_direction(direction).with_repeat(passes);
                    model = Model::new(anim, Some((direction, passes)));
                }
                Action::Replay(anim) => {
                    player.replay(anim);
                    model = Model::new(anim, None);
                }
                Action::Then(anim) => {
                    player.then(anim);
                    if model.is_finished { model = Model::new(anim, None) } else { model.queued = Some(anim) }
                }
                Action::Reverse => {
                    player.reverse();
                    model.reverse();
                }
                Action::SeekFrame(index) => {
                    player.seek_frame(index);
                    let frame = model.anim.frame(index).index();
                    model.at = model.steps.iter().position(|&it| it == frame).unwrap();
                    model.spent = None;
                    model.is_finished = false;
                }
            }
            let mut sought = player;
            sought.seek(player.elapsed());
            prop_assert_eq!((sought.frame(), sought.elapsed()), (player.frame(), player.elapsed()));
            // Once both have reached their frame, they are the same in every way.
            prop_assert!(sought == player || model.spent.is_none_or(|it| it == 0));
            prop_assert_eq!(
                (player.anim(), player.frame().index(), player.is_finished(), player.elapsed(), player.queued()),
                (model.anim, model.frame(), model.is_finished, model.elapsed(), model.queued)
            );
        }
    }

    #[test]
    fn switching_there_and_back_changes_no_frame_or_event(
        other in prop::sample::select(&ANIMS[..]),
        steps in prop::collection::vec((0..30_u64).prop_map(|it| it * 10), 1..20),
    ) {
        let mut plain = Player::new(Anim::Uneven).with_repeat(0);
        let mut turning = plain;
        for millis in steps {
            prop_assert!(turning.advance(ms(millis)).events().eq(plain.advance(ms(millis)).events()));
            let expected = turning.frame_of(other);
            turning.switch(other);
            prop_assert_eq!(turning.frame(), expected);
            turning.switch(Anim::Uneven);
            prop_assert_eq!((turning.frame(), turning.elapsed()), (plain.frame(), plain.elapsed()));
        }
    }
}

#[test]
fn a_switch_keeps_the_share_of_the_frame_or_of_the_frames() {
    let mut player = Player::new(Anim::Three);
    player.advance(ms(150));
    player.switch(Anim::Uneven);
    assert_eq!((player.frame_index(), player.elapsed()), (1, ms(50 + 60)));
    assert_eq!(player.advance(ms(59)).events().count(), 0);
    let mut player = Player::new(Anim::Three).with_direction(Direction::Forward);
    player.advance(ms(150));
    player.switch(Anim::Four);
    assert_eq!((player.frame_index(), player.elapsed()), (2, ms(200)));
}

#[test]
fn a_new_repeat_counts_from_the_pass_under_way() {
    // When it is set, to what, and when the animation then ends.
    for (anim, set_at, passes, end) in [
        (Anim::Three, 750, 1, 900),
        (Anim::Three, 750, 2, 1200),
        (Anim::Four, 350, 1, 400),
        (Anim::Four, 450, 1, 700),
        (Anim::Four, 1050, 2, 1600),
        (Anim::Two, 250, 2, 400),
        (Anim::Uneven, 200, 3, 600),
    ] {
        let mut player = Player::new(anim);
        player.advance(ms(set_at));
        player.set_repeat(passes);
        assert!(!player.advance(ms(end - set_at - 1)).finished(), "{anim:?} at {set_at}");
        assert!(player.advance(ms(1)).finished(), "{anim:?} at {set_at}");
    }
    let mut player = Player::new(Anim::Uneven);
    player.advance(ms(999));
    player.set_repeat(0);
    assert_eq!(player.advance(ms(450)).loops(), 3);
}

#[test]
fn speed_carries_into_a_queued_animation_and_seeking_leaves_the_queue() {
    let mut player = Player::new(Anim::Uneven);
    player.set_speed(0.5);
    player.then(Anim::Three);
    let mut sought = player;
    assert!(player.advance(ms(1000 + 600 * 1_000_000)).finished());
    assert_eq!((player.anim(), player.elapsed()), (Anim::Three, ms(0)));
    sought.seek(ms(999));
    assert_eq!((sought.anim(), sought.queued()), (Anim::Uneven, Some(Anim::Three)));
    assert!(sought.advance(ms(40)).finished());
    assert_eq!((sought.anim(), sought.elapsed()), (Anim::Three, ms(20)));
}

#[test]
fn a_switch_after_turning_back_reverses_the_new_animations_own_direction() {
    let mut player = Player::new(Anim::Three);
    player.advance(ms(250));
    player.reverse();
    player.switch(Anim::Four);
    let shown = [(); 6].map(|()| (player.frame_index(), player.advance(ms(100))).0);
    assert_eq!(shown, [1, 2, 3, 2, 1, 0], "it is still a ping-pong");
    player.switch(Anim::Three);
    assert_eq!([(); 3].map(|()| (player.frame_index(), player.advance(ms(100))).0), [2, 1, 0]);
}
