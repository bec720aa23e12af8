//! A sheet as the Game Boy Advance's objects and backgrounds show it.

use core::fmt;

/// Upright 4-bit tiles and 16-colour palettes: `pixels = gba`. `tiny-atlas-gba` draws them.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct GbaTiles {
    /// 32 bytes a tile, on a 4-byte boundary, in the order of one-dimensional mapping.
    pub tiles: &'static [u8],
    /// 15-bit colours, red lowest. Entry 0 of each palette is clear.
    pub palettes: &'static [[u16; 16]],
    /// One for each row of the sheet's `FRAMES`.
    pub frames: &'static [GbaFrame],
    /// The objects of all frames.
    pub objects: &'static [GbaObject],
    /// The sheet's levels as backgrounds.
    #[doc(hidden)]
    pub backgrounds: &'static [u8],
}

/// The objects that make up a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
#[non_exhaustive]
pub struct GbaFrame {
    /// The index of its first object. It is past the last for a frame that only backgrounds show.
    pub first: u16,
    /// How many objects it takes; none if it is empty.
    pub count: u16,
}

/// A part of a frame in one of the hardware's sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
#[non_exhaustive]
pub struct GbaObject {
    /// Its left edge on the frame's untrimmed canvas.
    pub x: u16,
    /// Its top edge on the frame's untrimmed canvas.
    pub y: u16,
    /// The index of its first tile. Objects that look the same share their tiles.
    pub tile: u16,
    /// The index of its palette.
    pub palette: u16,
    /// Its width in pixels.
    pub width: u8,
    /// Its height in pixels.
    pub height: u8,
    /// The hardware's number for its proportions.
    pub shape: u8,
    /// The hardware's number for its size within that shape.
    pub size: u8,
}

impl GbaTiles {
    #[doc(hidden)]
    pub const fn compiled(
        tiles: &'static [u8],
        palettes: &'static [[u16; 16]],
        frames: &'static [GbaFrame],
        objects: &'static [GbaObject],
        backgrounds: &'static [u8],
    ) -> Self {
        Self { tiles, palettes, frames, objects, backgrounds }
    }
}

impl GbaFrame {
    #[doc(hidden)]
    pub const fn compiled(first: u16, count: u16) -> Self {
        Self { first, count }
    }
}

impl GbaObject {
    #[doc(hidden)]
    pub const fn compiled(
        [x, y, tile, palette]: [u16; 4],
        [width, height, shape, size]: [u8; 4],
    ) -> Self {
        Self { x, y, tile, palette, width, height, shape, size }
    }
}

impl fmt::Debug for GbaTiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GbaTiles({} tiles, {} palettes)", self.tiles.len() / 32, self.palettes.len())
    }
}
