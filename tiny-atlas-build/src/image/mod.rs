//! Pixels in memory, and the one place that recognises and decodes an image file.

pub(crate) mod color;
mod cutting;
mod decode;
pub(crate) mod format;
mod grid;
mod indexed;
#[cfg(feature = "images")]
mod others;
pub(crate) mod png;

use std::fmt;

pub(crate) use cutting::Cutting;
pub(crate) use format::Format;
pub use grid::Grid;
pub(crate) use grid::{Cells, Selection};
use tiny_atlas_format::color::premultiply;
use tiny_atlas_format::{Frame, Rect};

pub(crate) type Pixel = [u8; 4];

/// RGBA pixels with straight alpha.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Image {
    size: [u16; 2],
    bytes: Vec<u8>,
}

/// One picture of an animated file.
pub(crate) struct Timed {
    pub(crate) image: Image,
    /// None for 0, at which viewers choose a speed of their own.
    pub(crate) duration_ms: Option<u16>,
}

impl Timed {
    fn new(image: Image, ms: u32, divisor: u32) -> Self {
        let rounded = (f64::from(ms) / f64::from(divisor)).round().max(1.0) as u16;
        Self { image, duration_ms: (ms > 0).then_some(rounded) }
    }
}

impl Image {
    /// A clear image.
    pub fn new(size: [u16; 2]) -> Self {
        Self { size, bytes: vec![0; usize::from(size[0]) * usize::from(size[1]) * 4] }
    }

    /// None if `bytes` are not of that size.
    pub(crate) fn from_bytes(size: [u16; 2], bytes: &[u8]) -> Option<Self> {
        (bytes.len() == usize::from(size[0]) * usize::from(size[1]) * 4)
            .then(|| Self { size, bytes: bytes.into() })
    }

    /// Its width and height.
    pub fn size(&self) -> [u16; 2] {
        self.size
    }

    /// Its pixels, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.bytes.as_chunks().0
    }

    /// Its pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    /// Its pixels as bytes.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size[0].into(), self.size[1].into())
    }

    pub(crate) fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels()[y * usize::from(self.size[0])..][..self.size[0].into()]
    }

    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [Pixel] {
        let width = usize::from(self.size[0]);
        &mut self.pixels_mut()[y * width..][..width]
    }

    /// A copy of `part`, clear wherever that leaves the image.
    pub(crate) fn cut(&self, part: Rect) -> Self {
        let mut cut = Self::new([part.width as u16, part.height as u16]);
        cut.paste(self, [-part.x, -part.y]);
        cut
    }

    /// Copies `other` in with its corner at `x`, `y`, dropping whatever falls outside.
    pub(crate) fn paste(&mut self, other: &Self, [x, y]: [i32; 2]) {
        let Some(shared) = self.bounds().intersection(Rect { x, y, ..other.bounds() }) else {
            return;
        };
        let [stride, other_stride] =
            [self.size[0], other.size[0]].map(|width| 4 * usize::from(width));
        let mut to = shared.y as usize * stride + 4 * shared.x as usize;
        let mut from = (shared.y - y) as usize * other_stride + 4 * (shared.x - x) as usize;
        let own = &mut *self.bytes;
        let other = &*other.bytes;
        let len = 4 * shared.width as usize;
        for _ in 0..shared.height {
            own[to..to + len].copy_from_slice(&other[from..from + len]);
            to += stride;
            from += other_stride;
        }
    }

    /// It at `offset` on a clear canvas, less whatever overhangs that.
    pub(crate) fn untrimmed(&self, offset: [u16; 2], canvas: [u16; 2]) -> Self {
        let [x, y] = offset.map(i32::from);
        self.cut(Rect::new(-x, -y, canvas[0].into(), canvas[1].into()))
    }

    /// It painted over an image of the same size.
    pub(crate) fn over(mut self, below: &Self) -> Self {
        for (pixel, &below) in self.pixels_mut().iter_mut().zip(below.pixels()) {
            *pixel = over(below, *pixel);
        }
        self
    }

    /// Zeroes the colour that clear pixels hide, such as a packer's bleed.
    pub(crate) fn erase_hidden_colors(&mut self) {
        for pixel in self.pixels_mut() {
            *pixel = if pixel[3] == 0 { [0; 4] } else { *pixel };
        }
    }

    /// Its bytes with each colour multiplied by its alpha.
    #[doc(hidden)]
    pub fn premultiplied(&self) -> Vec<u8> {
        let mut copy = self.clone();
        // Indexed by hand, since the macro and a debug build's hot reload run it without optimisation.
        let pixels = copy.pixels_mut();
        let mut at = 0;
        while at < pixels.len() {
            match pixels[at][3] {
                255 => {}
                0 => pixels[at] = [0; 4],
                _ => pixels[at] = premultiply(pixels[at]),
            }
            at += 1;
        }
        copy.bytes
    }

    /// The smallest rectangle within `part` that holds all its pixels that are not clear.
    pub(crate) fn painted_part(&self, part: Rect) -> Option<Rect> {
        let row = |y: i32| &self.row(y as usize)[part.x as usize..part.right() as usize];
        let is_painted = |pixel: &[u8; 4]| pixel[3] != 0;
        let top = (part.y..part.bottom()).find(|&y| row(y).iter().any(is_painted))?;
        let bottom = (top..part.bottom()).rfind(|&y| row(y).iter().any(is_painted))? + 1;
        let (mut left, mut right) = (part.width as usize, 0);
        for row in (top..bottom).map(row) {
            left = row[..left].iter().position(is_painted).unwrap_or(left);
            right += row[right..].iter().rposition(is_painted).map_or(0, |last| last + 1);
        }
        Some(Rect::new(part.x + left as i32, top, (right - left) as u32, (bottom - top) as u32))
    }

    /// Mirrored left to right, top to bottom, or both.
    pub(crate) fn flipped(mut self, [in_x, in_y]: [bool; 2]) -> Self {
        if in_y {
            self.pixels_mut().reverse();
        }
        if in_x != in_y {
            (0..self.size[1].into()).for_each(|y| self.row_mut(y).reverse());
        }
        self
    }

    /// Turned counter-clockwise by so many quarters.
    pub(crate) fn turned(mut self, quarters: u8) -> Self {
        if quarters & 2 != 0 {
            self.pixels_mut().reverse();
        }
        if quarters & 1 == 0 {
            return self;
        }
        let [width, height] = self.size.map(usize::from);
        let mut turned = Self::new([self.size[1], self.size[0]]);
        // In bands, so that a tall image's column stays in the cache while it is read.
        for band in (0..height).step_by(64) {
            for x in 0..width {
                let column = self.pixels()[band * width + x..].iter().step_by(width).take(64);
                for (to, from) in turned.row_mut(width - 1 - x)[band..].iter_mut().zip(column) {
                    *to = *from;
                }
            }
        }
        turned
    }

    /// A frame's trimmed pixels, upright, if this is its page.
    pub(crate) fn frame_pixels(&self, frame: &Frame) -> Self {
        let [x, y] = frame.position.map(i32::from);
        let [width, height] = frame.size.map(u32::from);
        match frame.rotated {
            true => self.cut(Rect::new(x, y, height, width)).turned(3),
            false => self.cut(Rect::new(x, y, width, height)),
        }
    }
}

/// On straight alpha, to the nearest level.
fn over(below: Pixel, above: Pixel) -> Pixel {
    let upper = u32::from(above[3]) * 255;
    let lower = u32::from(below[3]) * u32::from(!above[3]);
    let total = upper + lower;
    let mix = |at: usize| {
        let sum = u32::from(above[at]) * upper + u32::from(below[at]) * lower;
        (sum + total / 2).checked_div(total).unwrap_or(0) as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.size[0], self.size[1])
    }
}
