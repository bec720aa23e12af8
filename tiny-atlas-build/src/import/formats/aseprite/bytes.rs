//! A little-endian cursor that fails rather than run off its end.

use crate::support::error::{Error, Result};

pub(super) struct Bytes<'a>(pub(super) &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        let (taken, rest) =
            self.0.split_at_checked(len).ok_or_else(|| damaged("it ends too soon"))?;
        self.0 = rest;
        Ok(taken)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    pub(super) fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub(super) fn string(&mut self) -> Result<String> {
        let len = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(len.into())?).into())
    }

    /// A block that starts with its own length.
    pub(super) fn block(&mut self) -> Result<Self> {
        let len = (self.u32()? as usize)
            .checked_sub(4)
            .ok_or_else(|| damaged("a length is too small"))?;
        self.take(len).map(Self)
    }
}

pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the Aseprite file is damaged: {why}"), "save it again from Aseprite")
}
