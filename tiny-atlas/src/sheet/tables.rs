//! A sheet's rows, wherever they are kept.

use tiny_atlas_format::rows::{AnimRow, BorderRow, EventRow, FrameRow, SliceRow};

/// A sheet's tables, borrowed. Pixels and names are kept apart, so that the linker can drop them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tables<'a> {
    pub(crate) pages: &'a [[u16; 2]],
    pub(crate) frames: &'a [FrameRow],
    pub(crate) animations: &'a [AnimRow],
    pub(crate) slices: &'a [SliceRow],
    pub(crate) events: &'a [EventRow],
    pub(crate) borders: &'a [BorderRow],
}

impl<'a> Tables<'a> {
    #[doc(hidden)]
    #[inline(always)]
    pub const fn new(
        pages: &'a [[u16; 2]],
        frames: &'a [FrameRow],
        animations: &'a [AnimRow],
        slices: &'a [SliceRow],
        events: &'a [EventRow],
        borders: &'a [BorderRow],
    ) -> Self {
        Self { pages, frames, animations, slices, events, borders }
    }

    /// Each page's width and height.
    pub const fn page_sizes(&self) -> &'a [[u16; 2]] {
        self.pages
    }

    /// A row for each frame.
    pub const fn frames(&self) -> &'a [FrameRow] {
        self.frames
    }

    /// A row for each animation.
    pub const fn animations(&self) -> &'a [AnimRow] {
        self.animations
    }

    pub(crate) fn slice(&self, frame: usize, slice: usize) -> Option<&'a SliceRow> {
        let is_before = |row: &SliceRow| (row.slice.into(), row.end.into()) < (slice, frame);
        let row = self.slices.get(self.slices.partition_point(is_before))?;
        (usize::from(row.slice) == slice && usize::from(row.start) <= frame).then_some(row)
    }
}

#[cfg(feature = "alloc")]
impl<'a> From<&'a tiny_atlas_format::Tables> for Tables<'a> {
    fn from(own: &'a tiny_atlas_format::Tables) -> Self {
        Self::new(&own.pages, &own.frames, &own.animations, &own.slices, &own.events, &own.borders)
    }
}

/// An id that its table lacks shows nothing, rather than stop a game.
#[inline(always)]
pub(crate) fn row(frames: &[FrameRow], index: usize) -> &FrameRow {
    frames.get(index).unwrap_or(&FrameRow::EMPTY)
}
