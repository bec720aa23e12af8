//! A colour as users write it.

use tiny_atlas_format::color;

/// An sRGB colour with straight alpha.
///
/// Arrays and tuples of three or four bytes convert into it, and so does `0xRRGGBB`.
///
/// ```
/// use tiny_atlas::Color;
///
/// assert_eq!(Color::from(0xff8000), Color::rgb(255, 128, 0));
/// assert_eq!(Color::rgba(255, 0, 0, 51).premultiplied(), [51, 0, 0, 51]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is clear and 255 opaque.
    pub a: u8,
}

impl Color {
    /// As a sprite's colour, this leaves its art unchanged.
    pub const WHITE: Self = Self::hex(0xff_ff_ff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// No colour at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// Red, green, blue and alpha, with the first three multiplied by the last.
    #[inline]
    pub const fn premultiplied(self) -> [u8; 4] {
        color::premultiply([self.r, self.g, self.b, self.a])
    }

    /// The nearest 16-bit colour, with red in the top five bits. Alpha is ignored.
    #[inline]
    pub const fn to_rgb565(self) -> u16 {
        color::to_rgb565([self.r, self.g, self.b])
    }

    /// The Game Boy Advance's colour: the top five bits of each level, with red lowest.
    #[inline]
    pub const fn to_rgb555(self) -> u16 {
        color::to_rgb555([self.r, self.g, self.b])
    }
}

impl From<[u8; 3]> for Color {
    fn from([r, g, b]: [u8; 3]) -> Self {
        Self::rgb(r, g, b)
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<(u8, u8, u8)> for Color {
    fn from((r, g, b): (u8, u8, u8)) -> Self {
        Self::rgb(r, g, b)
    }
}

impl From<(u8, u8, u8, u8)> for Color {
    fn from((r, g, b, a): (u8, u8, u8, u8)) -> Self {
        Self { r, g, b, a }
    }
}

impl From<u32> for Color {
    fn from(rgb: u32) -> Self {
        Self::hex(rgb)
    }
}

impl From<Color> for [u8; 4] {
    fn from(Color { r, g, b, a }: Color) -> Self {
        [r, g, b, a]
    }
}

/// A fraction as a byte. The cast clamps it, and takes NaN as 0.
#[inline]
pub(crate) const fn unit_to_byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}
