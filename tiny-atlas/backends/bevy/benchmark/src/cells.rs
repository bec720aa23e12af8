//! The level's cells. The build script uses this too.

pub(crate) const SIDE: u32 = 512;
pub(crate) const LAYERS: u32 = 3;

/// The index of a cell's tile. The lowest layer is full, and the others have a tile in a third and in a fifth of
/// their cells.
pub(crate) fn tile(layer: u32, column: u32, row: u32) -> Option<u32> {
    let noise =
        ((layer * SIDE + row) * SIDE + column).wrapping_pow(2).wrapping_mul(0x9e37_79b9) >> 12;
    noise.is_multiple_of(2 * layer + 1).then_some(noise / 16 % 11)
}
