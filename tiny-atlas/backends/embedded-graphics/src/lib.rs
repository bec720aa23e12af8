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

use embedded_graphics_core::pixelcolor::raw::RawU16;
use embedded_graphics_core::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics_core::prelude::{DrawTarget, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use tiny_atlas::pixels::{self, Indexed, Pixels, Rgba8};
use tiny_atlas::{Backend, Blit, DrawList, Int, Rect, SizeError, Zooming};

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

impl<'a, D: DrawTarget> Screen<'a, D> {
    /// A backend that draws on `target`.
    pub fn new(target: &'a mut D) -> Self {
        Self(target)
    }

    /// `color` gives a texel's, or none if it is clear.
    #[inline]
    fn draw_list(
        &mut self,
        pixels: &impl Pixels,
        list: DrawList<'_, Int>,
        color: impl Fn(usize) -> Option<D::Color>,
    ) -> Result<(), Error<D::Error>> {
        list.check_size(pixels.size()).map_err(Error::Size)?;
        let Rectangle { top_left, size } = self.0.bounding_box();
        let bounds = Rect::new(top_left.x, top_left.y, size.width, size.height);
        list.blits(bounds).try_for_each(|blit| self.blit(&blit, &color)).map_err(Error::Target)
    }

    fn blit(
        &mut self,
        blit: &Blit,
        color: &impl Fn(usize) -> Option<D::Color>,
    ) -> Result<(), D::Error> {
        let (width, height) = (blit.target.width as usize, blit.target.height as usize);
        let area = |columns: &Range<usize>, top: usize, rows: usize| {
            let corner =
                Point::new(blit.target.x + columns.start as i32, blit.target.y + top as i32);
            Rectangle::new(corner, Size::new(columns.len() as u32, rows as u32))
        };
        let colors =
            |columns: Range<usize>, row| columns.map_while(move |x| color(blit.texel(x, row)));
        let end_of_run = |start: usize, row| {
            (start..width).find(|&x| color(blit.texel(x, row)).is_none()).unwrap_or(width)
        };
        let mut row = 0;
        while row < height {
            // Whole rows go together, so that a tile costs the display one window and not one a row.
            let whole = (row..height).take_while(|&row| end_of_run(0, row) == width).count();
            if whole > 0 {
                let colors = (row..row + whole).flat_map(|row| colors(0..width, row));
                self.0.fill_contiguous(&area(&(0..width), row, whole), colors)?;
                row += whole;
                continue;
            }
            let mut end = 0;
            while let Some(start) = (end..width).find(|&x| color(blit.texel(x, row)).is_some()) {
                end = end_of_run(start + 1, row);
                self.0.fill_contiguous(&area(&(start..end), row, 1), colors(start..end, row))?;
            }
            row += 1;
        }
        Ok(())
    }
}

impl<D: DrawTarget<Color: From<Rgb565>>, const BIG_ENDIAN: bool>
    Backend<pixels::Rgb565<BIG_ENDIAN>, Int> for Screen<'_, D>
{
    type Error = Error<D::Error>;

    fn zooming(&self) -> Zooming {
        Zooming::Blits
    }

    fn draw(
        &mut self,
        pixels: &pixels::Rgb565<BIG_ENDIAN>,
        list: DrawList<'_, Int>,
    ) -> Result<(), Self::Error> {
        let pixels = *pixels;
        self.draw_list(&pixels, list, move |at| {
            Some(Rgb565::from(RawU16::new(pixels.get(at)?)).into())
        })
    }
}

impl<D: DrawTarget<Color: From<Rgb888>>, const BITS: usize> Backend<Indexed<'_, BITS>, Int>
    for Screen<'_, D>
{
    type Error = Error<D::Error>;

    fn zooming(&self) -> Zooming {
        Zooming::Blits
    }

    fn draw(
        &mut self,
        pixels: &Indexed<'_, BITS>,
        list: DrawList<'_, Int>,
    ) -> Result<(), Self::Error> {
        self.draw_list(pixels, list, |at| true_color(pixels, at))
    }
}

impl<D: DrawTarget<Color: From<Rgb888>>, B: AsRef<[u8]>> Backend<Rgba8<B>, Int> for Screen<'_, D> {
    type Error = Error<D::Error>;

    fn zooming(&self) -> Zooming {
        Zooming::Blits
    }

    fn draw(&mut self, pixels: &Rgba8<B>, list: DrawList<'_, Int>) -> Result<(), Self::Error> {
        self.draw_list(pixels, list, |at| true_color(pixels, at))
    }
}

#[inline(always)]
fn true_color<C: From<Rgb888>>(pixels: &impl Pixels, index: usize) -> Option<C> {
    pixels.opaque(index).map(|it| Rgb888::new(it.r, it.g, it.b).into())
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
