//! Why a sheet could not be loaded or a batch drawn.

use std::fmt;

use tiny_atlas::{Blend, DecodeError};

/// Why a sheet could not be loaded or a batch drawn.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A page is over the device's limit on textures, or has no pixels.
    #[non_exhaustive]
    PageSize {
        /// Its width and height.
        size: [u32; 2],
        /// The longest side that the device takes.
        limit: u32,
    },
    /// A page's PNG could not be decoded.
    Decode(DecodeError),
    /// The texture is not of the size that the sheet's tables describe.
    Size(tiny_atlas::SizeError),
    /// A run of sprites is over the device's limit on buffers.
    TooManySprites,
    /// The blend mode is newer than this backend.
    Blend(Blend),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PageSize { size: [width, height], limit } => write!(
                f,
                "a page is {width}×{height}, and this device takes from 1 to {limit} pixels a side: \
                 pack the sheet with `--max-size {limit}`"
            ),
            Self::Decode(error) => error.fmt(f),
            Self::Size(error) => error.fmt(f),
            Self::TooManySprites => {
                f.write_str("the batch is over this device's limit on buffers: split it")
            }
            Self::Blend(blend) => write!(f, "{blend:?} blending needs a newer tiny-atlas-wgpu"),
        }
    }
}

impl std::error::Error for Error {}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::Decode(error)
    }
}
