//! The entities of a level's layers and objects.

use std::collections::HashMap;
use std::ops::Deref;

use bevy_camera::visibility::{RenderLayers, Visibility};
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_reflect::Reflect;
use bevy_sprite::{Anchor, Sprite};
use bevy_transform::components::Transform;
use tiny_atlas::__private::LevelData;
use tiny_atlas::level::Object;
use tiny_atlas::{FrameId, LevelView};

use super::{AtlasLevel, SheetLevel};
use crate::AtlasSprite;
use crate::images::SheetImages;
use crate::placement::canvas;
use crate::saving::{ByName, Save, Saved, SavedFrame, type_path};

/// A layer of its parent's [`AtlasLevel`]. Parallax sets the x and y of one that has any. Its children are the pieces
/// of its picture and its objects, and may be yours too.
#[derive(Clone, Component, Debug, Reflect)]
#[reflect(Component, Clone, type_path = false)]
#[require(Transform, Visibility)]
pub struct LevelLayer<L: SheetLevel> {
    level: Saved<ByName<L>>,
    layer: Option<Saved<ByName<L::Layer>>>,
    index: usize,
    /// How many layers the level has.
    count: usize,
}

type_path!(LevelLayer<L: SheetLevel>);

impl<L: SheetLevel> LevelLayer<L> {
    /// Which it is, unless hot reload has added it since the program was compiled.
    pub fn layer(&self) -> Option<L::Layer> {
        self.layer.as_ref().map(|it| it.0.0)
    }

    /// How many of the level's layers are under it.
    pub fn index(&self) -> usize {
        self.index
    }
}

/// An object of a level, at its `position`. It dereferences to that, with its `kind` and fields. Observe `Add` for
/// it, to give the entity the game's own components. A tile object has an [`AtlasSprite`] already.
#[derive(Clone, Component, Debug, Reflect)]
#[reflect(Component, Clone, type_path = false)]
#[require(Transform, Visibility)]
pub struct LevelObject<L: SheetLevel>(Saved<Object<L>>);

type_path!(LevelObject<L: SheetLevel>);

impl<L: SheetLevel> Deref for LevelObject<L> {
    type Target = Object<L>;

    fn deref(&self) -> &Object<L> {
        &self.0.0
    }
}

type Picture<L> = tiny_atlas::Sprite<<L as tiny_atlas::generic::LevelKey>::Sheet>;
type Still<L> = AtlasSprite<FrameId<<L as tiny_atlas::generic::LevelKey>::Sheet>>;

/// What has been spawned of a level. A level from a scene lacks it, and keeps the entities that came with it.
#[derive(Component)]
pub(crate) struct Spawned<L: SheetLevel> {
    level: L,
    generation: u32,
    /// By their numbers, with any that the game has despawned since.
    objects: HashMap<u32, Object<L>>,
    /// Those of tile objects that show, with the index of their layer and their place in its order.
    pictures: HashMap<u32, (usize, usize, Picture<L>)>,
    animated_frames: Vec<u16>,
}

impl<L: SheetLevel> Spawned<L> {
    fn new(view: &LevelView<'_, L>, generation: u32) -> Self {
        let objects = LevelData::new(view.level()).objects().map(|it| (it.id.number, it)).collect();
        Self {
            level: view.level(),
            generation,
            objects,
            pictures: pictures(view),
            animated_frames: view.animated_frames().collect(),
        }
    }
}

fn pictures<L: SheetLevel>(view: &LevelView<'_, L>) -> HashMap<u32, (usize, usize, Picture<L>)> {
    let mut pictures = HashMap::new();
    for layer in 0..view.layer_names().count() {
        let first = pictures.len();
        view.for_each_tile_object(layer, |number, sprite| {
            _ = pictures.insert(number, (layer, pictures.len() - first, sprite))
        });
    }
    pictures
}

type Root<'a, L> =
    (Entity, &'a mut AtlasLevel<L>, Option<&'a Children>, Option<&'a mut Spawned<L>>);
type Shown<'a, L> = (Entity, &'a LevelObject<L>, Option<&'a mut Still<L>>);

pub(crate) fn spawn<L: SheetLevel>(
    sheet: Res<SheetImages<L::Sheet>>,
    mut levels: Query<Root<'_, L>>,
    layers: Query<(Entity, &LevelLayer<L>, &ChildOf)>,
    mut objects: Query<Shown<'_, L>>,
    children: Query<&Children>,
    render_layers: Query<&RenderLayers>,
    mut commands: Commands,
) {
    for (entity, ..) in layers.iter().filter(|it| !levels.contains(it.2.parent())) {
        commands.entity(entity).try_despawn();
    }
    for (root, mut level, own_children, spawned) in &mut levels {
        let is_new = std::mem::take(&mut level.bypass_change_detection().0.0.is_new);
        let view = level.view();
        let spawned = spawned.filter(|it| it.level == view.level() && !is_new);
        let is_unchanged = |it: &Mut<Spawned<L>>| {
            it.generation == sheet.generation
                && view.animated_frames().eq(it.animated_frames.iter().copied())
        };
        if !level.is_changed() && spawned.as_ref().is_some_and(is_unchanged) {
            continue;
        }
        let names = Vec::from_iter(view.layer_names());
        let own_layers = Vec::from_iter(layers.iter_many(own_children.into_iter().flatten()));
        let is_current = |it: &LevelLayer<L>| {
            it.level.0.0 == view.level()
                && it.count == names.len()
                && names.get(it.index) == Some(&it.layer())
        };
        // A game may despawn a layer that it has no use for.
        let keeps_layers = !is_new
            && (spawned.is_some() || !own_layers.is_empty())
            && own_layers.iter().all(|it| is_current(it.1));
        let mut layer_entities =
            HashMap::<_, _>::from_iter(own_layers.iter().map(|it| (it.1.index, it.0)));
        let new = Spawned::new(&view, sheet.generation);
        let old = keeps_layers.then(|| spawned.as_deref().unwrap_or(&new));
        if !keeps_layers {
            layer_entities.clear();
            own_layers.iter().for_each(|it| commands.entity(it.0).try_despawn());
            for (index, layer) in names.iter().enumerate() {
                let layer = LevelLayer {
                    level: Saved(ByName(view.level())),
                    layer: layer.map(|it| Saved(ByName(it))),
                    index,
                    count: names.len(),
                };
                layer_entities.insert(
                    index,
                    commands
                        .spawn((layer, Transform::from_xyz(0.0, 0.0, index as f32), ChildOf(root)))
                        .id(),
                );
            }
        }

        let is_edited = |number: &u32| {
            old.is_none_or(|old| {
                !new.objects
                    .get(number)
                    .zip(old.objects.get(number))
                    .is_some_and(|(a, b)| is_alike(a, b))
            })
        };
        for entity in children.iter_descendants(root).filter(|_| old.is_some()) {
            let Ok((entity, object, still)) = objects.get_mut(entity) else { continue };
            // The game may have brought it from another level.
            if object.id.level != view.level() {
                continue;
            }
            let number = object.id.number;
            if is_edited(&number) {
                commands.entity(entity).try_despawn();
                continue;
            }
            let before = old.and_then(|it| it.pictures.get(&number)).map(|it| it.2.frame);
            match (before, new.pictures.get(&number), still) {
                // A tile has no name to be saved by, so a scene's may be that of other art.
                (_, Some(now), Some(mut still))
                    if spawned.is_none() && matches!(still.save(), SavedFrame::Row(_)) =>
                {
                    still.set(now.2.frame)
                }
                // The game may have given it a picture of its own.
                (Some(before), Some(now), Some(mut still))
                    if **still == before && before != now.2.frame =>
                {
                    still.set(now.2.frame)
                }
                (Some(_), None, _) => _ = commands.entity(entity).try_insert(Visibility::Hidden),
                (None, Some(now), _) => {
                    _ = commands
                        .entity(entity)
                        .try_insert((picture(object, &now.2), Visibility::Inherited))
                }
                _ => {}
            }
        }
        for object in LevelData::new(view.level()).objects().filter(|it| is_edited(&it.id.number)) {
            let shown = new.pictures.get(&object.id.number);
            let layer =
                shown.map(|it| it.0).or(names.iter().position(|&it| it == Some(object.layer)));
            let Some(&layer) = layer.and_then(|it| layer_entities.get(&it)) else { continue };
            // They lie over their layer's tiles and under the next layer, in the order of drawing.
            let z = 0.25 + 0.5 * shown.map_or(1.0, |it| it.1 as f32 / new.pictures.len() as f32);
            let place = Transform::from_translation(Vec3::new(
                object.position[0] as f32,
                -object.position[1] as f32,
                z,
            ));
            let mut entity = commands.spawn((
                place,
                render_layers.get(root).cloned().unwrap_or_default(),
                ChildOf(layer),
            ));
            if let Some((.., sprite)) = shown {
                entity.insert(picture(&object, sprite));
            }
            entity.insert(LevelObject(Saved(object)));
        }
        commands.entity(root).try_insert(new);
    }
}

/// Whether an object needs no new entity. Its frame may have another row, as after hot reload.
fn is_alike<L: SheetLevel>(one: &Object<L>, other: &Object<L>) -> bool {
    let mut other = *other;
    other.frame = one.frame;
    *one == other
}

/// The components that show an `object`'s `sprite`, which stands on its bottom left.
fn picture<L: SheetLevel>(object: &Object<L>, sprite: &Picture<L>) -> impl Bundle {
    let from_corner =
        Vec2::new(object.position[0] as f32 - sprite.x, sprite.y - object.position[1] as f32);
    let [flip_x, flip_y] = sprite.flips();
    // The very centre would stand for the pivot.
    let anchor =
        Anchor(from_corner / canvas(sprite.frame.row()).max(Vec2::ONE) - 0.5 + f32::MIN_POSITIVE);
    (Still::<L>::still(sprite.frame), Sprite { flip_x, flip_y, ..Sprite::default() }, anchor)
}
