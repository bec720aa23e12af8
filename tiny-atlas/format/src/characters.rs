//! What characters mean for setting text, which the build and the runtime must agree on.

/// It is always drawn as the font's space.
pub const NO_BREAK_SPACE: char = '\u{a0}';
/// A line may break here.
pub const ZERO_WIDTH_SPACE: char = '\u{200b}';
/// A line may not break here.
pub const WORD_JOINER: char = '\u{2060}';

/// Whether it is drawn as a space in a font that lacks it.
#[inline]
pub const fn is_no_break_space(code: u32) -> bool {
    matches!(code, 0xa0 | 0x2007 | 0x202f)
}

/// Whether it draws nothing and takes no room: a soft hyphen, a mark of zero width, a selector of variants, or
/// one of the isolates that Fluent puts round a value.
#[inline]
pub const fn is_invisible(code: u32) -> bool {
    matches!(
        code,
        0xad | 0x200b | 0x200c | 0x200e | 0x2060 | 0x2066 | 0x2068 | 0x2069 | 0xfe00
            ..=0xfe0f | 0xfeff
    )
}

/// Whether it is that, a line break or a tab.
#[inline]
pub const fn needs_no_glyph(code: u32) -> bool {
    matches!(code, 9 | 10 | 13) || is_invisible(code)
}
