//! The CPU renderer.
//!
//! `shape` decides which pixels a sprite covers and where each one samples. `scalar` and `vector`
//! both paint those shapes, and give the same bits.

mod layout;
mod mono;
mod paint;
mod picking;
mod rgb565;
mod scalar;
mod shape;
#[cfg(feature = "std")]
mod vector;

use core::fmt;

use layout::Surface;
pub use layout::{Layout, Rgb565Be, Rgb565Words, RgbaBytes, XrgbWords};
pub use mono::{BitLayout, BitPages, BitRows, MonoCanvas};

use crate::pixels::{Pixels, Runs};
use crate::{Backend, Color, DrawList, Int, Kind, Rect, SizeError};

/// A backend that draws into a buffer in memory, from the [`pixels`](crate::pixels) in memory.
///
/// It samples only a frame's own pixels, so neighbours on the page never bleed into it.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png", pixels = rgba8);
/// use tiny_atlas::{Batch, Canvas, Sprite};
///
/// let (mut batch, mut screen) = (Batch::new([Sprite::EMPTY; 8]), vec![0; 160 * 120]);
/// batch.push(Sprite::new(hero::Anim::Run.frame(0)).at(80.0, 60.0))?;
/// let mut canvas = Canvas::xrgb(&mut screen, 160, 120)?;
/// canvas.clear(0x294163);
/// batch.draw(&mut canvas, &hero::PIXELS)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Canvas<'a, L: Layout = RgbaBytes> {
    surface: Surface<'a, L>,
}

impl<'a> Canvas<'a, RgbaBytes> {
    /// A canvas on premultiplied red, green, blue and alpha bytes.
    ///
    /// # Errors
    /// If the buffer is too short for that size.
    pub fn rgba8(bytes: &'a mut [u8], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::new(bytes, width, height)
    }
}

impl<'a> Canvas<'a, XrgbWords> {
    /// An opaque canvas on `0x00RRGGBB` words, as softbuffer and minifb show them.
    ///
    /// # Errors
    /// If the buffer is too short for that size.
    pub fn xrgb(words: &'a mut [u32], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::new(words, width, height)
    }
}

impl<'a> Canvas<'a, Rgb565Words> {
    /// An opaque canvas on 16-bit colours, with red in the top five bits.
    ///
    /// # Errors
    /// If the buffer is too short for that size.
    #[inline]
    pub fn rgb565(words: &'a mut [u16], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::new(words, width, height)
    }
}

impl<'a> Canvas<'a, Rgb565Be> {
    /// An opaque canvas on 16-bit colours, high byte first, as SPI displays take them.
    ///
    /// # Errors
    /// If the buffer is too short for that size.
    #[inline]
    pub fn rgb565_be(bytes: &'a mut [u8], width: u32, height: u32) -> Result<Self, SizeError> {
        Self::new(bytes, width, height)
    }
}

impl<'a, L: Layout> Canvas<'a, L> {
    #[inline]
    fn new<E: bytemuck::Pod>(
        buffer: &'a mut [E],
        width: u32,
        height: u32,
    ) -> Result<Self, SizeError> {
        let per_pixel = (size_of::<L::Pixel>() / size_of::<E>()) as u64;
        let needed = (u64::from(width) * u64::from(height)).saturating_mul(per_pixel);
        SizeError::check_buffer(buffer.len(), needed)?;
        let pixels = bytemuck::cast_slice_mut(buffer);
        let bounds = Rect::new(0, 0, width, height);
        Ok(Self { surface: Surface { pixels, bounds } })
    }

    /// Makes the buffer hold the part of a larger picture whose top-left pixel is `x`, `y`.
    ///
    /// Drawing a scene strip by strip this way gives the same pixels as drawing it whole.
    #[must_use]
    pub const fn at(mut self, x: i32, y: i32) -> Self {
        self.surface.bounds.x = x;
        self.surface.bounds.y = y;
        self
    }

    /// Sets every pixel.
    pub fn clear(&mut self, color: impl Into<Color>) {
        let pixel = L::from_rgba(color.into().premultiplied(), bytemuck::Zeroable::zeroed());
        self.surface.clear(pixel);
    }

    /// The part of the picture that the buffer holds.
    pub const fn bounds(&self) -> Rect {
        self.surface.bounds
    }

    /// The buffer, row by row.
    pub const fn pixels(&self) -> &[L::Pixel] {
        self.surface.pixels
    }

    /// The buffer as bytes, to send to a display.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.surface.pixels)
    }

    /// Splits it into at most `count` canvases of whole rows, from the top, which threads of your own can
    /// draw on at the same time. Together they get the pixels that it would by itself.
    ///
    /// ```
    /// # tiny_atlas::include_atlas!("assets/hero.png", pixels = rgba8);
    /// # use tiny_atlas::{Batch, Canvas, Sprite};
    /// # fn main() -> Result<(), tiny_atlas::SizeError> {
    /// # let batch = Batch::new([Sprite::EMPTY; 8]);
    /// let mut screen = vec![0; 1920 * 1080];
    /// let mut canvas = Canvas::xrgb(&mut screen, 1920, 1080)?;
    /// std::thread::scope(|scope| {
    ///     for mut band in canvas.bands(4) {
    ///         let batch = &batch;
    ///         scope.spawn(move || {
    ///             band.clear(0x294163);
    ///             batch.draw(&mut band, &hero::PIXELS).expect("the pixels are the sheet's own");
    ///         });
    ///     }
    /// });
    /// # Ok(())
    /// # }
    /// ```
    pub fn bands(&mut self, count: usize) -> impl ExactSizeIterator<Item = Canvas<'_, L>> {
        let Rect { x, y, width, height } = self.surface.bounds;
        let stride = (width as usize).max(1);
        let rows = (height as usize).div_ceil(count.max(1)).max(1);
        self.surface.pixels.chunks_mut(stride * rows).enumerate().map(move |(index, pixels)| {
            let top = y.saturating_add_unsigned((index * rows) as u32);
            let bounds = Rect::new(x, top, width, (pixels.len() / stride) as u32);
            Canvas { surface: Surface { pixels, bounds } }
        })
    }

    /// Lends `draw` the buffer as each strip of `area` in turn, from the top. A strip has as many rows
    /// as fit, so a narrow area takes few. It starts with whatever the last one left.
    ///
    /// ```
    /// # tiny_atlas::include_atlas!("assets/hero.png", pixels = runs);
    /// # use tiny_atlas::{Batch, Canvas, IntSprite, Rect};
    /// # fn send_to_display(_: Rect, _: &[u8]) {}
    /// # fn main() -> Result<(), tiny_atlas::SizeError> {
    /// # let batch = Batch::new([IntSprite::EMPTY; 8]);
    /// let mut buffer = [0; 320 * 8 * 2];
    /// Canvas::rgb565_be(&mut buffer, 320, 8)?.for_each_strip(Rect::new(0, 0, 320, 240), |strip| {
    ///     strip.clear(0x294163);
    ///     batch.draw(strip, &hero::PIXELS)?;
    ///     send_to_display(strip.bounds(), strip.bytes());
    ///     Ok(())
    /// })
    /// # }
    /// ```
    ///
    /// # Errors
    /// The first of `draw`'s.
    #[inline]
    pub fn for_each_strip<E>(
        &mut self,
        area: Rect,
        mut draw: impl FnMut(&mut Canvas<'_, L>) -> Result<(), E>,
    ) -> Result<(), E> {
        // An area that is wider than the whole buffer goes in parts of rows.
        let width = self.surface.pixels.len().min(area.width as usize);
        let Some(rows) = self.surface.pixels.len().checked_div(width) else { return Ok(()) };
        for y in (area.y..area.bottom()).step_by(rows) {
            for x in (area.x..area.right()).step_by(width) {
                let [width, rows] = [
                    width.min(area.right().abs_diff(x) as usize),
                    rows.min(area.bottom().abs_diff(y) as usize),
                ];
                let bounds = Rect::new(x, y, width as u32, rows as u32);
                draw(&mut Canvas {
                    surface: Surface { pixels: &mut self.surface.pixels[..width * rows], bounds },
                })?;
            }
        }
        Ok(())
    }
}

impl<P: Pixels, K: Kind, L: Layout> Backend<P, K> for Canvas<'_, L> {
    type Error = SizeError;

    #[inline]
    fn draw(&mut self, pixels: &P, list: DrawList<'_, K>) -> Result<(), SizeError> {
        list.check_size(pixels.size())?;
        let surface = &mut self.surface;
        #[cfg(feature = "std")]
        if size_of::<L::Pixel>() == 2
            && let (Some(page), Some(list)) = (pixels.as_keyed(), list.downcast())
            && DrawList::<Int>::zoom(&list) == 1
            && vector::rgb565::draw(fearless_simd::Level::new(), page, list, surface)
        {
            return Ok(());
        }
        if size_of::<L::Pixel>() == 2
            && let Some(list) = list.downcast::<Int>()
            && rgb565::draw(pixels, list, surface)
        {
            return Ok(());
        }
        #[cfg(feature = "std")]
        if size_of::<L::Pixel>() == 4
            && let Some(page) = pixels.as_rgba8()
            && vector::draw(fearless_simd::Level::new(), page, list, surface)
        {
            return Ok(());
        }
        scalar::draw(pixels, list, surface);
        Ok(())
    }
}

impl<L: Layout> Backend<Runs<'_>, Int> for Canvas<'_, L> {
    type Error = SizeError;

    #[inline]
    fn draw(&mut self, pixels: &Runs<'_>, list: DrawList<'_, Int>) -> Result<(), SizeError> {
        list.fill_runs(pixels, self.surface.bounds, &mut self.surface);
        Ok(())
    }
}

impl<L: Layout> fmt::Debug for Canvas<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Canvas").field(&self.surface.bounds).finish()
    }
}
