//! Events, loops and ends, as systems and observers hear them.

use bevy::prelude::*;
use tiny_atlas_bevy::{AnimationEvent, AnimationFinished, AnimationLooped, AtlasSprite};

use crate::art::fighter::{Actor, Facing, State};
use crate::hero::{Anim, Event, Sheet};
use crate::{Hero, art, edit, get, server, spawn, step};

#[derive(Default, Resource)]
struct Heard(Vec<String>);

fn messages<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

#[test]
fn a_long_update_reports_every_event_and_loop() {
    let mut app = server();
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(std::time::Duration::MAX);
    let entity = spawn(&mut app, Hero::animation(Anim::Run));
    // Footsteps fall at 0, 240, 480, 720 and 960 ms, and it starts over at 480 and 960.
    step(&mut app, 1000);
    let events = messages::<AnimationEvent<Sheet>>(&mut app);
    assert_eq!(
        Vec::from_iter(events.iter().map(|it| (it.entity, it.event))),
        [(entity, Event::Footstep); 5]
    );
    let loops = messages::<AnimationLooped<Sheet>>(&mut app);
    assert_eq!(Vec::from_iter(loops.iter().map(|it| (it.entity, it.count))), [(entity, 2)]);
    assert!(messages::<AnimationFinished<Sheet>>(&mut app).is_empty());
}

#[test]
fn an_observer_hears_its_own_entity_in_order_and_the_end_once() {
    let mut app = server();
    spawn(app.init_resource::<Heard>(), Hero::animation(Anim::Run));
    app.world_mut()
        .spawn(Hero::animation(Anim::Attack))
        .observe(|it: On<AnimationEvent<Sheet>>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{:?}", it.event))
        })
        .observe(|it: On<AnimationFinished<Sheet>>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{:?} ends", it.anim::<Anim>().unwrap()));
        });
    (0..5).for_each(|_| step(&mut app, 200));
    assert_eq!(app.world().resource::<Heard>().0, ["Swing", "Attack ends"]);
}

#[test]
fn an_end_says_which_animation_a_queued_one_took_over_from() {
    let mut app = server();
    let entity = spawn(&mut app, Hero::animation(Anim::Attack));
    edit::<Hero>(&mut app, entity).then(Anim::Run);
    [200, 190].into_iter().for_each(|it| step(&mut app, it));
    let ends = messages::<AnimationFinished<Sheet>>(&mut app);
    assert_eq!(Vec::from_iter(ends.iter().map(AnimationFinished::anim)), [Some(Anim::Attack)]);
    assert_eq!(get::<Hero>(&app, entity).frame(), Anim::Run.frame(1));
}

#[test]
fn a_character_ends_a_state() {
    let mut app = server();
    let mut goblin = Actor::Goblin.character(State::Attack, Facing::Left);
    goblin.then(State::Idle);
    spawn(&mut app, AtlasSprite::new(goblin));
    let mut ends = Vec::new();
    for _ in 0..10 {
        step(&mut app, 200);
        ends.extend(messages::<AnimationFinished<art::Sheet>>(&mut app));
    }
    assert_eq!(
        Vec::from_iter(ends.iter().map(AnimationFinished::state::<Actor>)),
        [Some(State::Attack)]
    );
}

#[test]
fn an_observer_may_despawn_its_entity_and_spawn_a_new_kind() {
    let mut app = server();
    let replace = |it: On<AnimationEvent<Sheet>>, mut commands: Commands| {
        commands.entity(it.entity).despawn();
        commands.spawn(AtlasSprite::animation(art::Anim::SlimeWalkUp));
    };
    app.world_mut().spawn(Hero::animation(Anim::Attack)).observe(replace);
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(std::time::Duration::MAX);
    // The end is reported in the same update, when the entity has gone.
    [400, 10].into_iter().for_each(|it| step(&mut app, it));
    let mut slimes = app.world_mut().query::<&AtlasSprite<tiny_atlas::Player<art::Anim>>>();
    assert_eq!(slimes.single(app.world()).unwrap().elapsed().as_millis(), 10);
}
