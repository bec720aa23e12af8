//! A sprite whose pixels line up with the target's, as a plain copy in whole numbers.

use super::texels::Texels;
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
    /// The step in the texel's index for one pixel to the right.
    pub step_x: isize,
    /// The step in the texel's index for one pixel down.
    pub step_y: isize,
    /// The row of the list's [`frames`](crate::DrawList::frames) that it shows.
    pub frame: usize,
    /// The pixel of the trimmed, upright frame for the target's top-left pixel.
    pub(super) source: [i32; 2],
    /// How far over that frame one pixel to the right leads, and one pixel down: 1, -1 or 0.
    pub(super) directions: [i32; 2],
}

/// A blit along one axis.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    start: i32,
    len: u32,
    /// The pixel of the frame's canvas for the first.
    source: i32,
    direction: i32,
}

impl Span {
    /// The pixels from `start` to `end` of a canvas whose own start lands on `corner`, as far as
    /// they lie from `low` to `high`.
    #[inline(always)]
    pub(crate) fn new(
        corner: i32,
        is_flipped: bool,
        [start, end]: [i32; 2],
        [low, high]: [i32; 2],
    ) -> Option<Self> {
        let (from, to) = if is_flipped {
            (corner - end, corner - start)
        } else {
            (corner + start, corner + end)
        };
        let from = from.max(low);
        let to = to.min(high);
        (from < to).then(|| {
            let (source, direction) =
                if is_flipped { (corner - 1 - from, -1) } else { (from - corner, 1) };
            Self { start: from, len: (to - from) as u32, source, direction }
        })
    }
}

/// The start and the end of a rectangle along each axis.
#[inline(always)]
pub(crate) fn extents(rect: Rect) -> [[i32; 2]; 2] {
    [[rect.x, rect.right()], [rect.y, rect.bottom()]]
}

impl Blit {
    #[inline(always)]
    pub(crate) fn new(frame: usize, row: &FrameRow, page_width: u16, [x, y]: [Span; 2]) -> Self {
        let texels = TexelMap::new(row, page_width);
        Self {
            target: Rect::new(x.start, y.start, x.len, y.len),
            first: texels.at(x.source, y.source),
            step_x: (texels.step_x * x.direction) as isize,
            step_y: (texels.step_y * y.direction) as isize,
            frame,
            source: [x.source - i32::from(row.local_x), y.source - i32::from(row.local_y)],
            directions: [x.direction, y.direction],
        }
    }

    /// Fills `target` with the one texel at `column` and `row`.
    #[inline]
    pub(super) fn magnified(&self, [column, row]: [u32; 2], target: Rect) -> Self {
        let [x, y] = self.source;
        let [right, down] = self.directions;
        Self {
            target,
            first: self.texel(column as usize, row as usize),
            step_x: 0,
            step_y: 0,
            frame: self.frame,
            source: [x + column as i32 * right, y + row as i32 * down],
            directions: [0; 2],
        }
    }

    /// The texel for the pixel at `column` and `row` of the target rectangle.
    #[inline(always)]
    pub const fn texel(&self, column: usize, row: usize) -> usize {
        self.first.wrapping_add_signed(column as isize * self.step_x + row as isize * self.step_y)
    }

    /// The texel for each pixel of the target rectangle, row by row.
    #[inline(always)]
    pub fn texels(&self) -> impl Iterator<Item = usize> + use<> {
        Texels::new(self.first, [self.step_x, self.step_y], self.target)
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
        let stride = i32::from(page_width);
        let x = i32::from(frame.x);
        let y = i32::from(frame.y);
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

/// The blits of sprites that are not zoomed.
pub(super) struct WholeBlits<'a> {
    source: Source<'a>,
    window: [[i32; 2]; 2],
    next: usize,
}

impl Iterator for WholeBlits<'_> {
    type Item = Blit;

    #[inline(always)]
    fn next(&mut self) -> Option<Blit> {
        let Source { sprites, frames, offset, .. } = self.source;
        loop {
            let index = self.next;
            let sprite = sprites.get(index)?;
            self.next += 1;
            if let Some(blit) = self.source.blit(index, sprite, self.window) {
                return Some(blit);
            }
            // In a strip, most sprites that follow one outside are outside too.
            let rows = self.window[1].map(|it| it.saturating_sub(offset[1].into()));
            self.next += count_outside(sprites.get(self.next..)?, frames, rows);
        }
    }
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(super) fn blits(self, window: Rect) -> WholeBlits<'a> {
        WholeBlits { source: self, window: extents(window), next: 0 }
    }

    #[inline(always)]
    pub(super) fn blit(
        &self,
        index: usize,
        sprite: &IntSprite,
        window: [[i32; 2]; 2],
    ) -> Option<Blit> {
        let frame = self.frames.get(sprite.frame.index())?;
        let crop = self.crops.get(index);
        let corner = sprite.corner(frame);
        let span = |axis: usize, start: u16, len: u16| {
            let mut part = [start.into(), i32::from(start) + i32::from(len)];
            if let Some([start, end]) = crop.map(|it| it.extent(axis)) {
                part = [part[0].max(start), part[1].min(end)];
            }
            Span::new(
                corner[axis] + i32::from(self.offset[axis]),
                sprite.flips()[axis],
                part,
                window[axis],
            )
        };
        let (y, x) = (span(1, frame.local_y, frame.height)?, span(0, frame.local_x, frame.width)?);
        Some(Blit::new(sprite.frame.index(), frame, self.page_width, [x, y]))
    }
}

/// How many of the first sprites have no row from `top` to `bottom`.
///
/// A strip misses most sprites. By itself, this loop fits the few registers of a Cortex-M0.
#[inline(never)]
fn count_outside(sprites: &[IntSprite], frames: &[FrameRow], [top, bottom]: [i32; 2]) -> usize {
    let is_inside = |sprite: &IntSprite| {
        // Half of a layer's tiles are settled by this, with no look at their frames.
        if sprite.flags.hangs_from_top() && i32::from(sprite.y) >= bottom {
            return false;
        }
        frames.get(sprite.frame.index()).is_some_and(|frame| {
            let corner = sprite.corner(frame)[1];
            let start = i32::from(frame.local_y);
            let height = i32::from(frame.height);
            let first = if sprite.flips()[1] { corner - start - height } else { corner + start };
            first < bottom && first + height > top
        })
    };
    sprites.iter().position(is_inside).unwrap_or(sprites.len())
}

/// The part of `row`'s canvas that a sprite has pixels on.
#[inline(always)]
pub(super) fn visible_part(crop: Option<&Crop>, row: &FrameRow) -> Option<Rect> {
    match crop {
        Some(crop) => row.trimmed().intersection(crop.rect()),
        None => Some(row.trimmed()).filter(|part| !part.is_empty()),
    }
}
