//! A few bits a pixel, and a palette.

use core::fmt;

use tiny_atlas_format::color::OPAQUE_FROM;

use super::Pixels;
use crate::canvas::{Layout, Surface, copy_opaque};
use crate::sealed::Sealed;
use crate::{Blit, Color, Texture};

/// Indices of `BITS` bits into a palette: `pixels = indexed8`, `indexed4`, `indexed2` or `mono`.
///
/// The first pixel is in a byte's low bits, and rows are not padded. If the art has clear pixels
/// they are entry 0; the colours follow from dark to light. Each entry is opaque or clear.
#[derive(Clone, Copy)]
pub struct Indexed<'a, const BITS: usize> {
    bytes: &'static [u8],
    size: [u16; 2],
    palette: &'a [Color],
}

impl<'a, const BITS: usize> Indexed<'a, BITS> {
    #[doc(hidden)]
    pub const fn compiled(bytes: &'static [u8], size: [u16; 2], palette: &'a [Color]) -> Self {
        Self { bytes, size, palette }
    }

    /// The indices as they are stored.
    pub const fn bytes(&self) -> &'static [u8] {
        self.bytes
    }

    /// The colours that they stand for.
    pub const fn palette(&self) -> &'a [Color] {
        self.palette
    }

    #[inline(always)]
    fn entry(&self, index: usize) -> Option<usize> {
        let byte = usize::from(*self.bytes.get(index / (8 / BITS))?);
        Some(byte >> (index % (8 / BITS) * BITS) & ((1 << BITS) - 1))
    }

    /// Converts the palette once, into `N` entries on the stack, rather than at every pixel.
    #[inline(always)]
    fn blit_through<L: Layout, const N: usize>(
        &self,
        blits: impl Iterator<Item = Blit>,
        to: &mut Surface<'_, L>,
    ) {
        let mut table = [None; N];
        for (entry, color) in table.iter_mut().zip(self.palette) {
            *entry = (color.a >= OPAQUE_FROM).then(|| color.to_rgb565());
        }
        for blit in blits {
            to.for_each_row(&blit, |first, row| {
                copy_opaque::<L>(first, blit.step_x, row, |at| *table.get(self.entry(at)?)?);
            });
        }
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
        let color = *self.palette.get(self.entry(index)?)?;
        (color.a >= OPAQUE_FROM).then_some(Color { a: 255, ..color })
    }

    #[inline(always)]
    fn blit_rgb565<L: Layout>(
        &self,
        blits: impl Iterator<Item = Blit>,
        to: &mut Surface<'_, L>,
    ) -> bool {
        match BITS {
            8 => self.blit_through::<L, 256>(blits, to),
            _ => self.blit_through::<L, 16>(blits, to),
        }
        true
    }
}

impl<const BITS: usize> fmt::Debug for Indexed<'_, BITS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug(f, "Indexed", self.size)
    }
}
