//! The formats, and their names.

use std::fmt;
use std::str::FromStr;

use crate::support::error::{Error, Result};
use crate::support::text::by_name;

/// A form in which a program can hold a sheet's pixels.
///
/// All but `Rgba8` keep one bit of alpha: a pixel is drawn if it is at least half opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// `rgba8`: four premultiplied bytes.
    Rgba8,
    /// `rgb565`: 16 bits, low byte first.
    Rgb565,
    /// `rgb565_be`: 16 bits, high byte first.
    Rgb565Be,
    /// `indexed8`: at most 256 colours, counting clear.
    Indexed8,
    /// `indexed4`: at most 16 colours, counting clear.
    Indexed4,
    /// `indexed2`: at most 4 colours, counting clear.
    Indexed2,
    /// `mono`: one bit, so two colours, or one and clear.
    Mono,
    /// `gba`: the Game Boy Advance's tiles, with at most 15 colours a frame.
    Gba,
    /// `runs`: only the opaque pixels, as indices of 16-bit colours. At most 256 colours a frame.
    Runs,
    /// `banked4`: four bits, with at most 15 colours a frame and any number in the sheet.
    Banked4,
    /// `mono_masked`: black, white and clear.
    MonoMasked,
    /// `wasm4`: two bits, as WASM-4 takes them. At most 4 colours, and 4 a frame counting clear.
    Wasm4,
}

const NAMES: [(&str, PixelFormat); 12] = [
    ("rgba8", PixelFormat::Rgba8),
    ("rgb565", PixelFormat::Rgb565),
    ("rgb565_be", PixelFormat::Rgb565Be),
    ("indexed8", PixelFormat::Indexed8),
    ("indexed4", PixelFormat::Indexed4),
    ("indexed2", PixelFormat::Indexed2),
    ("mono", PixelFormat::Mono),
    ("gba", PixelFormat::Gba),
    ("runs", PixelFormat::Runs),
    ("banked4", PixelFormat::Banked4),
    ("mono_masked", PixelFormat::MonoMasked),
    ("wasm4", PixelFormat::Wasm4),
];

impl PixelFormat {
    /// Every one.
    #[doc(hidden)]
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(_, format)| format)
    }
}

impl FromStr for PixelFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(&NAMES, name, "a pixel format")
    }
}

impl fmt::Display for PixelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}
