//! A font as any of its readers leaves it, and finishing that as the settings say.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tiny_atlas_format::{FontInfo, Glyph, MAX_FRAMES};

use super::repertoire::Repertoire;
use crate::model::{Art, Picture, Typeface};
use crate::settings::FontSettings;
use crate::support::error::{Error, Result};
use crate::support::hint::suggest;
use crate::support::limits::MAX_SIDE;

/// Where a file's own glyph for missing characters is kept.
pub(super) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

pub(super) struct RawFont {
    pub(super) info: FontInfo,
    pictures: BTreeMap<char, Picture>,
    /// The advance of a space, if it has no glyph for one.
    pub(super) space: i16,
}

impl RawFont {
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
        check_glyph_count(self.info.glyphs.len() + 1)?;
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

    /// Adds the glyphs of a later file, on its own baseline. Its lines grow to hold those.
    pub(super) fn extend(&mut self, mut later: Self) {
        if later.pictures.is_empty() {
            return self.info.glyphs.append(&mut later.info.glyphs);
        }
        let baseline = self.info.baseline.max(later.info.baseline);
        for raw in [&mut *self, &mut later] {
            let step = baseline.saturating_sub(raw.info.baseline);
            raw.pictures
                .values_mut()
                .flat_map(|it| &mut it.pivot)
                .for_each(|[_, y]| *y -= f32::from(step));
            raw.info.line_height = raw.info.line_height.saturating_add(step as u16);
        }
        self.info.baseline = baseline;
        self.info.line_height = self.info.line_height.max(later.info.line_height);
        self.info.kerning.extend(
            later
                .info
                .kerning
                .into_iter()
                .filter(|(pair, _)| pair.iter().all(|it| later.info.glyphs.contains_key(it))),
        );
        self.info.glyphs.append(&mut later.info.glyphs);
        self.pictures.append(&mut later.pictures);
    }

    /// An icon stands on the baseline, or if it is too tall for that lies in the middle of the line.
    fn add_icon(&mut self, character: char, frame: &str, art: &Art) -> Result<()> {
        let names = || art.pictures.iter().filter_map(|it| it.name.as_deref());
        let Some(picture) = art.pictures.iter().find(|it| it.name.as_deref() == Some(frame)) else {
            return Err(Error::setting(
                format!("its icon {character:?} is {frame:?}, which is no frame"),
                suggest("frame", frame, names()),
            ));
        };
        let [width, height] = picture.canvas.map(i32::from);
        let above = i32::from(self.info.baseline) - height;
        let top = if above >= 0 { above } else { (i32::from(self.info.line_height) - height) / 2 };
        self.add(character, picture, [0, top], width as i16)?;
        self.info.glyphs.entry(character).and_modify(|it| it.is_icon = true);
        self.info.kerning.retain(|pair, _| !pair.contains(&character));
        Ok(())
    }

    pub(super) fn add_to(
        mut self,
        art: &mut Art,
        name: &str,
        settings: &FontSettings,
        repertoire: &Repertoire<'_>,
    ) -> Result<()> {
        for (&character, frame) in &repertoire.icons {
            self.add_icon(character, frame, art)?;
        }
        let is_empty = self.info.glyphs.keys().all(|&it| it == UNKNOWN);
        self.info.glyphs.entry(' ').or_insert(Glyph::new(None, self.space));
        // A font that lacks some characters is added all the same, for a raw to show.
        let coverage = repertoire.check(&self.info, |it| self.pictures.contains_key(&it));
        if is_empty {
            coverage?;

            return Err(Error::setting(
                "it has no glyph for any of the characters",
                "export it again, or list other `chars`",
            ));
        }
        let glyphs = &mut self.info.glyphs;
        if let Some(lacking) = settings.fallback.filter(|it| !glyphs.contains_key(it)) {
            return Err(Error::setting(
                format!("it has no glyph for its `fallback` {lacking:?}"),
                "choose one that it has",
            ));
        }
        let spacing = settings.spacing.unwrap_or((settings.proportional == Some(true)).into());
        glyphs.values_mut().for_each(|glyph| glyph.advance = glyph.advance.saturating_add(spacing));
        glyphs.extend(settings.space.map(|width| (' ', Glyph::new(None, width))));
        self.info
            .kerning
            .retain(|pair, amount| *amount != 0 && pair.iter().all(|it| glyphs.contains_key(it)));
        self.info.fallback =
            settings.fallback.or(['?', UNKNOWN].into_iter().find(|it| glyphs.contains_key(it)));
        if self.info.fallback != Some(UNKNOWN)
            && repertoire.chosen().is_some_and(|it| !it.contains(&UNKNOWN))
        {
            glyphs.remove(&UNKNOWN);
            self.pictures.remove(&UNKNOWN);
            self.info.kerning.retain(|pair, _| !pair.contains(&UNKNOWN));
        }
        self.info.name = name.into();
        let pictures = self.pictures.keys().copied().zip(art.pictures.len()..).collect();
        art.pictures.extend(self.pictures.into_values());
        art.groups.fonts.push(Typeface { info: self.info, pictures });
        coverage
    }
}

/// Which characters to take from one of a font's files.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(feature = "bmfont", feature = "truetype")), allow(dead_code))]
pub(super) struct Wanted<'a> {
    /// None leaves the choice to the file's reader.
    pub(super) chosen: Option<&'a BTreeSet<char>>,
    /// What the files before it have given.
    pub(super) earlier: Option<&'a RawFont>,
}

#[cfg(any(feature = "bmfont", feature = "truetype"))]
impl Wanted<'_> {
    /// Whether no earlier file has given it.
    pub(super) fn is_missing(self, character: char) -> bool {
        self.earlier.is_none_or(|it| !it.info.glyphs.contains_key(&character))
    }
}

pub(super) fn check_glyph_count(count: usize) -> Result<()> {
    if count > MAX_FRAMES {
        return Err(Error::limit(
            format!("it is over the limit of {MAX_FRAMES} glyphs"),
            "pack fewer characters",
        ));
    }
    Ok(())
}
