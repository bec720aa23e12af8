//! The level that the knight is in: what stands in it, its doors, and the camera.

use bevy::prelude::*;
use tiny_atlas::level::Edit;
use tiny_atlas_bevy::{AtlasLevel, AtlasSprite, LevelObject};

use crate::art::Frame;
use crate::art::levels::{Kind, Layer, Level};
use crate::fight::{self, Knight, Monster};
use crate::{VIEW, ZOOM};

pub(crate) type Room = AtlasLevel<Level>;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(
            Update,
            (sort_by_y, raise_gates, use_doors, follow_knight).after(fight::Moving),
        )
        .add_observer(furnish);
}

fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Transform::from_scale(Vec3::new(1.0 / ZOOM, 1.0 / ZOOM, 1.0))));
    commands.spawn(Room::new(Level::Hall));
}

/// Makes each object of the level into what it stands for. The pillars have their pictures already.
fn furnish(
    added: On<Add, LevelObject<Level>>,
    objects: Query<&LevelObject<Level>>,
    mut commands: Commands,
) -> Result {
    let mut entity = commands.entity(added.entity);
    match objects.get(added.entity)?.kind {
        Kind::Player => _ = entity.insert(fight::knight()),
        Kind::Monster { actor } => _ = entity.insert(fight::monster(actor)),
        Kind::Brazier => _ = entity.insert(AtlasSprite::still(Frame::Brazier)),
        _ => {}
    }
    Ok(())
}

/// Moves feet by a `step`, or by as much of it as slides along the walls.
pub(crate) fn walk(room: &Room, transform: &mut Transform, step: Vec2) {
    let is_free = |step: &Vec2| {
        let feet =
            Rect::from_center_size(transform.translation.truncate() + *step, Vec2::new(8.0, 6.0));
        let is_solid = |layer| room.tiles_in(layer, feet).any(|cell| cell.tile.solid);
        !is_solid(Layer::Walls) && !is_solid(Layer::Fittings)
    };
    let step = [step, step * Vec2::X, step * Vec2::Y].into_iter().find(is_free);
    transform.translation += step.unwrap_or_default().extend(0.0);
}

/// Layers are 1 apart, so this keeps the objects within theirs.
fn sort_by_y(mut objects: Query<&mut Transform, With<LevelObject<Level>>>) {
    for mut transform in &mut objects {
        transform.translation.z = -transform.translation.y / 1000.0;
    }
}

fn raise_gates(mut room: Single<&mut Room>, _: Single<&Knight>, monsters: Query<&Monster>) {
    if monsters.is_empty() && room.edits().is_empty() {
        let level = room.level();
        let doors = level.objects().filter(|it| matches!(it.kind, Kind::Door { .. }));
        let gates = doors.flat_map(|door| level.tiles_in(Layer::Fittings, door.rect));
        room.edits_mut().extend(gates.map(|it| Edit::hide(Layer::Fittings, it.column, it.row)));
    }
}

fn use_doors(mut room: Single<&mut Room>, knight: Single<&Transform, With<Knight>>) {
    // In a level, y points down.
    let [x, y] = [knight.translation.x as i32, -knight.translation.y as i32];
    for object in room.level().objects().filter(|it| it.rect.contains(x, y)) {
        if let Kind::Door { to } = object.kind {
            **room = Room::new(to);
        }
    }
}

fn follow_knight(
    room: Single<&Room>,
    knight: Single<&Transform, With<Knight>>,
    mut camera: Single<&mut Transform, (With<Camera2d>, Without<Knight>)>,
) {
    let size = UVec2::from(room.level().size()).as_vec2();
    let down = Vec2::new(1.0, -1.0);
    let middle = (knight.translation.truncate() * down).min(size - VIEW / 2.0).max(VIEW / 2.0);
    camera.translation = (middle * down).extend(0.0);
}
