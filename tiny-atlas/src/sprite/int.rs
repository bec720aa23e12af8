//! The sprite for machines without floating point.

use super::{Flags, common_sprite_items};
use crate::{FrameId, FrameRow, Rect, ShownFrame, Sprite, Untyped};

/// One frame of sheet `S` at whole pixels. 8 bytes, and no floating point.
///
/// It covers the same pixels as a [`Sprite`] at the same place, and converts into one.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png", pixels = rgba8);
/// use tiny_atlas::{IntSprite, Sprite};
///
/// let sprite = IntSprite::new(hero::Anim::Run.frame(0)).at(80, 60);
/// assert_eq!(Sprite::from(sprite).x, 80.0);
/// ```
#[repr(C, align(4))]
pub struct IntSprite<S = Untyped> {
    /// How far right its anchor lies.
    pub x: i16,
    /// How far down its anchor lies.
    pub y: i16,
    /// What it shows.
    pub frame: FrameId<S>,
    pub(crate) flags: Flags,
    /// Higher layers are drawn later, once its batch is sorted.
    pub layer: u8,
}

const _: () = assert!(size_of::<IntSprite>() == 8);

common_sprite_items!(IntSprite { x, y, frame, flags, layer });

impl<S> IntSprite<S> {
    /// Fills a batch's unused slots. All its bytes are zero, so a static batch takes no flash.
    pub const EMPTY: Self = Self { x: 0, y: 0, frame: FrameId::new(0), flags: Flags(0), layer: 0 };

    /// `frame` with its pivot at 0,0.
    pub fn new(frame: impl Into<ShownFrame<S>>) -> Self {
        let shown = frame.into();
        Self { frame: shown.id(), ..Self::EMPTY }.flip_x(shown.is_mirrored())
    }

    /// Puts its anchor at `x`, `y`.
    #[must_use]
    pub const fn at(self, x: i16, y: i16) -> Self {
        Self { x, y, ..self }
    }

    /// It stops at the end of the range of positions, rather than come round again.
    /// It has none.
    pub(crate) const fn without_color(self) -> Self {
        self
    }

    #[inline(always)]
    pub(crate) fn moved(&self, [right, down]: [i32; 2]) -> Self {
        let along =
            |at: i16, step: i32| step.saturating_add(at.into()).clamp(-32_768, 32_767) as i16;
        self.at(along(self.x, right), along(self.y, down))
    }

    /// It is put together as two words, since storing each field would take longer than all else.
    #[inline(always)]
    pub(crate) fn with_look(&self, look: u32, x: i32) -> Self
    where
        S: 'static,
    {
        let in_order =
            |halves: u32| if cfg!(target_endian = "big") { halves.rotate_left(16) } else { halves };
        let flags = u16::from_ne_bytes([(look >> 16) as u8 & 3, 0]);
        let [place, rest]: [u32; 2] =
            bytemuck::cast(Self { x: 0, frame: FrameId::new(0), ..*self });
        bytemuck::cast([
            place | in_order(x as u32 & 0xffff),
            rest | in_order(look & 0xffff | u32::from(flags) << 16),
        ])
    }

    /// Where a rectangle of its unflipped canvas lands, if `row` is its frame's.
    #[inline(always)]
    pub fn place(&self, row: &FrameRow, part: Rect) -> Rect {
        let along = |corner: i32, is_flipped: bool, start: i32, size: u32| match is_flipped {
            true => corner.wrapping_sub(start.wrapping_add_unsigned(size)),
            false => corner.wrapping_add(start),
        };
        let [x, y] = self.corner(row);
        let [flip_x, flip_y] = self.flips();
        Rect {
            x: along(x, flip_x, part.x, part.width),
            y: along(y, flip_y, part.y, part.height),
            ..part
        }
    }

    /// Where the top-left corner of its unflipped canvas lands: on the nearest pixel, halves upward, as a
    /// float sprite's does.
    #[inline(always)]
    pub(crate) fn corner(&self, row: &FrameRow) -> [i32; 2] {
        let along = |position: i16, anchor: i32, is_flipped: bool| {
            i32::from(position) + ((if is_flipped { 4 + anchor } else { 4 - anchor }) >> 3)
        };
        let [anchor_x, anchor_y] = self.flags.anchor_eighths(row);
        let [flip_x, flip_y] = self.flips();
        [along(self.x, anchor_x, flip_x), along(self.y, anchor_y, flip_y)]
    }
}

impl<S> From<IntSprite<S>> for Sprite<S> {
    #[inline]
    fn from(IntSprite { x, y, frame, flags, layer }: IntSprite<S>) -> Self {
        Self { flags, layer, ..Self::new(frame).at(x.into(), y.into()) }
    }
}
