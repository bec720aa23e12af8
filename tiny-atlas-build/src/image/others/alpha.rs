//! The alpha of TGAs and BMPs, whose headers often say nothing true of it. This reads it as Aseprite does.

use super::decode_as_stored;
use crate::image::{Format, Image};
use crate::support::error::Result;
use crate::support::limits::Budget;

pub(super) fn mend_tga(image: &mut Image, bytes: &[u8], budget: &mut Budget) -> Result<()> {
    let Some(&[_, _, kind @ (2 | 10), .., depth, descriptor]) = bytes.first_chunk::<18>() else {
        return Ok(());
    };
    let alpha_bits = descriptor & 15;
    if depth == 16 && alpha_bits == 1 {
        // The library drops that bit. Told that the pixels are grey and alpha, it gives each one's two bytes.
        let mut as_grey = bytes.to_vec();
        as_grey[2] = kind + 1;
        as_grey[17] = descriptor & !15 | 8;
        let raw = decode_as_stored(Format::Tga, &as_grey, budget)?;
        for (pixel, [.., high_byte]) in image.pixels_mut().iter_mut().zip(raw.pixels()) {
            pixel[3] = if high_byte & 0x80 == 0 { 0 } else { 255 };
        }
    }
    make_opaque_if_unused(image, alpha_bits > 0);
    Ok(())
}

pub(super) fn mend_bmp(image: &mut Image, bytes: &[u8]) {
    let Some(head) = bytes.first_chunk::<34>() else { return };
    let long = |at: usize| i32::from_le_bytes([head[at], head[at + 1], head[at + 2], head[at + 3]]);
    let has_sizes_of_32_bits = long(14) >= 40;
    if !has_sizes_of_32_bits || head[28] != 32 {
        return;
    }
    let has_masks = long(30) != 0;
    if !has_masks {
        // The library takes the fourth byte for padding.
        let [width, height] = image.size().map(usize::from);
        let stored = bytes.get(long(10) as usize..).unwrap_or_default().as_chunks::<4>().0;
        for (index, row) in stored.chunks(width.max(1)).take(height).enumerate() {
            let y = if long(22) < 0 { index } else { height - 1 - index };
            for (pixel, [.., alpha]) in image.row_mut(y).iter_mut().zip(row) {
                pixel[3] = *alpha;
            }
        }
    }
    make_opaque_if_unused(image, has_masks);
}

/// Alpha that is 0 everywhere was never filled in, unless the file declares it and is wholly blank.
fn make_opaque_if_unused(image: &mut Image, is_declared: bool) {
    let is_blank = is_declared && image.pixels().iter().all(|&pixel| pixel == [0; 4]);
    if !is_blank && image.pixels().iter().all(|pixel| pixel[3] == 0) {
        for pixel in image.pixels_mut() {
            pixel[3] = 255;
        }
    }
}
