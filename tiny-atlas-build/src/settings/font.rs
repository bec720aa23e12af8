//! The settings of one font.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};

use super::lists::one_or_several;
use super::tables::{Merge, take_later};
use crate::support::error::Line;

/// Where a font's glyphs come from.
///
/// ```
/// use tiny_atlas_build::{Builder, FontSettings};
///
/// let builder = Builder::new("art")
///     .input("art")
///     .font("small", FontSettings::file("art/small.fnt"))
///     .font("title", FontSettings::file("fonts/title.ttf").size(16.0).smooth(false))
///     .font("body", FontSettings::file("latin.ttf").or_file("cjk.otf").size(12.0).texts("lang").range('0'..='9'))
///     .font("score", FontSettings::grid("digits", "0123456789"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct FontSettings {
    #[serde(default, deserialize_with = "paths")]
    pub(crate) file: Vec<PathBuf>,
    pub(crate) grid: Option<String>,
    pub(crate) chars: Option<String>,
    #[serde(default, deserialize_with = "one_or_several")]
    pub(crate) ranges: Vec<String>,
    #[serde(default, deserialize_with = "paths")]
    pub(crate) texts: Vec<PathBuf>,
    #[serde(default)]
    pub(crate) icons: BTreeMap<String, String>,
    pub(crate) size: Option<f32>,
    pub(crate) weight: Option<u16>,
    pub(crate) space: Option<i16>,
    pub(crate) smooth: Option<bool>,
    pub(crate) proportional: Option<bool>,
    pub(crate) spacing: Option<i16>,
    pub(crate) fallback: Option<char>,
    /// The settings file that declares it.
    #[serde(skip)]
    pub(crate) line: Option<Line>,
}

impl FontSettings {
    /// A BMFont, or a TTF or OTF, which needs a [`size`](Self::size).
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self { file: vec![path.as_ref().into()], ..Self::default() }
    }

    /// The cells of the grid `name`, which show `chars` in order. Line breaks in those are ignored.
    pub fn grid(name: &str, chars: &str) -> Self {
        Self { grid: Some(name.into()), ..Self::default() }.chars(chars)
    }

    /// Adds a file for the characters that those before it lack.
    #[must_use]
    pub fn or_file(mut self, path: impl AsRef<Path>) -> Self {
        self.file.push(path.as_ref().into());
        self
    }

    /// Packs every character of the game's texts in a file or a folder, each of which it must have. They are plain
    /// text, or the strings of JSON, TOML, gettext or Fluent.
    #[must_use]
    pub fn texts(mut self, path: impl AsRef<Path>) -> Self {
        self.texts.push(path.as_ref().into());
        self
    }

    /// Packs those of these characters that it has.
    #[must_use]
    pub fn range(mut self, range: RangeInclusive<char>) -> Self {
        self.ranges.push(format!("{}-{}", range.start(), range.end()));
        self
    }

    /// Draws a `frame` of the art for a `character`, in its own colours.
    #[must_use]
    pub fn icon(mut self, character: char, frame: &str) -> Self {
        self.icons.insert(character.into(), frame.into());
        self
    }

    /// Sets the weight of a variable font. The default is 400, which is regular.
    #[must_use]
    pub fn weight(self, weight: u16) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Sets the width of a space.
    #[must_use]
    pub fn space(self, pixels: i16) -> Self {
        Self { space: Some(pixels), ..self }
    }

    /// Packs these characters, each of which it must have. Without any of these, ranges or texts, it has all of a
    /// BMFont, or printable ASCII.
    #[must_use]
    pub fn chars(self, chars: &str) -> Self {
        Self { chars: Some(chars.into()), ..self }
    }

    /// Sets the pixels to the em at which a TTF or OTF is drawn.
    #[must_use]
    pub fn size(self, pixels: f32) -> Self {
        Self { size: Some(pixels), ..self }
    }

    /// Whether a TTF or OTF has soft edges, as is the default. A pixel font wants hard ones.
    #[must_use]
    pub fn smooth(self, smooth: bool) -> Self {
        Self { smooth: Some(smooth), ..self }
    }

    /// Makes each glyph of a grid as wide as its pixels, rather than as its cell.
    #[must_use]
    pub fn proportional(self, proportional: bool) -> Self {
        Self { proportional: Some(proportional), ..self }
    }

    /// Adds pixels after each glyph. The default is 0, or 1 for a proportional grid.
    #[must_use]
    pub fn spacing(self, pixels: i16) -> Self {
        Self { spacing: Some(pixels), ..self }
    }

    /// Chooses what is drawn for a character that the font lacks. The default is `?`, or else the
    /// file's own glyph for that, or else a space.
    #[must_use]
    pub fn fallback(self, character: char) -> Self {
        Self { fallback: Some(character), ..self }
    }
}

fn paths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PathBuf>, D::Error> {
    Ok(one_or_several(deserializer)?.into_iter().map(PathBuf::from).collect())
}

impl Merge for FontSettings {
    fn merge(&mut self, later: &Self) {
        if !later.file.is_empty() || later.grid.is_some() {
            self.file.clone_from(&later.file);
            self.grid.clone_from(&later.grid);
        }
        take_later(&mut self.chars, &later.chars);
        self.ranges.extend_from_slice(&later.ranges);
        self.texts.extend_from_slice(&later.texts);
        self.icons.extend(later.icons.clone());
        take_later(&mut self.weight, &later.weight);
        take_later(&mut self.space, &later.space);
        take_later(&mut self.size, &later.size);
        take_later(&mut self.smooth, &later.smooth);
        take_later(&mut self.proportional, &later.proportional);
        take_later(&mut self.spacing, &later.spacing);
        take_later(&mut self.fallback, &later.fallback);
        take_later(&mut self.line, &later.line);
    }
}
