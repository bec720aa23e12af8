//! Draws tiny-atlas's integer sprites on the WASM-4 fantasy console.
//!
//! `pixels = wasm4` stores the art as `blitSub` takes it, and each sprite is one call of that.
//!
//! ```no_run
//! use tiny_atlas::{Batch, IntSprite};
//! use tiny_atlas_wasm4::Screen;
//!
//! tiny_atlas::include_atlas!("assets/boot.png", grid = (8, 8), pixels = wasm4);
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! // SAFETY: this is a WASM-4 cart.
//! let mut screen = unsafe { Screen::new() };
//! screen.set_palette(boot::PIXELS.pages()[0].palette);
//!
//! let mut batch = Batch::new([IntSprite::EMPTY; 16]);
//! batch.push(IntSprite::new(boot::cell(0, 0)).at(80, 80))?;
//! batch.draw(&mut screen, &boot::PIXELS)?;
//! # Ok(())
//! # }
//! ```

#![no_std]

mod console;

use console::{Console, FLIP_X, FLIP_Y, ROTATE, TWO_BITS};
use tiny_atlas::pixels::Wasm4;
use tiny_atlas::{Backend, Blit, DrawList, Int, Rect, SizeError};

const SCREEN: Rect = Rect::new(0, 0, 160, 160);

/// The console's screen as a backend. It leaves `DRAW_COLORS` as it found them.
#[derive(Debug)]
pub struct Screen(Console);

impl Screen {
    /// Access to the screen.
    ///
    /// # Safety
    /// The program must be a WASM-4 cart, and hold no reference to the console's registers or frame
    /// buffer while it draws.
    #[allow(unsafe_code)]
    pub const unsafe fn new() -> Self {
        // SAFETY: the caller vouches for the same.
        Self(unsafe { Console::new() })
    }

    /// Sets the screen's four colours, as `0xRRGGBB`. A page has those of its art.
    pub fn set_palette(&mut self, palette: [u32; 4]) {
        self.0.set_palette(palette);
    }

    fn blit(&mut self, page: &Wasm4, blit: &Blit, is_rotated: bool) {
        let Rect { width, height, .. } = blit.target;
        let last = |step: isize, len: u32| if step < 0 { len as usize - 1 } else { 0 };
        let corner = blit.texel(last(blit.step_x, width), last(blit.step_y, height)) as u32;
        let stride = u32::from(page.size[0]);
        let flag = |bit: u32, is_set: bool| if is_set { bit } else { 0 };
        // The console's turn is a quarter counter-clockwise, which reads the page's rows backward.
        let (size, flags) = match is_rotated {
            false => {
                ([width, height], flag(FLIP_X, blit.step_x < 0) | flag(FLIP_Y, blit.step_y < 0))
            }
            true => (
                [height, width],
                ROTATE | flag(FLIP_X, blit.step_y > 0) | flag(FLIP_Y, blit.step_x < 0),
            ),
        };
        let source =
            Rect::new((corner % stride) as i32, (corner / stride) as i32, size[0], size[1]);
        self.0.blit_sub(
            page.bytes,
            [blit.target.x, blit.target.y],
            source,
            stride,
            flags | TWO_BITS,
        );
    }
}

impl Backend<Wasm4, Int> for Screen {
    type Error = SizeError;

    fn draw(&mut self, page: &Wasm4, list: DrawList<'_, Int>) -> Result<(), SizeError> {
        list.check_size(page.size)?;
        let before = self.0.draw_colors();
        for blit in list.blits(SCREEN) {
            let colors = page.draw_colors.get(blit.frame).copied().unwrap_or(0);
            if list.zoom() == 1 {
                self.0.set_draw_colors(colors);
                self.blit(page, &blit, list.frames()[blit.frame].rotated);
            } else if let Some(byte) = page.bytes.get(blit.first / 4) {
                let value = byte >> (6 - blit.first % 4 * 2) & 3;
                self.0.set_draw_colors(colors >> (value * 4) & 15);
                self.0.rect(blit.target);
            }
        }
        self.0.set_draw_colors(before);
        Ok(())
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
