//! A block's rows on the page and on the canvas, whose bounds are checked once.

use core::marker::PhantomData;
use core::slice;

use super::Pixel;
use super::block::Block;
use crate::canvas::{RgbaBytes, Surface};

/// Eight texels or pixels.
pub(super) type Chunk = [Pixel; 8];

/// Each is so many chunks long, of which the last may have lanes to spare. A flipped row's texels end with its first.
pub(super) struct Rows<'a> {
    /// The starts of the next row.
    texels: *const Pixel,
    pixels: *mut Pixel,
    /// From one row to the next, on the page and on the canvas.
    steps: [isize; 2],
    chunks: usize,
    /// How many are left.
    len: usize,
    buffers: PhantomData<(&'a [Pixel], &'a mut [Pixel])>,
}

impl<'a> Rows<'a> {
    /// The first rows of a `block`, up to one that would leave the page or the surface.
    #[inline(always)]
    pub(super) fn new(
        block: &Block,
        chunks: usize,
        page: &'a [Pixel],
        surface: &'a mut Surface<'_, RgbaBytes>,
    ) -> Self {
        // No canvas is as wide, and the sums below are exact for any that is narrower.
        let chunks = chunks.min(1 << 28);
        let starts = [
            Self::first_texel(block, chunks),
            surface.index(block.edges[0], block.edges[1]) as i64,
        ];
        let steps = [block.steps[1].into(), i64::from(surface.bounds.width)];
        let last = [page.len(), surface.pixels.len()].map(|len| len as i64 - 8 * chunks as i64);
        let is_inside = |row: i64| {
            let [texel, pixel] =
                [starts[0].wrapping_add(row * steps[0]), starts[1].wrapping_add(row * steps[1])];
            (texel | pixel | last[0].wrapping_sub(texel) | last[1].wrapping_sub(pixel)) >= 0
        };
        // The rows are evenly spaced, so all are inside if the first and the last are.
        let mut len = if is_inside(0) { block.size()[1].min(u16::MAX.into()) } else { 0 };
        while len > 0 && !is_inside(len as i64 - 1) {
            len -= 1;
        }
        Self {
            texels: page.as_ptr().wrapping_offset(starts[0] as isize),
            pixels: surface.pixels.as_mut_ptr().wrapping_offset(starts[1] as isize),
            steps: steps.map(|it| it as isize),
            chunks,
            len,
            buffers: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn first_texel(block: &Block, chunks: usize) -> i64 {
        i64::from(block.first) - if block.steps[0] < 0 { 8 * chunks as i64 - 1 } else { 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Where the row starts that is so many on from the next, which need not exist.
    #[inline(always)]
    pub(super) fn ahead(&self, rows: isize) -> [*const Pixel; 2] {
        [
            self.texels.wrapping_offset(rows * self.steps[0]),
            self.pixels.wrapping_offset(rows * self.steps[1]),
        ]
    }

    /// Gives `draw` each row's texels and pixels for as long as it returns true. The one that it refuses stays next.
    #[inline(always)]
    pub(super) fn draw_while(&mut self, mut draw: impl FnMut(&[Chunk], &mut [Chunk]) -> bool) {
        while self.len > 0 {
            #[allow(unsafe_code, reason = "checking each row takes a third of a tile's time")]
            // SAFETY: `new` has found all `len` rows inside the two buffers, which are borrowed for as long as this is.
            // A chunk is bytes, with no alignment, and the last row's slices are gone.
            let (texels, pixels) = unsafe {
                (
                    slice::from_raw_parts(self.texels.cast(), self.chunks),
                    slice::from_raw_parts_mut(self.pixels.cast(), self.chunks),
                )
            };
            if !draw(texels, pixels) {
                return;
            }
            self.texels = self.texels.wrapping_offset(self.steps[0]);
            self.pixels = self.pixels.wrapping_offset(self.steps[1]);
            self.len -= 1;
        }
    }
}
