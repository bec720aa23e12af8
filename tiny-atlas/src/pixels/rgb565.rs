//! Two bytes a pixel, as small displays take them.

use core::fmt;

use tiny_atlas_format::color::from_rgb565;

use super::Pixels;
use crate::canvas::{Layout, Surface, copy_opaque};
use crate::sealed::Sealed;
use crate::{Blit, Color};

/// 16-bit colour with red in the top five bits: `pixels = rgb565`, low byte first, or
/// `pixels = rgb565_be`, high byte first.
///
/// A colour that the art does not use is the [key](Self::key), which stands for clear.
#[derive(Clone, Copy)]
pub struct Rgb565<const BIG_ENDIAN: bool = false> {
    pixels: &'static [[u8; 2]],
    size: [u16; 2],
    key: u16,
}

impl<const BIG_ENDIAN: bool> Rgb565<BIG_ENDIAN> {
    #[doc(hidden)]
    pub const fn compiled(bytes: &'static [u8], size: [u16; 2], key: u16) -> Self {
        Self { pixels: bytes.as_chunks().0, size, key }
    }

    /// The pixels as they are stored, row by row.
    pub const fn bytes(&self) -> &'static [u8] {
        self.pixels.as_flattened()
    }

    /// The value of a clear pixel.
    pub const fn key(&self) -> u16 {
        self.key
    }

    /// The colour at `index`, or none if it is clear.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<u16> {
        Some(Self::value(*self.pixels.get(index)?)).filter(|&value| value != self.key)
    }

    #[inline(always)]
    fn value(bytes: [u8; 2]) -> u16 {
        if BIG_ENDIAN { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
    }
}

/// An [`Rgb565`] page as bytes, for the vector path.
#[derive(Clone, Copy, Debug)]
#[cfg(feature = "std")]
pub struct Keyed<'a> {
    pub(crate) pixels: &'a [[u8; 2]],
    pub(crate) key: [u8; 2],
    pub(crate) is_big_endian: bool,
}

impl<const BIG_ENDIAN: bool> Sealed for Rgb565<BIG_ENDIAN> {}

impl<const BIG_ENDIAN: bool> Pixels for Rgb565<BIG_ENDIAN> {
    #[inline]
    fn size(&self) -> [u16; 2] {
        self.size
    }

    #[inline(always)]
    fn rgba(&self, index: usize) -> [u8; 4] {
        self.opaque(index).unwrap_or(Color::CLEAR).into()
    }

    #[inline(always)]
    fn opaque(&self, index: usize) -> Option<Color> {
        self.get(index).map(|value| from_rgb565(value).into())
    }

    #[cfg(feature = "std")]
    #[inline(always)]
    fn as_keyed(&self) -> Option<Keyed<'_>> {
        let key = if BIG_ENDIAN { self.key.to_be_bytes() } else { self.key.to_le_bytes() };
        Some(Keyed { pixels: self.pixels, key, is_big_endian: BIG_ENDIAN })
    }

    #[inline(always)]
    fn blit_rgb565<L: Layout>(
        &self,
        blits: impl Iterator<Item = Blit>,
        to: &mut Surface<'_, L>,
    ) -> bool {
        for blit in blits {
            to.for_each_row(&blit, |first, row| match blit.step_x {
                // The usual case, without a check of each index.
                1 => {
                    for (&from, to) in self.pixels.get(first..).unwrap_or_default().iter().zip(row)
                    {
                        if Self::value(from) != self.key {
                            *to = L::from_rgb565(Self::value(from));
                        }
                    }
                }
                step => copy_opaque::<L>(first, step, row, |at| self.get(at)),
            });
        }
        true
    }
}

impl<const BIG_ENDIAN: bool> fmt::Debug for Rgb565<BIG_ENDIAN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug(f, "Rgb565", self.size)
    }
}
