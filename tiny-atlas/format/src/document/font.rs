//! Fonts, whose glyphs are frames.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::Document;
use super::counts::{check_count, check_unique};
use crate::MAX_KERNING_PAIRS;
use crate::characters::{is_no_break_space, needs_no_glyph};
use crate::error::{Excerpt, Problem};
use crate::views::NONE;

/// A font's glyphs and measures, in pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FontInfo {
    /// Unique among the fonts.
    pub name: String,
    /// From one line's top to the next's.
    pub line_height: u16,
    /// From a line's top to where its letters stand.
    pub baseline: i16,
    /// The character whose glyph stands in for one that it lacks.
    pub fallback: Option<char>,
    /// Each character's glyph.
    pub glyphs: BTreeMap<char, Glyph>,
    /// What is added to the pen between two characters.
    pub kerning: BTreeMap<[char; 2], i16>,
}

/// How one character is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glyph {
    /// The index of its frame, whose pivot lies at the pen and the line's top. A space has none.
    pub frame: Option<u16>,
    /// How far it moves the pen.
    pub advance: i16,
    /// Whether it keeps its own colours in a text that has one.
    pub is_icon: bool,
}

impl Glyph {
    /// A glyph that shows `frame`.
    pub fn new(frame: Option<u16>, advance: i16) -> Self {
        Self { frame, advance, is_icon: false }
    }
}

impl FontInfo {
    /// A font without glyphs.
    pub fn new(name: String, line_height: u16, baseline: i16) -> Self {
        Self { name, line_height, baseline, ..Self::default() }
    }

    /// Whether it can set a `character` without its fallback.
    pub fn has(&self, character: char) -> bool {
        let code = character.into();
        needs_no_glyph(code)
            || self.glyphs.contains_key(&character)
            || is_no_break_space(code) && self.glyphs.contains_key(&' ')
    }

    /// The bytes of its `FontTable`.
    pub(super) fn encode(&self) -> Vec<u8> {
        let fallback = self.glyphs.keys().position(|&it| Some(it) == self.fallback);
        let fallback = fallback.map_or(NONE, |it| it as u16);
        let head = [self.line_height, self.baseline as u16, fallback, self.glyphs.len() as u16];
        let mut bytes = Vec::from_iter(head.into_iter().flat_map(u16::to_le_bytes));
        // The longest run of ASCII is found without a search.
        let ascii = self.glyphs.keys().take_while(|it| it.is_ascii());
        let offsets = Vec::from_iter(ascii.zip(0..).map(|(&it, at)| u32::from(it) - at));
        let longest = offsets.chunk_by(PartialEq::eq).max_by_key(|run| run.len());
        bytes.extend(longest.map_or(0, |run| run[0]).to_le_bytes());
        let icons =
            Vec::from_iter(self.glyphs.values().filter(|it| it.is_icon).filter_map(|it| it.frame));
        bytes.extend([icons.len() as u16].into_iter().chain(icons).flat_map(u16::to_le_bytes));
        for (&character, glyph) in &self.glyphs {
            bytes.extend(u32::from(character).to_le_bytes());
            bytes.extend(
                [glyph.frame.unwrap_or(NONE).to_le_bytes(), glyph.advance.to_le_bytes()]
                    .as_flattened(),
            );
        }
        let mut pairs = Vec::new();
        for &first in self.glyphs.keys().filter(|_| !self.kerning.is_empty()) {
            let mut followers = 0_u128;
            let start = pairs.len() as u32 / 6;
            for (&[_, second], amount) in self.kerning.range([first, '\0']..=[first, char::MAX]) {
                followers |= 1_u128.checked_shl(second.into()).unwrap_or(0);
                pairs.extend(
                    u32::from(second).to_le_bytes().into_iter().chain(amount.to_le_bytes()),
                );
            }
            let before =
                (0..16).map(|byte| (followers & ((1 << (8 * byte)) - 1)).count_ones() as u8);
            bytes.extend(
                followers.to_le_bytes().into_iter().chain(before).chain(start.to_le_bytes()),
            );
        }
        [bytes, pairs].concat()
    }
}

impl Document {
    pub(super) fn check_fonts(&self) -> Result<(), Problem> {
        check_count("glyphs", self.fonts.iter().map(|it| it.glyphs.len()).sum())?;
        check_kerning(self.fonts.iter().map(|it| it.kerning.len()).sum())?;
        for font in &self.fonts {
            let mut frames = font.glyphs.values().filter_map(|it| it.frame);
            let why = if font.name.is_empty() {
                "has no name"
            } else if font.fallback.is_some_and(|it| !font.glyphs.contains_key(&it)) {
                "has no glyph for its fallback"
            } else if frames.any(|frame| usize::from(frame) >= self.frames.len()) {
                "has a frame that is not there"
            } else {
                continue;
            };
            return Err(Problem::Group { what: "font", name: Excerpt::of(&font.name), why });
        }
        check_unique("fonts", self.fonts.iter().map(|it| &it.name))
    }
}

pub(super) fn check_kerning(pairs: usize) -> Result<(), Problem> {
    let too_many = Problem::Limit { what: "pairs of kerning", limit: MAX_KERNING_PAIRS };
    if pairs > MAX_KERNING_PAIRS { Err(too_many) } else { Ok(()) }
}
