//! What ties generated code to the runtime: a sheet's marker, its tables and its typed ids.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use tiny_atlas_format::rows::{AnimRow, BorderRow, EventRow, FrameRow, SliceRow};

/// The marker type of one compiled sheet. Generated code implements it.
pub trait Sheet: Copy + 'static {
    /// Each page's size and PNG bytes, as compiled.
    const PAGES: &'static [Page<'static>];
    /// The number of rows in the compiled `FRAMES`.
    const FRAME_COUNT: usize;
    /// The sheet's `enum Event`.
    type Event: Copy + 'static;
    /// Every event, in the order of their names.
    const EVENTS: &'static [Self::Event];

    /// The tables in force, which hot reload may have replaced.
    fn tables() -> Tables<'static>;

    /// The pages in force, which hot reload may have replaced.
    fn with_pages<R>(read: impl FnOnce(&[Page<'_>]) -> R) -> R {
        read(Self::PAGES)
    }
}

/// Names an animation of a sheet, as a generated `enum Anim` does.
pub trait AnimKey: Copy + PartialEq {
    /// The sheet that it belongs to.
    type Sheet;

    /// Its row in [`Tables::animations`].
    fn index(self) -> usize;
}

/// Names a slice of a sheet, as a generated `enum Slice` does.
pub trait SliceKey: Copy {
    /// The sheet that it belongs to.
    type Sheet;

    /// Its place among the sheet's slices.
    fn index(self) -> usize;
}

/// Stands where a sheet's type is not known: in a backend, and for an atlas parsed at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Untyped {}

/// One image of a sheet.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page<'a> {
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// The PNG file, whose alpha is straight.
    pub png: &'a [u8],
}

impl<'a> Page<'a> {
    /// A page of the given size.
    pub const fn new(width: u32, height: u32, png: &'a [u8]) -> Self {
        Self { width, height, png }
    }
}

impl fmt::Debug for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Page({}×{}, {} bytes)", self.width, self.height, self.png.len())
    }
}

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

/// A frame of sheet `S`, as the number of its row.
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

    /// Its row in the tables in force.
    pub fn row(self) -> &'static FrameRow {
        row(S::tables().frames, self.index())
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
    FrameId::new(crate::names::number(rows, variant) as u16)
}

/// The frame in a cell of a grid.
#[track_caller]
pub const fn cell<S>(column: usize, row: usize, columns: usize, rows: usize) -> FrameId<S> {
    assert!(column < columns && row < rows, "the grid has no such cell: see COLUMNS and ROWS");
    FrameId::new((row * columns + column) as u16)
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
