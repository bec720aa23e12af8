//! Which picture each animated tile has.

use tiny_atlas::__private::background_rows::{ClockRow, MAX_CLOCKS};

use super::scene::{Scene, Tile, array, list};

#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    /// When each clock's step started, within its cycle.
    step_starts: [u32; MAX_CLOCKS],
    /// No tile changes from this millisecond on, for so many.
    still_from: u32,
    still_for: u32,
}

impl Clocks {
    /// No tile has a picture yet.
    pub(super) const UNSET: Self =
        Self { step_starts: [u32::MAX; MAX_CLOCKS], still_from: 0, still_for: 0 };

    #[inline(always)]
    pub(super) fn are_still_at(&self, time_ms: u32) -> bool {
        time_ms.wrapping_sub(self.still_from) < self.still_for
    }

    /// Gives `change` the number and the pixels of each tile that has another picture at that time.
    #[inline(never)]
    pub(super) fn set(
        &mut self,
        scene: &Scene,
        time_ms: u32,
        mut change: impl FnMut(usize, &'static Tile),
    ) {
        (self.still_from, self.still_for) = (time_ms, u32::MAX - time_ms);
        for (&place, step_start) in
            list(scene.words, scene.row.clocks).iter().zip(&mut self.step_starts)
        {
            let clock = ClockRow::read(scene.words, place);
            let ends = list(scene.words, clock.ends);
            let within = ends.last().and_then(|&length| time_ms.checked_rem(length)).unwrap_or(0);
            let step = ends.partition_point(|&end| end <= within);
            self.still_for = self.still_for.min(ends.get(step).map_or(0, |end| end - within));
            let start = ends.get(step.wrapping_sub(1)).copied().unwrap_or(0);
            if core::mem::replace(step_start, start) == start {
                continue;
            }
            let so_far = array(scene.words, clock.tiles, (step as u32 + 1) * clock.tile_count);
            let tiles = so_far.iter().skip(step * clock.tile_count as usize);
            for (number, &shared) in (clock.first_tile as usize..).zip(tiles) {
                change(number, scene.shared_tile(shared));
            }
        }
    }
}
