//! A plane as a map of blocks, and how it moves with the camera.

use tiny_atlas_format::background_rows::{EditedRow, SCREEN};

use super::planes::Plane;
use crate::level::Level;

/// A tile's number, with the flips and the bank that the hardware has above its lowest ten bits.
pub(super) type Entry = (u32, u16);

pub(super) struct Map {
    pub(super) plane: Plane,
    /// Its top left in the level.
    pub(super) corner: [i32; 2],
    /// Its columns and rows of blocks.
    pub(super) shape: [u32; 2],
    pub(super) lag: [u32; 2],
    pub(super) repeats: [bool; 2],
    /// For each block, an index into `blocks`.
    pub(super) indices: Vec<u32>,
    pub(super) blocks: Vec<[Entry; 4]>,
    /// Its `layer` is yet to be set.
    pub(super) edited: Option<EditedRow>,
}

impl Map {
    /// The number of the tile in a column and a row of tiles.
    pub(super) fn tile(&self, column: i32, row: i32) -> u32 {
        let along = |axis: usize, at: i32| {
            let len = 2 * self.shape[axis] as i32;
            if self.repeats[axis] {
                Some(at.rem_euclid(len))
            } else {
                (0..len).contains(&at).then_some(at)
            }
        };
        let (Some(column), Some(row)) = (along(0, column), along(1, row)) else { return 0 };
        let block = self.indices[(row / 2 * self.shape[0] as i32 + column / 2) as usize];
        self.blocks[block as usize][(row % 2 * 2 + column % 2) as usize].0
    }
}

/// What is added to the camera's position to give how far it has gone, as a batch has it on such a screen.
pub(super) fn travel(level: &Level) -> [u32; 2] {
    let fits = (0..2).all(|axis| level.size[axis] as i32 <= SCREEN[axis]);
    [0, 1]
        .map(|axis| if fits { 0 } else { (SCREEN[axis] / 2 - level.parallax_origin[axis]) as u32 })
}
