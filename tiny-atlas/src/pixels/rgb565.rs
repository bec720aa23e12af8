//! Two bytes a pixel, as small displays take them.

use core::fmt;

use tiny_atlas_format::color::from_rgb565;

use super::coverage::Coverages;
use super::{Coverage, Pixels};
use crate::sealed::Sealed;
use crate::{Color, FrameRow};

/// 16-bit colour with red in the top five bits: `pixels = rgb565`, low byte first, or
/// `pixels = rgb565_be`, high byte first.
///
/// A colour that the art does not use is the [key](Self::key), which stands for clear.
#[derive(Clone, Copy)]
pub struct Rgb565<const BIG_ENDIAN: bool = false> {
    pixels: &'static [[u8; 2]],
    size: [u16; 2],
    key: u16,
    coverages: Coverages,
}

impl<const BIG_ENDIAN: bool> Rgb565<BIG_ENDIAN> {
    #[doc(hidden)]
    pub const fn compiled(bytes: &'static [u8], size: [u16; 2], key: u16) -> Self {
        Self { pixels: bytes.as_chunks().0, size, key, coverages: Coverages::UNKNOWN }
    }

    #[doc(hidden)]
    pub const fn with_coverage(self, frames: &'static [FrameRow], bytes: &'static [u8]) -> Self {
        Self { coverages: Coverages { frames, bytes }, ..self }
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
        self.keyed().get(index)
    }

    #[inline(always)]
    fn keyed(&self) -> Keyed<'static> {
        Keyed { pixels: self.pixels, key: self.key, is_big_endian: BIG_ENDIAN }
    }
}

/// An [`Rgb565`] page of either byte order, for the canvas's 16-bit paths.
#[derive(Clone, Copy, Debug)]
pub struct Keyed<'a> {
    pub(crate) pixels: &'a [[u8; 2]],
    pub(crate) key: u16,
    pub(crate) is_big_endian: bool,
}

impl Keyed<'_> {
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<u16> {
        self.color(*self.pixels.get(index)?)
    }

    /// The colour of a stored pixel, or none if it is clear.
    #[inline(always)]
    pub(crate) fn color(&self, bytes: [u8; 2]) -> Option<u16> {
        let value =
            if self.is_big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) };
        (value != self.key).then_some(value)
    }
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

    #[inline(always)]
    fn coverage(&self, frames: &[FrameRow], frame: usize) -> Coverage {
        self.coverages.get(frames, frame)
    }

    #[inline(always)]
    fn as_keyed(&self) -> Option<Keyed<'_>> {
        Some(self.keyed())
    }
}

impl<const BIG_ENDIAN: bool> fmt::Debug for Rgb565<BIG_ENDIAN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug(f, "Rgb565", self.size)
    }
}
