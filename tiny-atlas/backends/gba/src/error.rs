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
    /// The batch has a zoom, which the hardware cannot show to the pixel.
    Zoomed,
    /// The sprites on the screen are turned or scaled in too many different ways.
    TooManyMatrices,
    /// A turned or scaled object would be more than 128 pixels across.
    TooLarge,
    /// The batch blends or filters, or a sprite has a colour or an alpha.
    Blended,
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
            Self::Zoomed => f.write_str("objects cannot be zoomed exactly: use `Effects::scale`"),
            Self::TooManyMatrices => {
                f.write_str("out of matrices: let sprites share their angles and scales")
            }
            Self::TooLarge => f.write_str("an object is over 128 pixels across: scale it less"),
            Self::Blended => f.write_str(
                "objects cannot be tinted, blended or filtered: use a flash or `Effects::fade`",
            ),
            Self::Cropped => {
                f.write_str("objects cannot be clipped or cropped: use the hardware's windows")
            }
        }
    }
}

impl core::error::Error for Error {}
