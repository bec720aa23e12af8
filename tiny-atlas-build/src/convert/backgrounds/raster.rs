//! Cuts a plane into blocks of 16×16 pixels, and finds those that are alike.

use std::collections::HashMap;

use tiny_atlas_format::Rect;

use super::planes::{Plane, placed};
use crate::level::{Layer, Level, MAX_CELLS, Piece};
use crate::support::error::{Error, Result};

/// The side of a block.
pub(super) const BLOCK: i32 = 16;

/// Which pieces lie on each block of a plane.
pub(super) struct Raster {
    /// Its top left in the level.
    pub(super) corner: [i32; 2],
    /// Its columns and rows.
    pub(super) shape: [u32; 2],
    /// For each block, the index of its stack.
    pub(super) blocks: Vec<u32>,
    /// For each stack but the empty one: the stack under its top piece, and that piece from the block's corner.
    stacks: Vec<(u32, Piece)>,
}

impl Raster {
    pub(super) fn new(level: &Level, plane: &Plane) -> Result<Self> {
        let first = &level.layers[plane.layers[0]];
        let mut near = [i32::MAX; 2];
        let mut far = [i32::MIN; 2];
        for_each_piece(level, plane, &mut |piece| {
            let bounds = level.bounds_of(&piece);
            near = [near[0].min(bounds.x), near[1].min(bounds.y)];
            far = [far[0].max(bounds.right()), far[1].max(bounds.bottom())];
        });
        let period = [far[0] - near[0], far[1] - near[1]];
        // Blocks lie on the lowest layer's grid, where its tiles fill them.
        let grid = if first.cells.is_some() { first.offset } else { near };
        let corner = [0, 1].map(|axis| near[axis] - (near[axis] - grid[axis]).rem_euclid(BLOCK));
        let copies = [0, 1].map(|axis| {
            if first.repeats[axis] {
                (1..=BLOCK).find(|it| it * period[axis] % BLOCK == 0).unwrap_or(1)
            } else {
                1
            }
        });
        let shape = [0, 1].map(|axis| {
            (near[axis] + copies[axis] * period[axis]).abs_diff(corner[axis]).div_ceil(BLOCK as u32)
        });
        if u64::from(shape[0]) * u64::from(shape[1]) > MAX_CELLS as u64 {
            return Err(Error::limit(
                format!(
                    "the layer {:?} is over the limit of {MAX_CELLS} blocks of 16×16",
                    first.name
                ),
                "split the level up",
            ));
        }

        let mut raster = Self {
            corner,
            shape,
            blocks: vec![0; (shape[0] * shape[1]) as usize],
            stacks: Vec::new(),
        };
        let mut known = HashMap::new();
        for_each_piece(level, plane, &mut |piece| {
            for copy in 0..copies[0] * copies[1] {
                let steps = [copy % copies[0], copy / copies[0]];
                let offset = [0, 1]
                    .map(|axis| piece.offset[axis] + steps[axis] * period[axis] - corner[axis]);
                let piece = Piece { offset, ..piece };
                raster.add(piece, level.bounds_of(&piece), &mut known);
            }
        });
        Ok(raster)
    }

    /// The top left in the level of the block at `index`.
    pub(super) fn place_of(&self, index: usize) -> [i32; 2] {
        let columns = self.shape[0] as usize;
        [
            self.corner[0] + BLOCK * (index % columns) as i32,
            self.corner[1] + BLOCK * (index / columns) as i32,
        ]
    }

    pub(super) fn stack_count(&self) -> usize {
        self.stacks.len() + 1
    }

    /// The pieces of a stack, the lowest first.
    pub(super) fn pieces(&self, mut stack: u32) -> Vec<Piece> {
        let mut pieces = Vec::new();
        while let Some(index) = stack.checked_sub(1) {
            let (under, piece) = self.stacks[index as usize];
            pieces.push(piece);
            stack = under;
        }
        pieces.reverse();
        pieces
    }

    fn add(&mut self, piece: Piece, bounds: Rect, known: &mut HashMap<(u32, Piece), u32>) {
        for row in bounds.y / BLOCK..=(bounds.bottom() - 1) / BLOCK {
            for column in bounds.x / BLOCK..=(bounds.right() - 1) / BLOCK {
                let block = &mut self.blocks[(row as u32 * self.shape[0] + column as u32) as usize];
                let stack = (
                    *block,
                    Piece { offset: [bounds.x - column * BLOCK, bounds.y - row * BLOCK], ..piece },
                );
                *block = *known.entry(stack).or_insert_with(|| {
                    self.stacks.push(stack);
                    self.stacks.len() as u32
                });
            }
        }
    }
}

/// Visits what a plane draws in order, each from the level's top left.
fn for_each_piece(level: &Level, plane: &Plane, visit: &mut dyn FnMut(Piece)) {
    for layer in plane.layers.iter().map(|&index| &level.layers[index]) {
        let mut visit_at = |piece: &Piece, [x, y]: [i32; 2]| {
            visit(Piece {
                offset: [
                    layer.offset[0] + x + piece.offset[0],
                    layer.offset[1] + y + piece.offset[1],
                ],
                ..*piece
            });
        };
        for_each_in_cells(layer, &mut visit_at);
        placed(layer).for_each(|piece| visit_at(piece, [0, 0]));
    }
}

fn for_each_in_cells(layer: &Layer, visit: &mut dyn FnMut(&Piece, [i32; 2])) {
    let Some(cells) = &layer.cells else { return };
    let mut filled = Vec::from_iter(cells.iter());
    if cells.is_backward != [false; 2] {
        let [across, down] = cells.is_backward.map(|it| if it { -1 } else { 1 });
        filled.sort_by_key(|([column, row], _)| (row * down, column * across));
    }
    let last_pass =
        cells.entries.iter().flat_map(|it| &it.pieces).map(|(_, pass)| *pass).max().unwrap_or(0);
    let [width, height] = cells.size.map(i32::from);
    for pass in 0..=last_pass {
        for ([column, row], entry) in &filled {
            for (piece, _) in entry.pieces.iter().filter(|(_, own)| *own == pass) {
                visit(piece, [column * width, row * height]);
            }
        }
    }
}
