//! Counts the tiles that agb holds for a level that streams.
//!
//! agb loads a tile at once, but frees it only at the next commit, and panics when it has no room. The build has
//! shown that a camera which moves by up to a tile never gets there. One that jumps may.

use alloc::vec::Vec;

/// The bit of a count that says that agb has the tile.
const LOADED: u16 = 1 << 15;

#[derive(Default)]
pub(crate) struct Room {
    /// For each tile's number, how many entries have it.
    uses: Vec<u16>,
    /// Tiles that have lost their last entry since the last commit.
    released: Vec<u16>,
    free: u32,
}

impl Room {
    /// For a level with so many tiles, of which `free` fit.
    pub(crate) fn new(tile_count: u32, free: u32) -> Self {
        Self { uses: alloc::vec![0; tile_count as usize + 1], released: Vec::new(), free }
    }

    /// Counts a use of a tile, unless it does not fit yet.
    pub(crate) fn take(&mut self, number: usize) -> bool {
        let Some(uses) = self.uses.get_mut(number) else { return true };
        if *uses & LOADED == 0 {
            let Some(free) = self.free.checked_sub(1) else { return false };
            self.free = free;
        }
        *uses = (*uses | LOADED) + 1;
        true
    }

    pub(crate) fn release(&mut self, number: usize) {
        let Some(uses) = self.uses.get_mut(number) else { return };
        *uses -= 1;
        if *uses == LOADED {
            self.released.push(number as u16);
        }
    }

    /// Notes that a frame has been committed.
    pub(crate) fn commit(&mut self) {
        while let Some(number) = self.released.pop() {
            let uses = &mut self.uses[usize::from(number)];
            if *uses == LOADED {
                *uses = 0;
                self.free += 1;
            }
        }
    }
}
