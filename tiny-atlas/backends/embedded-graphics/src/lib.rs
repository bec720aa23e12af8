//! Draws tiny-atlas's integer sprites on any embedded-graphics `DrawTarget`.
//!
//! Each run of opaque pixels is one `fill_contiguous`, and clear pixels are never sent. So a
//! display without a frame buffer keeps what is behind a sprite. `pixels = runs` is the quickest format
//! here, since its runs are found at compile time.
//!
//! ```
//! # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565};
//! use tiny_atlas::{Batch, IntSprite};
//! use tiny_atlas_embedded_graphics::Screen;
//!
//! tiny_atlas::include_atlas!("../../assets/hero.png", pixels = runs);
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
use embedded_graphics_core::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics_core::prelude::{DrawTarget, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use tiny_atlas::pixels::{self, Banked, Coverage, Indexed, MonoMasked, Pixels, Rgba8, Runs};
use tiny_atlas::{Backend, Blit, DrawList, Fill, Int, Rect, SizeError};

/// A `DrawTarget` as a backend, for runs and any [`Pixels`]. Pixels under half opaque are clear.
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

    /// Each blit of a list, on the target.
    #[inline(always)]
    fn for_each_blit(
        &mut self,
        list: DrawList<'_, Int>,
        mut draw: impl FnMut(&mut Self, &Blit) -> Result<(), D::Error>,
    ) -> Result<(), Error<D::Error>> {
        let Rectangle { top_left, size } = self.0.bounding_box();
        let bounds = Rect::new(top_left.x, top_left.y, size.width, size.height);
        list.blits(bounds).try_for_each(|blit| draw(self, &blit)).map_err(Error::Target)
    }

    /// For a blit, `colors` gives a texel's colour, or none if it is clear.
    #[inline]
    fn draw_list<F: Fn(usize) -> Option<D::Color>>(
        &mut self,
        pixels: &impl Pixels,
        list: DrawList<'_, Int>,
        colors: impl Fn(&Blit) -> F,
    ) -> Result<(), Error<D::Error>> {
        list.check_size(pixels.size()).map_err(Error::Size)?;
        self.for_each_blit(list, |screen, blit| {
            screen.fill(blit, pixels.coverage(list.frames(), blit.frame), colors(blit))
        })
    }

    #[inline(always)]
    fn fill(
        &mut self,
        blit: &Blit,
        coverage: Coverage,
        color: impl Fn(usize) -> Option<D::Color>,
    ) -> Result<(), D::Error> {
        match coverage {
            Coverage::Empty => Ok(()),
            Coverage::Opaque => self.fill_whole(blit, color),
            _ => self.fill_opaque_parts(blit, &color),
        }
    }

    /// An opaque blit whose rows lie along those of a 16-bit page, as a tile's do.
    #[inline(never)]
    fn fill_rows<const BIG_ENDIAN: bool>(
        &mut self,
        blit: &Blit,
        page: &[[u8; 2]],
    ) -> Result<(), D::Error>
    where
        D::Color: From<Rgb565>,
    {
        let mut row = [].iter();
        let mut done = 0;
        let colors = core::iter::from_fn(
            #[inline(always)]
            || {
                let &bytes = row.next().or_else(|| {
                    row = page_row(page, blit, done)?.iter();
                    done += 1;
                    row.next()
                })?;
                Some(high_color(if BIG_ENDIAN {
                    u16::from_be_bytes(bytes)
                } else {
                    u16::from_le_bytes(bytes)
                }))
            },
        );
        self.0.fill_contiguous(&rectangle(blit.target), colors)
    }

    /// Not inlined, so that the loop over the pixels has a small processor's registers to itself.
    #[inline(never)]
    fn fill_whole(
        &mut self,
        blit: &Blit,
        color: impl Fn(usize) -> Option<D::Color>,
    ) -> Result<(), D::Error> {
        self.0.fill_contiguous(&rectangle(blit.target), blit.texels().map_while(color))
    }

    fn fill_opaque_parts(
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

/// The texels of a row of a blit that is neither flipped nor turned.
#[cold]
fn page_row<'a, T>(page: &'a [T], blit: &Blit, row: u32) -> Option<&'a [T]> {
    page.get(blit.texel(0, row as usize)..)?
        .get(..blit.target.width as usize)
        .filter(|_| row < blit.target.height)
}

fn rectangle(Rect { x, y, width, height }: Rect) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

#[inline(always)]
fn high_color<C: From<Rgb565>>(color: u16) -> C {
    Rgb565::from(RawU16::new(color)).into()
}

#[inline(always)]
fn true_color<C: From<Rgb888>>(pixels: &impl Pixels, index: usize) -> Option<C> {
    pixels.opaque(index).map(|it| Rgb888::new(it.r, it.g, it.b).into())
}

/// A `DrawTarget`, as what takes runs.
struct Windows<'a, D>(&'a mut D);

impl<D: DrawTarget<Color: From<Rgb565>>> Fill for Windows<'_, D> {
    type Error = D::Error;

    #[inline(always)]
    fn fill(&mut self, area: Rect, colors: impl Iterator<Item = u16>) -> Result<(), D::Error> {
        self.0.fill_contiguous(&rectangle(area), colors.map(high_color))
    }
}

/// Implements `Backend` for a format of pixels, on targets whose colour converts from another.
macro_rules! backend {
    ([$($generics:tt)*] $pixels:ty, $color:ty, |$screen:ident, $page:ident, $list:ident| $draw:expr) => {
        impl<D: DrawTarget<Color: From<$color>>, $($generics)*> Backend<$pixels, Int> for Screen<'_, D> {
            type Error = Error<D::Error>;

            fn draw(&mut self, $page: &$pixels, $list: DrawList<'_, Int>) -> Result<(), Self::Error> {
                let $screen = self;
                $draw
            }
        }
    };
}

backend!([const BIG_ENDIAN: bool] pixels::Rgb565<BIG_ENDIAN>, Rgb565, |screen, page, list| {
    let page = *page;
    list.check_size(page.size()).map_err(Error::Size)?;
    screen.for_each_blit(list, |screen, blit| match page.coverage(list.frames(), blit.frame) {
        Coverage::Opaque if blit.step_x == 1 && blit.step_y >= blit.target.width as isize => {
            screen.fill_rows::<BIG_ENDIAN>(blit, page.bytes().as_chunks().0)
        }
        coverage => screen.fill(blit, coverage, move |at| page.get(at).map(high_color)),
    })
});

backend!([] Runs<'_>, Rgb565, |screen, runs, list| {
    screen.for_each_blit(list, |screen, blit| {
        blit.fill_runs(runs, list.frames(), &mut Windows(screen.0))
    })
});

backend!([const BITS: usize] Indexed<'_, BITS>, Rgb888, |screen, page, list| {
    screen.draw_list(page, list, |_| |at| true_color(page, at))
});

backend!([] Banked<'_>, Rgb888, |screen, page, list| {
    screen.draw_list(page, list, |blit| {
        let bank = page.bank_at(blit.first);
        move |at| true_color(&bank, at)
    })
});

backend!([] MonoMasked, BinaryColor, |screen, page, list| {
    let color = |at| page.opaque(at).map(|it| BinaryColor::from(it.g != 0).into());
    screen.draw_list(page, list, |_| color)
});

backend!([B: AsRef<[u8]>] Rgba8<B>, Rgb888, |screen, page, list| {
    screen.draw_list(page, list, |_| |at| true_color(page, at))
});

impl<E: fmt::Debug> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Target(error) => write!(f, "the display failed: {error:?}"),
            Self::Size(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for Error<E> {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
