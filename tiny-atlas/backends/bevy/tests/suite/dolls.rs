//! Layers on their parent's clock.

use std::time::Duration;

use bevy::prelude::*;
use tiny_atlas::Batch;
use tiny_atlas_bevy::{AtlasSprite, DollLayer, Flash};

use crate::art::fighter::{Actor, Character, Facing, State};
use crate::screen::{Screen, placed};
use crate::{art, client, edit, shown, spawn, step};

#[test]
fn a_layer_that_is_added_late_is_in_step_and_mirrored_with_its_parent() {
    let mut screen = Screen::blending_in_srgb();
    let mut batch = Batch::new([tiny_atlas::Sprite::EMPTY; 8]);
    for (facing, x) in Facing::ALL.into_iter().zip([50.0, 150.0, 250.0, 350.0]) {
        let mut knight = Actor::KnightBody.character(State::Attack, facing);
        let body = spawn(&mut screen.app, (AtlasSprite::new(knight), placed([x, 100.0])));
        let time = Duration::from_millis(140);
        edit::<AtlasSprite<Character>>(&mut screen.app, body).advance(time);
        screen.spawn((
            DollLayer::new(Actor::KnightSword),
            ChildOf(body),
            Transform::from_xyz(0.0, 0.0, 0.1),
        ));
        knight.advance(time);
        for actor in [Actor::KnightBody, Actor::KnightSword] {
            batch.push(knight.sprite_of(actor).at(x, 100.0)).unwrap();
        }
    }
    screen.assert_shows("doll", 1, |canvas| batch.draw(canvas, &art::PIXELS).unwrap());
}

#[test]
fn a_layer_flashes_with_its_parent() {
    let mut app = client();
    let knight = AtlasSprite::new(Actor::KnightBody.character(State::Idle, Facing::Down));
    let body = spawn(&mut app, (knight, Flash::new(Color::WHITE, Duration::from_millis(50))));
    let sword = spawn(&mut app, (DollLayer::new(Actor::KnightSword), ChildOf(body)));
    let is_white = |app: &App| shown(app, sword).iter().all(|it| it[3] == 0 || it[..3] == [255; 3]);
    assert!(is_white(&app));
    step(&mut app, 50);
    assert!(!is_white(&app));
}

#[test]
fn a_layer_takes_its_parents_size_and_anchor() {
    use bevy::sprite::Anchor;
    let mut app = client();
    let knight = AtlasSprite::new(Actor::KnightBody.character(State::Idle, Facing::Down));
    let body = spawn(&mut app, (knight, Sprite::sized(Vec2::splat(90.0))));
    let sword = spawn(&mut app, (DollLayer::new(Actor::KnightSword), ChildOf(body)));
    for anchor in [Anchor::TOP_LEFT, Anchor::CENTER] {
        *edit::<Anchor>(&mut app, body) = anchor;
        step(&mut app, 0);
        let [body, sword] = [body, sword].map(|it| {
            (crate::get::<Sprite>(&app, it).custom_size, *crate::get::<Anchor>(&app, it))
        });
        assert_eq!(sword, body);
    }
}
