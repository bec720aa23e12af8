//! A page's PNG into the premultiplied pixels that every backend draws from.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use png::{ColorType, Decoder, DecodingError, Transformations};

use crate::Page;
use crate::pixels::Rgba8;

/// A page's PNG is damaged, or is not of the page's size.
#[derive(Debug)]
pub struct DecodeError(Option<DecodingError>);

impl Page<'_> {
    /// Its pixels, premultiplied, from a PNG of any colour type and depth.
    pub fn decode(&self) -> Result<Rgba8<Vec<u8>>, DecodeError> {
        let damaged = |error| DecodeError(Some(error));
        let mut decoder = Decoder::new(std::io::Cursor::new(self.png));
        decoder
            .set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let size = [self.width as u16, self.height as u16];
        if reader.info().size() != (size[0].into(), size[1].into()) {
            return Err(DecodeError(None));
        }
        let mut bytes = vec![0; reader.output_buffer_size().ok_or(DecodeError(None))?];
        if reader.next_frame(&mut bytes).map_err(damaged)?.color_type == ColorType::GrayscaleAlpha {
            bytes = bytes
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect();
        }
        Rgba8::from_straight(bytes, size).map_err(|_| DecodeError(None))
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(error) => write!(f, "the page's PNG is damaged ({error}): pack the sheet again"),
            None => f.write_str("the page's PNG is not of the size stated for it"),
        }
    }
}

impl core::error::Error for DecodeError {}
