//! What ties generated code to the runtime: a sheet's marker, its tables and its typed ids.

pub(crate) mod by_name;
mod frame_id;
pub(crate) mod keys;
#[cfg(feature = "macros")]
mod macros;
pub(crate) mod names;
mod page;
#[cfg(feature = "alloc")]
pub(crate) mod parsed;
#[cfg(feature = "alloc")]
pub(crate) mod parsed_keys;
mod shown_frame;
mod slice_area;
mod tables;
mod texture;

pub use frame_id::{FrameId, animation_frame, cell, grid_frame, named_frame};
pub use page::{Page, unchanged};
pub use shown_frame::ShownFrame;
pub use slice_area::SliceArea;
pub use tables::Tables;
pub(crate) use tables::row;
pub use texture::{PageCountError, Pages, Texture};
use tiny_atlas_format::views::{FontTable, GridTable};

/// The marker type of one compiled sheet. Generated code implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a compiled sheet",
    note = "`include_atlas!` makes a module with a `Sheet` in it",
    note = "for an `Atlas` parsed at run time, use the methods that end in `_in`"
)]
pub trait Sheet: Copy + 'static {
    /// Each page's size and PNG bytes, as compiled.
    const PAGES: &'static [Page<'static>];
    /// The number of rows in the compiled `FRAMES`.
    const FRAME_COUNT: usize;
    /// The sheet's `enum Event`.
    type Event: Copy + 'static;
    /// Every event, in the order of their names.
    const EVENTS: &'static [Self::Event];

    /// The current tables, which hot reload may have replaced.
    fn tables() -> Tables<'static>;

    /// The current pages, which hot reload may have replaced.
    fn with_pages<R>(read: impl FnOnce(&[Page<'_>]) -> R) -> R {
        read(Self::PAGES)
    }

    /// Tells `visitor` of each of its enums.
    #[doc(hidden)]
    fn visit_keys(_visitor: &mut impl keys::KeyVisitor<Self>) {}
}

/// Names an animation of a sheet, as a generated `enum Anim` does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an animation",
    note = "a player plays a variant of a sheet's `Anim`; a still frame needs none: `Sprite::new(frame)`"
)]
pub trait AnimKey: Copy + PartialEq {
    /// The sheet that it belongs to.
    type Sheet;

    /// What an event comes with: a [`FrameId`], or for a character a [`ShownFrame`].
    type Frame: Copy + Into<ShownFrame<Self::Sheet>>;

    /// Its row in [`Tables::animations`].
    fn index(self) -> usize;

    /// One of its frames, as it shows that.
    fn show(self, frame: FrameId<Self::Sheet>) -> Self::Frame;
}

/// Names a slice of a sheet, as a generated `enum Slice` does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a slice",
    note = "name one by a variant of the sheet's `Slice`"
)]
pub trait SliceKey: Copy {
    /// The sheet that it belongs to.
    type Sheet;

    /// Its place among the sheet's slices.
    fn index(self) -> usize;
}

/// Names a grid of a sheet, as a generated `enum Grid` and a parsed atlas's `Grid` do.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a grid",
    note = "`[grids.tiles]` in the settings makes `Grid::Tiles`"
)]
pub trait GridKey: Copy {
    /// The sheet that it belongs to.
    type Sheet: 'static;

    /// The current table, which hot reload may have replaced.
    #[doc(hidden)]
    fn table<'a>(self) -> GridTable<'a>
    where
        Self: 'a;
}

/// Names a font of a sheet, as a generated `enum Font` and a parsed atlas's `Font` do.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a font",
    note = "`[fonts.small]` in the settings makes `Font::Small`"
)]
pub trait FontKey: Copy {
    /// The sheet that it belongs to.
    type Sheet: 'static;

    /// The current table, which hot reload may have replaced.
    #[doc(hidden)]
    fn table<'a>(self) -> FontTable<'a>
    where
        Self: 'a;
}

/// Stands where a sheet's type is not known: in a backend, and for an atlas parsed at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Untyped {}
