//! A sheet's pixels as the bytes that a device takes.

pub(crate) mod banked;
mod banks;
mod decoded;
mod format;
pub(crate) mod gba;
pub(crate) mod indexed;
pub(crate) mod mono;
pub(crate) mod rgb565;
pub(crate) mod runs;
pub(crate) mod wasm4;

pub(crate) use banks::describe_renumbered;
pub(crate) use decoded::Decoded;
pub use format::PixelFormat;
use tiny_atlas_format::color::premultiply;

use crate::image::Image;

/// A page as premultiplied RGBA.
pub(crate) fn rgba8(page: &Image) -> Vec<u8> {
    let mut copy = page.clone();
    for pixel in copy.pixels_mut() {
        match pixel[3] {
            255 => {}
            0 => *pixel = [0; 4],
            _ => *pixel = premultiply(*pixel),
        }
    }
    copy.into_bytes()
}
