//! Hitboxes and points of attachment, in the world.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Rect, Vec2};
use bevy_transform::components::GlobalTransform;
use tiny_atlas::generic::SliceKey;
use tiny_atlas::{Anchor, FrameId, Sheet, Sprite};

use crate::AnimationEvent;
use crate::placement::Placement;

/// Finds the slices of any entity that has an [`AtlasSprite`](crate::AtlasSprite).
///
/// The frame is the one that this update's advance ended on. Your own changes count from the next update, as
/// they do for a `GlobalTransform`.
///
/// ```
/// # use bevy::prelude::*;
/// # use tiny_atlas_bevy::Slices;
/// # tiny_atlas::include_atlas!("../../assets/hero.png");
/// fn hits(slices: &Slices, attacker: Entity, target: Entity) -> bool {
///     let boxes = slices.get(attacker, hero::Slice::Hitbox).zip(slices.get(target, hero::Slice::Body));
///     boxes.is_some_and(|(hitbox, body)| hitbox.overlaps(&body))
/// }
/// # fn main() {}
/// ```
#[derive(SystemParam)]
pub struct Slices<'w, 's> {
    entities: Query<'w, 's, (&'static Placement, &'static GlobalTransform)>,
}

impl Slices<'_, '_> {
    /// Where `slice` is, if the entity's frame has it.
    pub fn get(&self, entity: Entity, slice: impl SliceKey<Sheet: Sheet>) -> Option<WorldSlice> {
        self.on_frame(entity, self.entities.get(entity).ok()?.0.frame()?, slice)
    }

    /// Where it is on the frame of an event, so that a long update loses no hit.
    pub fn at<S: Sheet<Event: Send + Sync>>(
        &self,
        event: &AnimationEvent<S>,
        slice: impl SliceKey<Sheet = S>,
    ) -> Option<WorldSlice> {
        self.on_frame(event.entity, event.frame, slice)
    }

    fn on_frame<S: Sheet>(
        &self,
        entity: Entity,
        frame: FrameId<S>,
        slice: impl SliceKey<Sheet = S>,
    ) -> Option<WorldSlice> {
        let (placement, transform) = self.entities.get(entity).ok()?;
        let local = local_slice(placement, frame, slice)?;
        Some(local.map(|point| transform.transform_point(point.extend(0.0)).truncate()))
    }
}

/// In the entity's own space.
pub(crate) fn local_slice<S: Sheet>(
    placement: &Placement,
    frame: FrameId<S>,
    slice: impl SliceKey<Sheet = S>,
) -> Option<WorldSlice> {
    let on_canvas = WorldSlice(Sprite::new(frame).anchor(Anchor::TopLeft).slice(slice)?);
    let to_local = placement.canvas_to_local(frame.row());
    Some(on_canvas.map(|point| to_local.transform_point2(point)))
}

/// A slice in the world's x and y, after the sprite's flips, size and transform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldSlice(tiny_atlas::WorldSlice);

impl WorldSlice {
    /// Where the art's top-left, top-right, bottom-right and bottom-left corners land.
    pub fn corners(&self) -> [Vec2; 4] {
        self.0.corners.map(Vec2::from)
    }

    /// Where to attach something: its pivot, or else its middle.
    pub fn point(&self) -> Vec2 {
        self.0.point.into()
    }

    /// The upright box round it.
    pub fn bounds(&self) -> Rect {
        let [x0, y0, x1, y1] = self.0.bounds();
        Rect::new(x0, y0, x1, y1)
    }

    /// Whether the two share some area, however they are turned. Touching is not enough.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.overlaps(&other.0)
    }

    /// Whether `point` lies in it or on its edge.
    pub fn contains(&self, point: Vec2) -> bool {
        self.0.contains(point.into())
    }

    fn map(mut self, place: impl Fn(Vec2) -> Vec2) -> Self {
        for point in self.0.corners.iter_mut().chain([&mut self.0.point]) {
            *point = place((*point).into()).into();
        }
        self
    }
}
