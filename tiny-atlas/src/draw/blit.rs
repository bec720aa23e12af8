//! A sprite whose pixels line up with the target's, as a plain copy in whole numbers.

use crate::sheet::row;
use crate::{Crop, FrameRow, IntSprite, Rect};

/// Where to copy a frame's pixels, and where on the page to find them, already clipped.
///
/// Texels are counted row by row from the page's top left, so that flips and stored rotation are
/// only different steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blit {
    /// The pixels of the target to draw on.
    pub target: Rect,
    /// The texel for the target's top-left pixel.
    pub first: usize,
    /// How many texels on the next pixel to the right is.
    pub step_x: isize,
    /// How many texels on the next pixel down is.
    pub step_y: isize,
}

impl Blit {
    /// Copies `part` of a frame's canvas to `placed`, as far as that lies in `window`.
    #[inline(always)]
    pub(crate) fn new(
        frame: &FrameRow,
        page_width: u16,
        part: Rect,
        placed: Rect,
        [flip_x, flip_y]: [bool; 2],
        window: Rect,
    ) -> Option<Self> {
        let target = placed.intersection(window)?;
        let (cut_x, cut_y) = (target.x - placed.x, target.y - placed.y);
        let x = if flip_x { part.x + part.width as i32 - 1 - cut_x } else { part.x + cut_x };
        let y = if flip_y { part.y + part.height as i32 - 1 - cut_y } else { part.y + cut_y };
        let texels = TexelMap::new(frame, page_width);
        let signed = |step: i32, is_flipped| if is_flipped { -step } else { step } as isize;
        let (step_x, step_y) = (signed(texels.step_x, flip_x), signed(texels.step_y, flip_y));
        Some(Self { target, first: texels.at(x, y), step_x, step_y })
    }

    /// The texel for the pixel at `column` and `row` of the target rectangle.
    #[inline(always)]
    pub const fn texel(&self, column: usize, row: usize) -> usize {
        self.first.wrapping_add_signed(column as isize * self.step_x + row as isize * self.step_y)
    }
}

/// From a pixel of a frame's upright canvas to its texel on the page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TexelMap {
    pub(crate) origin: i32,
    pub(crate) step_x: i32,
    pub(crate) step_y: i32,
}

impl TexelMap {
    #[inline(always)]
    pub(crate) fn new(frame: &FrameRow, page_width: u16) -> Self {
        let (stride, x, y) = (i32::from(page_width), i32::from(frame.x), i32::from(frame.y));
        let (step_x, step_y, top) = match frame.rotated {
            true => (-stride, 1, y + i32::from(frame.width) - 1),
            false => (1, stride, y),
        };
        let corner = Self { origin: top.wrapping_mul(stride).wrapping_add(x), step_x, step_y };
        let origin = corner.at(-i32::from(frame.local_x), -i32::from(frame.local_y)) as i32;
        Self { origin, ..corner }
    }

    /// The canvas's corner may lie far off the page, so only the sum need be in range.
    #[inline(always)]
    pub(crate) fn at(&self, x: i32, y: i32) -> usize {
        let offset = x.wrapping_mul(self.step_x).wrapping_add(y.wrapping_mul(self.step_y));
        self.origin.wrapping_add(offset) as u32 as usize
    }
}

/// What blits are made from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) sprites: &'a [IntSprite],
    pub(super) crops: &'a [Crop],
    pub(super) frames: &'a [FrameRow],
    pub(super) offset: [i16; 2],
    pub(super) page_width: u16,
}

impl Source<'_> {
    #[inline(always)]
    pub(super) fn blits(self, window: Rect) -> impl Iterator<Item = Blit> {
        self.sprites
            .iter()
            .enumerate()
            .filter_map(move |(index, sprite)| self.blit(index, sprite, window))
    }

    #[inline(always)]
    pub(super) fn blit(&self, index: usize, sprite: &IntSprite, window: Rect) -> Option<Blit> {
        let frame = row(self.frames, sprite.frame.index());
        let part = visible_part(self.crops.get(index), frame)?;
        let ([offset_x, offset_y], placed) =
            (self.offset.map(i32::from), sprite.place(frame, part));
        let placed = Rect { x: placed.x + offset_x, y: placed.y + offset_y, ..placed };
        Blit::new(frame, self.page_width, part, placed, sprite.flips(), window)
    }
}

/// The part of `row`'s canvas that a sprite has pixels on.
#[inline(always)]
pub(super) fn visible_part(crop: Option<&Crop>, row: &FrameRow) -> Option<Rect> {
    match crop {
        Some(crop) => row.trimmed().intersection(crop.rect()),
        None => Some(row.trimmed()).filter(|part| !part.is_empty()),
    }
}
