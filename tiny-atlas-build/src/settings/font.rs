//! The settings of one font.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::tables::{Merge, take_later};

/// Where a font's glyphs come from.
///
/// ```
/// use tiny_atlas_build::{Builder, FontSettings};
///
/// let builder = Builder::new("art")
///     .input("art")
///     .font("small", FontSettings::file("art/small.fnt"))
///     .font("title", FontSettings::file("fonts/title.ttf").size(16.0).smooth(false))
///     .font("score", FontSettings::grid("digits", "0123456789"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct FontSettings {
    pub(crate) file: Option<PathBuf>,
    pub(crate) grid: Option<String>,
    pub(crate) chars: Option<String>,
    pub(crate) size: Option<f32>,
    pub(crate) smooth: Option<bool>,
    pub(crate) proportional: Option<bool>,
    pub(crate) spacing: Option<i16>,
    pub(crate) fallback: Option<char>,
    /// The settings file that declares it.
    #[serde(skip)]
    pub(crate) declared_in: Option<PathBuf>,
}

impl FontSettings {
    /// A BMFont, or a TTF or OTF, which needs a [`size`](Self::size).
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self { file: Some(path.as_ref().into()), ..Self::default() }
    }

    /// The cells of the grid `name`, which show `chars` in order. Line breaks in those are ignored.
    pub fn grid(name: &str, chars: &str) -> Self {
        Self { grid: Some(name.into()), ..Self::default() }.chars(chars)
    }

    /// Packs only these characters of a file. The default is all of a BMFont, or printable ASCII.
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

    /// Chooses what is drawn for a character that the font lacks. The default is the file's own
    /// glyph for that, or else `?`, or else a space.
    #[must_use]
    pub fn fallback(self, character: char) -> Self {
        Self { fallback: Some(character), ..self }
    }

    /// The characters of `chars`, if it is set.
    pub(crate) fn characters(&self) -> Option<impl Iterator<Item = char>> {
        Some(self.chars.as_ref()?.chars().filter(|it| !matches!(it, '\n' | '\r')))
    }
}

impl Merge for FontSettings {
    fn merge(&mut self, later: &Self) {
        if later.file.is_some() || later.grid.is_some() {
            self.file.clone_from(&later.file);
            self.grid.clone_from(&later.grid);
        }
        take_later(&mut self.chars, &later.chars);
        take_later(&mut self.size, &later.size);
        take_later(&mut self.smooth, &later.smooth);
        take_later(&mut self.proportional, &later.proportional);
        take_later(&mut self.spacing, &later.spacing);
        take_later(&mut self.fallback, &later.fallback);
        take_later(&mut self.declared_in, &later.declared_in);
    }
}
