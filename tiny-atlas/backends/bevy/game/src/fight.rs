//! The knight and the slimes.

use bevy::prelude::*;
use tiny_atlas_bevy::{AnimationEvent, AtlasSprite, FollowSlice, Slices};

use crate::art::fighter::{Actor, Character, Facing, State};
use crate::art::{Event, Frame, Sheet, Slice};

const RUN_SPEED: f32 = 80.0;
const HOP_SPEED: f32 = 24.0;
/// How near a slime comes.
const REACH: f32 = 18.0;

type Fighter = AtlasSprite<Character>;

/// His body and his sword are layers of one file, which get the same orders.
#[derive(Component)]
struct Knight;

#[derive(Component)]
struct Slime;

/// Says that a slime was beaten.
#[derive(bevy::prelude::Event)]
pub(crate) struct Beaten;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (steer, chase, sort_by_y).chain());
}

fn spawn(mut commands: Commands) {
    let fighter = |actor: Actor| Fighter::new(actor.character(State::Idle, Facing::Down));
    let spark = (
        FollowSlice::new(Slice::Hitbox),
        AtlasSprite::still(Frame::Spark),
        Transform::from_xyz(0.0, 0.0, 0.2),
    );
    let sword = (Knight, fighter(Actor::KnightSword), Transform::from_xyz(0.0, 0.0, 0.1));
    commands.spawn((Knight, fighter(Actor::KnightBody), children![sword, spark])).observe(strike);
    for turn in 0..6 {
        let place = Vec2::from_angle(turn as f32) * (90.0 + 15.0 * turn as f32);
        commands.spawn((
            Slime,
            fighter(Actor::Slime),
            Transform::from_translation(place.extend(0.0)),
        ));
    }
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut layers: Query<(&mut Fighter, &mut Transform, Has<ChildOf>), With<Knight>>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    for (mut knight, mut transform, is_carried) in &mut layers {
        if knight.state() == State::Attack {
            continue;
        }
        // In the art, y points down.
        knight.face_toward(way.x, -way.y);
        if keys.just_pressed(KeyCode::Space) {
            knight.play(State::Attack);
            knight.then(State::Idle);
            continue;
        }
        knight.play(if way == Vec2::ZERO { State::Idle } else { State::Walk });
        if !is_carried {
            transform.translation +=
                way.normalize_or_zero().extend(0.0) * RUN_SPEED * time.delta_secs();
        }
    }
}

fn chase(
    time: Res<Time>,
    knight: Single<&GlobalTransform, (With<Knight>, Without<ChildOf>)>,
    mut slimes: Query<(&mut Fighter, &mut Transform), With<Slime>>,
) {
    for (mut slime, mut transform) in &mut slimes {
        let way = (knight.translation() - transform.translation).truncate();
        slime.face_toward(way.x, -way.y);
        if way.length() < REACH {
            slime.play(State::Attack);
        } else {
            slime.play(State::Walk);
            transform.translation += way.normalize().extend(0.0) * HOP_SPEED * time.delta_secs();
        }
    }
}

fn sort_by_y(mut fighters: Query<&mut Transform, (With<Fighter>, Without<ChildOf>)>) {
    for mut transform in &mut fighters {
        transform.translation.z = -transform.translation.y;
    }
}

/// Sends each slime under the sword back to the far side of the room.
fn strike(
    reached: On<AnimationEvent<Sheet>>,
    slices: Slices,
    mut slimes: Query<(Entity, &mut Transform), With<Slime>>,
    mut commands: Commands,
) {
    let hitbox = slices.at(&reached, Slice::Hitbox);
    let Some(hitbox) = hitbox.filter(|_| reached.event == Event::Swing) else { return };
    for (slime, mut transform) in &mut slimes {
        if slices.get(slime, Slice::Body).is_some_and(|body| hitbox.overlaps(&body)) {
            transform.translation =
                (-transform.translation.truncate().normalize_or(Vec2::X) * 190.0).extend(0.0);
            commands.trigger(Beaten);
        }
    }
}
