//! What the compiler knows of each frame's clear pixels, so that no draw has to look for them.

use crate::FrameRow;

/// How much of its trimmed rectangle a frame paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coverage {
    /// Some of it, or it is not known.
    Partial,
    /// All of it.
    Opaque,
    /// None of it.
    Empty,
}

/// A byte for each of a sheet's frames: 1 if it is opaque, 2 if it is empty, and else 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coverages {
    pub(super) frames: &'static [FrameRow],
    pub(super) bytes: &'static [u8],
}

impl Coverages {
    pub(super) const UNKNOWN: Self = Self { frames: &[], bytes: &[] };

    /// Compiled pixels can be drawn by a parsed atlas, whose frames are other ones.
    #[inline(always)]
    pub(crate) fn get(&self, frames: &[FrameRow], frame: usize) -> Coverage {
        match self.bytes.get(frame).filter(|_| frames.as_ptr() == self.frames.as_ptr()) {
            Some(1) => Coverage::Opaque,
            Some(2) => Coverage::Empty,
            _ => Coverage::Partial,
        }
    }
}
