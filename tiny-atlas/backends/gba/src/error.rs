//! What the hardware cannot show.

use core::fmt;

/// The hardware cannot show something, or the share of it in [`Ranges`](crate::Ranges) or `[gba]` has no room.
///
/// What was drawn before the error stays, and can be committed or cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The sprites on the screen take too many objects. Those at the back are left out. A frame
    /// over 64 pixels takes several.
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
    /// A turned or scaled object would be more than 128 pixels across, or over 64 with its middle below line 192.
    TooLarge,
    /// The batch blends or filters, or a sprite has a colour or an alpha.
    Blended,
    /// A sprite has a frame that is only stored as part of a level's backgrounds.
    BackgroundOnly,
    /// A view leaves out some, but not all, of the layers that are flattened into one.
    Flattened,
    /// An edit changes a cell of a layer that `edited` of `[gba]` does not name.
    NotEdited,
    /// An edit shows a frame in a cell, which can only have the tiles of its layer.
    FrameInCell,
    /// Sprites are to go over a layer that `sprites` of `[gba]` does not name.
    NoSpritesThere,
    /// An edit hides an object that is part of a background.
    ObjectInBackground,
    /// The level has not kept a layer and a palette bank for an overlay, or on agb its tiles.
    TooLittleKept,
    /// What is drawn on an overlay covers more tiles than it has.
    OverlayTiles,
    /// What is drawn on an overlay has more than 15 colours.
    OverlayColors,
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
            Self::TooLarge => f.write_str("an object is too large for the hardware at that place: scale it less"),
            Self::Blended => f.write_str(
                "objects cannot be tinted, blended or filtered: use a flash or `Effects::fade`",
            ),
            Self::BackgroundOnly => f.write_str("that frame is part of a background: show its level with `Backgrounds`"),
            Self::Flattened => f.write_str("that layer is flattened with others: name it in `edited` of `[gba]`"),
            Self::NotEdited => f.write_str("that layer cannot be edited: name it in `edited` of `[gba]`"),
            Self::FrameInCell => f.write_str("a background's cell cannot show a frame: use `Edit::copy`, or a sprite"),
            Self::ObjectInBackground => f.write_str("that object is part of a background: name its layer in `sprites` of `[gba]`"),
Self::NoSpritesThere => f.write_str("that layer has no sprites: name it in `sprites` of `[gba]`"),
            Self::TooLittleKept => f.write_str("no room for an overlay: `[gba]` must keep a layer, a bank, and on agb its `tile_count`"),
            Self::OverlayTiles => f.write_str("the overlay is out of tiles: give it more, or cover less of the screen"),
            Self::OverlayColors => f.write_str("the overlay is out of colours: draw at most 15 on it"),
            Self::Cropped => {
                f.write_str("objects cannot be clipped or cropped: draw on an `Overlay`")
            }
        }
    }
}

impl core::error::Error for Error {}
