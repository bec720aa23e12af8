//! What the hardware cannot show.

use core::fmt;

/// A frame asks for more than the hardware, or the share of it in [`Ranges`](crate::Ranges), holds.
///
/// What was drawn before the error stays, and can be committed or cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The sprites on the screen take too many objects. A frame over 64 pixels takes several.
    TooManyObjects,
    /// The different frames on the screen take too many tiles.
    TooManyTiles,
    /// The frames on the screen take too many palettes.
    TooManyPalettes,
    /// The objects on this line are too wide together, so the hardware would drop some.
    CrowdedLine(u8),
    /// The batch has a clip or a cropped sprite, and an object can only be shown whole.
    Cropped,
    /// The batch has a zoom, and objects are shown at their own size.
    Zoomed,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyObjects => f.write_str("out of objects: show fewer sprites"),
            Self::TooManyTiles => f.write_str("out of tiles: show fewer different frames at once"),
            Self::TooManyPalettes => f.write_str("out of palettes: let frames share their colours"),
            Self::CrowdedLine(line) => {
                write!(f, "too many sprites on line {line}: spread them out")
            }
            Self::Zoomed => {
                f.write_str("objects cannot be zoomed: draw the art at the size that it shows")
            }
            Self::Cropped => {
                f.write_str("objects cannot be clipped or cropped: use the hardware's windows")
            }
        }
    }
}

impl core::error::Error for Error {}
