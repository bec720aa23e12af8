//! How a canvas's pixels lie in memory.

use core::convert::Infallible;

use tiny_atlas_format::color::{from_rgb565, to_rgb565};

use crate::sealed::Sealed;
use crate::{Blit, Fill, Rect};

/// How a [`Canvas`](crate::Canvas) stores a pixel. Its constructors choose one.
pub trait Layout: Sealed {
    /// One pixel in memory.
    type Pixel: bytemuck::Pod;

    /// Whether four bytes hold blue, green, red and one that is left alone.
    #[doc(hidden)]
    const IS_XRGB: bool = false;

    #[doc(hidden)]
    fn to_rgba(pixel: Self::Pixel) -> [u8; 4];

    #[doc(hidden)]
    fn from_rgba(rgba: [u8; 4], old: Self::Pixel) -> Self::Pixel;

    #[doc(hidden)]
    #[inline(always)]
    fn from_rgb565(color: u16) -> Self::Pixel {
        Self::from_rgba(opaque(color), bytemuck::Zeroable::zeroed())
    }

    /// A 16-bit colour in the place of `old`.
    #[doc(hidden)]
    #[inline(always)]
    fn over(color: u16, old: Self::Pixel) -> Self::Pixel {
        if Self::IS_XRGB { Self::from_rgba(opaque(color), old) } else { Self::from_rgb565(color) }
    }
}

/// Premultiplied red, green, blue and alpha bytes.
#[derive(Clone, Copy, Debug)]
pub enum RgbaBytes {}

/// `0x00RRGGBB`.
#[derive(Clone, Copy, Debug)]
pub enum XrgbWords {}

/// 16-bit colour in the processor's byte order.
#[derive(Clone, Copy, Debug)]
pub enum Rgb565Words {}

/// 16-bit colour, high byte first.
#[derive(Clone, Copy, Debug)]
pub enum Rgb565Be {}

impl Sealed for RgbaBytes {}

impl Layout for RgbaBytes {
    type Pixel = [u8; 4];

    #[inline(always)]
    fn to_rgba(pixel: [u8; 4]) -> [u8; 4] {
        pixel
    }

    #[inline(always)]
    fn from_rgba(rgba: [u8; 4], _: [u8; 4]) -> [u8; 4] {
        rgba
    }
}

impl Sealed for XrgbWords {}

impl Layout for XrgbWords {
    type Pixel = u32;
    const IS_XRGB: bool = true;

    #[inline(always)]
    fn to_rgba(pixel: u32) -> [u8; 4] {
        let [_, r, g, b] = pixel.to_be_bytes();
        [r, g, b, 255]
    }

    #[inline(always)]
    fn from_rgba([r, g, b, _]: [u8; 4], old: u32) -> u32 {
        u32::from_be_bytes([(old >> 24) as u8, r, g, b])
    }
}

macro_rules! sixteen_bits {
    ($layout:ty, $pixel:ty, $to_value:expr, $from_value:expr) => {
        impl Sealed for $layout {}

        impl Layout for $layout {
            type Pixel = $pixel;

            #[inline(always)]
            fn to_rgba(pixel: $pixel) -> [u8; 4] {
                opaque($to_value(pixel))
            }

            #[inline(always)]
            fn from_rgba([r, g, b, _]: [u8; 4], _: $pixel) -> $pixel {
                $from_value(to_rgb565([r, g, b]))
            }

            #[inline(always)]
            fn from_rgb565(color: u16) -> $pixel {
                $from_value(color)
            }
        }
    };
}

sixteen_bits!(Rgb565Words, u16, u16::from, u16::from);
sixteen_bits!(Rgb565Be, [u8; 2], u16::from_be_bytes, u16::to_be_bytes);

#[inline(always)]
fn opaque(color: u16) -> [u8; 4] {
    let [r, g, b] = from_rgb565(color);
    [r, g, b, 255]
}

/// A buffer, and the part of the screen that it holds.
pub(super) struct Surface<'a, L: Layout> {
    pub(super) pixels: &'a mut [L::Pixel],
    pub(super) bounds: Rect,
}

impl<L: Layout> Surface<'_, L> {
    /// The index of a pixel inside the bounds.
    #[inline(always)]
    pub(super) fn index(&self, x: i32, y: i32) -> usize {
        (y - self.bounds.y) as usize * self.bounds.width as usize + (x - self.bounds.x) as usize
    }

    /// Sets every pixel, a word at a time where the buffer allows.
    #[inline]
    pub(super) fn clear(&mut self, pixel: L::Pixel) {
        let word = bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&[pixel; 2])[..4]);
        let (before, words, after) = bytemuck::pod_align_to_mut::<_, [u32; 4]>(self.pixels);
        before.fill(pixel);
        words.fill([word; 4]);
        after.fill(pixel);
    }

    /// Hands `draw` each row of a blit's target, with the texel for its first pixel.
    #[inline(always)]
    pub(super) fn for_each_row(
        &mut self,
        blit: &Blit,
        mut draw: impl FnMut(usize, &mut [L::Pixel]),
    ) {
        let mut start = self.index(blit.target.x, blit.target.y);
        let mut first = blit.first;
        for _ in 0..blit.target.height {
            if let Some(row) = self.pixels.get_mut(start..start + blit.target.width as usize) {
                draw(first, row);
            }
            start += self.bounds.width as usize;
            first = first.wrapping_add_signed(blit.step_y);
        }
    }
}

impl<L: Layout> Fill for Surface<'_, L> {
    type Error = Infallible;

    #[inline(always)]
    fn fill(
        &mut self,
        area: Rect,
        mut colors: impl Iterator<Item = u16>,
    ) -> Result<(), Infallible> {
        let mut start = self.index(area.x, area.y);
        for _ in 0..area.height {
            for pixel in self.pixels.get_mut(start..start + area.width as usize).unwrap_or_default()
            {
                let Some(color) = colors.next() else { break };
                *pixel = L::over(color, *pixel);
            }
            start += self.bounds.width as usize;
        }
        Ok(())
    }
}
