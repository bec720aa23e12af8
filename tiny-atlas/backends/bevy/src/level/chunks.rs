//! A layer's picture, as the squares of it that cameras see.
//!
//! The canvas paints each square into an image of its own, so no tile has an edge for Bevy to sample past. From far
//! away a square covers more of the level, so that the images are never much larger than the screen.

use std::collections::{HashMap, HashSet};

use bevy_camera::visibility::RenderLayers;
use bevy_camera::{Camera, Camera2d};
use bevy_ecs::prelude::*;
use bevy_math::{IRect, IVec2, Rect, UVec2, Vec2, Vec3};
use bevy_reflect::Reflect;
use bevy_sprite::{Anchor, Sprite};
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_transform::helper::TransformHelper;
use tiny_atlas::LevelView;

use super::{AtlasLevel, LevelLayer, SheetLevel};
use crate::images::{Painter, Sprites};

/// The texels along a chunk's side.
const SIDE: i32 = 256;
/// A chunk's image has so many texels of its neighbours all round, for filtering and multisampling to read.
const OVERLAP: i32 = 1;
/// It is drawn this much of a texel too large, since Bevy's rounding would else leave cracks for multisampling to find.
const SEAL: f32 = 1.0 / 64.0;
/// A texel covers at most 2 to the power of this many pixels each way.
const MAX_ZOOM_OUT: u32 = 14;
/// No level reaches this far.
const FARTHEST: f32 = (1 << 24) as f32;

/// A square of its parent layer's picture.
#[derive(Clone, Component, Reflect)]
#[reflect(Component, Clone)]
pub(crate) struct Chunk;

/// Its column and its row, among those whose texels cover 2 to the power of `zoom_out` pixels each way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    place: IVec2,
    zoom_out: u32,
}

/// What a layer has painted.
#[derive(Component)]
pub(crate) struct Chunks<L: SheetLevel> {
    /// Each with its sprites, and an entity unless there are none.
    painted: HashMap<Key, (Sprites<L::Sheet>, Option<Entity>)>,
    animated_frames: Vec<u16>,
    shown_on: RenderLayers,
}

/// What one camera sees of a level, in the level's pixels.
struct Sight {
    area: Rect,
    zoom_out: u32,
}

impl Sight {
    fn new(camera: &Camera, from: &GlobalTransform, level: &GlobalTransform) -> Option<Self> {
        let to_level = level.affine().inverse();
        // Where the ray through a corner of the view meets the level's plane.
        let corner = |x: f32, y: f32| {
            let [near, far] = [1.0, f32::EPSILON].map(|depth| {
                camera
                    .ndc_to_world(from, Vec3::new(x, y, depth))
                    .map(|it| to_level.transform_point3(it))
            });
            let (near, far) = near.zip(far)?;
            let point = if near.truncate().abs_diff_eq(far.truncate(), 1e-3) {
                near
            } else {
                near.lerp(far, near.z / (near.z - far.z))
            };
            Some(Vec2::new(point.x, -point.y).clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST)))
                .filter(|it| it.is_finite())
        };
        let corners =
            [corner(-1.0, -1.0)?, corner(1.0, -1.0)?, corner(-1.0, 1.0)?, corner(1.0, 1.0)?];
        let area = corners.iter().fold(Rect::EMPTY, |area, &it| area.union_point(it));
        let screen = camera.physical_viewport_size()?.as_vec2().max(Vec2::ONE);
        let pixels_to_one = area.size().max_element() / screen.length();
        Some(Self { area, zoom_out: (pixels_to_one as u32).max(1).ilog2().min(MAX_ZOOM_OUT) })
    }

    /// The chunks of a layer that parallax has `moved`, and those within a `margin` of so many more.
    fn keys(&self, moved: Vec2, margin: i32) -> impl Iterator<Item = Key> {
        let side = (SIDE << self.zoom_out) as f32;
        let place = |point: Vec2| ((point - moved) / side).floor().as_ivec2();
        let IRect { min, max } =
            IRect { min: place(self.area.min), max: place(self.area.max) }.inflate(margin);
        (min.y..=max.y).flat_map(move |y| {
            (min.x..=max.x).map(move |x| Key { place: IVec2::new(x, y), zoom_out: self.zoom_out })
        })
    }
}

impl Key {
    /// The sprites on it, with the camera that puts them on its image.
    fn sprites<L: SheetLevel>(self, view: &LevelView<'_, L>, layer: usize) -> Sprites<L::Sheet> {
        let near = (self.place * SIDE - OVERLAP) << self.zoom_out;
        let far = near + ((SIDE + 2 * OVERLAP) << self.zoom_out);
        let mut all = Vec::new();
        view.for_each_tile(layer, [near.x, near.y, far.x, far.y], |it| {
            all.push(it.at(it.x - near.x as f32, it.y - near.y as f32))
        });
        let mut sprites = Sprites::new(Vec::with_capacity(all.len()));
        all.into_iter().for_each(|it| _ = sprites.push(it));
        let scale = 1.0 / (1 << self.zoom_out) as f32;
        sprites.set_transform(tiny_atlas::Transform::IDENTITY.scale(scale));
        sprites
    }

    fn bundle(self, image: bevy_asset::Handle<bevy_image::Image>) -> impl Bundle {
        let side = (SIDE << self.zoom_out) as f32;
        let inside = Rect {
            min: Vec2::splat(OVERLAP as f32),
            max: Vec2::splat((OVERLAP + SIDE) as f32 + SEAL),
        };
        let sprite = Sprite {
            image,
            rect: Some(inside),
            custom_size: Some(inside.size() * (1 << self.zoom_out) as f32),
            ..Sprite::default()
        };
        (
            Chunk,
            sprite,
            Anchor::TOP_LEFT,
            Transform::from_xyz(self.place.x as f32 * side, -self.place.y as f32 * side, 0.0),
        )
    }
}

/// Every camera sees every chunk. So one that has finer ones in it is split into quarters, until none overlaps.
fn without_overlaps(seen: HashSet<Key>) -> HashSet<Key> {
    let coarsest = seen.iter().map(|it| it.zoom_out).max().unwrap_or(0);
    let holders = |key: &Key| {
        let Key { place, zoom_out } = *key;
        (zoom_out + 1..=coarsest)
            .map(move |coarser| Key { place: place >> (coarser - zoom_out), zoom_out: coarser })
    };
    let split = HashSet::<Key>::from_iter(seen.iter().flat_map(holders));
    let (mut waiting, mut kept) = (Vec::from_iter(seen), HashSet::new());
    while let Some(key) = waiting.pop() {
        if split.contains(&key) {
            waiting.extend([[0, 0], [1, 0], [0, 1], [1, 1]].map(|it| Key {
                place: 2 * key.place + IVec2::from(it),
                zoom_out: key.zoom_out - 1,
            }));
        } else {
            kept.insert(key);
        }
    }
    kept
}

type Layer<'a, L> =
    (Entity, &'a LevelLayer<L>, &'a ChildOf, Option<&'a Children>, Option<&'a mut Chunks<L>>);

pub(crate) fn stream<L: SheetLevel>(
    mut painter: Painter<L::Sheet>,
    cameras: Query<(Entity, &Camera, Option<&RenderLayers>), With<Camera2d>>,
    levels: Query<(Ref<AtlasLevel<L>>, Option<&RenderLayers>)>,
    mut layers: Query<Layer<'_, L>>,
    chunks: Query<Entity, With<Chunk>>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
    mut commands: Commands,
) {
    let mut cameras = Vec::from_iter(cameras.iter().filter(|(_, it, _)| it.is_active));
    cameras.sort_by_key(|(entity, it, _)| (it.order, *entity));
    for (entity, layer, child_of, children, known) in &mut layers {
        let Ok((level, shown_on)) = levels.get(child_of.parent()) else { continue };
        let shown_on = shown_on.unwrap_or_default();
        let view = level.view();
        let helper = transforms.p0();
        let place = |entity| helper.compute_global_transform(entity).ok();
        let Some(level_place) = place(child_of.parent()) else { continue };
        let sights = Vec::from_iter(
            cameras
                .iter()
                .filter(|it| it.2.unwrap_or_default().intersects(shown_on))
                .filter_map(|&(entity, it, _)| Sight::new(it, &place(entity)?, &level_place)),
        );

        // The first camera moves the layers that have parallax. The others stay where the game puts them.
        let mut transforms = transforms.p1();
        let Ok(mut transform) = transforms.get_mut(entity) else { continue };
        let has_parallax =
            view.parallax_of(layer.index(), [1e5, 1e5, 1e5 + 1.0, 1e5 + 1.0]) != [0.0; 2];
        if let Some(Sight { area, .. }) = sights.first().filter(|_| has_parallax) {
            let [x, y] = view.parallax_of(
                layer.index(),
                [area.min.x, area.min.y, area.max.x, area.max.y]
                    .map(|it| (it * 16.0).round() / 16.0),
            );
            transform.set_if_neq(transform.with_translation(Vec3::new(
                x,
                -y,
                transform.translation.z,
            )));
        }
        let moved = Vec2::new(transform.translation.x, -transform.translation.y);

        let mut new = None;
        let known = match known {
            Some(known) => known.into_inner(),
            None => {
                // Those that came with a scene or a clone belong to no key.
                chunks
                    .iter_many(children.into_iter().flatten())
                    .for_each(|it| commands.entity(it).try_despawn());
                new.insert(Chunks {
                    painted: HashMap::new(),
                    animated_frames: Vec::new(),
                    shown_on: RenderLayers::default(),
                })
            }
        };
        let is_stale = painter.is_reloaded() || known.shown_on != *shown_on;
        known.shown_on.clone_from(shown_on);
        let may_differ = is_stale
            || level.is_changed()
            || !view.animated_frames().eq(known.animated_frames.iter().copied());
        if may_differ {
            known.animated_frames = view.animated_frames().collect();
        }
        let seen = without_overlaps(sights.iter().flat_map(|it| it.keys(moved, 0)).collect());
        let near = match sights.iter().all(|it| it.zoom_out == sights[0].zoom_out) {
            true => sights.iter().flat_map(|it| it.keys(moved, 1)).collect(),
            false => seen.clone(),
        };
        known.painted.retain(|key, (sprites, chunk)| {
            let is_kept = near.contains(key)
                && !is_stale
                && !(may_differ
                    && key.sprites(&view, layer.index()).sprites() != sprites.sprites());
            chunk.iter().filter(|_| !is_kept).for_each(|&it| commands.entity(it).try_despawn());
            is_kept
        });
        for key in seen {
            known.painted.entry(key).or_insert_with(|| {
                let sprites = key.sprites(&view, layer.index());
                let image = (!sprites.is_empty())
                    .then(|| painter.draw(&sprites, UVec2::splat((SIDE + 2 * OVERLAP) as u32)))
                    .flatten();
                (
                    sprites,
                    image.map(|it| {
                        commands.spawn((key.bundle(it), shown_on.clone(), ChildOf(entity))).id()
                    }),
                )
            });
        }
        new.into_iter().for_each(|it| _ = commands.entity(entity).try_insert(it));
    }
}
