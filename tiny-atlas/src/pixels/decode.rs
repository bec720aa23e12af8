//! A page's PNG into the premultiplied pixels that every backend draws from.

use alloc::vec::Vec;
use core::fmt;

use png::{ColorType, Decoder, DecodingError, Transformations};
use tiny_atlas_format::color::expand_grey;

use super::Rgba8;
use crate::Page;

/// The longest side that the packer writes.
const MAX_SIDE: u64 = 16_384;
const END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
/// Deflate shrinks by at most this much.
const MAX_COMPRESSION: u64 = 1032;

/// A page's PNG is damaged or too large, or is not of the page's size.
#[derive(Debug)]
pub struct DecodeError(Cause);

#[derive(Debug)]
enum Cause {
    Damaged(DecodingError),
    OtherSize,
    CutShort,
    TooLarge,
}

impl Page<'_> {
    /// Its pixels, premultiplied, from a PNG of any colour type and depth.
    ///
    /// # Errors
    /// If the PNG is damaged, is not of the page's size, or has more pixels than 16,384 × 16,384
    /// or than there is memory for.
    pub fn decode(&self) -> Result<Rgba8<Vec<u8>>, DecodeError> {
        self.read()
            .and_then(|(bytes, size)| {
                Rgba8::from_straight(bytes, size).map_err(|_| Cause::OtherSize)
            })
            .map_err(DecodeError)
    }

    /// Its red, green, blue and alpha bytes as the PNG has them, for an engine that blends straight alpha.
    ///
    /// # Errors
    /// As [`decode`](Self::decode).
    pub fn decode_straight(&self) -> Result<Vec<u8>, DecodeError> {
        self.read().map(|(bytes, _)| bytes).map_err(DecodeError)
    }

    fn read(&self) -> Result<(Vec<u8>, [u16; 2]), Cause> {
        // The decoder wants to see what follows the pixels, which many writers leave out.
        let closed = (!self.png.ends_with(END)).then(|| [self.png, END].concat());
        let mut decoder = Decoder::new(std::io::Cursor::new(closed.as_deref().unwrap_or(self.png)));
        decoder
            .set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        let mut reader = decoder.read_info().map_err(Cause::Damaged)?;
        if reader.info().size() != (self.width, self.height) {
            return Err(Cause::OtherSize);
        }
        let pixels = u64::from(self.width) * u64::from(self.height);
        let (Ok(width), Ok(height), true) =
            (self.width.try_into(), self.height.try_into(), pixels <= MAX_SIDE * MAX_SIDE)
        else {
            return Err(Cause::TooLarge);
        };
        if pixels * reader.info().bits_per_pixel() as u64 / 8
            > self.png.len() as u64 * MAX_COMPRESSION
        {
            return Err(Cause::CutShort);
        }
        let mut bytes = Vec::new();
        let count = pixels as usize;
        bytes.try_reserve_exact(count * 4).map_err(|_| Cause::TooLarge)?;
        bytes.resize(count * 4, 0);
        if reader.next_frame(&mut bytes).map_err(Cause::Damaged)?.color_type
            == ColorType::GrayscaleAlpha
        {
            expand_grey(&mut bytes);
        }
        Ok((bytes, [width, height]))
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Damaged(error) => {
                write!(f, "the page's PNG is damaged ({error}): pack the sheet again")
            }
            Cause::OtherSize => f.write_str("the page's PNG is not of the size stated for it"),
            Cause::CutShort => {
                f.write_str("the page's PNG is too short for its size: pack the sheet again")
            }
            Cause::TooLarge => write!(
                f,
                "the page is over the limit of {MAX_SIDE}×{MAX_SIDE} pixels, or of the memory: pack smaller pages"
            ),
        }
    }
}

impl core::error::Error for DecodeError {}
