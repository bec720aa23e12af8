//! Four bits a pixel, for a sheet with more than 16 colours.

use core::fmt;

use super::{Coverage, Indexed, Paletted, Pixels};
use crate::sealed::Sealed;
use crate::{Color, FrameRow, Texture};

/// Indices of four bits into one of several banks of 16 colours: `pixels = banked4`.
///
/// Each frame has one bank, whose entry 0 is clear.
#[derive(Clone, Copy)]
pub struct Banked<'a> {
    page: Indexed<'a, 4>,
    /// Where the bank changes, row by row: its number in one byte, and the pixel's index in three.
    switches: &'static [[u8; 4]],
}

impl<'a> Banked<'a> {
    #[doc(hidden)]
    pub const fn compiled(page: Indexed<'a, 4>, switches: &'static [u8]) -> Self {
        Self { page, switches: switches.as_chunks().0 }
    }

    /// The banks, one after another.
    pub const fn palette(&self) -> &'a [Color] {
        self.page.palette()
    }

    /// The page in the colours of the frame that has the pixel at `index`. That takes a search, so
    /// ask once for a whole blit.
    #[inline]
    pub fn bank_at(&self, index: usize) -> Indexed<'a, 4> {
        self.page.skip_entries(self.paletted().bank_start(index))
    }

    #[inline(always)]
    fn paletted(&self) -> Paletted<'a> {
        Paletted { switches: self.switches, ..self.page.paletted() }
    }
}

impl<S, const N: usize> Texture<S, Banked<'_>, [Banked<'_>; N]> {
    /// The same pixels in other banks of colours. Indices past the end of `palette` are clear.
    pub fn with_palette<'a>(
        &self,
        palette: &'a [Color],
    ) -> Texture<S, Banked<'a>, [Banked<'a>; N]> {
        Texture::from_storage(self.pages().map(|Banked { page, switches }| Banked {
            page: Indexed::compiled(page.bytes(), page.size(), palette),
            switches,
        }))
    }
}

impl Sealed for Banked<'_> {}

impl Pixels for Banked<'_> {
    #[inline]
    fn size(&self) -> [u16; 2] {
        self.page.size()
    }

    #[inline]
    fn rgba(&self, index: usize) -> [u8; 4] {
        self.bank_at(index).rgba(index)
    }

    #[inline]
    fn opaque(&self, index: usize) -> Option<Color> {
        self.bank_at(index).opaque(index)
    }

    #[inline(always)]
    fn coverage(&self, frames: &[FrameRow], frame: usize) -> Coverage {
        self.page.coverage(frames, frame)
    }

    #[inline(always)]
    fn as_paletted(&self) -> Option<Paletted<'_>> {
        Some(self.paletted())
    }
}

impl fmt::Debug for Banked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug(f, "Banked", self.size())
    }
}
