//! One hardware layer's map, and the part of it that is in the hardware's ring of 32×32 entries.

use tiny_atlas::__private::background_rows::{EditedRow, PlaneRow, WINDOW, scroll};

use super::scene::{array, list};

/// An entry as the hardware has it, with the bits of its tile's number that do not fit there above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(pub(super) u32);

impl Entry {
    /// It shows nothing.
    pub const CLEAR: Self = Self(0);
    /// The bits of the hardware's entry that are its tile.
    pub(super) const TILE_BITS: u16 = 0x3ff;

    /// The number of its tile in the level.
    #[inline(always)]
    pub const fn number(self) -> usize {
        (self.0 & Self::TILE_BITS as u32 | self.0 >> 16 << 10) as usize
    }

    /// Its flips and its bank, where the hardware has them.
    #[inline(always)]
    pub const fn effect(self) -> u16 {
        self.0 as u16 & !Self::TILE_BITS
    }
}

/// Room for the entries of the blocks that a line crosses.
#[derive(Debug)]
pub(super) struct Buffer([[Entry; 2]; 17]);

impl Buffer {
    pub(super) const EMPTY: Self = Self([[Entry::CLEAR; 2]; 17]);
}

/// Some cells of a map that follow one another.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The column and the row of the first.
    pub first: [i32; 2],
    /// Whether they go down, and not across.
    pub is_column: bool,
}

impl Line {
    /// Visits some `entries` along it, each with its index in the ring.
    #[inline(always)]
    pub fn for_each(self, entries: &[Entry], mut visit: impl FnMut(usize, Entry)) {
        let (column, row) = (self.first[0] as usize % 32, self.first[1] as usize % 32);
        let (fixed, mut moving, step, mask) = if self.is_column {
            (column, 32 * row, 32, 31 * 32)
        } else {
            (32 * row, column, 1, 31)
        };
        for &entry in entries {
            visit(fixed | moving & mask, entry);
            moving += step;
        }
    }
}

/// A hardware layer of the level that shows.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    row: PlaneRow,
    /// The indices of the level's layers that show, or do not, together with it.
    pub(super) layers: &'static [u32],
    map: &'static [u8],
    map_high: &'static [u8],
    blocks: &'static [[u16; 4]],
    blocks_high: &'static [[u8; 4]],
    pub(super) edited: Option<EditedRow>,
    /// The column and the row at the top left of what the ring holds.
    pub(super) origin: [i32; 2],
    /// Where the origin is to be after this frame.
    pub(super) target: [i32; 2],
    /// Where the origin would best be, for the way that the camera last went.
    pub(super) ahead: [i32; 2],
    /// The pixel of its map at the screen's top left.
    pub scroll: [i32; 2],
    /// Whether the view has its layers.
    pub(super) is_shown: bool,
}

impl Plane {
    pub(super) const EMPTY: Self = Self {
        row: PlaneRow::ZERO,
        layers: &[],
        map: &[],
        map_high: &[],
        blocks: &[],
        blocks_high: &[],
        edited: None,
        origin: [0; 2],
        target: [0; 2],
        ahead: [0; 2],
        scroll: [0; 2],
        is_shown: false,
    };

    pub(super) fn new(words: &'static [u32], place: u32) -> Self {
        let row = PlaneRow::read(words, place);
        Self {
            row,
            layers: list(words, row.layers),
            map: array(words, row.map, row.columns * row.rows),
            map_high: array(words, row.map_high, row.columns * row.rows),
            blocks: array(words, row.blocks, 4 * row.block_count).as_chunks().0,
            blocks_high: array(words, row.blocks_high, 4 * row.block_count).as_chunks().0,
            edited: (row.edited != 0).then(|| EditedRow::read(words, row.edited)),
            ..Self::EMPTY
        }
    }

    /// From 0, in front, to 3.
    #[inline(always)]
    pub const fn priority(&self) -> u8 {
        self.row.priority as u8
    }

    /// Scrolls to a `camera`, and makes its target the nearest origin from which the ring covers the screen.
    #[inline(always)]
    pub(super) fn aim(&mut self, camera: [i32; 2], travel: [u32; 2]) {
        let x = scroll(camera[0], travel[0], self.row.x, self.row.lag_x);
        let y = scroll(camera[1], travel[1], self.row.y, self.row.lag_y);
        self.target = [self.aim_along(0, x), self.aim_along(1, y)];
    }

    #[inline(always)]
    fn aim_along(&mut self, axis: usize, scroll: i32) -> i32 {
        let first_seen = scroll >> 3;
        if scroll != self.scroll[axis] {
            self.ahead[axis] = first_seen - i32::from(scroll < self.scroll[axis]);
        }
        self.scroll[axis] = scroll;
        first_seen - i32::from(self.origin[axis] < first_seen)
    }

    #[inline(always)]
    pub(super) const fn must_move(&self) -> bool {
        self.target[0] != self.origin[0] || self.target[1] != self.origin[1]
    }

    /// Whether so much of the ring changes that it is as well to fill all of it.
    #[inline(always)]
    pub(super) const fn must_jump(&self) -> bool {
        (self.target[0] - self.origin[0]).abs() >= WINDOW[0] / 2
            || (self.target[1] - self.origin[1]).abs() >= WINDOW[1] / 2
    }

    /// Whether the ring holds a cell.
    pub(super) fn holds(&self, cell: [i32; 2]) -> bool {
        (0..2).all(|axis| (0..WINDOW[axis]).contains(&cell[axis].wrapping_sub(self.origin[axis])))
    }

    /// The first `len` entries of a `line`, as the designer made it. That is at most 32.
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        instruction_set(arm::a32),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    pub(super) fn read<'a>(
        &self,
        line: Line,
        len: usize,
        buffer: &'a mut Buffer,
    ) -> &'a mut [Entry] {
        let PlaneRow { columns, rows, repeats, .. } = self.row;
        let column = self.wrapped(0, line.first[0], columns);
        let row = self.wrapped(1, line.first[1], rows);
        let (along, count, across, width) = if line.is_column {
            (row, rows, column, columns)
        } else {
            (column, columns, row, rows)
        };
        // The place in the map of the line's block 0, the step to the next, and its two entries in a block.
        let (first_place, step, corners) = match line.is_column {
            true => (column / 2, columns, [column % 2, column % 2 + 2]),
            false => ((row / 2).wrapping_mul(columns), 1, [row % 2 * 2, row % 2 * 2 + 1]),
        };
        let skipped = along as usize % 2;
        let mut block = along as i32 >> 1;
        let mut rest = &mut buffer.0[..(skipped + len).div_ceil(2)];
        while !rest.is_empty() {
            let is_inside = across < 2 * width && (block as u32) < count;
            let to_edge =
                if is_inside { count - block as u32 } else { block.wrapping_neg() as u32 };
            let run;
            (run, rest) =
                rest.split_at_mut((to_edge.wrapping_sub(1) as usize).min(rest.len() - 1) + 1);
            if is_inside {
                self.read_blocks(
                    (first_place + block as u32 * step) as usize,
                    step as usize,
                    corners,
                    run,
                );
            } else {
                for pair in run.iter_mut() {
                    // Otherwise this becomes a call into the cartridge, which is slower.
                    *pair = [Entry::CLEAR, core::hint::black_box(Entry::CLEAR)];
                }
            }
            block += run.len() as i32;
            if block as u32 == count && repeats >> u32::from(line.is_column) & 1 != 0 {
                block = 0;
            }
        }
        &mut buffer.0.as_flattened_mut()[skipped..][..len]
    }

    /// Reads two `corners` of each block from a `place` of the map on.
    #[inline(always)]
    fn read_blocks(
        &self,
        mut place: usize,
        step: usize,
        corners: [u32; 2],
        pairs: &mut [[Entry; 2]],
    ) {
        let [first, second] = [corners[0] as usize % 4, corners[1] as usize % 4];
        if !self.map_high.is_empty() || !self.blocks_high.is_empty() {
            return self.read_wide_blocks(place, step, [first, second], pairs);
        }
        for pair in pairs {
            if let Some(block) =
                self.map.get(place).and_then(|&it| self.blocks.get(usize::from(it)))
            {
                *pair = [Entry(block[first].into()), Entry(block[second].into())];
            }
            place += step;
        }
    }

    /// The same, where the numbers of blocks or of tiles need more bits.
    #[inline(never)]
    #[cfg_attr(
        all(target_arch = "arm", target_os = "none", feature = "iwram"),
        allow(unsafe_code),
        unsafe(link_section = ".iwram.tiny_atlas")
    )]
    fn read_wide_blocks(
        &self,
        mut place: usize,
        step: usize,
        [first, second]: [usize; 2],
        pairs: &mut [[Entry; 2]],
    ) {
        let byte = |bytes: &[u8], index: usize| bytes.get(index).map_or(0, |&it| usize::from(it));
        for pair in pairs {
            let index = byte(self.map, place) | byte(self.map_high, place) << 8;
            let low = self.blocks.get(index).unwrap_or(&[0; 4]);
            let high = self.blocks_high.get(index).unwrap_or(&[0; 4]);
            let entry = |corner: usize| {
                Entry(u32::from(low[corner % 4]) | u32::from(high[corner % 4]) << 16)
            };
            *pair = [entry(first), entry(second)];
            place += step;
        }
    }

    /// A column or a row within the map, if that repeats along the `axis`, which has so many `blocks`.
    #[inline(always)]
    fn wrapped(&self, axis: u32, at: i32, blocks: u32) -> u32 {
        if self.row.repeats >> axis & 1 != 0 { remainder(at, 2 * blocks) } else { at as u32 }
    }
}

/// Apart, since it divides.
#[inline(never)]
fn remainder(at: i32, len: u32) -> u32 {
    at.checked_rem_euclid(len as i32).unwrap_or(0) as u32
}
