//! Levels as the Game Boy Advance's backgrounds, in words like those of [`level_rows`](crate::level_rows).
//!
//! Word 1 is the place of a [`BackgroundsRow`]. A level numbers its tiles by itself: 0 is clear, and the
//! animated ones come next. An entry is as the hardware has it, with the lowest ten bits of that number.
//! Numbers that need more bits have those in a second array, which is at the place 0 if none does.

use crate::level_rows::{parallax, rows};

/// The width and height of the screen.
pub const SCREEN: [i32; 2] = [240, 160];
/// The columns and rows of tiles that a layer keeps ready: those that the screen can touch, and one more.
pub const WINDOW: [i32; 2] = [32, 22];
/// How many layers the hardware has.
pub const LAYERS: u32 = 4;
/// How many tiles agb has for them.
pub const TILES: u32 = 1022;
/// How many palette banks they have.
pub const BANKS: u32 = 16;
/// How many different timings a level's animated tiles may have.
pub const MAX_CLOCKS: usize = 32;

rows! {
    /// A list of [`SceneRow`]s, and the tiles that they share, of eight words each.
    BackgroundsRow { scenes, tiles, tile_count, }

    /// One level.
    SceneRow {
        width,
        height,
        /// What is added to the camera's position to give how far it has gone, for parallax.
        travel_x,
        travel_y,
        /// A list of [`PlaneRow`]s, the lowest first.
        planes,
        /// For each of its tiles, 16 bits: the index of the shared one.
        tiles,
        tile_count,
        animated_count,
        /// The most tiles that it needs at once. If that is not all of them, they stream.
        most_tiles,
        /// A list of [`ClockRow`]s.
        clocks,
        /// A list of 16-bit colours, two to a word, from the first bank that the game does not keep.
        colors,
        /// An option of a colour.
        backdrop,
        kept_layers,
        kept_tiles,
        kept_banks,
        /// A list of [`LayerUseRow`]s.
        layers,
        /// A list of the numbers of the objects that are part of a plane, in order.
        objects,
    }

    /// What the game may do with one of a level's layers.
    LayerUseRow {
        /// Its variant.
        name,
        /// An option of the priority of sprites that go just over it.
        priority,
        /// 1 if it is part of a plane that the game cannot edit.
        is_fixed,
    }

    /// One hardware layer, as a map of blocks of 2×2 entries.
    PlaneRow {
        /// A list of the indices of the level's layers that it is, or might have been, flattened from.
        layers,
        /// The top left of its map.
        x,
        y,
        lag_x,
        lag_y,
        priority,
        /// In blocks.
        columns,
        rows,
        /// Bits 0 and 1 say whether it repeats across and down.
        repeats,
        /// A byte for each block, row by row.
        map,
        map_high,
        block_count,
        /// Four entries of 16 bits for each different block.
        blocks,
        /// A byte for each of those entries.
        blocks_high,
        /// 0, or an [`EditedRow`] if the game edits its cells.
        edited,
    }

    /// The variant of a layer, its cells' size, and its first cell's place in the map, both in tiles.
    EditedRow { layer, cell_columns, cell_rows, column, row, }

    /// Tiles that change together.
    ClockRow {
        /// A list of the milliseconds at which its steps end. If the last is `u32::MAX`, that step stays.
        ends,
        first_tile,
        tile_count,
        /// For each step and each tile, 16 bits: the index of the shared one.
        tiles,
    }
}

/// Brings a camera's position, along one `axis` of a level of that `side`, to where anything can be seen.
#[inline(always)]
pub fn clamped_camera(camera: i32, side: u32, axis: usize) -> i32 {
    camera.max(-SCREEN[axis]).min(side as i32)
}

/// The pixel of a plane's map that is at the screen's edge, along one axis.
#[inline(always)]
pub fn scroll(camera: i32, travel: u32, start: u32, lag: u32) -> i32 {
    camera - start as i32 - ((parallax(lag, 16 * (camera + travel as i32)) + 8) >> 4)
}
