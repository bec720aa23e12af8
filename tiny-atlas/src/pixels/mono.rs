//! Black, white and clear, for displays of one bit.

use core::fmt;

use super::Pixels;
use crate::Color;
use crate::sealed::Sealed;

/// Two bits a pixel, which a [`MonoCanvas`](crate::MonoCanvas) copies eight at a time:
/// `pixels = mono_masked`.
///
/// Of two colours the lighter is white. In any other art, so is a pixel that is at least half as light
/// as white.
#[derive(Clone, Copy)]
pub struct MonoMasked {
    columns: &'static [[u8; 2]],
    size: [u16; 2],
}

impl MonoMasked {
    #[doc(hidden)]
    pub const fn compiled(bytes: &'static [u8], size: [u16; 2]) -> Self {
        Self { columns: bytes.as_chunks().0, size }
    }

    /// The pixels as they are stored, in bands of eight rows. Each column of a band is a byte of which
    /// pixels are white, then one of which are opaque, with the top pixel in the lowest bit.
    pub const fn bytes(&self) -> &'static [u8] {
        self.columns.as_flattened()
    }

    /// The white and the opaque bits of rows `top` to `top + 7`, for `count` columns from `left`. Bits
    /// of rows outside the page mean nothing.
    #[inline(always)]
    pub(crate) fn columns(
        &self,
        left: usize,
        count: usize,
        top: i32,
    ) -> impl DoubleEndedIterator<Item = [u8; 2]> + ExactSizeIterator {
        let band = |y: i32| {
            let band = y.min(i32::from(self.size[1]) - 1).max(0) as usize / 8;
            let start = band * usize::from(self.size[0]) + left;
            self.columns.get(start..start + count).unwrap_or_default()
        };
        let join = move |upper: u8, lower: u8| {
            ((u32::from(lower) << 8 | u32::from(upper)) >> (top & 7)) as u8
        };
        band(top).iter().zip(band(top + 7)).map(move |(a, b)| [join(a[0], b[0]), join(a[1], b[1])])
    }
}

impl Sealed for MonoMasked {}

impl Pixels for MonoMasked {
    #[inline]
    fn size(&self) -> [u16; 2] {
        self.size
    }

    #[inline]
    fn rgba(&self, index: usize) -> [u8; 4] {
        self.opaque(index).unwrap_or(Color::CLEAR).into()
    }

    #[inline]
    fn opaque(&self, index: usize) -> Option<Color> {
        let width = usize::from(self.size[0]);
        let y = index.checked_div(width)?;
        let [white, opaque] =
            self.columns.get(y / 8 * width + (index - y * width))?.map(|it| it >> (y % 8) & 1 != 0);
        opaque.then_some(if white { Color::WHITE } else { Color::BLACK })
    }

    #[inline(always)]
    fn as_mono(&self) -> Option<MonoMasked> {
        Some(*self)
    }
}

impl fmt::Debug for MonoMasked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug(f, "MonoMasked", self.size)
    }
}
