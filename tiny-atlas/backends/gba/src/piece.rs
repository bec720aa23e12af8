//! One hardware object, before it has any video memory.

use tiny_atlas::pixels::{GbaObject, GbaTiles};

use crate::Error;
use crate::effects::Recolor;

/// Takes the objects that show, from back to front.
pub trait Stage {
    /// Finds an object room, or says what is lacking.
    ///
    /// # Errors
    /// If there are no more objects, tiles, palettes or matrices.
    fn add(&mut self, piece: Piece<'_>) -> Result<(), Error>;
}

/// A part of a sprite, with its place on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    /// Its sheet.
    pub art: &'a GbaTiles,
    /// Its tiles and its palette there.
    pub object: &'a GbaObject,
    /// What is done to that palette.
    pub recolor: &'a Recolor,
    /// The top-left corner of its box.
    pub position: [i32; 2],
    /// Whether it is mirrored in x and in y, if it is not turned.
    pub flips: [bool; 2],
    /// How it is turned or scaled.
    pub turn: Option<Turn>,
}

/// What the hardware needs for a turned or scaled object.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// `pa` to `pd`, in 256ths.
    pub matrix: [i16; 4],
    /// The side of the square that its tiles are padded to, so that the box holds it; or else 0.
    pub side: u8,
    /// Whether the box is twice the size of the tiles.
    pub is_double: bool,
}

impl Piece<'_> {
    #[inline(always)]
    fn side(&self) -> u8 {
        self.turn.map_or(0, |it| it.side)
    }

    /// A number that only objects with the same tiles in video memory share.
    #[inline(always)]
    pub fn key(&self) -> usize {
        self.art.tiles.as_ptr().addr()
            + usize::from(self.object.tile) * 32
            + usize::from(self.side() / 8)
    }

    /// Its tiles, if its sheet has them.
    ///
    /// # Errors
    /// If the texture is of another sheet.
    #[inline(always)]
    pub fn image(&self) -> Result<TileImage, Error> {
        let GbaObject { tile, width, height, .. } = *self.object;
        let start = usize::from(tile) * 32;
        let len = usize::from(width) * usize::from(height) / 2;
        let bytes = self.art.tiles.get(start..start + len).ok_or(Error::TooManyTiles)?;
        Ok(TileImage { bytes, width, side: self.side() })
    }

    /// Its palette before it is recoloured, if its sheet has that.
    ///
    /// # Errors
    /// If the texture is of another sheet.
    #[inline(always)]
    pub fn palette(&self) -> Result<&'static [u16; 16], Error> {
        self.art.palettes.get(usize::from(self.object.palette)).ok_or(Error::TooManyPalettes)
    }

    /// The hardware's numbers for its proportions and its size.
    #[inline(always)]
    pub fn shape_and_size(&self) -> [u8; 2] {
        match self.side() {
            0 => [self.object.shape, self.object.size],
            side => [0, side.trailing_zeros() as u8 - 3],
        }
    }

    /// The width and height of its box.
    #[inline(always)]
    pub(crate) fn size(&self) -> [i32; 2] {
        let [width, height] = if self.side() == 0 {
            [self.object.width, self.object.height]
        } else {
            [self.side(); 2]
        };
        let shift = u8::from(self.turn.is_some_and(|it| it.is_double));
        [i32::from(width) << shift, i32::from(height) << shift]
    }
}

/// An object's tiles, and the square that they are padded to.
#[derive(Clone, Copy, Debug)]
pub struct TileImage {
    pub(crate) bytes: &'static [u8],
    pub(crate) width: u8,
    pub(crate) side: u8,
}

#[repr(align(4))]
struct ClearRow([u8; 8 * 32]);

static CLEAR_ROW: ClearRow = ClearRow([0; 8 * 32]);

/// The clear pixels before `size` of them in a square of `side`: whole tiles, about half of the rest.
pub(crate) const fn margin(size: u8, side: u8) -> u8 {
    side.saturating_sub(size) / 16 * 8
}

impl TileImage {
    /// How many tiles it takes, which is a power of two.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        if self.side == 0 { self.bytes.len() / 32 } else { usize::from(self.side / 8).pow(2) }
    }

    /// Gives `write` each run of its tiles, with the number of the first among them all.
    #[inline]
    pub fn write(&self, mut write: impl FnMut(usize, &[u8])) {
        if self.side == 0 {
            return write(0, self.bytes);
        }
        let across = usize::from(self.side / 8);
        let own = usize::from(self.width / 8);
        let rows = self.bytes.chunks(own.max(1) * 32);
        let [left, top] =
            [self.width, rows.len() as u8 * 8].map(|it| usize::from(margin(it, self.side) / 8));
        let rows =
            core::iter::repeat_n(&[][..], top).chain(rows).chain(core::iter::repeat(&[][..]));
        for (row, tiles) in rows.take(across).enumerate() {
            let end = left + tiles.len() / 32;
            let parts = [
                (0, &CLEAR_ROW.0[..left * 32]),
                (left, tiles),
                (end, &CLEAR_ROW.0[..(across - end) * 32]),
            ];
            parts
                .into_iter()
                .filter(|it| !it.1.is_empty())
                .for_each(|(at, tiles)| write(row * across + at, tiles));
        }
    }
}
