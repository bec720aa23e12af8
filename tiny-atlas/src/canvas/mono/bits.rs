//! Where each pixel of a one-bit buffer is.

use core::convert::Infallible;
use core::marker::PhantomData;

use tiny_atlas_format::color::{from_rgb565, is_light};

use crate::sealed::Sealed;
use crate::{Fill, Rect};

/// How a [`MonoCanvas`](crate::MonoCanvas) stores its pixels. Its constructors choose one.
pub trait BitLayout: Sealed {
    #[doc(hidden)]
    const IN_PAGES: bool;
}

/// A byte for eight pixels side by side.
#[derive(Clone, Copy, Debug)]
pub enum BitRows {}

/// A byte for eight pixels one above another.
#[derive(Clone, Copy, Debug)]
pub enum BitPages {}

impl Sealed for BitRows {}

impl BitLayout for BitRows {
    const IN_PAGES: bool = false;
}

impl Sealed for BitPages {}

impl BitLayout for BitPages {
    const IN_PAGES: bool = true;
}

/// A buffer, and the part of the screen that it holds.
pub(super) struct Bits<'a, L: BitLayout> {
    pub(super) bytes: &'a mut [u8],
    /// The bytes of a row, or of a page of eight rows.
    pub(super) stride: usize,
    pub(super) bounds: Rect,
    layout: PhantomData<L>,
}

impl<'a, L: BitLayout> Bits<'a, L> {
    #[inline(always)]
    pub(super) fn new(bytes: &'a mut [u8], stride: usize, [width, height]: [u32; 2]) -> Self {
        Self { bytes, stride, bounds: Rect::new(0, 0, width, height), layout: PhantomData }
    }

    /// Some bytes of a row or a page.
    #[inline(always)]
    pub(super) fn run(&mut self, line: usize, first: usize, count: usize) -> &mut [u8] {
        let start = line * self.stride + first;
        self.bytes.get_mut(start..start + count).unwrap_or_default()
    }

    /// Sets every pixel of an area inside the bounds, a byte at a time.
    pub(super) fn set_area(&mut self, area: Rect, is_white: bool) {
        let (x, y) = ((area.x - self.bounds.x) as usize, (area.y - self.bounds.y) as usize);
        let (columns, rows) = (x..x + area.width as usize, y..y + area.height as usize);
        let (packed, others) = if L::IN_PAGES { (rows, columns) } else { (columns, rows) };
        for byte in packed.start / 8..packed.end.div_ceil(8) {
            let before = packed.start.saturating_sub(byte * 8);
            let after = (byte * 8 + 8).saturating_sub(packed.end);
            let mask = 0xff_u8 << before & 0xff >> after;
            let mask = if L::IN_PAGES { mask } else { mask.reverse_bits() };
            for other in others.clone() {
                let (line, first) = if L::IN_PAGES { (byte, other) } else { (other, byte) };
                if let [bits] = self.run(line, first, 1) {
                    *bits = if is_white { *bits | mask } else { *bits & !mask };
                }
            }
        }
    }

    /// Sets a pixel inside the bounds to the nearest of what `color` makes of its own.
    #[inline(always)]
    pub(super) fn update(&mut self, x: i32, y: i32, color: impl FnOnce([u8; 3]) -> [u8; 3]) {
        let (x, y) = ((x - self.bounds.x) as usize, (y - self.bounds.y) as usize);
        let (index, bit) = match L::IN_PAGES {
            true => (y / 8 * self.stride + x, 1 << (y % 8)),
            false => (y * self.stride + x / 8, 0x80 >> (x % 8)),
        };
        if let Some(byte) = self.bytes.get_mut(index) {
            let is_white = is_light(color([if *byte & bit == 0 { 0 } else { 255 }; 3]));
            *byte = if is_white { *byte | bit } else { *byte & !bit };
        }
    }
}

impl<L: BitLayout> Fill for Bits<'_, L> {
    type Error = Infallible;

    fn fill(
        &mut self,
        area: Rect,
        mut colors: impl Iterator<Item = u16>,
    ) -> Result<(), Infallible> {
        for y in area.y..area.bottom() {
            for (x, color) in (area.x..area.right()).zip(&mut colors) {
                self.update(x, y, |_| from_rgb565(color));
            }
        }
        Ok(())
    }
}
