//! The grid of one layer.

use core::ops::Range;

use tiny_atlas_format::level_rows::{CellsRow, LayerRow, Look, word};

use super::words::Words;
use crate::Rect;

/// A tile, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell<T> {
    /// How many cells lie to its left.
    pub column: i32,
    /// How many cells lie above it.
    pub row: i32,
    /// Its bounds in the level.
    pub rect: Rect,
    /// What it holds.
    pub tile: T,
}

#[derive(Clone, Copy)]
pub(super) struct Cells {
    words: Words,
    pub(super) row: CellsRow,
    /// The layer's.
    offset: [i32; 2],
}

impl Cells {
    #[inline(always)]
    pub(super) fn of(words: Words, layer: &LayerRow) -> Option<Self> {
        let offset = [layer.x as i32, layer.y as i32];
        (layer.cells != 0).then(|| Self {
            words,
            row: CellsRow::read(words.0, layer.cells),
            offset,
        })
    }

    #[inline(always)]
    pub(super) fn size(&self) -> [i32; 2] {
        [self.row.cell_width as i32, self.row.cell_height as i32]
    }

    /// The columns and the rows outside which every cell is empty.
    #[inline(always)]
    pub(super) fn filled(&self) -> [Range<i32>; 2] {
        let span = |start: u32, len: u32| start as i32..start.wrapping_add(len) as i32;
        [span(self.row.column, self.row.columns), span(self.row.row, self.row.rows)]
    }

    /// The columns and the rows that lie under some edges, which are measured from the layer's own corner.
    #[inline]
    pub(super) fn between(&self, [left, top, right, bottom]: [i32; 4]) -> [Range<i32>; 2] {
        let span = |start: i32, end: i32, side: i32| {
            start.div_euclid(side.max(1))..end.saturating_sub(1).div_euclid(side.max(1)) + 1
        };
        let [width, height] = self.size();
        [span(left, right, width), span(top, bottom, height)]
    }

    /// The columns and the rows under a rectangle of the level.
    pub(super) fn under(&self, rect: Rect) -> [Range<i32>; 2] {
        if rect.is_empty() {
            return [0..0, 0..0];
        }
        let [x, y] = self.offset;
        let edges = [(rect.x, x), (rect.y, y), (rect.right(), x), (rect.bottom(), y)];
        self.between(edges.map(|(edge, offset)| edge.saturating_sub(offset)))
    }

    pub(super) fn rect(&self, [column, row]: [i32; 2]) -> Rect {
        let [width, height] = self.size();
        let along =
            |index: i32, side: i32, offset: i32| index.saturating_mul(side).saturating_add(offset);
        Rect::new(
            along(column, width, self.offset[0]),
            along(row, height, self.offset[1]),
            width as u32,
            height as u32,
        )
    }

    /// The number of what a cell holds, which is 0 for nothing.
    #[inline(always)]
    pub(super) fn entry(&self, [column, row]: [i32; 2]) -> u32 {
        let CellsRow { columns, rows, entries, entry_bits_log2, .. } = self.row;
        let across = (column as u32).wrapping_sub(self.row.column);
        let down = (row as u32).wrapping_sub(self.row.row);
        if across >= columns || down >= rows {
            return 0;
        }
        let bit = (down * columns + across) << entry_bits_log2;
        word(self.words.0, entries + bit / 32) >> (bit % 32) & ((1 << (1 << entry_bits_log2)) - 1)
    }

    #[inline(always)]
    pub(super) fn look(&self, entry: u32) -> Look {
        Look(word(self.words.0, self.row.looks + entry))
    }

    /// The looks of a `row`'s cells from a `column` on. They must be among those that are [`filled`](Self::filled).
    #[inline(always)]
    pub(super) fn looks_from(&self, [column, row]: [i32; 2]) -> impl FnMut() -> Look + use<> {
        let CellsRow { columns, entries, entry_bits_log2, looks, .. } = self.row;
        let [entries, looks] =
            [entries, looks].map(|place| self.words.0.get(place as usize..).unwrap_or_default());
        let index = (row as u32).wrapping_sub(self.row.row) * columns
            + (column as u32).wrapping_sub(self.row.column);
        let (mut bit, bits) = (index << entry_bits_log2, 1 << entry_bits_log2);
        let mask = (1 << bits) - 1;
        #[inline(always)]
        move || {
            let entry = word(entries, bit / 32) >> (bit % 32) & mask;
            bit += bits;
            Look(word(looks, entry))
        }
    }

    /// The index of an entry's tile in the level.
    #[inline]
    pub(super) fn tile_index(&self, entry: u32) -> Option<usize> {
        let pair = word(self.words.0, self.row.tiles + entry / 2);
        usize::from((pair >> (entry % 2 * 16)) as u16).checked_sub(1)
    }
}

/// The part that two ranges share.
#[inline(always)]
pub(super) fn shared(one: &Range<i32>, other: &Range<i32>) -> Range<i32> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// Widens `range` to hold `index`.
#[inline]
pub(super) fn include(range: &mut Range<i32>, index: i32) {
    let end = index.saturating_add(1);
    *range = if range.start >= range.end {
        index..end
    } else {
        range.start.min(index)..range.end.max(end)
    };
}
