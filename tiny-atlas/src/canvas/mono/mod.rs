//! The canvas for displays of one bit a pixel.

mod bits;
mod masked;

use core::fmt;

use bits::Bits;
pub use bits::{BitLayout, BitPages, BitRows};
use tiny_atlas_format::color::is_light;

use super::paint::Paint;
use super::scalar::for_each_sample;
use super::shape::{Mapping, Painter, paint_list};
use crate::pixels::{Pixels, Runs};
use crate::{Backend, Blit, Color, DrawList, Int, Kind, Rect, SizeError};

/// A backend that draws into a buffer of one bit a pixel, in which 1 is white or lit.
///
/// It is quickest from [`MonoMasked`](crate::pixels::MonoMasked) frames that are not stored turned.
/// From any other format, a pixel that is at least half as light as white is white.
///
/// ```
/// use tiny_atlas::{Batch, Color, IntSprite, MonoCanvas};
///
/// tiny_atlas::include_atlas!("assets/hero.png", pixels = mono_masked);
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mut batch = Batch::new([IntSprite::EMPTY; 8]);
/// batch.push(IntSprite::new(hero::Anim::Run.frame(0)).at(64, 32))?;
///
/// let mut buffer = [0; 128 * 64 / 8];
/// let mut canvas = MonoCanvas::pages(&mut buffer, 128, 64)?;
/// canvas.clear(Color::BLACK);
/// batch.draw(&mut canvas, &hero::PIXELS)?;
/// # Ok(())
/// # }
/// ```
pub struct MonoCanvas<'a, L: BitLayout = BitRows> {
    bits: Bits<'a, L>,
}

impl<'a> MonoCanvas<'a, BitRows> {
    /// A canvas on rows of `stride` bytes, with the leftmost pixel in a byte's highest bit. A
    /// Playdate's frame is 400 by 240, with a stride of 52.
    ///
    /// # Errors
    /// If `stride` is too short for `width`, or there are not `height` such rows.
    #[inline]
    pub fn rows(
        bytes: &'a mut [u8],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, SizeError> {
        if stride < width.div_ceil(8) as usize {
            return Err(SizeError::Stride { stride, width });
        }
        SizeError::check_buffer(bytes.len(), (stride as u64).saturating_mul(height.into()))?;
        Ok(Self { bits: Bits::new(bytes, stride, [width, height]) })
    }
}

impl<'a> MonoCanvas<'a, BitPages> {
    /// A canvas on the pages of an SSD1306 and its like: a byte for each column of eight rows, with the
    /// top pixel in the lowest bit.
    ///
    /// # Errors
    /// If there are not `width` bytes for each eight rows.
    #[inline]
    pub fn pages(bytes: &'a mut [u8], width: u32, height: u32) -> Result<Self, SizeError> {
        SizeError::check_buffer(bytes.len(), u64::from(width) * u64::from(height.div_ceil(8)))?;
        Ok(Self { bits: Bits::new(bytes, width as usize, [width, height]) })
    }
}

impl<L: BitLayout> MonoCanvas<'_, L> {
    /// Makes the buffer hold the part of a larger picture whose top-left pixel is `x`, `y`.
    #[must_use]
    pub const fn at(mut self, x: i32, y: i32) -> Self {
        self.bits.bounds.x = x;
        self.bits.bounds.y = y;
        self
    }

    /// Makes every bit of the buffer black or white, whichever `color` is nearer to.
    pub fn clear(&mut self, color: impl Into<Color>) {
        let [r, g, b, _] = color.into().premultiplied();
        self.bits.bytes.fill(if is_light([r, g, b]) { 0xff } else { 0 });
    }

    /// Clears only what lies in `area`, such as one that [`Damage`](crate::Damage) gives.
    pub fn clear_area(&mut self, area: Rect, color: impl Into<Color>) {
        let Some(area) = area.intersection(self.bits.bounds) else { return };
        let [r, g, b, _] = color.into().premultiplied();
        self.bits.set_area(area, is_light([r, g, b]));
    }

    /// The part of the picture that the buffer holds.
    pub const fn bounds(&self) -> Rect {
        self.bits.bounds
    }

    /// The buffer, to send to a display.
    pub const fn bytes(&self) -> &[u8] {
        self.bits.bytes
    }
}

impl<P: Pixels, K: Kind, L: BitLayout> Backend<P, K> for MonoCanvas<'_, L> {
    type Error = SizeError;

    #[inline]
    fn draw(&mut self, page: &P, list: DrawList<'_, K>) -> Result<(), SizeError> {
        list.check_size(page.size())?;
        paint_list(list, self.bits.bounds, &mut MonoPainter { page, bits: &mut self.bits });
        Ok(())
    }
}

impl<L: BitLayout> Backend<Runs<'_>, Int> for MonoCanvas<'_, L> {
    type Error = SizeError;

    fn draw(&mut self, pixels: &Runs<'_>, list: DrawList<'_, Int>) -> Result<(), SizeError> {
        list.fill_runs(pixels, self.bits.bounds, &mut self.bits);
        Ok(())
    }
}

struct MonoPainter<'a, 'b, P, L: BitLayout> {
    page: &'a P,
    bits: &'a mut Bits<'b, L>,
}

impl<P: Pixels, L: BitLayout> MonoPainter<'_, '_, P, L> {
    #[inline(always)]
    fn put(&mut self, x: i32, y: i32, texel: [u8; 4], paint: &Paint) {
        if texel != [0; 4] {
            self.bits.update(x, y, |[r, g, b]| {
                let is_plain = texel[3] == 255 && *paint == Paint::PLAIN;
                let [r, g, b, _] =
                    if is_plain { texel } else { paint.blend(paint.shade(texel), [r, g, b, 255]) };
                [r, g, b]
            });
        }
    }
}

impl<P: Pixels, L: BitLayout> Painter for MonoPainter<'_, '_, P, L> {
    #[inline(always)]
    fn blit(&mut self, blit: &Blit, paint: &Paint) {
        let page = self.page.as_mono().filter(|_| *paint == Paint::PLAIN);
        if page.is_some_and(|page| masked::copy(page, blit, self.bits)) {
            return;
        }
        let mut texels = blit.texels();
        for y in blit.target.y..blit.target.bottom() {
            for (x, texel) in (blit.target.x..blit.target.right()).zip(&mut texels) {
                self.put(x, y, self.page.rgba(texel), paint);
            }
        }
    }

    fn map(&mut self, mapping: &Mapping, paint: &Paint) {
        for_each_sample(self.page, mapping, |x, y, texel| self.put(x, y, texel, paint));
    }
}

impl<L: BitLayout> fmt::Debug for MonoCanvas<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MonoCanvas").field(&self.bits.bounds).finish()
    }
}
