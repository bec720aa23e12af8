//! A blit of [`Runs`] as rectangles of opaque pixels.

use super::Blit;
use super::texels::Texels;
use crate::pixels::{FrameRuns, Indices, Runs, nibbles};
use crate::{FrameRow, Rect};

/// Takes the opaque parts of a sprite from [`Blit::fill_runs`].
///
/// ```
/// use tiny_atlas::{Fill, Rect};
///
/// struct Screen([[u16; 160]; 128]);
///
/// impl Fill for Screen {
///     type Error = core::convert::Infallible;
///
///     fn fill(&mut self, area: Rect, colors: impl Iterator<Item = u16>) -> Result<(), Self::Error> {
///         let rows = &mut self.0[area.y as usize..area.bottom() as usize];
///         let pixels = rows.iter_mut().flat_map(|row| &mut row[area.x as usize..area.right() as usize]);
///         pixels.zip(colors).for_each(|(pixel, color)| *pixel = color);
///         Ok(())
///     }
/// }
/// ```
///
/// # Implementing
///
/// Set each pixel of the area, or send it to the display as one window.
pub trait Fill {
    /// Why an area could not be filled.
    type Error;

    /// Fills `area`, which is inside the blit's target and not empty, row by row. The colours have
    /// red in their top five bits.
    ///
    /// # Errors
    /// If the display refuses the pixels.
    fn fill(&mut self, area: Rect, colors: impl Iterator<Item = u16>) -> Result<(), Self::Error>;
}

impl Blit {
    /// Gives `target` each of its runs of opaque pixels, flipped and clipped, in no particular order.
    /// An opaque frame is one rectangle. `frames` are those of the blit's list.
    ///
    /// # Errors
    /// The first of the target's.
    #[inline]
    pub fn fill_runs<F: Fill>(
        &self,
        runs: &Runs<'_>,
        frames: &[FrameRow],
        target: &mut F,
    ) -> Result<(), F::Error> {
        let (Some(frame), Some(row)) = (runs.frame(self.frame), frames.get(self.frame)) else {
            return Ok(());
        };
        let width = i32::from(row.width);
        let right = self.directions[0];
        let is_whole = self.target.width == u32::from(row.width) && right != 0;
        match frame.palette.first_chunk() {
            _ if frame.has_wide_indices => self.fill_part::<F, 8>(frame, width, target),
            Some(bank) if is_whole && !frame.is_opaque && right < 0 => {
                self.fill_rows::<F, true>(frame, bank, target)
            }
            Some(bank) if is_whole && !frame.is_opaque => {
                self.fill_rows::<F, false>(frame, bank, target)
            }
            Some(bank) if is_whole && self.directions == [1, 1] => {
                let stride = usize::from(row.width).div_ceil(2);
                let bytes = frame.bytes.get(self.source[1] as usize * stride..).unwrap_or_default();
                let bytes = bytes.get(..self.target.height as usize * stride).unwrap_or_default();
                fill_block(bytes, bank, self.target, target)
            }
            _ => self.fill_part::<F, 4>(frame, width, target),
        }
    }

    /// The runs of each of its rows, with the row of the target that they go on. They come as they are
    /// stored, from the top, wherever a flip puts them.
    #[inline(always)]
    fn rows(&self, frame: FrameRuns<'_>) -> impl Iterator<Item = (i32, &'static [u8])> {
        let down = self.directions[1];
        let last = self.target.height as i32 - 1;
        let (first, line) = if down < 0 {
            (self.source[1] - last, self.target.y + last)
        } else {
            (self.source[1], self.target.y)
        };
        (0..last + 1).map(move |at| line + at * down).zip(rows(frame, first))
    }

    /// The usual case: 16 colours, and neither side cut off.
    #[inline(never)]
    fn fill_rows<F: Fill, const IS_FLIPPED: bool>(
        &self,
        frame: FrameRuns<'_>,
        bank: &[u16; 16],
        target: &mut F,
    ) -> Result<(), F::Error> {
        let edge = if IS_FLIPPED { self.target.right() } else { self.target.x };
        self.rows(frame).try_for_each(
            #[inline(always)]
            |(y, row)| fill_row::<F, IS_FLIPPED>(row, bank, [edge, y], target),
        )
    }

    #[inline(never)]
    fn fill_part<F: Fill, const BITS: usize>(
        &self,
        frame: FrameRuns<'_>,
        width: i32,
        target: &mut F,
    ) -> Result<(), F::Error> {
        let [x, y] = self.source;
        let [right, down] = self.directions;
        let indices = |bytes| Indices::<BITS> { bytes, palette: frame.palette };
        if frame.is_opaque {
            let stride = if BITS == 4 { width + (width & 1) } else { width };
            return fill_area(
                indices(frame.bytes),
                self.target,
                y * stride + x,
                [right, down * stride],
                target,
            );
        }
        if right == 0 {
            let runs = rows(frame, y).next().into_iter().flat_map(runs::<BITS>);
            let run =
                runs.take_while(|(extent, _)| extent[0] <= x).find(|(extent, _)| x < extent[1]);
            return run.map_or(Ok(()), |([start, _], it)| {
                fill_area(indices(it), self.target, x - start, [0; 2], target)
            });
        }
        let width = self.target.width as i32;
        let columns = if right < 0 { [x + 1 - width, x + 1] } else { [x, x + width] };
        for (line, row) in self.rows(frame) {
            for ([start, end], bytes) in runs::<BITS>(row) {
                let from = start.max(columns[0]);
                let to = end.min(columns[1]);
                if from < to {
                    let first = if right < 0 { to - 1 } else { from };
                    let area =
                        Rect::new(self.target.x + (first - x) * right, line, (to - from) as u32, 1);
                    fill_area(indices(bytes), area, first - start, [right, 0], target)?;
                }
            }
        }
        Ok(())
    }
}

/// The runs of each row, from row `first` on.
#[inline(always)]
fn rows(mut frame: FrameRuns<'_>, first: i32) -> impl Iterator<Item = &'static [u8]> {
    for _ in 0..first {
        frame.next_row();
    }
    core::iter::from_fn(
        #[inline(always)]
        move || frame.next_row(),
    )
}

/// The first column of each run and the one past it, with its indices.
#[inline(always)]
fn runs<const BITS: usize>(
    mut row: &'static [u8],
) -> impl Iterator<Item = ([i32; 2], &'static [u8])> {
    let mut end = 0;
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let (&[skip, len], rest) = row.split_first_chunk()?;
            let (start, bytes);
            let size = if BITS == 4 { (usize::from(len) + 1) >> 1 } else { len.into() };
            (bytes, row) = rest.split_at_checked(size)?;
            start = end + i32::from(skip);
            end = start + i32::from(len);
            Some(([start, end], bytes))
        },
    )
}

// These are not inlined, so that each loop over pixels has the few registers of a Cortex-M0 to itself.

/// `edge` is where the row's stored start lands.
#[inline(never)]
fn fill_row<F: Fill, const IS_FLIPPED: bool>(
    row: &'static [u8],
    bank: &[u16; 16],
    [edge, y]: [i32; 2],
    target: &mut F,
) -> Result<(), F::Error> {
    for ([start, end], bytes) in runs::<4>(row).filter(|([start, end], _)| start != end) {
        let area = Rect::new(
            if IS_FLIPPED { edge - end } else { edge + start },
            y,
            (end - start) as u32,
            1,
        );
        target.fill(area, nibbles::<IS_FLIPPED>(bytes, bank))?;
    }
    Ok(())
}

#[inline(never)]
fn fill_block<F: Fill>(
    bytes: &[u8],
    bank: &[u16; 16],
    area: Rect,
    target: &mut F,
) -> Result<(), F::Error> {
    target.fill(area, nibbles::<false>(bytes, bank))
}

#[inline(never)]
fn fill_area<F: Fill, const BITS: usize>(
    indices: Indices<'_, BITS>,
    area: Rect,
    first: i32,
    steps: [i32; 2],
    target: &mut F,
) -> Result<(), F::Error> {
    let texels = Texels::new(first as usize, steps.map(|it| it as isize), area);
    target.fill(area, texels.map_while(|at| indices.color(at)))
}
