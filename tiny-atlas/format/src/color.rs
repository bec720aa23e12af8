//! The rounding of colours, on which compile-time conversion and run-time drawing must agree.

/// `a × b / 255`, to the nearest whole number.
#[inline(always)]
pub const fn multiply(a: u8, b: u8) -> u8 {
    divide_by_255(a as u32 * b as u32)
}

/// `value / 255` to the nearest whole number, for a value of at most 255².
#[inline(always)]
pub const fn divide_by_255(value: u32) -> u8 {
    let biased = value + 128;
    ((biased + (biased >> 8)) >> 8) as u8
}

/// Straight RGBA with its colour multiplied by its alpha.
#[inline(always)]
pub const fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    [multiply(r, a), multiply(g, a), multiply(b, a), a]
}

/// Premultiplied RGBA with its alpha divided out. A channel above the alpha counts as full.
#[inline]
pub fn unpremultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let straight = |channel: u8| {
        let scaled = u32::from(channel) * 255 + u32::from(a / 2);
        scaled.checked_div(a.into()).unwrap_or(0).min(255) as u8
    };
    [straight(r), straight(g), straight(b), a]
}

/// Makes RGBA of the grey and alpha pairs that fill the first half of `bytes`.
pub fn expand_grey(bytes: &mut [u8]) {
    // Backward, so that each pixel grows into bytes that have been read already.
    for index in (0..bytes.len() / 4).rev() {
        let grey = bytes[index * 2];
        let alpha = bytes[index * 2 + 1];
        bytes[index * 4..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
    }
}

/// The nearest 16-bit colour, with red in the top five bits.
#[inline]
pub const fn to_rgb565([r, g, b]: [u8; 3]) -> u16 {
    (multiply(r, 31) as u16) << 11 | (multiply(g, 63) as u16) << 5 | multiply(b, 31) as u16
}

/// The Game Boy Advance's colour, with red in the lowest five bits. Each level loses its lowest three
/// bits, as in agb and in the artists' tools.
#[inline]
pub const fn to_rgb555([r, g, b]: [u8; 3]) -> u16 {
    (r >> 3) as u16 | ((g >> 3) as u16) << 5 | ((b >> 3) as u16) << 10
}

/// The 24-bit colour that a 16-bit one stands for.
#[inline]
pub const fn from_rgb565(color: u16) -> [u8; 3] {
    let r = (color >> 11) as u8;
    let g = (color >> 5) as u8 & 63;
    let b = color as u8 & 31;
    [r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2]
}

/// How light a colour looks, from 0 to 255,000.
#[inline]
pub const fn lightness([r, g, b]: [u8; 3]) -> u32 {
    299 * r as u32 + 587 * g as u32 + 114 * b as u32
}

/// Whether a colour is white on a display of one bit.
#[inline]
pub const fn is_light(color: [u8; 3]) -> bool {
    lightness(color) >= 127_500
}

/// Formats with one bit of alpha draw a pixel whose alpha is at least this.
pub const OPAQUE_FROM: u8 = 128;
