//! Which frame an entity shows, and where its canvas lies around it.

use std::any::TypeId;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_math::{Affine2, Rect, Vec2};
use bevy_reflect::Reflect;
use bevy_sprite::{Anchor, BorderRect, Sprite, TextureSlicer};
use tiny_atlas::{FrameId, FrameRow, NineSlice, Sheet};

/// What of a frame's canvas is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub(crate) enum Part {
    #[default]
    Canvas,
    /// What a nine-slice is cut from.
    Panel,
    /// The box round the pixels that are not clear.
    Painted,
}

/// What is known of an entity whichever kind of subject it shows. It outlasts a change of kind.
#[derive(Clone, Component, Debug, Default, Reflect)]
#[reflect(Component, Clone)]
pub(crate) struct Placement {
    /// The component that drives it, and that one's sheet.
    #[reflect(ignore, clone)]
    pub(crate) driver: Option<(ComponentId, TypeId)>,
    /// The frame's row.
    #[reflect(ignore, clone)]
    pub(crate) frame: usize,
    /// None if flipping is left to the user.
    #[reflect(ignore, clone)]
    pub(crate) is_mirrored: Option<bool>,
    #[reflect(ignore, clone)]
    pub(crate) part: Part,
    /// The colour that it fades toward, by its alpha, in sRGB.
    #[reflect(ignore, clone)]
    pub(crate) flash: [u8; 4],
    #[reflect(ignore, clone)]
    own: Own,
    was_panel: bool,
    /// Where the sprite's anchor was last put, if it follows the pivot.
    pivot_anchor: Option<Vec2>,
}

/// The user's fields of a sprite.
#[derive(Clone, Debug, Default)]
struct Own {
    flips: [bool; 2],
    anchor: Option<Vec2>,
    size: Option<Vec2>,
    rect: Option<Rect>,
}

impl Placement {
    /// None if it is another sheet's.
    pub(crate) fn frame<S: Sheet>(&self) -> Option<FrameId<S>> {
        self.driver.filter(|it| it.1 == TypeId::of::<S>())?;
        FrameId::from_current_index(self.frame)
    }

    /// Whether it was a nine-slice at the last call, and is none now.
    pub(crate) fn has_left_panel(&mut self) -> bool {
        std::mem::replace(&mut self.was_panel, self.part == Part::Panel) && !self.was_panel
    }

    /// Whether an entity's `anchor` stands for the pivot, as far as is known without its frame.
    pub(crate) fn follows_pivot(&self, anchor: Anchor) -> bool {
        anchor == Anchor::CENTER || self.pivot_anchor == Some(anchor.0)
    }

    /// Notes that the user has set the anchor, which may be to where it was.
    pub(crate) fn release_anchor(&mut self) {
        self.pivot_anchor = None;
    }

    /// Takes up the user's fields, and gives the `anchor` back unless it is to follow the frame's pivot.
    pub(crate) fn read<S: Sheet>(
        &mut self,
        sprite: &Sprite,
        anchor: Anchor,
        frame: FrameId<S>,
    ) -> Anchor {
        self.own = Own {
            flips: [sprite.flip_x, sprite.flip_y],
            anchor: None,
            size: sprite.custom_size,
            rect: sprite.rect,
        };
        let row = frame.row();
        let shown = match self.part {
            Part::Panel => panel_source(frame).map_or(self.shown(row), |it| {
                Rect::new(it.x as f32, it.y as f32, it.right() as f32, it.bottom() as f32)
            }),
            _ => self.shown(row),
        };
        let on_pivot =
            (self.origin(row) - shown.center()) * self.axes() / shown.size().max(Vec2::ONE);
        // An anchor that lies on the pivot was copied from a sprite that follows it, unless it is one that has a name.
        let is_copy = anchor.0 == on_pivot && (2.0 * on_pivot).fract() != Vec2::ZERO;
        let follows = self.follows_pivot(anchor) || is_copy;
        self.pivot_anchor = follows.then_some(on_pivot);
        self.own.anchor = (!follows).then_some(anchor.0);
        Anchor(self.pivot_anchor.unwrap_or(anchor.0))
    }

    /// From a frame's canvas, in which y points down, to the entity's own space.
    pub(crate) fn canvas_to_local(&self, row: &FrameRow) -> Affine2 {
        let scale =
            self.own.size.map_or(Vec2::ONE, |size| size / self.shown(row).size().max(Vec2::ONE));
        Affine2::from_scale(self.axes() * scale) * Affine2::from_translation(-self.origin(row))
    }

    /// The point of the unflipped canvas that lies on the entity. A pivot is flipped with the art, and
    /// an anchor is not.
    fn origin(&self, row: &FrameRow) -> Vec2 {
        match self.own.anchor {
            Some(anchor) => {
                self.shown(row).center() + anchor * self.axes() * self.shown(row).size()
            }
            None => canvas(row) / 2.0 + Vec2::new(row.pivot_x.into(), row.pivot_y.into()) / 8.0,
        }
    }

    fn shown(&self, row: &FrameRow) -> Rect {
        self.own.rect.unwrap_or(Rect { min: Vec2::ZERO, max: canvas(row) })
    }

    /// -1 along an axis that is flipped, and else 1.
    pub(crate) fn mirror(&self) -> Vec2 {
        Vec2::from(self.own.flips.map(|it| if it { -1.0 } else { 1.0 }))
    }

    fn axes(&self) -> Vec2 {
        self.mirror() * Vec2::new(1.0, -1.0)
    }
}

pub(crate) fn canvas(row: &FrameRow) -> Vec2 {
    Vec2::new(row.canvas_width.into(), row.canvas_height.into())
}

/// The part of its canvas that a frame's nine-slice is cut from, if it has borders.
pub(crate) fn panel_source<S: Sheet>(frame: FrameId<S>) -> Option<tiny_atlas::Rect> {
    NineSlice::new(frame).map(|it| it.source())
}

/// The user's `old` slicer, with a frame's borders.
pub(crate) fn slicer<S: Sheet>(frame: FrameId<S>, old: Option<&TextureSlicer>) -> TextureSlicer {
    let [left, top, right, bottom] =
        NineSlice::new(frame).map_or([0; 4], |it| it.borders()).map(|it| it as f32);
    let border =
        BorderRect { min_inset: Vec2::new(left, top), max_inset: Vec2::new(right, bottom) };
    TextureSlicer { border, ..old.cloned().unwrap_or_default() }
}
