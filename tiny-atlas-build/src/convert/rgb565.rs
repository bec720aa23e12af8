//! 16-bit colour, with an unused value for clear.

use tiny_atlas_format::color::to_rgb565;

use crate::Image;
use crate::image::color::opaque;
use crate::support::error::{Error, Result};

/// The customary key, which is taken if the art leaves it free.
const MAGENTA: u16 = 0xf81f;

/// A page's bytes, and the value in them that means clear.
pub(crate) fn convert(image: &Image, is_big_endian: bool) -> Result<(Vec<u8>, u16)> {
    let colors = Vec::from_iter(image.pixels().iter().map(|&pixel| opaque(pixel).map(to_rgb565)));
    let mut is_used = vec![false; 1 << 16];
    colors.iter().flatten().for_each(|&color| is_used[usize::from(color)] = true);
    let key = (MAGENTA..=u16::MAX).chain(0..MAGENTA).find(|&key| !is_used[usize::from(key)]);
    let key = key.ok_or_else(|| {
        Error::new("the art uses all 65536 colours, leaving none to mean clear", "free one")
    })?;
    let to_bytes = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
    let bytes = Vec::from_iter(colors.iter().flat_map(|color| to_bytes(color.unwrap_or(key))));
    Ok((bytes, key))
}
