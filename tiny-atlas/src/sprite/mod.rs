//! The two kinds of sprite, and the flips and anchor that they share.

mod bounds;
mod crop;
mod cuts;
mod float;
mod int;
mod int_nine_slice;
mod kind;
mod nine_slice;
#[cfg(feature = "alloc")]
mod parsed;
mod pose;
mod slices;

pub use crop::Crop;
pub use float::Sprite;
pub use int::IntSprite;
pub use int_nine_slice::IntNineSlice;
pub(crate) use kind::Panel;
pub use kind::{Float, Int, Kind, Slot};
pub use nine_slice::NineSlice;
pub(crate) use pose::Pose;
pub use slices::WorldSlice;

use crate::FrameRow;

/// The place on a sprite that lies at its position, and about which it turns and scales.
///
/// The nine fixed places are on the untrimmed canvas as it shows, after any flip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// The frame's pivot, which a flip mirrors with the art. It defaults to the centre.
    #[default]
    Pivot = 0,
    /// The top-left corner.
    TopLeft = 0b01_01,
    /// The middle of the top edge.
    Top = 0b01_10,
    /// The top-right corner.
    TopRight = 0b01_11,
    /// The middle of the left edge.
    Left = 0b10_01,
    /// The centre.
    Center = 0b10_10,
    /// The middle of the right edge.
    Right = 0b10_11,
    /// The bottom-left corner.
    BottomLeft = 0b11_01,
    /// The middle of the bottom edge.
    Bottom = 0b11_10,
    /// The bottom-right corner.
    BottomRight = 0b11_11,
}

/// Flips in bits 0 and 1, then two bits an axis of [`Anchor`], then a bit for a nine-slice's
/// piece. Shaders read this layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Flags(pub(crate) u8);

impl Flags {
    const fn with_flip(self, axis: usize, is_flipped: bool) -> Self {
        Self(self.0 & !(1 << axis) | (is_flipped as u8) << axis)
    }

    const fn with_anchor(self, anchor: Anchor) -> Self {
        Self(self.0 & 3 | (anchor as u8) << 2)
    }

    pub(crate) const fn as_piece(self) -> Self {
        Self(self.0 | 1 << 6)
    }

    #[inline(always)]
    pub(crate) const fn is_piece(self) -> bool {
        self.0 & 1 << 6 != 0
    }

    #[inline(always)]
    pub(crate) const fn flips(self) -> [bool; 2] {
        [self.0 & 1 != 0, self.0 & 2 != 0]
    }

    /// The anchor on the unflipped canvas, in eighths of a pixel.
    #[inline(always)]
    pub(crate) fn anchor_eighths(self, row: &FrameRow) -> [i32; 2] {
        let along = |place: u8, is_flipped: bool, size: u16, pivot: i16| {
            let half = i32::from(size) * 4;
            match i32::from(place & 3) {
                0 => half + i32::from(pivot),
                place if is_flipped => half * (3 - place),
                place => half * (place - 1),
            }
        };
        let [flip_x, flip_y] = self.flips();
        [
            along(self.0 >> 2, flip_x, row.canvas_width, row.pivot_x),
            along(self.0 >> 4, flip_y, row.canvas_height, row.pivot_y),
        ]
    }

    /// Whether it is anchored at its top and not flipped over, so that none of it is above its position.
    #[inline(always)]
    pub(crate) const fn hangs_from_top(self) -> bool {
        self.0 & 0b11_00_10 == 0b01_00_00
    }
}

/// The methods and impls that are the same for both kinds of sprite.
macro_rules! common_sprite_items {
    ($sprite:ident { $($field:ident),* }) => {
        impl<S> $sprite<S> {
            /// Mirrors it left to right, pivot and all.
            #[must_use]
            pub const fn flip_x(mut self, is_flipped: bool) -> Self {
                self.flags = self.flags.with_flip(0, is_flipped);
                self
            }

            /// Mirrors it top to bottom, pivot and all.
            #[must_use]
            pub const fn flip_y(mut self, is_flipped: bool) -> Self {
                self.flags = self.flags.with_flip(1, is_flipped);
                self
            }

            /// Chooses the place on it that lies at its position.
            #[must_use]
            pub const fn anchor(mut self, anchor: $crate::Anchor) -> Self {
                self.flags = self.flags.with_anchor(anchor);
                self
            }

            /// Sets the layer, which counts once its batch is sorted.
            #[must_use]
            pub const fn layer(mut self, layer: u8) -> Self {
                self.layer = layer;
                self
            }

            /// Whether it is mirrored in x, and in y.
            pub const fn flips(&self) -> [bool; 2] {
                self.flags.flips()
            }
        }

        impl<S> Clone for $sprite<S> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<S> Copy for $sprite<S> {}

        impl<S> Default for $sprite<S> {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl<S> PartialEq for $sprite<S> {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&*
            }
        }

        impl<S> core::fmt::Debug for $sprite<S> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($sprite))$(.field(stringify!($field), &self.$field))*.finish()
            }
        }

        #[allow(unsafe_code)]
        // SAFETY: every field is an integer or a float, for which zero is valid.
        unsafe impl<S> bytemuck::Zeroable for $sprite<S> {}

        #[allow(unsafe_code)]
        // SAFETY: `repr(C)` integers and floats, whose sizes add up to the size asserted beside
        // the type, so there is no padding. A GPU takes sprites as bytes, uncopied.
        unsafe impl<S: 'static> bytemuck::Pod for $sprite<S> {}
    };
}
use common_sprite_items;
