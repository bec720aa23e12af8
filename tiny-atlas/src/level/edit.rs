//! Changes to a level, which the game keeps beside it.

use super::key::LevelKey;
use super::object::ObjectId;
use crate::{FrameId, ShownFrame};

/// A change to one cell or one object, such as a coin that is taken or a door that is opened.
///
/// Keep a level's edits in any slice, and give them to [`LevelView::edits`](crate::LevelView::edits).
/// Of two for one cell, the later wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edit<L: LevelKey>(#[doc(hidden)] pub Change<L>);

/// What an edit does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "they are those of an `Edit`'s constructors")]
pub enum Change<L: LevelKey> {
    None,
    Cell { layer: L::Layer, cell: [i32; 2], content: Content },
    Object(ObjectId<L>),
}

/// What an edited cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "they are those of an `Edit`'s constructors")]
pub enum Content {
    Nothing,
    Frame { index: u16, is_mirrored: bool },
    SameAs([i32; 2]),
}

impl<L: LevelKey> Edit<L> {
    /// No change, to fill an array with.
    pub const NONE: Self = Self(Change::None);

    /// Empties a cell.
    pub const fn hide(layer: L::Layer, column: i32, row: i32) -> Self {
        Self(Change::Cell { layer, cell: [column, row], content: Content::Nothing })
    }

    /// Puts any frame of the sheet in a cell, standing on its bottom left. The cell then has no tile.
    pub fn show(
        layer: L::Layer,
        column: i32,
        row: i32,
        frame: impl Into<ShownFrame<L::Sheet>>,
    ) -> Self {
        let shown = frame.into();
        let id: FrameId<L::Sheet> = shown.id();
        let content = Content::Frame { index: id.index() as u16, is_mirrored: shown.is_mirrored() };
        Self(Change::Cell { layer, cell: [column, row], content })
    }

    /// Gives a cell the picture and the tile that the designer put in another of its layer, `from` a column and a row.
    pub const fn copy(layer: L::Layer, column: i32, row: i32, from: [i32; 2]) -> Self {
        Self(Change::Cell { layer, cell: [column, row], content: Content::SameAs(from) })
    }

    /// Leaves a tile object undrawn.
    pub const fn hide_object(id: ObjectId<L>) -> Self {
        Self(Change::Object(id))
    }
}

/// The cells that `edits` change in the layer whose variant is `name`.
#[inline]
pub(super) fn changed_cells<L: LevelKey>(
    edits: &[Edit<L>],
    name: u32,
) -> impl DoubleEndedIterator<Item = ([i32; 2], Content)> {
    edits.iter().filter_map(move |edit| match edit.0 {
        Change::Cell { layer, cell, content } if L::layer_index(layer) == name => {
            Some((cell, content))
        }
        _ => None,
    })
}

/// What the last of `edits` for a cell puts there.
pub(super) fn content_of<L: LevelKey>(
    edits: &[Edit<L>],
    name: u32,
    cell: [i32; 2],
) -> Option<Content> {
    changed_cells(edits, name).rfind(|(changed, _)| *changed == cell).map(|(_, content)| content)
}
