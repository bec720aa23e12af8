//! The knight and the monsters.

use std::time::Duration;

use bevy::prelude::*;
use tiny_atlas_bevy::{AnimationEvent, AtlasSprite, DollLayer, Flash, FollowSlice, Slices};

use crate::art::fighter::{Actor, Character, Facing, State};
use crate::art::{Event, Frame, Sheet, Slice};
use crate::room::{Room, walk};

const RUN_SPEED: f32 = 80.0;
const CHASE_SPEED: f32 = 24.0;
/// How near a monster comes.
const REACH: f32 = 18.0;
const FLASH: Duration = Duration::from_millis(120);

pub(crate) type Fighter = AtlasSprite<Character>;

#[derive(Component)]
pub(crate) struct Knight;

#[derive(Component)]
pub(crate) struct Monster {
    health: u32,
}

/// Says that a monster was beaten.
#[derive(bevy::prelude::Event)]
pub(crate) struct Beaten;

/// When the fighters move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, SystemSet)]
pub(crate) struct Moving;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (steer, chase).chain().in_set(Moving)).add_observer(strike);
}

pub(crate) fn knight() -> impl Bundle {
    let sword = (DollLayer::new(Actor::KnightSword), Transform::from_xyz(0.0, 0.0, 1e-4));
    let spark = (
        FollowSlice::new(Slice::Hitbox),
        AtlasSprite::still(Frame::Spark),
        Transform::from_xyz(0.0, 0.0, 0.1),
    );
    (
        Knight,
        Fighter::new(Actor::KnightBody.character(State::Idle, Facing::Down)),
        children![sword, spark],
    )
}

pub(crate) fn monster(actor: Actor) -> impl Bundle {
    (Monster { health: 2 }, Fighter::new(actor.character(State::Idle, Facing::Down)))
}

fn attack(fighter: &mut Fighter) {
    fighter.play(State::Attack);
    fighter.then(State::Idle);
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    room: Single<&Room>,
    knight: Single<(&mut Fighter, &mut Transform), With<Knight>>,
) {
    let (mut knight, mut transform) = knight.into_inner();
    if knight.state() == State::Attack {
        return;
    }
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    // In the art, y points down.
    knight.face_toward(way.x, -way.y);
    if keys.just_pressed(KeyCode::Space) {
        attack(&mut knight);
    } else {
        knight.play(if way == Vec2::ZERO { State::Idle } else { State::Walk });
        walk(&room, &mut transform, way.normalize_or_zero() * RUN_SPEED * time.delta_secs());
    }
}

fn chase(
    time: Res<Time>,
    room: Single<&Room>,
    knight: Single<&Transform, (With<Knight>, Without<Monster>)>,
    mut monsters: Query<(&mut Fighter, &mut Transform), With<Monster>>,
) {
    for (mut monster, mut transform) in
        monsters.iter_mut().filter(|it| it.0.state() != State::Attack)
    {
        let way = (knight.translation - transform.translation).truncate();
        monster.face_toward(way.x, -way.y);
        if way.length() < REACH {
            attack(&mut monster);
        } else {
            monster.play(State::Walk);
            walk(&room, &mut transform, way.normalize() * CHASE_SPEED * time.delta_secs());
        }
    }
}

/// Hurts each fighter of the other side who is under a swing.
fn strike(
    reached: On<AnimationEvent<Sheet>>,
    slices: Slices,
    knights: Query<&Knight>,
    mut fighters: Query<(Entity, Option<&mut Monster>), With<Fighter>>,
    mut commands: Commands,
) {
    let hitbox = slices.at(&reached, Slice::Hitbox);
    let Some(hitbox) = hitbox.filter(|_| reached.event == Event::Swing) else { return };
    for (target, monster) in
        fighters.iter_mut().filter(|it| it.1.is_some() == knights.contains(reached.entity))
    {
        if !slices.get(target, Slice::Body).is_some_and(|body| hitbox.overlaps(&body)) {
            continue;
        }
        commands.entity(target).insert(Flash::new(Color::WHITE, FLASH));
        if let Some(mut monster) = monster {
            monster.health -= 1;
            if monster.health == 0 {
                commands.entity(target).despawn();
                commands.trigger(Beaten);
            }
        }
    }
}
