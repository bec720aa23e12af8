//! What all three forms of a BMFont say, and the checks on it.

use std::collections::BTreeMap;

use tiny_atlas_format::{MAX_FRAMES, MAX_KERNING_PAIRS, MAX_PAGES, Rect};

use super::code_pages::{CodePage, decode};
use crate::import::fonts::raw_font::UNKNOWN;
use crate::support::error::{Error, Result};

#[derive(Default)]
pub(super) struct Description {
    pub(super) line_height: u16,
    pub(super) baseline: i16,
    /// The size of each page, or zeros.
    pub(super) page_size: [i64; 2],
    /// Whether each channel of a page has glyphs of its own.
    pub(super) is_packed: bool,
    /// What red, green, blue and alpha hold, where it says.
    pub(super) channels: [Option<Holds>; 4],
    /// Whether it says that its glyphs have no outline.
    pub(super) lacks_outline: bool,
    /// What numbers its glyphs, if Unicode does not.
    pub(super) code_page: Option<CodePage>,
    pub(super) pages: BTreeMap<i64, String>,
    pub(super) chars: Vec<Char>,
    pub(super) kerning: BTreeMap<[char; 2], i16>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Glyph,
    Outline,
    Both,
}

impl Holds {
    /// The other numbers stand for a channel that is all zero or all one.
    pub(super) fn numbered(number: i64) -> Option<Self> {
        [Self::Glyph, Self::Outline, Self::Both].get(usize::try_from(number).ok()?).copied()
    }
}

pub(super) struct Char {
    /// Where the file has it, for messages.
    pub(super) place: String,
    pub(super) character: char,
    pub(super) area: Rect,
    pub(super) offset: [i16; 2],
    pub(super) advance: i16,
    pub(super) page: i64,
    pub(super) channels: i64,
}

impl Description {
    /// Whether a `channel` has both a glyph and its outline.
    pub(super) fn has_both_in(&self, channel: usize) -> bool {
        self.channels[channel] == Some(Holds::Both) && !self.lacks_outline
    }

    /// Gives the glyphs the characters that their numbers have in its code page.
    pub(super) fn decode_code_page(&mut self) -> Result<()> {
        let characters = || self.chars.iter().map(|it| it.character).filter(|&it| it != UNKNOWN);
        // A number past a byte shows that it is in Unicode after all.
        let encoding = match self.code_page.filter(|_| characters().all(|it| it <= '\u{ff}')) {
            Some(CodePage::Known(encoding)) => encoding,
            Some(CodePage::Oem) if !characters().all(|it| it.is_ascii()) => {
                return Err(Error::new(
                    "its glyphs are numbered in the OEM code page of an unknown machine",
                    "export it as Unicode",
                ));
            }
            _ => return Ok(()),
        };
        let decoded = |character: char| {
            u8::try_from(character).map_or(Some(character), |byte| decode(encoding, byte))
        };
        self.chars.retain_mut(|it| {
            decoded(it.character).map(|character| it.character = character).is_some()
        });
        let pairs = self.kerning.iter().filter_map(|(&[first, second], &amount)| {
            Some(([decoded(first)?, decoded(second)?], amount))
        });
        self.kerning = pairs.collect();
        Ok(())
    }

    pub(super) fn add_page(&mut self, id: i64, file: String) -> Result<()> {
        self.pages.insert(id, file);
        within(self.pages.len(), MAX_PAGES, "pages")
    }

    /// Takes a `char`'s numbers, in the order of the binary form.
    pub(super) fn add_char(&mut self, place: String, numbers: [i64; 10]) -> Result<()> {
        let [id, x, y, width, height, left, top, advance, page, channels] = numbers;
        let side = |what, value| fitted::<u16>(what, value);
        let area = Rect::new(
            side("x", x)?.into(),
            side("y", y)?.into(),
            side("width", width)?.into(),
            side("height", height)?.into(),
        );
        let offset = [fitted("xoffset", left)?, fitted("yoffset", top)?];
        let advance = fitted("xadvance", advance)?;
        // Half of a surrogate pair is no character, and no text can ask for it.
        self.chars.extend(character(id).map(|character| Char {
            place,
            character,
            area,
            offset,
            advance,
            page,
            channels,
        }));
        within(self.chars.len(), MAX_FRAMES, "glyphs")
    }

    pub(super) fn add_kerning(&mut self, [first, second, amount]: [i64; 3]) -> Result<()> {
        if let (Some(first), Some(second)) = (character(first), character(second)) {
            self.kerning.insert([first, second], fitted("amount", amount)?);
        }
        within(self.kerning.len(), MAX_KERNING_PAIRS, "pairs of kerning")
    }
}

/// BMFont numbers its glyph for missing characters -1, and Hiero 0.
fn character(id: i64) -> Option<char> {
    if matches!(id, -1 | 0 | 0xffff_ffff) {
        Some(UNKNOWN)
    } else {
        char::from_u32(id.try_into().ok()?)
    }
}

pub(super) fn fitted<T: TryFrom<i64>>(what: &str, value: i64) -> Result<T> {
    value.try_into().map_err(|_| damaged(format!("`{what}` is {value}, which is out of range")))
}

fn within(count: usize, limit: usize, what: &str) -> Result<()> {
    match count > limit {
        true => Err(Error::limit(
            format!("it is over the limit of {limit} {what}"),
            "export fewer characters",
        )),
        false => Ok(()),
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(cause, "export the font again")
}
