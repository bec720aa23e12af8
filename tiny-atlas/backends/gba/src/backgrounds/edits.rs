//! A game's edits, laid over the maps.

use tiny_atlas::__private::background_rows::EditedRow;
use tiny_atlas::__private::{Content, ViewOptions};
use tiny_atlas::generic::LevelKey;

use super::plane::{Buffer, Entry, Line, Plane};
use super::scene::{Scene, list};
use crate::Error;

/// Stands for a list of edits, which the game keeps, so that a change to it is noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digest {
    count: usize,
    hash: u32,
}

/// What is left of the edits that are in the maps, in a new list.
#[derive(Clone, Copy)]
pub(super) enum Kept {
    /// The new list starts with all of them, which are so many.
    First(usize),
    /// Some are gone or have changed.
    NotAll,
}

impl Digest {
    pub(super) const EMPTY: Self = Self { count: 0, hash: 0 };

    /// That of a view's edits, and what those keep of the edits of `self`.
    #[inline(always)]
    pub(super) fn updated<L: LevelKey>(self, view: &ViewOptions<'_, L>) -> (Self, Kept) {
        let mut new = Self::EMPTY;
        let mut starts_alike = self == new;
        for (layer, [column, row], content) in view.edited_cells() {
            let [tag, from_column, from_row] = match content {
                Content::Nothing => [1, 0, 0],
                Content::SameAs([column, row]) => [2, column, row],
                Content::Frame { .. } => [3, 0, 0],
            };
            for number in [(layer << 2) as i32 | tag, column, row, from_column, from_row] {
                new.hash = (new.hash.rotate_left(13) ^ number as u32).wrapping_mul(0x9e37_79b1);
            }
            new.count += 1;
            starts_alike |= self == new;
        }
        (new, if starts_alike { Kept::First(self.count) } else { Kept::NotAll })
    }
}

/// Refuses the edits of cells that backgrounds cannot show, but for any that are `kept`.
#[inline(never)]
pub(super) fn check_cells<L: LevelKey>(
    scene: &Scene,
    view: &ViewOptions<'_, L>,
    kept: Kept,
) -> Result<(), Error> {
    let known = if let Kept::First(count) = kept { count } else { 0 };
    for (layer, _, content) in view.edited_cells().skip(known) {
        if matches!(content, Content::Frame { .. }) {
            return Err(Error::FrameInCell);
        }
        if scene.layers().any(|it| it.name == layer && it.is_fixed != 0) {
            return Err(Error::NotEdited);
        }
    }
    Ok(())
}

/// Refuses to hide an object that is part of a plane.
#[inline(always)]
pub(super) fn check_objects<L: LevelKey>(
    scene: &Scene,
    view: &ViewOptions<'_, L>,
) -> Result<(), Error> {
    let is_fixed = |number| list(scene.words, scene.row.objects).binary_search(&number).is_ok();
    if view.hidden_objects().any(is_fixed) { Err(Error::ObjectInBackground) } else { Ok(()) }
}

/// The hardware's column and row at the top left of a layer's `cell`.
#[inline(always)]
pub(super) fn corner(edited: &EditedRow, cell: [i32; 2]) -> [i32; 2] {
    [
        cell[0].wrapping_mul(edited.cell_columns as i32).wrapping_add(edited.column as i32),
        cell[1].wrapping_mul(edited.cell_rows as i32).wrapping_add(edited.row as i32),
    ]
}

/// Changes the `entries` of a `line` as the view's edits say.
#[inline(never)]
pub(super) fn apply<L: LevelKey>(
    view: &ViewOptions<'_, L>,
    plane: &Plane,
    edited: &EditedRow,
    line: Line,
    entries: &mut [Entry],
) {
    let (along, across) = if line.is_column { (1, 0) } else { (0, 1) };
    let size = [edited.cell_columns, edited.cell_rows];
    for (_, cell, content) in view.edited_cells().filter(|(layer, ..)| *layer == edited.layer) {
        let near = corner(edited, cell);
        if line.first[across].wrapping_sub(near[across]) as u32 >= size[across] {
            continue;
        }
        let start = near[along].saturating_sub(line.first[along]);
        let end = start.saturating_add(size[along] as i32).clamp(0, entries.len() as i32);
        let start = start.clamp(0, end);
        let covered = &mut entries[start as usize..end as usize];
        match content {
            Content::SameAs(other) => {
                let other = corner(edited, other);
                let mut first = [0, 1].map(|axis| {
                    line.first[axis].wrapping_sub(near[axis]).wrapping_add(other[axis])
                });
                first[along] = first[along].wrapping_add(start);
                covered.copy_from_slice(
                    plane.read(Line { first, ..line }, covered.len(), &mut { Buffer::EMPTY }),
                );
            }
            _ => covered.fill(Entry::CLEAR),
        }
    }
}
