//! A subject for a material of the game's own.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{Rect, Vec2};
use bevy_reflect::Reflect;
use tiny_atlas::Sheet;

use crate::Subject;
use crate::component::common_items;
use crate::driver::{on_insert, on_remove};
use crate::images::Painter;
use crate::placement::{Part, Placement, canvas};
use crate::saving::Saved;
use crate::status::Status;

/// Plays as an [`AtlasSprite`](crate::AtlasSprite) does, but draws nothing. It keeps its entity's [`FrameImage`] up
/// to date, for you to give to any material.
#[derive(Clone, Component, Debug, Reflect)]
#[component(on_insert = on_insert::<T, Self>, on_remove = on_remove)]
#[reflect(Component, Clone, type_path = false)]
#[require(FrameImage, Placement)]
pub struct AtlasImage<T: Subject> {
    subject: Saved<T>,
    status: Status,
    part: Part,
}

common_items!(AtlasImage);

/// The frame that an [`AtlasImage`] is on. It is set in [`AtlasSystems::Show`](crate::AtlasSystems::Show).
#[derive(Clone, Component, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameImage {
    /// Its untrimmed canvas, upright and by itself, in sRGB with straight alpha.
    pub image: Handle<Image>,
    /// Where that lies around the entity, with the pivot at 0,0, before any mirroring.
    pub rect: Rect,
    /// Whether a character shows it flipped left to right.
    pub is_mirrored: bool,
}

pub(crate) fn show<S: Sheet>(
    mut painter: Painter<S>,
    mut entities: Query<(Ref<Placement>, &mut FrameImage)>,
) {
    let is_reloaded = painter.is_reloaded();
    for (placement, mut shown) in entities.iter_mut().filter(|it| is_reloaded || it.0.is_changed())
    {
        let Some(frame) = placement.frame::<S>() else { continue };
        let to_local = placement.canvas_to_local(frame.row());
        shown.set_if_neq(FrameImage {
            image: painter.own_image(frame, &placement).unwrap_or_default(),
            rect: Rect::from_corners(
                to_local.transform_point2(Vec2::ZERO),
                to_local.transform_point2(canvas(frame.row())),
            ),
            is_mirrored: placement.is_mirrored == Some(true),
        });
    }
}
