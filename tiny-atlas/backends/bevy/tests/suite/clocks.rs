//! Each clock, with its events.

use std::time::Duration;

use bevy::prelude::*;
use tiny_atlas_bevy::{AnimationEvent, Clock};

use crate::hero::{Anim, Sheet};
use crate::{Hero, edit, get, server, spawn, step};

/// The footsteps that an entity's observer has heard.
#[derive(Component, Default)]
struct Heard(usize);

fn runner(app: &mut App, clock: Clock) -> Entity {
    let entity = spawn(app, (Hero::animation(Anim::Run), clock, Heard::default()));
    let hear = |it: On<AnimationEvent<Sheet>>, mut heard: Query<&mut Heard>| {
        heard.get_mut(it.entity).unwrap().0 += 1
    };
    app.world_mut().entity_mut(entity).observe(hear);
    entity
}

fn frame_and_steps(app: &App, entity: Entity) -> (usize, usize) {
    (get::<Hero>(app, entity).frame_index(), get::<Heard>(app, entity).0)
}

#[test]
fn only_a_real_clock_goes_on_in_a_pause() {
    let mut app = server();
    let runners =
        [Clock::Virtual, Clock::Real, Clock::Fixed, Clock::MANUAL].map(|it| runner(&mut app, it));
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    step(&mut app, 245);
    assert_eq!(runners.map(|it| frame_and_steps(&app, it)), [(0, 0), (3, 2), (0, 0), (0, 0)]);
}

#[test]
fn a_fixed_clock_moves_before_each_fixed_step() {
    #[derive(Default, Resource)]
    struct Seen(Vec<(usize, usize)>);
    let mut app = server();
    app.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(100)))
        .init_resource::<Seen>();
    app.add_systems(FixedUpdate, |it: Single<(&Hero, &Heard)>, mut seen: ResMut<Seen>| {
        seen.0.push((it.0.frame_index(), it.1.0))
    });
    let entity = runner(&mut app, Clock::Fixed);
    step(&mut app, 99);
    assert_eq!(frame_and_steps(&app, entity), (0, 0));
    step(&mut app, 221);
    assert_eq!(app.world().resource::<Seen>().0, [(1, 1), (2, 1), (3, 2)]);
}

#[test]
fn a_manual_clock_moves_by_what_it_is_given_and_once() {
    let mut app = server();
    let entity = runner(&mut app, Clock::MANUAL);
    for millis in [200, 45] {
        edit::<Clock>(&mut app, entity).advance(Duration::from_millis(millis));
    }
    for _ in 0..2 {
        step(&mut app, 100);
        assert_eq!(frame_and_steps(&app, entity), (3, 2));
    }
}
