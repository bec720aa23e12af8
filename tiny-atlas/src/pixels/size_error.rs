//! The one way in which drawing on the CPU can fail.

use core::fmt;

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
    /// A buffer's rows are too short for its width.
    #[non_exhaustive]
    Stride {
        /// The bytes from one row to the next.
        stride: usize,
        /// The width in pixels.
        width: u32,
    },
}

impl SizeError {
    #[inline]
    pub(crate) const fn check_buffer(len: usize, needed: u64) -> Result<(), Self> {
        if len as u64 == needed { Ok(()) } else { Err(Self::Buffer { len, needed }) }
    }
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Buffer { len, needed } => {
                write!(f, "the buffer's length is {len}, but its width and height need {needed}")
            }
            Self::Stride { stride, width } => {
                write!(
                    f,
                    "a row of {stride} bytes cannot hold {width} pixels: give the stride in bytes"
                )
            }
            Self::Texture { size: [width, height], page: [page_width, page_height] } => write!(
                f,
                "the texture is {width}×{height}, but the sheet's page is {page_width}×{page_height}: load it again"
            ),
        }
    }
}

impl core::error::Error for SizeError {}
