//! A page's pixels in memory, in each format that `pixels = …` offers.

mod banked;
mod coverage;
#[cfg(feature = "png")]
pub(crate) mod decode;
mod indexed;
mod mono;
mod rgb565;
mod rgba8;
mod runs;
pub(crate) mod size_error;
mod tiles;
mod wasm4;

use core::fmt;

pub use banked::Banked;
pub use coverage::Coverage;
pub use indexed::Indexed;
pub(crate) use indexed::Paletted;
pub use mono::MonoMasked;
pub(crate) use rgb565::Keyed;
pub use rgb565::Rgb565;
pub use rgba8::Rgba8;
pub use runs::Runs;
pub(crate) use runs::{FrameRuns, Indices, nibbles};
pub use tiles::{GbaFrame, GbaObject, GbaTiles};
pub use wasm4::Wasm4;

use crate::sealed::Sealed;
use crate::{Color, FrameRow};

/// Pixels that can be read one at a time, counted row by row from the top left.
#[diagnostic::on_unimplemented(
    message = "the pixels of `{Self}` cannot be read one at a time",
    note = "the canvas and picking need pixels in memory: give the macro `pixels = rgba8`, or any format but `runs`, `gba` and `wasm4`"
)]
pub trait Pixels: Sealed {
    /// The width and height.
    fn size(&self) -> [u16; 2];

    /// The premultiplied RGBA at `index`. Past the end it is clear.
    fn rgba(&self, index: usize) -> [u8; 4];

    /// The colour at `index` for a display without alpha, or none if it is less than half opaque.
    fn opaque(&self, index: usize) -> Option<Color>;

    /// What is known of the clear pixels of row `frame` of a [list's](crate::DrawList::frames) `frames`.
    #[inline(always)]
    fn coverage(&self, frames: &[FrameRow], frame: usize) -> Coverage {
        let _ = (frames, frame);
        Coverage::Partial
    }

    #[doc(hidden)]
    #[inline(always)]
    fn as_mono(&self) -> Option<MonoMasked> {
        None
    }

    #[doc(hidden)]
    #[inline(always)]
    fn as_rgba8(&self) -> Option<&[[u8; 4]]> {
        None
    }

    #[doc(hidden)]
    #[inline(always)]
    fn as_keyed(&self) -> Option<Keyed<'_>> {
        None
    }

    #[doc(hidden)]
    #[inline(always)]
    fn as_paletted(&self) -> Option<Paletted<'_>> {
        None
    }
}

fn debug(f: &mut fmt::Formatter<'_>, format: &str, [width, height]: [u16; 2]) -> fmt::Result {
    write!(f, "{format}({width}×{height})")
}
