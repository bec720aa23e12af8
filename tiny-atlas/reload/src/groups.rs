//! The grids and fonts of a new sheet, over the rows of the compiled one.

use std::collections::HashMap;

use tiny_atlas_format::{Document, FontInfo, GridInfo};

use crate::compiled::Compiled;

/// Each compiled glyph's row, and the frame of `new` for it. One that has gone gets any frame,
/// since no table leads to its row.
pub(crate) fn glyph_sources(compiled: &Compiled, new: &Document) -> Vec<(usize, usize)> {
    let mut sources = Vec::new();
    for (index, &name) in compiled.fonts.iter().enumerate() {
        let table = compiled.tables.font(index);
        let font = new.fonts.iter().find(|it| it.name == name);
        for old in (0..).map_while(|index| table.row(index)) {
            let frame = char::from_u32(old.code).and_then(|it| font?.glyphs.get(&it)?.frame);
            sources.push((old.frame.into(), frame.unwrap_or(0).into()));
        }
    }
    sources
}

/// Each cell of the compiled grid `index`: its row in the tables, and its column and row in the grid.
fn compiled_cells(compiled: &Compiled, index: usize) -> impl Iterator<Item = (usize, [usize; 2])> {
    let table = compiled.tables.grid(index);
    let [columns, _] = table.shape();
    (0..).map_while(move |cell| Some((table.get(cell)?.into(), [cell % columns, cell / columns])))
}

fn cell_index(grid: &GridInfo, [column, row]: [usize; 2]) -> Option<usize> {
    let columns = usize::from(grid.columns);
    Some(row * columns + column).filter(|&index| column < columns && index < grid.cells.len())
}

/// Each compiled cell's row, and the frame at its place in `grids` if there is one. A grid that gains
/// columns renumbers its cells, but does not move them.
pub(crate) fn cell_sources(
    compiled: &Compiled,
    grids: &[&GridInfo],
) -> Vec<(usize, Option<usize>)> {
    let mut sources = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        for (row, place) in compiled_cells(compiled, index) {
            sources.push((row, cell_index(grid, place).map(|cell| grid.cells[cell].into())));
        }
    }
    sources
}

/// Finds a row for a frame of the new sheet, and adds one if there is none.
pub(crate) struct Rows<'a> {
    sources: &'a mut Vec<usize>,
    by_source: HashMap<usize, usize>,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(sources: &'a mut Vec<usize>) -> Self {
        Self {
            by_source: sources.iter().enumerate().rev().map(|(row, &it)| (it, row)).collect(),
            sources,
        }
    }

    /// `grid`, which is the compiled one at `index`. The cells that it had keep their rows.
    pub(crate) fn moved_grid(
        &mut self,
        grid: &GridInfo,
        compiled: &Compiled,
        index: usize,
    ) -> GridInfo {
        let mut moved = grid.clone();
        for cell in &mut moved.cells {
            *cell = self.row(*cell);
        }
        for (row, place) in compiled_cells(compiled, index) {
            if let Some(cell) = cell_index(grid, place) {
                moved.cells[cell] = row as u16;
            }
        }
        moved
    }

    pub(crate) fn moved_font(&mut self, font: &FontInfo) -> FontInfo {
        let mut moved = font.clone();
        for frame in moved.glyphs.values_mut().flat_map(|it| &mut it.frame) {
            *frame = self.row(*frame);
        }
        moved
    }

    pub(crate) fn row(&mut self, frame: u16) -> u16 {
        *self.by_source.entry(frame.into()).or_insert_with(|| {
            self.sources.push(frame.into());
            self.sources.len() - 1
        }) as u16
    }
}
