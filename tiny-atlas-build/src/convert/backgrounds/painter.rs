//! Paints the pieces of a block, at each step of their animations.

use std::collections::HashMap;

use tiny_atlas_format::Frame;
use tiny_atlas_format::color::{multiply, premultiply};

use crate::Image;
use crate::convert::Decoded;
use crate::level::{Level, Look, Piece};
use crate::support::error::{Error, Result};

/// Art that is scaled or compressed may have no more alpha than this.
const OPAQUE_TO_THE_EYE: u8 = 250;
/// The most steps that tiles which overlap may take together before they repeat.
const MAX_STEPS: usize = 64;

/// Has the pixels of the sheet's frames.
pub(super) struct Painter<'a> {
    pub(super) sheet: &'a Decoded<'a>,
    /// Each frame that has been asked for.
    frames: HashMap<usize, Decal>,
}

struct Decal {
    /// Trimmed.
    image: Image,
    /// Whether any of its pixels is partly clear.
    is_translucent: bool,
    /// Whether all that show are, so that they are no soft edge.
    is_veil: bool,
}

/// A block at one time.
pub(super) struct Block {
    /// Premultiplied, row by row.
    pub(super) pixels: [[u8; 4]; 256],
    /// For each pixel, whether a frame that is nowhere opaque lies on it.
    pub(super) is_veiled: [bool; 256],
}

impl<'a> Painter<'a> {
    pub(super) fn new(sheet: &'a Decoded<'a>) -> Self {
        Self { sheet, frames: HashMap::new() }
    }

    pub(super) fn is_translucent(&mut self, look: &Look) -> bool {
        look.steps.iter().any(|&(frame, _)| self.frame(frame).is_translucent)
    }

    /// Some pieces as they are at a `time`, blended as the canvas would.
    pub(super) fn paint(&mut self, level: &Level, pieces: &[Piece], time: u32) -> Block {
        let mut block = Block { pixels: [[0; 4]; 256], is_veiled: [false; 256] };
        for piece in pieces {
            let look = &level.looks[piece.look];
            let ends = ends(look);
            let step = ends.iter().position(|&end| time % ends[ends.len() - 1] < end).unwrap_or(0);
            let frame = look.steps[step].0;
            let Frame { local, canvas, .. } = self.sheet.document.frames[frame];
            let Decal { image, is_veil, .. } = self.frame(frame);
            // For a column or a row of the block, the image's.
            let source = |axis: usize, at: i32| {
                let on_canvas = at - piece.offset[axis];
                let unflipped = if piece.flips[axis] {
                    i32::from(look.size[axis]) - 1 - on_canvas
                } else {
                    on_canvas
                };
                // A background image is stretched.
                let texel = ((2 * i64::from(unflipped) + 1) * i64::from(canvas[axis]))
                    .div_euclid(2 * i64::from(look.size[axis].max(1)));
                usize::try_from(texel - i64::from(local[axis]))
                    .ok()
                    .filter(|&it| it < image.size()[axis].into())
            };
            let columns: [_; 16] = std::array::from_fn(|at| source(0, at as i32));
            for y in 0..16 {
                let Some(texels) = source(1, y as i32).map(|it| image.row(it)) else { continue };
                for (at, column) in (16 * y..).zip(&columns) {
                    match column.map(|it| texels[it]) {
                        None | Some([.., 0]) => {}
                        Some(texel @ [.., 255]) => block.pixels[at] = texel,
                        Some(texel) => {
                            block.pixels[at] = over(premultiply(texel), block.pixels[at]);
                            block.is_veiled[at] |= *is_veil;
                        }
                    }
                }
            }
        }
        block
    }

    fn frame(&mut self, index: usize) -> &Decal {
        self.frames.entry(index).or_insert_with(|| {
            let frame = &self.sheet.document.frames[index];
            let image = self.sheet.pages[usize::from(frame.page)].frame_pixels(frame);
            let is_translucent = image.pixels().iter().any(|pixel| !matches!(pixel[3], 0 | 255));
            let is_veil = image.pixels().iter().all(|pixel| pixel[3] < OPAQUE_TO_THE_EYE);
            Decal { image, is_translucent, is_veil }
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
pub(super) fn clock<'a>(
    level: &Level,
    pieces: impl Iterator<Item = &'a Piece>,
) -> Result<Vec<u32>> {
    let mut clocks =
        Vec::from_iter(pieces.map(|it| ends(&level.looks[it.look])).filter(|it| it.len() > 1));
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
