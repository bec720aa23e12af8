//! The time that the hardware has for the objects of each line.

use crate::Error;
use crate::piece::Piece;

/// What the objects of a frame cost on each line, in pixels of an upright one.
#[derive(Debug)]
pub struct Lines {
    /// For each line, how much more it costs than the line above.
    steps: [i16; 161],
    /// What a line would cost that had every object on it.
    total: i32,
}

impl Lines {
    /// Those of an empty frame.
    pub const EMPTY: Self = Self { steps: [0; 161], total: 0 };

    /// Counts an object that is on the screen.
    #[inline(always)]
    pub fn add(&mut self, piece: &Piece<'_>) {
        let [width, height] = piece.size();
        let y = piece.position[1];
        let cost = if piece.turn.is_some() { 10 + 2 * width } else { width };
        self.total += cost;
        if let Some(first) = self.steps.get_mut(y.max(0) as usize) {
            *first = first.wrapping_add(cost as i16);
        }
        if let Some(past) = self.steps.get_mut((y + height).min(160) as usize) {
            *past = past.wrapping_sub(cost as i16);
        }
    }

    /// Refuses a line that costs more than `limit`.
    ///
    /// # Errors
    /// With the first line that does.
    #[inline(always)]
    pub fn check(&self, limit: u16) -> Result<(), Error> {
        let mut room = i32::from(limit);
        if self.total <= room {
            return Ok(());
        }
        // Four lines to a turn of the loop spare a third of its time.
        for first in 0..40 {
            for line in 4 * first..4 * first + 4 {
                room -= i32::from(self.steps[line]);
                if room < 0 {
                    return Err(Error::CrowdedLine(line as u8));
                }
            }
        }
        Ok(())
    }
}
