//! A page's pixels in memory, in each format that `pixels = …` offers.

mod indexed;
mod rgb565;
mod rgba8;
mod tiles;

use core::fmt;

pub use indexed::Indexed;
#[cfg(feature = "std")]
pub(crate) use rgb565::Keyed;
pub use rgb565::Rgb565;
pub use rgba8::Rgba8;
pub use tiles::{GbaFrame, GbaObject, GbaTiles};

use crate::canvas::{Layout, Surface};
use crate::sealed::Sealed;
use crate::{Blit, Color};

/// Pixels that can be read one at a time, counted row by row from the top left.
pub trait Pixels: Sealed {
    /// The width and height.
    fn size(&self) -> [u16; 2];

    /// The premultiplied RGBA at `index`. Past the end it is clear.
    fn rgba(&self, index: usize) -> [u8; 4];

    /// The colour at `index` for a display without alpha, or none if it is less than half opaque.
    fn opaque(&self, index: usize) -> Option<Color>;

    #[doc(hidden)]
    #[inline(always)]
    fn as_rgba8(&self) -> Option<&[[u8; 4]]> {
        None
    }

    #[doc(hidden)]
    #[cfg(feature = "std")]
    #[inline(always)]
    fn as_keyed(&self) -> Option<Keyed<'_>> {
        None
    }

    /// The format's own way onto a 16-bit canvas. False if it has none, and nothing was done.
    #[doc(hidden)]
    #[inline(always)]
    fn blit_rgb565<L: Layout>(
        &self,
        _: impl Iterator<Item = Blit>,
        _: &mut Surface<'_, L>,
    ) -> bool {
        false
    }
}

/// A buffer or a texture is not of the size that was stated for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// A buffer's length does not suit its width and height.
    #[non_exhaustive]
    Buffer {
        /// Its length, in its own elements.
        len: usize,
        /// The length that the width and height call for.
        needed: u64,
    },
    /// A texture is not as large as the page that the sheet's tables describe.
    #[non_exhaustive]
    Texture {
        /// Its width and height.
        size: [u16; 2],
        /// The page's width and height.
        page: [u16; 2],
    },
}

impl SizeError {
    #[inline]
    pub(crate) const fn check_buffer(len: usize, needed: u64) -> Result<(), Self> {
        if len as u64 == needed { Ok(()) } else { Err(Self::Buffer { len, needed }) }
    }

    /// Checks that `pixels` are as large as the page of `list`.
    #[inline(always)]
    pub fn check_page<K: crate::Kind>(
        pixels: &impl Pixels,
        list: &crate::DrawList<'_, K>,
    ) -> Result<(), Self> {
        let (size, page) = (pixels.size(), list.page_size());
        if size[0] == page[0] && size[1] == page[1] {
            Ok(())
        } else {
            Err(Self::Texture { size, page })
        }
    }
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Buffer { len, needed } => {
                write!(f, "the buffer's length is {len}, but its width and height need {needed}")
            }
            Self::Texture { size: [width, height], page: [page_width, page_height] } => write!(
                f,
                "the texture is {width}×{height}, but the sheet's page is {page_width}×{page_height}"
            ),
        }
    }
}

impl core::error::Error for SizeError {}

fn debug(f: &mut fmt::Formatter<'_>, format: &str, [width, height]: [u16; 2]) -> fmt::Result {
    write!(f, "{format}({width}×{height})")
}
