//! Where a frame's canvas lies around its entity.

use std::any::TypeId;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Vec2};
use bevy_reflect::Reflect;
use bevy_sprite::{Anchor, Sprite};
use tiny_atlas::{FrameId, FrameRow, Sheet};

/// What is known of an entity whichever kind of subject it shows. It outlasts a change of kind.
#[derive(Clone, Component, Debug, Default, Reflect)]
#[reflect(Component, Clone)]
pub(crate) struct Placement {
    /// The component that drives it, and that one's sheet.
    #[reflect(ignore, clone)]
    pub(crate) driver: Option<(ComponentId, TypeId)>,
    /// The frame's row.
    pub(crate) frame: usize,
    /// Whether its node has been made a nine-slice.
    pub(crate) is_sliced: bool,
    flips: [bool; 2],
    /// The user's own anchor and size, which are those of the untrimmed canvas.
    anchor: Option<Vec2>,
    size: Option<Vec2>,
    /// What the sprite was last given. Anything else there is the user's.
    given_anchor: Vec2,
    given_size: Option<Vec2>,
}

impl Placement {
    /// None if it is another sheet's.
    pub(crate) fn frame<S: Sheet>(&self) -> Option<FrameId<S>> {
        self.driver.filter(|it| it.1 == TypeId::of::<S>())?;
        FrameId::from_current_index(self.frame)
    }

    /// Takes up the sprite's flips, and any anchor or size that the user has set since the last call.
    pub(crate) fn read(&mut self, sprite: &Sprite, anchor: Anchor) {
        self.flips = [sprite.flip_x, sprite.flip_y];
        if anchor.0 != self.given_anchor {
            self.anchor = Some(anchor.0);
        }
        self.size = match (sprite.custom_size, self.given_size, self.size) {
            // One side may have been edited by itself, as a bar's width is.
            (Some(now), Some(given), Some(own)) => Some(Vec2::select(now.cmpeq(given), own, now)),
            (now, ..) => now,
        };
    }

    /// The anchor and size that put the trimmed part of a frame in its place on the canvas.
    pub(crate) fn give(&mut self, row: &FrameRow) -> (Anchor, Option<Vec2>) {
        let size = vector(row.width, row.height);
        let middle = vector(row.local_x, row.local_y) + size / 2.0;
        self.given_anchor = (self.origin(row) - middle) * self.axes() / size.max(Vec2::ONE);
        self.given_size = self.size.map(|_| size * self.scale(row));
        (Anchor(self.given_anchor), self.given_size)
    }

    /// From a frame's canvas, in which y points down, to the entity's own space.
    pub(crate) fn canvas_to_local(&self, row: &FrameRow) -> Affine2 {
        Affine2::from_scale(self.axes() * self.scale(row))
            * Affine2::from_translation(-self.origin(row))
    }

    /// The point of the unflipped canvas that lies on the entity. A pivot is flipped with the art, and
    /// an anchor is not.
    fn origin(&self, row: &FrameRow) -> Vec2 {
        let canvas = canvas(row);
        let pivot = vector(row.pivot_x, row.pivot_y) / 8.0;
        canvas / 2.0 + self.anchor.map_or(pivot, |anchor| anchor * self.axes() * canvas)
    }

    /// -1 along an axis that is flipped, and else 1.
    pub(crate) fn mirror(&self) -> Vec2 {
        Vec2::from(self.flips.map(|it| if it { -1.0 } else { 1.0 }))
    }

    fn axes(&self) -> Vec2 {
        self.mirror() * Vec2::new(1.0, -1.0)
    }

    fn scale(&self, row: &FrameRow) -> Vec2 {
        self.size.map_or(Vec2::ONE, |size| size / canvas(row).max(Vec2::ONE))
    }
}

fn canvas(row: &FrameRow) -> Vec2 {
    vector(row.canvas_width, row.canvas_height)
}

fn vector<T: Into<f32>>(x: T, y: T) -> Vec2 {
    Vec2::new(x.into(), y.into())
}
