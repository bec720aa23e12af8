//! A page as the WASM-4 fantasy console takes it.

use core::fmt;

/// Two bits a pixel, for WASM-4's `blitSub`: `pixels = wasm4`. `tiny-atlas-wasm4` draws them.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Wasm4 {
    /// The first pixel is in a byte's high bits, and rows are not padded.
    pub bytes: &'static [u8],
    /// The page's width, which is the stride, and its height.
    pub size: [u16; 2],
    /// What `PALETTE` should hold, as `0xRRGGBB`.
    pub palette: [u32; 4],
    /// What `DRAW_COLORS` should hold, for each row of the sheet's `FRAMES`.
    pub draw_colors: &'static [u16],
}

impl Wasm4 {
    #[doc(hidden)]
    pub const fn compiled(
        bytes: &'static [u8],
        size: [u16; 2],
        palette: [u32; 4],
        draw_colors: &'static [u16],
    ) -> Self {
        Self { bytes, size, palette, draw_colors }
    }
}

impl fmt::Debug for Wasm4 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::debug(f, "Wasm4", self.size)
    }
}
