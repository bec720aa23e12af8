//! Casts, grids and fonts as the bytes that generated code holds, read in place.
//!
//! Numbers are little-endian.

use crate::characters::{NO_BREAK_SPACE, is_no_break_space, needs_no_glyph};

/// Stands for no frame, or no glyph.
pub const NONE: u16 = u16::MAX;

#[inline(always)]
const fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

#[inline(always)]
const fn long(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

/// What one role of a cast shows. A table has three bytes for each: a `u16`, and 0 or 1.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CastEntry {
    /// The animation's row.
    pub animation: usize,
    /// Whether that is another facing's.
    pub is_mirrored: bool,
}

impl CastEntry {
    /// Entry `index` of `table`.
    #[inline(always)]
    pub const fn read(table: &[u8], index: usize) -> Self {
        let [low, high, mirrored] = table.as_chunks().0[index];
        Self { animation: u16::from_le_bytes([low, high]) as usize, is_mirrored: mirrored != 0 }
    }

    /// The bytes that [`read`](Self::read) takes for such an entry.
    pub const fn encode(animation: u16, is_mirrored: bool) -> [u8; 3] {
        let [low, high] = animation.to_le_bytes();
        [low, high, is_mirrored as u8]
    }
}

/// Columns, rows, a cell's width and height, and each cell's frame, all as `u16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridTable<'a> {
    head: &'a [u8],
    frames: &'a [[u8; 2]],
}

impl<'a> GridTable<'a> {
    /// A view of `bytes`.
    #[inline]
    pub const fn new(bytes: &'a [u8]) -> Self {
        let (head, frames) = bytes.split_at(8);
        Self { head, frames: frames.as_chunks().0 }
    }

    /// Its columns and rows.
    pub const fn shape(self) -> [usize; 2] {
        [word(self.head, 0) as usize, word(self.head, 2) as usize]
    }

    /// A cell's width and height.
    #[inline]
    pub const fn cell_size(self) -> [u16; 2] {
        [word(self.head, 4), word(self.head, 6)]
    }

    /// The frame of cell `index`.
    #[inline(always)]
    pub const fn get(self, index: usize) -> Option<u16> {
        if index < self.frames.len() { Some(u16::from_le_bytes(self.frames[index])) } else { None }
    }
}

/// A font's numbers.
///
/// | part | holds |
/// |---|---|
/// | head | line height, baseline, the fallback's index and the count of glyphs, in 16 bits; the usual code point less index, in 32 |
/// | icons | their count, and the frame of each, in 16 bits |
/// | each glyph, by code point | that in 32 bits; frame and advance in 16 |
/// | if there is kerning, each glyph | a bit for each ASCII character that it kerns with; for each of those 16 bytes, the bits set before it; where its pairs start, in 32 |
/// | each pair | the second code point in 32 bits; the amount in 16 |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FontTable<'a> {
    /// With the icons.
    head: &'a [u8],
    first: u32,
    glyphs: &'a [[u8; 8]],
    kerns: &'a [[u8; 36]],
    pairs: &'a [[u8; 6]],
}

/// One glyph of a [`FontTable`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GlyphRow {
    /// Its place in the table.
    pub index: usize,
    /// Its character.
    pub code: u32,
    /// Its frame, or [`NONE`].
    pub frame: u16,
    /// How far it moves the pen.
    pub advance: i16,
}

impl<'a> FontTable<'a> {
    /// A view of `bytes`.
    #[inline]
    pub const fn new(bytes: &'a [u8]) -> Self {
        let (head, rest) = bytes.split_at(14 + 2 * word(bytes, 12) as usize);
        let count = word(head, 6) as usize;
        let (glyphs, rest) = rest.split_at(count * 8);
        let (kerns, pairs) = rest.split_at(if rest.is_empty() { 0 } else { count * 36 });
        let glyphs = glyphs.as_chunks().0;
        let kerns = kerns.as_chunks().0;
        let pairs = pairs.as_chunks().0;
        Self { head, first: long(head, 8), glyphs, kerns, pairs }
    }

    /// From one line's top to the next's.
    #[inline]
    pub const fn line_height(&self) -> u16 {
        word(self.head, 0)
    }

    /// From a line's top to where its letters stand.
    pub const fn baseline(&self) -> i16 {
        word(self.head, 2) as i16
    }

    /// The glyph at `index`.
    #[inline(always)]
    pub const fn row(&self, index: usize) -> Option<GlyphRow> {
        if index >= self.glyphs.len() {
            return None;
        }
        let row = &self.glyphs[index];
        Some(GlyphRow {
            index,
            code: long(row, 0),
            frame: word(row, 4),
            advance: word(row, 6) as i16,
        })
    }

    /// What stands in for a character that it lacks.
    #[inline]
    pub const fn fallback(&self) -> Option<GlyphRow> {
        self.row(word(self.head, 4) as usize)
    }

    /// The glyph of a code point.
    #[inline(always)]
    pub const fn glyph(&self, code: u32) -> Option<GlyphRow> {
        match self.row(code.wrapping_sub(self.first) as usize) {
            Some(row) if row.code == code => Some(row),
            _ => self.row(search(self.glyphs, code)),
        }
    }

    /// The glyph that a character other than a line break or a tab is set with, unless that is the fallback.
    #[inline(always)]
    pub const fn glyph_for(&self, code: u32) -> Option<GlyphRow> {
        match self.glyph(if code == NO_BREAK_SPACE as u32 { ' ' as u32 } else { code }) {
            None if is_no_break_space(code) => self.glyph(' ' as u32),
            found => found,
        }
    }

    /// The frames that keep their own colours.
    #[inline]
    pub fn icons(&self) -> impl ExactSizeIterator<Item = u16> + Clone + use<'a> {
        self.head
            .get(14..)
            .unwrap_or_default()
            .as_chunks()
            .0
            .iter()
            .map(|&it| u16::from_le_bytes(it))
    }

    /// Whether any pair of its characters is kerned.
    #[inline(always)]
    pub const fn has_kerning(&self) -> bool {
        !self.kerns.is_empty()
    }

    /// What is added to the pen between the glyph at `index` and the character `next`.
    #[inline(always)]
    pub fn kerning(&self, index: usize, next: u32) -> i16 {
        let Some(own) = self.kerns.get(index) else { return 0 };
        let pair = if next < 128 {
            let byte = next as usize >> 3;
            let bit = 1 << (next & 7);
            if own[byte] & bit == 0 {
                return 0;
            }
            let before = u32::from(own[16 + byte]) + (own[byte] & (bit - 1)).count_ones();
            self.pairs.get((long(own, 32) + before) as usize)
        } else {
            let end =
                self.kerns.get(index + 1).map_or(self.pairs.len(), |it| long(it, 32) as usize);
            let pairs = self.pairs.get(long(own, 32) as usize..end).unwrap_or_default();
            pairs.get(search(pairs, next))
        };
        pair.map_or(0, |pair| word(pair, 4) as i16)
    }

    /// Whether it has a glyph for every character of `text` that needs one.
    pub const fn covers(&self, text: &str) -> bool {
        let mut rest = text.as_bytes();
        // Constants cannot call `chars`.
        while let [first, tail @ ..] = rest {
            let more = first.leading_ones().saturating_sub(1) as usize;
            let mut code = *first as u32 & if more == 0 { 0x7f } else { 0x3f >> more };
            let mut at = 0;
            while at < more {
                code = code << 6 | tail[at] as u32 & 0x3f;
                at += 1;
            }
            if !needs_no_glyph(code) && self.glyph_for(code).is_none() {
                return false;
            }
            rest = tail.split_at(more).1;
        }
        true
    }
}

/// The index of the row that starts with `code`, or else one past the end.
#[inline]
const fn search<const N: usize>(rows: &[[u8; N]], code: u32) -> usize {
    let mut low = 0;
    let mut len = rows.len();
    while len > 1 {
        let middle = low + len / 2;
        low = if long(&rows[middle], 0) <= code { middle } else { low };
        len -= len / 2;
    }
    if len == 1 && long(&rows[low], 0) == code { low } else { rows.len() }
}
