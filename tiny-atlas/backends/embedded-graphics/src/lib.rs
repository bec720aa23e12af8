//! Draws tiny-atlas's integer sprites on any embedded-graphics `DrawTarget`.
//!
//! Each run of opaque pixels is one `fill_contiguous`, and clear pixels are never sent. So a
//! display without a frame buffer keeps what is behind a sprite.
//!
//! ```
//! # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565};
//! use tiny_atlas::{Batch, IntSprite};
//! use tiny_atlas_embedded_graphics::Screen;
//!
//! tiny_atlas::include_atlas!("../../assets/hero.png", pixels = rgb565);
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let mut display = MockDisplay::<Rgb565>::new();
//! let mut batch = Batch::new([IntSprite::EMPTY; 16]);
//! batch.push(IntSprite::new(hero::Anim::Run.frame(0)).at(32, 32))?;
//! batch.draw(&mut Screen::new(&mut display), &hero::PIXELS)?;
//! # Ok(())
//! # }
//! ```

#![no_std]

use core::fmt;
use core::ops::Range;

use embedded_graphics_core::pixelcolor::Rgb888;
use embedded_graphics_core::prelude::{DrawTarget, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use tiny_atlas::pixels::Pixels;
use tiny_atlas::{Backend, Blit, DrawList, Int, Rect, SizeError};

/// A `DrawTarget` as a backend, for any format of pixels. Those under half opaque are clear.
#[derive(Debug)]
pub struct Screen<'a, D>(&'a mut D);

/// Why a batch could not be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error<E> {
    /// The target failed.
    Target(E),
    /// The pixels are not those of the sheet's page.
    Size(SizeError),
}

impl<'a, D: DrawTarget<Color: From<Rgb888>>> Screen<'a, D> {
    /// A backend that draws on `target`.
    pub fn new(target: &'a mut D) -> Self {
        Self(target)
    }

    fn blit(&mut self, pixels: &impl Pixels, blit: &Blit) -> Result<(), D::Error> {
        let (width, height) = (blit.target.width as usize, blit.target.height as usize);
        // Whole rows are held back, so that a tile costs the display one window and not one a row.
        let mut held = 0;
        for row in 0..height {
            let is_opaque = |&column: &usize| pixels.opaque(blit.texel(column, row)).is_some();
            let (mut end, held_before) = (0, held);
            while let Some(start) = (end..width).find(is_opaque) {
                end = (start + 1..width).find(|column| !is_opaque(column)).unwrap_or(width);
                if end - start < width {
                    self.fill(pixels, blit, start..end, row..row + 1)?;
                } else {
                    held += 1;
                }
            }
            if held > 0 && held == held_before {
                self.fill(pixels, blit, 0..width, row - held..row)?;
                held = 0;
            }
        }
        if held > 0 { self.fill(pixels, blit, 0..width, height - held..height) } else { Ok(()) }
    }

    fn fill(
        &mut self,
        pixels: &impl Pixels,
        blit: &Blit,
        columns: Range<usize>,
        rows: Range<usize>,
    ) -> Result<(), D::Error> {
        let corner =
            Point::new(blit.target.x + columns.start as i32, blit.target.y + rows.start as i32);
        let area = Rectangle::new(corner, Size::new(columns.len() as u32, rows.len() as u32));
        let texels =
            rows.flat_map(|row| columns.clone().map(move |column| blit.texel(column, row)));
        let colors = texels.map(|texel| pixels.opaque(texel).unwrap_or_default());
        self.0.fill_contiguous(&area, colors.map(|it| Rgb888::new(it.r, it.g, it.b).into()))
    }
}

impl<P: Pixels, D: DrawTarget<Color: From<Rgb888>>> Backend<P, Int> for Screen<'_, D> {
    type Error = Error<D::Error>;

    fn draw(&mut self, pixels: &P, list: DrawList<'_, Int>) -> Result<(), Self::Error> {
        SizeError::check_page(pixels, &list).map_err(Error::Size)?;
        let Rectangle { top_left, size } = self.0.bounding_box();
        let bounds = Rect::new(top_left.x, top_left.y, size.width, size.height);
        list.blits(bounds).try_for_each(|blit| self.blit(pixels, &blit)).map_err(Error::Target)
    }
}

impl<E: fmt::Debug> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Target(error) => write!(f, "the display failed: {error:?}"),
            Self::Size(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for Error<E> {}
