//! A font as any of its readers leaves it, and finishing that as the settings say.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tiny_atlas_format::{FontInfo, Glyph, MAX_FRAMES};

use crate::model::{Art, Picture, Typeface};
use crate::settings::FontSettings;
use crate::support::error::{Error, Result};
use crate::support::limits::MAX_SIDE;
use crate::support::text::first_few;

/// Where a file's own glyph for missing characters is kept.
pub(super) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

pub(super) struct Draft {
    pub(super) info: FontInfo,
    pictures: BTreeMap<char, Picture>,
    /// The advance of a space, if it has no glyph for one.
    pub(super) space: i16,
}

impl Draft {
    pub(super) fn new(line_height: u16, baseline: i16) -> Self {
        let space = line_height.div_ceil(4) as i16;
        Self {
            info: FontInfo::new(String::new(), line_height, baseline),
            pictures: BTreeMap::new(),
            space,
        }
    }

    /// Adds a glyph whose canvas's corner lies at `corner` from the pen and the line's top.
    pub(super) fn add(
        &mut self,
        character: char,
        picture: &Picture,
        corner: [i32; 2],
        advance: i16,
    ) -> Result<()> {
        if self.info.glyphs.len() == MAX_FRAMES {
            return Err(Error::limit(
                format!("it is over the limit of {MAX_FRAMES} glyphs"),
                "list fewer `chars`",
            ));
        }
        // Many fonts leave their glyph for missing characters blank, which would hide the fault.
        if character == UNKNOWN && picture.image.pixels().is_empty() {
            return Ok(());
        }
        self.info.glyphs.insert(character, Glyph::new(None, advance));
        self.pictures.remove(&character);
        if picture.image.pixels().is_empty() {
            return Ok(());
        }
        // A clear pixel all round lets its edges fade under linear filtering.
        let canvas = picture.image.size().map(|side| (side + 2).min(MAX_SIDE + 1));
        let pivot = [0, 1].map(|axis| (1 - corner[axis] - i32::from(picture.offset[axis])) as f32);
        let blank = picture.part(Default::default());
        let glyph = Picture {
            image: Arc::clone(&picture.image),
            offset: [1, 1],
            canvas,
            pivot: Some(pivot),
            ..blank
        };
        self.pictures.insert(character, glyph);
        Ok(())
    }

    pub(super) fn add_to(
        mut self,
        art: &mut Art,
        name: &str,
        settings: &FontSettings,
    ) -> Result<()> {
        let glyphs = &mut self.info.glyphs;
        if glyphs.keys().all(|&it| it == UNKNOWN) {
            return Err(Error::new(
                "it has no glyph for any of the characters",
                "export it again, or list other `chars`",
            ));
        }
        glyphs.entry(' ').or_insert(Glyph::new(None, self.space));
        let wanted = BTreeSet::from_iter(settings.characters().into_iter().flatten());
        let lacking = Vec::from_iter(
            wanted.iter().filter(|it| !glyphs.contains_key(it)).map(|it| format!("{it:?}")),
        );
        if !lacking.is_empty() {
            let cause = format!("it has no glyph for {}", first_few(&lacking));
            return Err(Error::setting(
                cause,
                "take them out of `chars`, or use a font that has them",
            ));
        }
        if let Some(lacking) = settings.fallback.filter(|it| !glyphs.contains_key(it)) {
            return Err(Error::setting(
                format!("it has no glyph for its `fallback` {lacking:?}"),
                "choose one that it has",
            ));
        }
        let spacing = settings.spacing.unwrap_or((settings.proportional == Some(true)).into());
        glyphs.values_mut().for_each(|glyph| glyph.advance = glyph.advance.saturating_add(spacing));
        self.info
            .kerning
            .retain(|pair, amount| *amount != 0 && pair.iter().all(|it| glyphs.contains_key(it)));
        self.info.fallback =
            settings.fallback.or([UNKNOWN, '?'].into_iter().find(|it| glyphs.contains_key(it)));
        self.info.name = name.into();
        let pictures = self.pictures.keys().copied().zip(art.pictures.len()..).collect();
        art.pictures.extend(self.pictures.into_values());
        art.groups.fonts.push(Typeface { info: self.info, pictures });
        Ok(())
    }
}

/// Which of a file's characters are packed: those of `chars` if it is set, a space and the fallback.
pub(super) fn chosen(settings: &FontSettings) -> Option<BTreeSet<char>> {
    Some(settings.characters()?.chain([' ', settings.fallback.unwrap_or(UNKNOWN)]).collect())
}
