//! The two kinds of sprite as types, for code that takes either.

use core::cmp::Ordering;

use super::{Anchor, Crop, IntNineSlice, IntSprite, NineSlice, Sprite};
use crate::sealed::Sealed;
use crate::{FrameId, FrameRow, Rect};

/// The kind of sprite in a [`DrawList`](crate::DrawList). It is a type so that an unused kind is not linked.
pub trait Kind: Sealed + Copy + core::fmt::Debug + 'static {
    /// [`Sprite`] or [`IntSprite`], without a sheet's type.
    type Sprite: Slot + Into<Sprite> + core::fmt::Debug;

    #[doc(hidden)]
    const IS_INT: bool;
}

/// The kind of [`Sprite`].
#[derive(Clone, Copy, Debug)]
pub enum Float {}

/// The kind of [`IntSprite`].
#[derive(Clone, Copy, Debug)]
pub enum Int {}

impl Sealed for Float {}
impl Sealed for Int {}

impl Kind for Float {
    type Sprite = Sprite;
    const IS_INT: bool = false;
}

impl Kind for Int {
    type Sprite = IntSprite;
    const IS_INT: bool = true;
}

/// What fills a batch's slot: a [`Sprite`] or an [`IntSprite`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a sprite",
    note = "fill a batch's slots with `Sprite::EMPTY` or `IntSprite::EMPTY`; values of your own go in its tags"
)]
pub trait Slot: Sealed + bytemuck::Pod {
    /// The sheet that its frame belongs to.
    type Sheet;
    /// [`Float`] or [`Int`].
    type Kind: Kind;
    /// [`NineSlice`] or [`IntNineSlice`].
    type NineSlice: Panel<Self>;

    /// The same sprite with another frame and flips, moved by so many pixels of its art.
    #[doc(hidden)]
    fn stamp(&self, frame: u16, flips: [bool; 2], step: [i32; 2]) -> Self;

    /// The same for one that is unflipped and unscaled at an x under 1, with the frame and the flips in the low 18 bits
    /// of a level's `look`, at an `x` that it can have.
    #[doc(hidden)]
    fn tile(&self, look: u32, x: i32) -> Self;

    /// Takes off any tint or flash, and leaves its alpha.
    #[doc(hidden)]
    fn remove_color(&mut self);

    /// A sprite to stamp others from, less than a pixel from 0,0. An integer sprite is at 0,0.
    #[doc(hidden)]
    fn at_sixteenths(fraction: [u8; 2], anchor: Anchor) -> Self;

    #[doc(hidden)]
    fn frame_index(&self) -> usize;

    #[doc(hidden)]
    fn layer_number(&self) -> u8;

    #[doc(hidden)]
    fn compare_y(&self, other: &Self) -> Ordering;

    /// The pixels that it might paint, if `row` is its frame's.
    #[doc(hidden)]
    fn pixel_bounds(&self, row: &FrameRow) -> Rect;
}

/// A nine-slice whose pieces are `P`s.
pub trait Panel<P> {
    /// Each piece, and the part of its frame that it shows.
    fn into_pieces(self) -> impl Iterator<Item = (P, Crop)>;
}

impl<S> Panel<Sprite<S>> for NineSlice<S> {
    fn into_pieces(self) -> impl Iterator<Item = (Sprite<S>, Crop)> {
        self.pieces()
    }
}

impl<S> Panel<IntSprite<S>> for IntNineSlice<S> {
    fn into_pieces(self) -> impl Iterator<Item = (IntSprite<S>, Crop)> {
        self.pieces()
    }
}

macro_rules! slot {
    ($sprite:ident, $kind:ty, $panel:ident, $compare_y:expr, $from_sixteenths:expr) => {
        impl<S> Sealed for $sprite<S> {}

        impl<S: 'static> Slot for $sprite<S> {
            type Sheet = S;
            type Kind = $kind;
            type NineSlice = $panel<S>;

            #[inline(always)]
            fn stamp(&self, frame: u16, [x, y]: [bool; 2], step: [i32; 2]) -> Self {
                Self { frame: FrameId::new(frame), ..self.moved(step) }.flip_x(x).flip_y(y)
            }

            #[inline(always)]
            fn tile(&self, look: u32, x: i32) -> Self {
                self.with_look(look, x)
            }

            #[inline(always)]
            fn at_sixteenths([x, y]: [u8; 2], anchor: Anchor) -> Self {
                Self::new(FrameId::new(0))
                    .anchor(anchor)
                    .at($from_sixteenths(x), $from_sixteenths(y))
            }

            #[inline(always)]
            fn frame_index(&self) -> usize {
                self.frame.index()
            }

            #[inline(always)]
            fn layer_number(&self) -> u8 {
                self.layer
            }

            #[inline(always)]
            fn compare_y(&self, other: &Self) -> Ordering {
                $compare_y(self.y, other.y)
            }

            fn remove_color(&mut self) {
                *self = self.without_color();
            }

            fn pixel_bounds(&self, row: &FrameRow) -> Rect {
                self.pixels_with(row)
            }
        }
    };
}

// Adding zero makes -0.0 equal to 0.0, as it is on the screen.
slot!(
    Sprite,
    Float,
    NineSlice,
    |a: f32, b: f32| (a + 0.0).total_cmp(&(b + 0.0)),
    |it: u8| f32::from(it) / 16.0
);
slot!(IntSprite, Int, IntNineSlice, |a: i16, b: i16| a.cmp(&b), |_| 0);
