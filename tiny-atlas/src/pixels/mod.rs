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

fn debug(f: &mut fmt::Formatter<'_>, format: &str, [width, height]: [u16; 2]) -> fmt::Result {
    write!(f, "{format}({width}×{height})")
}
