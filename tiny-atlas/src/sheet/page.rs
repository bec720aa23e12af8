//! A page as the program embeds it.

use core::fmt;

/// One image of a sheet.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page<'a> {
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// The PNG file, whose alpha is straight.
    pub png: &'a [u8],
}

impl<'a> Page<'a> {
    /// A page of the given size.
    pub const fn new(width: u32, height: u32, png: &'a [u8]) -> Self {
        Self { width, height, png }
    }
}

impl fmt::Debug for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Page({}×{}, {} bytes)", self.width, self.height, self.png.len())
    }
}
