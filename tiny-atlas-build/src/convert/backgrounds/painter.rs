//! Paints the pieces of a block, at each step of their animations.

use std::collections::HashMap;

use tiny_atlas_format::color::{multiply, premultiply};

use crate::Image;
use crate::convert::Decoded;
use crate::level::{Level, Look, Piece};
use crate::support::error::{Error, Result};

/// The most steps that tiles which overlap may take together before they repeat.
const MAX_STEPS: usize = 64;

/// Premultiplied, row by row.
pub(super) type BlockPixels = [[u8; 4]; 256];

/// Has the pixels of the sheet's frames.
pub(super) struct Painter<'a> {
    pub(super) sheet: &'a Decoded<'a>,
    /// Each frame that has been asked for, trimmed, with whether any of its pixels is partly clear.
    frames: HashMap<usize, (Image, bool)>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(sheet: &'a Decoded<'a>) -> Self {
        Self { sheet, frames: HashMap::new() }
    }

    pub(super) fn is_translucent(&mut self, look: &Look) -> bool {
        look.steps.iter().any(|&(frame, _)| self.frame(frame).1)
    }

    /// Some pieces as they are at a `time`, blended as the canvas would.
    pub(super) fn paint(&mut self, level: &Level, pieces: &[Piece], time: u32) -> BlockPixels {
        let mut block = [[0; 4]; 256];
        for piece in pieces {
            let look = &level.looks[piece.look];
            let ends = ends(look);
            let step = ends.iter().position(|&end| time % ends[ends.len() - 1] < end).unwrap_or(0);
            let frame = look.steps[step].0;
            let local = self.sheet.document.frames[frame].local;
            let (image, _) = self.frame(frame);
            // For a column or a row of the block, the image's.
            let source = |axis: usize, at: i32| {
                let on_canvas = at - piece.offset[axis];
                let unflipped = if piece.flips[axis] {
                    i32::from(look.size[axis]) - 1 - on_canvas
                } else {
                    on_canvas
                };
                usize::try_from(unflipped - i32::from(local[axis]))
                    .ok()
                    .filter(|&it| it < image.size()[axis].into())
            };
            let columns: [_; 16] = std::array::from_fn(|at| source(0, at as i32));
            for (y, row) in (0..).zip(block.chunks_mut(16)) {
                let Some(texels) = source(1, y).map(|it| image.row(it)) else { continue };
                for (pixel, column) in row.iter_mut().zip(&columns) {
                    match column.map(|it| texels[it]) {
                        None | Some([.., 0]) => {}
                        Some(texel @ [.., 255]) => *pixel = texel,
                        Some(texel) => *pixel = over(premultiply(texel), *pixel),
                    }
                }
            }
        }
        block
    }

    fn frame(&mut self, index: usize) -> &(Image, bool) {
        self.frames.entry(index).or_insert_with(|| {
            let frame = &self.sheet.document.frames[index];
            let image = self.sheet.pages[usize::from(frame.page)].frame_pixels(frame);
            let is_translucent = image.pixels().iter().any(|pixel| !matches!(pixel[3], 0 | 255));
            (image, is_translucent)
        })
    }
}

/// Both are premultiplied.
pub(super) fn over(upper: [u8; 4], lower: [u8; 4]) -> [u8; 4] {
    [0, 1, 2, 3].map(|channel| upper[channel].saturating_add(multiply(lower[channel], !upper[3])))
}

/// When each step of a look ends. A still one never does.
fn ends(look: &Look) -> Vec<u32> {
    let end = |end: &mut u32, &(_, milliseconds): &(usize, u32)| {
        *end = if milliseconds == 0 || look.steps.len() == 1 {
            u32::MAX
        } else {
            end.saturating_add(milliseconds)
        };
        Some(*end)
    };
    look.steps.iter().scan(0, end).collect()
}

/// When each step of some pieces ends, until all of them start again together.
pub(super) fn clock(level: &Level, pieces: &[Piece]) -> Result<Vec<u32>> {
    let mut clocks = Vec::from_iter(
        pieces.iter().map(|it| ends(&level.looks[it.look])).filter(|it| it.len() > 1),
    );
    clocks.sort();
    clocks.dedup();
    if clocks.len() < 2 {
        return Ok(clocks.pop().unwrap_or(vec![u32::MAX]));
    }
    let lengths = Vec::from_iter(clocks.iter().map(|it| u64::from(it[it.len() - 1])));
    let multiples = (1..=MAX_STEPS as u64).map(|times| times * lengths.iter().max().unwrap_or(&1));
    let length = multiples
        .take_while(|&it| it <= u32::MAX.into())
        .find(|it| lengths.iter().all(|length| it % length == 0));
    let mut all = Vec::new();
    for (clock, own_length) in clocks.iter().zip(lengths) {
        let starts = (0..length.unwrap_or(0)).step_by(own_length as usize).take(MAX_STEPS + 1);
        all.extend(starts.flat_map(|start| clock.iter().map(move |end| start as u32 + end)));
    }
    all.sort_unstable();
    all.dedup();
    if all.is_empty() || all.len() > MAX_STEPS {
        let cause =
            format!("animated tiles overlap, and do not repeat together within {MAX_STEPS} steps");
        return Err(Error::new(cause, "give them one length, or move them apart"));
    }
    Ok(all)
}
