//! Walking over a rectangle of texels.

use crate::Rect;

/// The texel for each pixel of a rectangle, row by row. It is much quicker than nested ranges where a
/// display takes one pixel at a time.
pub(super) struct Texels {
    at: usize,
    step: isize,
    /// From the end of a row to the start of the next.
    jump: isize,
    width: u32,
    columns_left: u32,
    rows_left: u32,
}

impl Texels {
    /// For an `area` that is not empty.
    #[inline(always)]
    pub(super) fn new(first: usize, [step_x, step_y]: [isize; 2], area: Rect) -> Self {
        let width = area.width;
        let rows_left = area.height.saturating_sub(1);
        let jump = step_y.wrapping_sub(step_x.wrapping_mul(width as isize));
        Self { at: first, step: step_x, jump, width, columns_left: width, rows_left }
    }
}

impl Iterator for Texels {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.columns_left == 0 {
            self.rows_left = self.rows_left.checked_sub(1)?;
            self.at = self.at.wrapping_add_signed(self.jump);
            self.columns_left = self.width;
        }
        let texel = self.at;
        self.at = texel.wrapping_add_signed(self.step);
        self.columns_left = self.columns_left.wrapping_sub(1);
        Some(texel)
    }
}
