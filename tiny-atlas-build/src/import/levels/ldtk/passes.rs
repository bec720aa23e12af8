//! Keeps tiles that overlap in the editor's order, though they are drawn cell by cell.

use std::collections::HashMap;

use tiny_atlas_format::Rect;

use crate::level::MAX_PASSES;

/// How many cells a tile may cover, and how many tiles a cell, before cells are no way to keep them.
const MOST_SHARED: usize = 64;

/// The column and the row of the cell that has a tile whose top left is at `position`.
pub(super) fn cell_of(position: [i32; 2], side: u16) -> [i32; 2] {
    position.map(|at| at.div_euclid(side.into()))
}

/// For tiles with these `bounds`, in order, the first pass over the cells in which each can be drawn.
/// None if that takes too many.
pub(super) fn assign(bounds: &[Rect], side: u16) -> Option<Vec<u8>> {
    let walking_order = |rect: Rect| {
        let [column, row] = cell_of([rect.x, rect.y], side);
        (row, column)
    };
    let mut passes = Vec::<u8>::new();
    let mut covering = HashMap::<[i32; 2], Vec<usize>>::new();
    for (index, &rect) in bounds.iter().enumerate() {
        let [left, top] = cell_of([rect.x, rect.y], side);
        let [right, bottom] = cell_of([rect.right() - 1, rect.bottom() - 1], side);
        let mut pass = 0;
        for (count, cell) in (top..=bottom)
            .flat_map(|row| (left..=right).map(move |column| [column, row]))
            .enumerate()
        {
            let earlier = covering.entry(cell).or_default();
            if count.max(earlier.len()) == MOST_SHARED {
                return None;
            }
            for &other in earlier.iter().filter(|&&other| bounds[other].overlaps(rect)) {
                pass = pass.max(
                    passes[other] + u8::from(walking_order(bounds[other]) > walking_order(rect)),
                );
            }
            earlier.push(index);
        }
        passes.push(Some(pass).filter(|&pass| pass < MAX_PASSES)?);
    }
    Some(passes)
}
