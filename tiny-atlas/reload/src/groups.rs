//! The grids and fonts of a new sheet, over the rows of the compiled one.

use std::collections::HashMap;

use tiny_atlas_format::views::FontTable;
use tiny_atlas_format::{Document, FontInfo, GridInfo};

use crate::program::Program;

/// Each compiled glyph's row, and the frame of `new` for it. One that has gone gets any frame,
/// since no table leads to its row.
pub(crate) fn glyph_sources(program: &Program, new: &Document) -> Vec<(usize, usize)> {
    let of_font = |(name, bytes)| {
        let (table, font) = (FontTable::new(bytes), new.fonts.iter().find(|it| it.name == name));
        (0..).map_while(move |index| table.row(index)).map(move |old| {
            let frame = char::from_u32(old.code).and_then(|it| font?.glyphs.get(&it)?.frame);
            (old.frame.into(), frame.unwrap_or(0).into())
        })
    };
    (program.fonts)().into_iter().flat_map(of_font).collect()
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

    pub(crate) fn grid_table(&mut self, grid: &GridInfo, new: &Document) -> Vec<u8> {
        let mut moved = grid.clone();
        moved.cells.iter_mut().for_each(|cell| *cell = self.row(*cell));
        moved.encode(new.frames[usize::from(grid.cells[0])].canvas)
    }

    pub(crate) fn font_table(&mut self, font: &FontInfo) -> Vec<u8> {
        let mut moved = font.clone();
        moved
            .glyphs
            .values_mut()
            .flat_map(|it| &mut it.frame)
            .for_each(|frame| *frame = self.row(*frame));
        moved.encode()
    }

    fn row(&mut self, frame: u16) -> u16 {
        *self.by_source.entry(frame.into()).or_insert_with(|| {
            self.sources.push(frame.into());
            self.sources.len() - 1
        }) as u16
    }
}
