//! Gathers the cells of a layer.

use std::collections::HashMap;

use tiny_atlas_format::Rect;

use crate::level::{Cells, Entry, MAX_CELLS, MAX_PER_LEVEL};
use crate::support::error::{Error, Result};

/// Counts cells, so that too many are refused before they are held.
#[derive(Default)]
pub(super) struct CellCount(u64);

impl CellCount {
    pub(super) fn add(&mut self, [columns, rows]: [u32; 2]) -> Result<usize> {
        let count = u64::from(columns) * u64::from(rows);
        self.0 = self.0.saturating_add(count);
        if self.0 > MAX_CELLS as u64 {
            let cause = format!(
                "with its {columns}×{rows} cells, the levels are over the limit of {MAX_CELLS} in all their layers"
            );
            return Err(Error::limit(
                cause,
                "erase any tile that lies far from the others, or pack the levels as several sheets",
            ));
        }
        Ok(count as usize)
    }
}

/// The smallest rectangle that holds some cells.
pub(super) fn bounds(cells: impl Iterator<Item = [i32; 2]>) -> Rect {
    let mut near = [i32::MAX; 2];
    let mut far = [i32::MIN; 2];
    for [x, y] in cells {
        near = [near[0].min(x), near[1].min(y)];
        far = [far[0].max(x), far[1].max(y)];
    }
    if near[0] > far[0] {
        return Rect::default();
    }
    Rect::new(near[0], near[1], far[0].abs_diff(near[0]) + 1, far[1].abs_diff(near[1]) + 1)
}

pub(super) struct Grid {
    cells: Cells,
    indices: HashMap<Entry, u16>,
}

impl Grid {
    /// Empty cells, of which only those in their `filled` part will be set.
    pub(super) fn new(mut cells: Cells, count: &mut CellCount) -> Result<Self> {
        cells.indices = vec![0; count.add([cells.filled.width, cells.filled.height])?];
        cells.entries = vec![Entry::default()];
        Ok(Self { cells, indices: HashMap::from([(Entry::default(), 0)]) })
    }

    /// The index that cells which hold `entry` are set to.
    pub(super) fn index_of(&mut self, entry: Entry) -> Result<u16> {
        if let Some(&index) = self.indices.get(&entry) {
            return Ok(index);
        }
        let index = self.cells.entries.len();
        if index > MAX_PER_LEVEL {
            return Err(Error::limit(
                format!("it is over the limit of {MAX_PER_LEVEL} different cells"),
                "split it up",
            ));
        }
        self.cells.entries.push(entry.clone());
        self.indices.insert(entry, index as u16);
        Ok(index as u16)
    }

    pub(super) fn set(&mut self, [column, row]: [i32; 2], index: u16) {
        let Rect { x, y, width, .. } = self.cells.filled;
        self.cells.indices[(row - y) as usize * width as usize + (column - x) as usize] = index;
    }

    pub(super) fn finish(self) -> Cells {
        self.cells
    }
}
