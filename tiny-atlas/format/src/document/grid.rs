//! The shape of a grid, which packing would otherwise lose.

use alloc::string::String;
use alloc::vec::Vec;

use super::counts::{check_count, check_unique};
use super::{Document, Frame};
use crate::error::{Excerpt, Problem};

/// Frames that were the cells of one image.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridInfo {
    /// Unique among the grids.
    pub name: String,
    /// The number of cells across.
    pub columns: u16,
    /// The index of each cell's frame, row by row. The first one's canvas is the size of a cell.
    pub cells: Vec<u16>,
}

impl GridInfo {
    /// A grid of whole rows of `cells`.
    pub fn new(name: String, columns: u16, cells: Vec<u16>) -> Self {
        Self { name, columns, cells }
    }

    /// The bytes of its `GridTable`.
    pub(super) fn encode(&self, frames: &[Frame]) -> Vec<u8> {
        let first = self.cells.first().and_then(|&cell| frames.get(usize::from(cell)));
        let cell_size = first.map_or([0, 0], |frame| frame.canvas);
        let shape = [self.columns, (self.cells.len() / usize::from(self.columns.max(1))) as u16];
        shape.iter().chain(&cell_size).chain(&self.cells).flat_map(|it| it.to_le_bytes()).collect()
    }
}

impl Document {
    pub(super) fn check_grids(&self) -> Result<(), Problem> {
        check_count("cells of grids", self.grids.iter().map(|it| it.cells.len()).sum())?;
        for GridInfo { name, columns, cells } in &self.grids {
            let why = if name.is_empty() {
                "has no name"
            } else if cells.is_empty() || !cells.len().is_multiple_of((*columns).into()) {
                "is not made of whole rows"
            } else if cells.iter().any(|&cell| usize::from(cell) >= self.frames.len()) {
                "has a frame that is not there"
            } else {
                continue;
            };
            return Err(Problem::Group { what: "grid", name: Excerpt::of(name), why });
        }
        check_unique("grids", self.grids.iter().map(|it| &it.name))
    }
}
