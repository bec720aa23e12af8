//! A display for embedded-graphics, as a driver with a frame buffer has it.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

const WIDTH: usize = 128;
const HEIGHT: usize = 64;

pub struct Display(pub [u16; WIDTH * HEIGHT]);

impl Display {
    pub const BLACK: Self = Self([0; WIDTH * HEIGHT]);
}

impl OriginDimensions for Display {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Display {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|Pixel(at, color)| {
            self.fill_contiguous(&Rectangle::new(at, Size::new(1, 1)), [color])
        })
    }

    /// Nothing here draws past the edges, so it does not clip.
    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let mut colors = colors.into_iter();
        let mut start = area.top_left.y as usize * WIDTH + area.top_left.x as usize;
        for _ in 0..area.size.height {
            for (pixel, color) in
                self.0[start..][..area.size.width as usize].iter_mut().zip(&mut colors)
            {
                *pixel = color.into_storage();
            }
            start += WIDTH;
        }
        Ok(())
    }
}
