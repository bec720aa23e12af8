//! Time, the player's calls, and what counts as a change.

use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use tiny_atlas::FrameId;
use tiny_atlas_bevy::{AtlasNode, AtlasSprite};

use crate::art::fighter::{Actor, Character, Facing, State};
use crate::hero::{self, Anim};
use crate::{Hero, assert_shows, client, edit, get, server, spawn, step};

#[test]
fn a_frame_is_in_place_after_the_first_update() {
    let mut app = client();
    let entity = spawn(&mut app, Hero::animation(Anim::Idle));
    assert_shows(&app, entity, Anim::Idle.frame(0));
    // Its pivot is the middle of its canvas.
    assert_eq!(*get::<Anchor>(&app, entity), Anchor::CENTER);
}

#[test]
fn it_plays_by_virtual_time() {
    let mut app = client();
    let entity = spawn(&mut app, Hero::animation(Anim::Run));
    let after = |app: &mut App, millis| {
        step(app, millis);
        get::<Hero>(app, entity).frame_index()
    };
    assert_eq!([79, 1, 160].map(|it| after(&mut app, it)), [0, 1, 3]);
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    assert_eq!(after(&mut app, 160), 4);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(after(&mut app, 200), 4);
    assert_shows(&app, entity, Anim::Run.frame(4));
}

#[test]
fn a_call_on_the_player_shows_in_the_same_update() {
    let mut app = client();
    let entity = spawn(&mut app, Hero::animation(Anim::Idle));
    app.add_systems(Update, |mut hero: Single<&mut Hero>| {
        hero.play(Anim::Attack);
        hero.seek_frame(2);
    });
    step(&mut app, 1);
    assert_shows(&app, entity, Anim::Attack.frame(2));
}

#[test]
fn nothing_is_marked_as_changed_until_the_frame_changes() {
    fn tick<C: Component>(app: &App, entity: Entity) -> Tick {
        app.world().entity(entity).get_change_ticks::<C>().unwrap().changed
    }
    let mut app = client();
    let sprite = spawn(&mut app, Hero::animation(Anim::Run));
    let node = spawn(&mut app, AtlasNode::animation(Anim::Run));
    let ticks = |app: &App| {
        [tick::<Hero>(app, sprite), tick::<Sprite>(app, sprite), tick::<ImageNode>(app, node)]
    };
    let before = ticks(&app);
    let transform = tick::<Transform>(&app, sprite);
    (0..7).for_each(|_| step(&mut app, 10));
    assert_eq!(ticks(&app), before);
    step(&mut app, 10);
    assert!(ticks(&app).iter().zip(before).all(|(&now, before)| now != before));
    assert_eq!(tick::<Transform>(&app, sprite), transform);

    // Games ask for the same animation on every update.
    let before = ticks(&app);
    edit::<Hero>(&mut app, sprite).play(Anim::Run);
    step(&mut app, 10);
    assert_eq!(ticks(&app)[1..], before[1..]);
}

#[test]
fn a_character_is_flipped_where_its_art_is_mirrored() {
    let mut app = server();
    let entity =
        spawn(&mut app, AtlasSprite::new(Actor::Goblin.character(State::Walk, Facing::Left)));
    assert!(get::<Sprite>(&app, entity).flip_x);
    edit::<AtlasSprite<Character>>(&mut app, entity).face(Facing::Up);
    step(&mut app, 1);
    assert!(!get::<Sprite>(&app, entity).flip_x);
}

#[test]
fn another_kind_of_subject_replaces_the_first() {
    let mut app = client();
    let entity = spawn(&mut app, Hero::animation(Anim::Run));
    app.world_mut().entity_mut(entity).insert(AtlasSprite::still(hero::Frame::Hero10));
    step(&mut app, 100);
    assert!(app.world().get::<Hero>(entity).is_none());
    assert_shows(&app, entity, hero::Frame::Hero10);
    edit::<AtlasSprite<FrameId<hero::Sheet>>>(&mut app, entity).set(hero::Frame::Hero0);
    step(&mut app, 0);
    assert_shows(&app, entity, hero::Frame::Hero0);
}

#[test]
fn a_sheet_without_its_plugin_does_not_stop_the_others() {
    let mut app = client();
    let stray = spawn(&mut app, AtlasSprite::still(tiny_atlas_conformance::sheet::Frame::Dot));
    let entity = spawn(&mut app, Hero::animation(Anim::Run));
    step(&mut app, 80);
    assert_eq!(
        (&get::<Sprite>(&app, stray).image, get::<Hero>(&app, entity).frame_index()),
        (&Handle::default(), 1)
    );
}
