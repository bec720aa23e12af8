//! Which characters a font is to have, and the check that it has them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use tiny_atlas_format::FontInfo;
use tiny_atlas_format::characters::{NO_BREAK_SPACE, is_invisible, needs_no_glyph};

use super::texts::{self, Place};
use crate::settings::FontSettings;
use crate::support::error::{Error, Result};
use crate::support::scripts::why_undrawable;
use crate::support::text::first_few;

pub(super) struct Repertoire<'a> {
    /// Those of `chars`, in order.
    listed: Vec<char>,
    ranges: Vec<RangeInclusive<char>>,
    of_texts: Vec<(char, Place)>,
    /// The frame of each icon.
    pub(super) icons: BTreeMap<char, &'a str>,
    /// What it has if it can, whatever else is asked for.
    basics: [char; 2],
    is_chosen: bool,
}

impl<'a> Repertoire<'a> {
    pub(super) fn new(settings: &'a FontSettings, text_files: &[PathBuf]) -> Result<Self> {
        let listed =
            settings.chars.iter().flat_map(|it| it.chars()).filter(|it| !matches!(it, '\n' | '\r'));
        let icons =
            settings.icons.iter().map(|(key, frame)| Ok((icon_character(key)?, frame.as_str())));
        Ok(Self {
            listed: listed.collect(),
            ranges: settings.ranges.iter().map(|it| range(it)).collect::<Result<_>>()?,
            of_texts: texts::characters(text_files)?,
            icons: icons.collect::<Result<_>>()?,
            basics: [' ', settings.fallback.unwrap_or('?')],
            is_chosen: settings.chars.is_some()
                || !settings.ranges.is_empty()
                || !settings.texts.is_empty(),
        })
    }

    /// Those of `chars` and then those of `ranges`, which is what the cells of a grid show.
    pub(super) fn in_order(&self) -> impl Iterator<Item = char> {
        self.listed.iter().copied().chain(self.ranges.iter().cloned().flatten())
    }

    /// The characters to take from its files, if the settings choose any. Otherwise each reader has its default.
    pub(super) fn chosen(&self) -> Option<BTreeSet<char>> {
        let all = self.in_order().chain(self.of_texts.iter().map(|it| it.0)).chain(self.basics);
        let is_drawn = |it: &char| {
            !needs_no_glyph((*it).into()) && *it != NO_BREAK_SPACE && !self.icons.contains_key(it)
        };
        self.is_chosen.then(|| all.filter(is_drawn).collect())
    }

    /// Refuses a `font` that cannot draw all that it must.
    /// `has_pixels` says whether a glyph draws anything.
    pub(super) fn check(&self, font: &FontInfo, has_pixels: impl Fn(char) -> bool) -> Result<()> {
        Error::check_all(
            [self.check_settings(font), self.check_texts(font, has_pixels)]
                .into_iter()
                .filter_map(Result::err)
                .collect(),
        )
    }

    fn check_settings(&self, font: &FontInfo) -> Result<()> {
        let lacking = BTreeSet::from_iter(self.listed.iter().filter(|&&it| !font.has(it)));
        if !lacking.is_empty() {
            let lacking = Vec::from_iter(lacking.iter().map(|it| format!("{it:?}")));
            let cause = format!("it has no glyph for {}", first_few(&lacking));
            return Err(Error::setting(
                cause,
                "take them out of `chars`, or use a font that has them",
            ));
        }
        if let Some(range) = self.ranges.iter().find(|&range| !range.clone().any(|it| font.has(it)))
        {
            let cause = format!("it has no glyph from {:?} to {:?}", range.start(), range.end());
            return Err(Error::setting(
                cause,
                "take that out of `ranges`, or add a `file` that has them",
            ));
        }
        Ok(())
    }

    fn check_texts(&self, font: &FontInfo, has_pixels: impl Fn(char) -> bool) -> Result<()> {
        let is_blank =
            |it: char| !(it.is_whitespace() || needs_no_glyph(it.into()) || has_pixels(it));
        let mut faults = BTreeMap::<(&Place, Option<String>), String>::new();
        for (character, place) in self.of_texts.iter().filter(|it| !self.icons.contains_key(&it.0))
        {
            let why = why_undrawable(*character);
            if why.is_some() || !font.has(*character) || is_blank(*character) {
                faults.entry((place, why)).or_default().push(*character);
            }
        }
        if faults.is_empty() {
            return Ok(());
        }
        let help = match faults.keys().all(|(_, why)| why.is_some()) {
            true => {
                "glyphs are set one by one from the left, so change those texts or take them out of `texts`"
            }
            false => {
                "add a `file` that has the missing glyphs, or give them `icons`, or change those texts"
            }
        };
        let lines = faults.iter().map(|((Place { file, line }, why), characters)| {
            let fault = why.as_ref().map_or("has no glyph".into(), |why| format!("is {why}"));
            format!("{}:{line}: {characters:?} {fault}", file.display())
        });
        Err(Error::setting(
            "it cannot draw all of its `texts`; each character is listed at its first use:",
            help,
        )
        .listing(lines))
    }
}

/// One character, or two with a hyphen between.
fn range(text: &str) -> Result<RangeInclusive<char>> {
    match Vec::from_iter(text.chars())[..] {
        [only] => Ok(only..=only),
        [first, '-', last] if first <= last => Ok(first..=last),
        _ => Err(Error::setting(
            format!("{text:?} of `ranges` is no range"),
            r#"give its first and its last character, as in "a-z" or "\u0400-\u04ff""#,
        )),
    }
}

/// An emoji is often typed with a selector after it.
fn icon_character(key: &str) -> Result<char> {
    match Vec::from_iter(key.chars().filter(|&it| !is_invisible(it.into())))[..] {
        [only] if !only.is_whitespace() && !only.is_control() => Ok(only),
        _ => Err(Error::setting(
            format!("the key {key:?} of `icons` is not one visible character"),
            r#"write it as in `"♥" = "ui/heart"`"#,
        )),
    }
}
