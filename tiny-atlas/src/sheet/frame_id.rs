//! A frame, typed by its sheet.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use tiny_atlas_format::views::GridTable;

use super::{Sheet, SliceArea, SliceKey, Untyped, names, row};
use crate::{AnimRow, FrameRow};

/// A frame of sheet `S`, as the number of its row.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png");
/// let frame: tiny_atlas::FrameId<hero::Sheet> = hero::Anim::Attack.frame(1);
/// assert_eq!(frame, hero::Frame::Hero11.id());
/// assert!(frame.slice(hero::Slice::Hitbox).is_some());
/// ```
#[repr(transparent)]
pub struct FrameId<S = Untyped> {
    index: u16,
    sheet: PhantomData<fn() -> S>,
}

impl<S> FrameId<S> {
    pub(crate) const fn new(index: u16) -> Self {
        Self { index, sheet: PhantomData }
    }

    /// Its row in `FRAMES`.
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

impl<S: Sheet> FrameId<S> {
    /// The frame in row `index` of `FRAMES`, if there is one.
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < S::FRAME_COUNT { Some(Self::new(index as u16)) } else { None }
    }

    /// The frame in row `index` of the current tables, which hot reload may have made longer.
    pub fn from_current_index(index: usize) -> Option<Self> {
        (index < S::tables().frames.len()).then(|| Self::new(index as u16))
    }

    /// Its row in the current tables.
    pub fn row(self) -> &'static FrameRow {
        row(S::tables().frames, self.index())
    }

    /// Where `slice` is on this frame's untrimmed canvas, if the frame has it.
    pub fn slice(self, slice: impl SliceKey<Sheet = S>) -> Option<SliceArea> {
        S::tables().slice(self.index(), slice.index()).map(SliceArea::new)
    }
}

/// Frame `offset` of an animation, counting round.
#[inline]
pub const fn animation_frame<S>(animation: &AnimRow, offset: usize) -> FrameId<S> {
    let count = animation.frame_count() as usize;
    FrameId::new(animation.start + if offset < count { offset } else { offset % count } as u16)
}

/// The frame of a `Frame` variant, from a table of little-endian `u16`.
#[inline]
pub const fn named_frame<S>(rows: &[u8], variant: usize) -> FrameId<S> {
    FrameId::new(names::number(rows, variant) as u16)
}

/// The frame in a cell of a grid.
#[track_caller]
pub const fn cell<S>(column: usize, row: usize, columns: usize, rows: usize) -> FrameId<S> {
    assert!(column < columns && row < rows, "the grid has no such cell: see COLUMNS and ROWS");
    FrameId::new((row * columns + column) as u16)
}

/// The frame in cell `index` of a packed grid.
pub const fn grid_frame<S>(grid: GridTable<'_>, index: usize) -> Option<FrameId<S>> {
    match grid.get(index) {
        Some(frame) => Some(FrameId::new(frame)),
        None => None,
    }
}

// Derived impls would demand the same of `S`, which generic code has no reason to promise.
impl<S> Clone for FrameId<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for FrameId<S> {}

impl<S> PartialEq for FrameId<S> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<S> Eq for FrameId<S> {}

impl<S> Hash for FrameId<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl<S> fmt::Debug for FrameId<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FrameId({})", self.index)
    }
}
