//! The sprite that can scale, turn and change colour.

use super::{Flags, Pose, common_sprite_items};
use crate::math::Lanes;
use crate::math::unit_to_byte;
use crate::{Color, FrameId, FrameRow, ShownFrame, Untyped};

/// One frame of sheet `S`, placed and coloured. 32 plain bytes, which a GPU takes as they are.
///
/// | bytes | hold |
/// |---|---|
/// | 0–19 | `x`, `y`, `scale_x`, `scale_y` and `rotation`, as `f32` |
/// | 20–27 | `color` and `flash`, as RGBA |
/// | 28–29 | the frame's index |
/// | 30 | bits 0–1: flip in x, y; bits 2–3 and 4–5: the anchor in x and y (pivot, start, middle, end); bit 6: a nine-slice's piece, which nearest filtering moves 1/64 px right and down |
/// | 31 | `layer` |
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png", pixels = rgba8);
/// let sprite = tiny_atlas::Sprite::new(hero::Anim::Run.frame(0)).at(80.0, 60.0).scale(2.0).flip_x(true);
/// assert_eq!((sprite.x, sprite.scale_x), (80.0, 2.0));
/// ```
#[repr(C)]
pub struct Sprite<S = Untyped> {
    /// How far right its anchor lies.
    pub x: f32,
    /// How far down its anchor lies.
    pub y: f32,
    /// Stretches its width, before it turns.
    pub scale_x: f32,
    /// Stretches its height, before it turns.
    pub scale_y: f32,
    /// In radians, clockwise about its anchor.
    pub rotation: f32,
    /// Multiplies its art. This is also where its alpha is kept.
    pub color: Color,
    /// The solid colour that it fades toward, by the amount in `a`.
    pub flash: Color,
    /// What it shows.
    pub frame: FrameId<S>,
    pub(crate) flags: Flags,
    /// Higher layers are drawn later, once its batch is sorted.
    pub layer: u8,
}

const _: () = assert!(size_of::<Sprite>() == 32);

common_sprite_items!(Sprite {
    x,
    y,
    scale_x,
    scale_y,
    rotation,
    color,
    flash,
    frame,
    flags,
    layer
});

impl<S> Sprite<S> {
    /// Fills a batch's unused slots. All its bytes are zero, so a static batch takes no flash.
    pub const EMPTY: Self = Self {
        x: 0.0,
        y: 0.0,
        scale_x: 0.0,
        scale_y: 0.0,
        rotation: 0.0,
        color: Color::CLEAR,
        flash: Color::CLEAR,
        frame: FrameId::new(0),
        flags: Flags(0),
        layer: 0,
    };

    /// `frame` as it was drawn, with its pivot at 0,0.
    pub fn new(frame: impl Into<ShownFrame<S>>) -> Self {
        let shown = frame.into();
        Self { frame: shown.id(), color: Color::WHITE, ..Self::EMPTY }
            .scale(1.0)
            .flip_x(shown.is_mirrored())
    }

    /// Puts its anchor at `x`, `y`.
    #[must_use]
    pub const fn at(self, x: f32, y: f32) -> Self {
        Self { x, y, ..self }
    }

    /// Scales it about its anchor.
    #[must_use]
    pub const fn scale(self, factor: f32) -> Self {
        self.scale_xy(factor, factor)
    }

    /// Sets separate x and y scales.
    #[must_use]
    pub const fn scale_xy(self, scale_x: f32, scale_y: f32) -> Self {
        Self { scale_x, scale_y, ..self }
    }

    /// Turns it clockwise about its anchor.
    #[must_use]
    pub const fn rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Sets its opacity, from 0 to 1.
    #[must_use]
    pub const fn alpha(mut self, alpha: f32) -> Self {
        self.color.a = unit_to_byte(alpha);
        self
    }

    /// Multiplies its art by a colour. An opaque one leaves [`alpha`](Self::alpha) as it was set.
    #[must_use]
    pub fn color(self, color: impl Into<Color>) -> Self {
        let color = color.into();
        Self {
            color: Color { a: if color.a == 255 { self.color.a } else { color.a }, ..color },
            ..self
        }
    }

    /// Fades it toward a solid colour, by an amount from 0 to 1. Its shape stays.
    #[must_use]
    pub fn flash(self, color: impl Into<Color>, amount: f32) -> Self {
        Self { flash: Color { a: unit_to_byte(amount), ..color.into() }, ..self }
    }

    pub(crate) const fn without_color(self) -> Self {
        Self { color: Color { a: self.color.a, ..Color::WHITE }, flash: Color::CLEAR, ..self }
    }

    #[inline(always)]
    pub(crate) fn moved(&self, [right, down]: [i32; 2]) -> Self {
        self.at(self.x + right as f32 * self.scale_x, self.y + down as f32 * self.scale_y)
    }

    #[inline(always)]
    pub(crate) fn with_look(&self, look: u32, x: i32) -> Self {
        let flags = Flags(self.flags.0 | (look >> 16) as u8 & 3);
        Self { x: self.x + x as f32, frame: FrameId::new(look as u16), flags, ..*self }
    }

    #[inline(always)]
    pub(crate) fn pose(&self, row: &FrameRow) -> Pose<f32> {
        let [flip_x, flip_y] = self.flips();
        let signed = |scale: f32, is_flipped| if is_flipped { -scale } else { scale };
        Pose {
            position: [self.x, self.y],
            scale: [signed(self.scale_x, flip_x), signed(self.scale_y, flip_y)],
            sine_and_cosine: self.rotation.sine_and_cosine(),
            anchor: self.flags.anchor_eighths(row).map(|eighths| eighths as f32 * 0.125),
        }
    }
}
