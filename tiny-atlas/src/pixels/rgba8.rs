//! Four bytes a pixel, with full alpha.

use core::fmt;

use tiny_atlas_format::color::{OPAQUE_FROM, premultiply, unpremultiply};

use super::Pixels;
use crate::sealed::Sealed;
use crate::{Color, SizeError};

/// Premultiplied red, green, blue and alpha bytes, borrowed or owned: `pixels = rgba8`.
#[derive(Clone, Copy)]
pub struct Rgba8<B = &'static [u8]> {
    bytes: B,
    size: [u16; 2],
}

impl Rgba8 {
    #[doc(hidden)]
    pub const fn compiled(bytes: &'static [u8], size: [u16; 2]) -> Self {
        Self { bytes, size }
    }
}

impl<B: AsRef<[u8]>> Rgba8<B> {
    /// Pixels that are already premultiplied.
    ///
    /// # Errors
    /// If there are too few bytes for that size.
    pub fn from_premultiplied(bytes: B, size: [u16; 2]) -> Result<Self, SizeError> {
        SizeError::check_buffer(bytes.as_ref().len(), u64::from(size[0]) * u64::from(size[1]) * 4)?;
        Ok(Self { bytes, size })
    }

    /// Pixels with straight alpha, as a PNG decoder gives them. They are premultiplied in place.
    ///
    /// # Errors
    /// If there are too few bytes for that size.
    pub fn from_straight(mut bytes: B, size: [u16; 2]) -> Result<Self, SizeError>
    where
        B: AsMut<[u8]>,
    {
        for pixel in bytes.as_mut().as_chunks_mut().0 {
            *pixel = premultiply(*pixel);
        }
        Self::from_premultiplied(bytes, size)
    }

    /// The premultiplied bytes, row by row.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl<B> Sealed for Rgba8<B> {}

impl<B: AsRef<[u8]>> Pixels for Rgba8<B> {
    #[inline]
    fn size(&self) -> [u16; 2] {
        self.size
    }

    #[inline(always)]
    fn rgba(&self, index: usize) -> [u8; 4] {
        self.bytes().as_chunks().0.get(index).copied().unwrap_or_default()
    }

    #[inline]
    fn opaque(&self, index: usize) -> Option<Color> {
        match self.rgba(index) {
            opaque @ [.., 255] => Some(opaque.into()),
            pixel @ [.., OPAQUE_FROM..=254] => {
                Some(Color { a: 255, ..unpremultiply(pixel).into() })
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn as_rgba8(&self) -> Option<&[[u8; 4]]> {
        Some(self.bytes().as_chunks().0)
    }
}

impl<B> fmt::Debug for Rgba8<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug(f, "Rgba8", self.size)
    }
}
