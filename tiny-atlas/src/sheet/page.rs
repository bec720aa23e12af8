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

/// The PNG that some saved code was generated from, which has each of these CRCs at its place.
pub const fn unchanged<'a>(png: &'a [u8], checksums: &[(usize, u32)]) -> &'a [u8] {
    let mut rest = checksums;
    while let [(at, crc), later @ ..] = rest {
        let is_same = *at + 4 <= png.len()
            && u32::from_be_bytes([png[*at], png[*at + 1], png[*at + 2], png[*at + 3]]) == *crc;
        assert!(is_same, "the sheet has changed since this code was generated: generate it again");
        rest = later;
    }
    png
}
