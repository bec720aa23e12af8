//! Time into frames and events.

use std::time::Duration;

use proptest::prelude::*;
use sheet::{Anim, Event};
use tiny_atlas::{Direction, Player, Speed};

tiny_atlas::include_atlas!(mod sheet, "data/descriptors/page.png", metadata = "data/timing.txt");

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn shown(mut player: Player<Anim>, count: usize) -> Vec<usize> {
    Vec::from_iter((0..count).map(|_| (player.frame_index(), player.advance(ms(100))).0))
}

#[test]
fn a_ping_pong_that_stops_rests_on_its_first_frame_and_finishes_once() {
    let mut player = Player::new(Anim::Two);
    assert!(player.advance(ms(5000)).finished());
    assert!(!player.advance(ms(5000)).finished());
    assert!(player.is_finished());
    assert_eq!(player.frame_index(), 0);
}

#[test]
fn each_direction_has_its_order_and_shows_no_end_twice() {
    let four = |direction| shown(Player::new(Anim::Four).with_direction(direction), 8);
    assert_eq!(shown(Player::new(Anim::Four), 8), [0, 1, 2, 3, 2, 1, 0, 1]);
    assert_eq!(four(Direction::PingPongReverse), [3, 2, 1, 0, 1, 2, 3, 2]);
    assert_eq!(four(Direction::Forward), [0, 1, 2, 3, 0, 1, 2, 3]);
    assert_eq!(four(Direction::Reverse), [3, 2, 1, 0, 3, 2, 1, 0]);
}

#[test]
fn uneven_frames_change_on_the_millisecond() {
    let mut player = Player::new(Anim::Uneven);
    let mut changes = Vec::new();
    for time in 1..=300 {
        let before = player.frame();
        if player.advance(ms(1)).finished() || player.frame() != before {
            changes.push(time);
        }
    }
    assert_eq!(changes, [50, 170, 200]);
}

#[test]
fn a_long_step_reports_a_loop_that_never_showed() {
    let mut player = Player::new(Anim::Three);
    let progress = player.advance(ms(350));
    assert_eq!((player.frame_index(), progress.loops(), progress.finished()), (0, 1, false));
    assert_eq!(player.advance(Duration::from_secs(300_000_000)).loops(), 1_000_000_000);
    player.advance(Duration::MAX);
    assert!(player.frame_index() < 3);
}

#[test]
fn switching_on_a_loop_shows_the_new_first_frame() {
    let mut player = Player::new(Anim::Three);
    if player.advance(ms(390)).loops() > 0 {
        player.play(Anim::Uneven);
    }
    assert_eq!(player.frame(), Anim::Uneven.frame(0));
    player.advance(ms(49));
    assert_eq!(player.frame(), Anim::Uneven.frame(0), "no time carries over");
}

#[test]
fn playing_what_already_plays_changes_nothing() {
    let mut player = Player::new(Anim::Three);
    player.advance(ms(150));
    let before = player;
    player.play(Anim::Three);
    assert_eq!(player, before);
}

#[test]
fn speed_pause_and_seek() {
    let mut player = Player::new(Anim::Three);
    player.set_speed(2.0);
    player.advance(ms(50));
    assert_eq!(player.frame_index(), 1);
    player.pause();
    player.advance(ms(50));
    assert_eq!(player.frame_index(), 1);
    player.resume();
    player.set_speed(Speed::ratio(1, 3));
    player.advance(ms(300));
    assert_eq!(player.frame_index(), 2);
    player.seek(ms(399));
    assert_eq!(player.frame_index(), 0);
    for still in [0.0, -1.0, f32::NAN] {
        player.set_speed(still);
        assert_eq!((player.advance(ms(9999)).loops(), player.frame_index()), (0, 0));
    }
}

#[test]
fn a_rate_that_is_no_whole_millisecond_does_not_drift() {
    let mut player = Player::new(Anim::Sixty);
    let loops: u64 = (0..3_600_000).map(|_| player.advance_micros(1000).loops()).sum();
    assert_eq!((loops, player.frame_index()), (60 * 3600 / 3, 0));
}

#[test]
fn a_long_step_yields_every_event_once_in_order_without_allocating() {
    use Event::{Start, Step, Thud};
    let mut player = Player::new(Anim::Uneven).with_repeat(2);
    let mut events = Vec::with_capacity(20);
    let allocations = allocation_counter::measure(|| {
        [0, 49, 9000, 9000]
            .into_iter()
            .for_each(|time| events.extend(player.advance(ms(time)).events()));
    });
    assert_eq!(events, [Start, Step, Step, Thud, Start, Step, Step, Thud]);
    assert_eq!(allocations.count_total, 0);
}

/// The frames of the first passes, written out from Aseprite's rule.
fn unrolled(direction: Direction, passes: u16) -> Vec<usize> {
    let pass = |number: u16| {
        let turned = direction.is_ping_pong() && number % 2 == 1;
        let frames = if direction.is_reversed() != turned { [2, 1, 0] } else { [0, 1, 2] };
        frames.into_iter().skip(usize::from(direction.is_ping_pong() && number > 0))
    };
    (0..passes).flat_map(pass).collect()
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_steps_follow_the_unrolled_timeline(
        direction in prop::sample::select(Direction::ALL),
        repeat in 0..9_u16,
        steps in prop::collection::vec(prop_oneof![0..60_u64, 0..3000_u64], 1..12),
    ) {
        let frames = unrolled(direction, if repeat == 0 { 999 } else { repeat });
        let ends = Vec::from_iter(frames.iter().scan(0, |end, &frame| { *end += [50, 120, 30][frame]; Some(*end) }));
        let mut player = Player::new(Anim::Uneven).with_direction(direction).with_repeat(repeat);
        let mut time = 0;
        let mut events = Vec::new();
        let mut finishes = 0;
        for step in steps {
            let progress = player.advance(ms(step));
            time += step;
            finishes += u32::from(progress.finished());
            events.extend(progress.events());
            let is_first = events.len() == progress.events().count();
            let crosses = ends[..ends.len() - 1].iter().any(|&end| time - step < end && end <= time);
            prop_assert_eq!(progress.reached_frame(), is_first || crosses);
            let passed = ends.partition_point(|&end| end <= time);
            let reached = &frames[..frames.len().min(passed + 1)];
            let marks = [&[Event::Start][..], &[Event::Step], &[Event::Step, Event::Thud]];
            prop_assert_eq!(player.frame_index(), reached[reached.len() - 1]);
            prop_assert_eq!(finishes, u32::from(passed == frames.len()));
            prop_assert_eq!(&events, &Vec::from_iter(reached.iter().flat_map(|&frame| marks[frame].to_vec())));
        }
    }

    #[test]
    fn the_stateless_question_has_the_arithmetic_answer(millis in 0..1_u64 << 40) {
        prop_assert_eq!(Anim::Three.frame_at(ms(millis)).index() as u64, millis / 100 % 3);
        prop_assert_eq!(Anim::Four.frame_at(ms(millis)).index(), [0, 1, 2, 3, 2, 1][(millis / 100 % 6) as usize]);
        prop_assert_eq!(Anim::One.frame_at(ms(millis)).index(), 0);
    }
}

#[test]
fn a_parsed_sheet_has_all_of_the_players_calls() {
    use std::time::Duration;
    let text = format!("f {} a \"a\" 1 1 0 2 \"b\" 1 1 3 5 v 1", "0 0 1 1 0 0 0 ".repeat(6));
    let atlas = tiny_atlas::parse(&text, [1, 1]).unwrap();
    let [a, b] = ["a", "b"].map(|it| atlas.animation(it).unwrap());
    let mut player = tiny_atlas::Player::new(a);
    player.seek_frame_in(&atlas, 2);
    assert_eq!(
        (player.elapsed_in(&atlas), player.frame_of_in(&atlas, b).index()),
        (Duration::from_millis(200), 5)
    );
    player.switch_in(&atlas, b);
    player.advance_in(&atlas, Duration::from_millis(50));
    player.reverse_in(&atlas);
    player.advance_in(&atlas, Duration::from_millis(100));
    assert_eq!(player.frame_in(&atlas).index(), 4);
    player.set_repeat_in(&atlas, 1);
    assert!(player.advance_in(&atlas, Duration::from_secs(1)).finished());
    assert_eq!(player.frame_in(&atlas).index(), 3);
}
