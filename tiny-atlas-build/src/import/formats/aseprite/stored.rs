//! Pixels that are inflated when they are first painted, which a cached frame's never are.

use std::cell::OnceCell;
use std::io::Read;

use super::bytes::damaged;
use crate::support::error::Result;

/// A cel's or a tileset's bytes, in the file.
#[derive(Debug)]
pub(super) struct Stored<'a> {
    bytes: &'a [u8],
    /// How many there are once inflated, if they are deflated.
    inflated_len: Option<usize>,
    inflated: OnceCell<Vec<u8>>,
}

impl<'a> Stored<'a> {
    pub(super) fn raw(bytes: &'a [u8]) -> Self {
        Self { bytes, inflated_len: None, inflated: OnceCell::new() }
    }

    /// Exactly `len` bytes, however many more the stream could give.
    pub(super) fn deflated(stream: &'a [u8], len: usize) -> Self {
        Self { inflated_len: Some(len), ..Self::raw(stream) }
    }

    pub(super) fn get(&self) -> Result<&[u8]> {
        let Some(len) = self.inflated_len else { return Ok(self.bytes) };
        if let Some(bytes) = self.inflated.get() {
            return Ok(bytes);
        }
        let mut bytes = vec![0; len];
        let read = flate2::bufread::ZlibDecoder::new(self.bytes).read_exact(&mut bytes);
        read.map_err(|error| damaged(format!("its pixels do not inflate: {error}")))?;
        Ok(self.inflated.get_or_init(|| bytes))
    }
}
