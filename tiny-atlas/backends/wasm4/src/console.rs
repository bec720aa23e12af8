//! WASM-4's registers and functions.
#![allow(unsafe_code, reason = "they are at fixed addresses, and imported from the console")]

use core::ptr::with_exposed_provenance_mut as at;

use tiny_atlas::Rect;

const PALETTE: usize = 0x04;
const DRAW_COLORS: usize = 0x14;

pub(crate) const TWO_BITS: u32 = 1;
pub(crate) const FLIP_X: u32 = 2;
pub(crate) const FLIP_Y: u32 = 4;
pub(crate) const ROTATE: u32 = 8;

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    #[link_name = "blitSub"]
    fn blit_sub(
        sprite: *const u8,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
        source_x: u32,
        source_y: u32,
        stride: u32,
        flags: u32,
    );
    fn rect(x: i32, y: i32, width: u32, height: u32);
}

/// Proof that the program is a cart. Elsewhere it imports nothing, so that a game's tests still link.
#[derive(Debug)]
pub(crate) struct Console(());

#[cfg_attr(not(target_family = "wasm"), allow(unused_variables))]
impl Console {
    /// # Safety
    /// As for `Screen::new`.
    pub(crate) const unsafe fn new() -> Self {
        Self(())
    }

    pub(crate) fn set_palette(&mut self, palette: [u32; 4]) {
        // SAFETY: `new` vouches for the register, which is aligned.
        unsafe { at::<[u32; 4]>(PALETTE).write_volatile(palette) }
    }

    pub(crate) fn draw_colors(&self) -> u16 {
        // SAFETY: as above.
        unsafe { at::<u16>(DRAW_COLORS).read_volatile() }
    }

    pub(crate) fn set_draw_colors(&mut self, colors: u16) {
        // SAFETY: as above.
        unsafe { at::<u16>(DRAW_COLORS).write_volatile(colors) }
    }

    pub(crate) fn blit_sub(
        &mut self,
        sprite: &[u8],
        [x, y]: [i32; 2],
        source: Rect,
        stride: u32,
        flags: u32,
    ) {
        #[cfg(target_family = "wasm")]
        // SAFETY: the console only reads the sprite, and writes only its frame buffer.
        unsafe {
            blit_sub(
                sprite.as_ptr(),
                x,
                y,
                source.width,
                source.height,
                source.x as u32,
                source.y as u32,
                stride,
                flags,
            );
        }
    }

    pub(crate) fn rect(&mut self, area: Rect) {
        #[cfg(target_family = "wasm")]
        // SAFETY: the console writes only its frame buffer.
        unsafe {
            rect(area.x, area.y, area.width, area.height);
        }
    }
}
