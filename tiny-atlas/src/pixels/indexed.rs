//! A few bits a pixel, and a palette.

use core::fmt;

use tiny_atlas_format::color::OPAQUE_FROM;

use super::coverage::Coverages;
use super::{Coverage, Pixels};
use crate::sealed::Sealed;
use crate::{Color, FrameRow, Texture};

/// Indices of `BITS` bits into a palette: `pixels = indexed8`, `indexed4`, `indexed2` or `mono`.
///
/// The first pixel is in a byte's low bits, and rows are not padded. Each entry is opaque or clear.
/// A sheet's fixed palette keeps its order. Without one, any clear pixels are entry 0, and the
/// colours follow from dark to light.
#[derive(Clone, Copy)]
pub struct Indexed<'a, const BITS: usize> {
    bytes: &'static [u8],
    size: [u16; 2],
    palette: &'a [Color],
    coverages: Coverages,
}

impl<'a, const BITS: usize> Indexed<'a, BITS> {
    #[doc(hidden)]
    pub const fn compiled(bytes: &'static [u8], size: [u16; 2], palette: &'a [Color]) -> Self {
        Self { bytes, size, palette, coverages: Coverages::UNKNOWN }
    }

    #[doc(hidden)]
    pub const fn with_coverage(self, frames: &'static [FrameRow], bytes: &'static [u8]) -> Self {
        Self { coverages: Coverages { frames, bytes }, ..self }
    }

    /// The indices as they are stored.
    pub const fn bytes(&self) -> &'static [u8] {
        self.bytes
    }

    /// The colours that they stand for.
    pub const fn palette(&self) -> &'a [Color] {
        self.palette
    }

    /// The same page with only the entries from `first` on.
    #[inline(always)]
    pub(super) fn skip_entries(self, first: usize) -> Self {
        Self { palette: self.palette.get(first..).unwrap_or_default(), ..self }
    }

    #[inline(always)]
    pub(super) fn paletted(&self) -> Paletted<'a> {
        Paletted { bytes: self.bytes, bits: BITS, palette: self.palette, switches: &[] }
    }
}

/// An [`Indexed`] page of any depth, for the canvas's 16-bit path.
#[derive(Clone, Copy, Debug)]
pub struct Paletted<'a> {
    pub(super) bytes: &'a [u8],
    /// Those of a [`Banked`](super::Banked) page.
    pub(super) switches: &'a [[u8; 4]],
    pub(crate) bits: usize,
    pub(crate) palette: &'a [Color],
}

impl Paletted<'_> {
    /// The entry of the palette that an index of 0 stands for at the pixel `index`.
    #[inline(always)]
    pub(crate) fn bank_start(&self, index: usize) -> usize {
        let passed =
            self.switches.partition_point(|&it| u32::from_le_bytes(it) as usize >> 8 <= index);
        self.switches.get(passed.wrapping_sub(1)).map_or(0, |it| usize::from(it[0]) * 16)
    }

    /// The palette entry of the pixel at `index`.
    #[inline(always)]
    pub(crate) fn entry(&self, index: usize) -> Option<usize> {
        let per_byte = 8 / self.bits;
        let byte = usize::from(*self.bytes.get(index / per_byte)?);
        Some(byte >> (index % per_byte * self.bits) & ((1 << self.bits) - 1))
    }
}

impl<S, const BITS: usize, const N: usize> Texture<S, Indexed<'_, BITS>, [Indexed<'_, BITS>; N]> {
    /// The same pixels in other colours. Indices past the end of `palette` are clear.
    pub fn with_palette<'a>(
        &self,
        palette: &'a [Color],
    ) -> Texture<S, Indexed<'a, BITS>, [Indexed<'a, BITS>; N]> {
        Texture::from_storage(
            self.pages().map(|page| Indexed::compiled(page.bytes, page.size, palette)),
        )
    }
}

impl<const BITS: usize> Sealed for Indexed<'_, BITS> {}

impl<const BITS: usize> Pixels for Indexed<'_, BITS> {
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
        let color = *self.palette.get(self.paletted().entry(index)?)?;
        (color.a >= OPAQUE_FROM).then_some(Color { a: 255, ..color })
    }

    #[inline(always)]
    fn coverage(&self, frames: &[FrameRow], frame: usize) -> Coverage {
        self.coverages.get(frames, frame)
    }

    #[inline(always)]
    fn as_paletted(&self) -> Option<Paletted<'_>> {
        Some(self.paletted())
    }
}

impl<const BITS: usize> fmt::Debug for Indexed<'_, BITS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug(f, "Indexed", self.size)
    }
}
