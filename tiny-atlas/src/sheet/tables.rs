//! A sheet's rows, wherever they are kept.

use tiny_atlas_format::rows::{AnimRow, BorderRow, EventRow, FrameRow, SliceRow};
use tiny_atlas_format::views::{CastEntry, FontTable, GridTable};

/// A sheet's tables, borrowed. Pixels and names are kept apart, so that the linker can drop them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tables<'a> {
    pub(crate) pages: &'a [[u16; 2]],
    pub(crate) frames: &'a [FrameRow],
    pub(crate) animations: &'a [AnimRow],
    pub(crate) slices: &'a [SliceRow],
    pub(crate) events: &'a [EventRow],
    pub(crate) borders: &'a [BorderRow],
    casts: ByteTables<'a>,
    grids: ByteTables<'a>,
    fonts: ByteTables<'a>,
}

/// The bytes of each cast, of each grid or of each font.
#[derive(Clone, Copy, Debug, Eq)]
enum ByteTables<'a> {
    Compiled(&'a [&'a [u8]]),
    #[cfg(feature = "alloc")]
    Parsed(&'a [alloc::vec::Vec<u8>]),
}

impl<'a> ByteTables<'a> {
    const fn len(self) -> usize {
        match self {
            Self::Compiled(tables) => tables.len(),
            #[cfg(feature = "alloc")]
            Self::Parsed(tables) => tables.len(),
        }
    }

    #[inline(always)]
    const fn get(self, index: usize) -> &'a [u8] {
        match self {
            Self::Compiled(tables) => tables[index],
            #[cfg(feature = "alloc")]
            Self::Parsed(tables) => tables[index].as_slice(),
        }
    }
}

impl PartialEq for ByteTables<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && (0..self.len()).all(|at| self.get(at) == other.get(at))
    }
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
        [casts, grids, fonts]: [&'a [&'a [u8]]; 3],
    ) -> Self {
        let casts = ByteTables::Compiled(casts);
        let grids = ByteTables::Compiled(grids);
        let fonts = ByteTables::Compiled(fonts);
        Self { pages, frames, animations, slices, events, borders, casts, grids, fonts }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn cast_entry(&self, cast: usize, role: usize) -> CastEntry {
        CastEntry::read(self.casts.get(cast), role)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn grid(&self, index: usize) -> GridTable<'a> {
        GridTable::new(self.grids.get(index))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn font(&self, index: usize) -> FontTable<'a> {
        FontTable::new(self.fonts.get(index))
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
        Self {
            pages: &own.pages,
            frames: &own.frames,
            animations: &own.animations,
            slices: &own.slices,
            events: &own.events,
            borders: &own.borders,
            casts: ByteTables::Parsed(&own.casts),
            grids: ByteTables::Parsed(&own.grids),
            fonts: ByteTables::Parsed(&own.fonts),
        }
    }
}

/// An id that its table lacks shows nothing, rather than stop a game.
#[inline(always)]
pub(crate) fn row(frames: &[FrameRow], index: usize) -> &FrameRow {
    frames.get(index).unwrap_or(&FrameRow::EMPTY)
}
