//! Settings for one image file.

use serde::{Deserialize, Serialize};

use super::color::HexColor;
use super::tables::{Merge, take_later};

/// How an image is read.
///
/// ```
/// use tiny_atlas_build::{Builder, ColorKey, ImageSettings};
///
/// let icons = ImageSettings::new().animate(false).color_key(ColorKey::Color(0xff00ff));
/// let builder = Builder::new("art").input("art").image("items/*", icons);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImageSettings {
    pub(crate) animate: Option<bool>,
    #[serde(alias = "color-key", alias = "colour_key")]
    pub(crate) color_key: Option<ColorKey>,
    #[serde(alias = "colours")]
    pub(crate) colors: Option<u16>,
}

/// Which pixels of an image stand for clear ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum ColorKey {
    /// `"none"`: only those that are clear already.
    #[default]
    None,
    /// `"first"`: those of entry 0 in an indexed image, or else of the top left pixel's colour.
    First,
    /// `"#ff00ff"`: those of this colour, as `0xRRGGBB`.
    Color(u32),
}

impl ImageSettings {
    /// Settings that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether numbered pictures and strips make animations by themselves, as is the default.
    #[must_use]
    pub fn animate(self, animate: bool) -> Self {
        Self { animate: Some(animate), ..self }
    }

    /// Reduces each of its frames and tiles by itself to so many colours, if that has more.
    #[must_use]
    pub fn colors(self, count: u16) -> Self {
        Self { colors: Some(count), ..self }
    }

    /// Makes the pixels of one colour clear.
    #[must_use]
    pub fn color_key(self, key: ColorKey) -> Self {
        Self { color_key: Some(key), ..self }
    }
}

impl Merge for ImageSettings {
    fn merge(&mut self, later: &Self) {
        take_later(&mut self.animate, &later.animate);
        take_later(&mut self.colors, &later.colors);
        take_later(&mut self.color_key, &later.color_key);
    }
}

impl TryFrom<String> for ColorKey {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match (text.to_lowercase().trim(), HexColor::parse(&text)) {
            ("none", _) => Ok(Self::None),
            ("first", _) => Ok(Self::First),
            (_, Some(HexColor([r, g, b]))) => Ok(Self::Color(u32::from_be_bytes([0, r, g, b]))),
            _ => Err(format!(
                "{text:?} is no colour key, such as \"#ff00ff\", \"first\" or \"none\""
            )),
        }
    }
}

impl From<ColorKey> for String {
    fn from(key: ColorKey) -> Self {
        match key {
            ColorKey::None => "none".into(),
            ColorKey::First => "first".into(),
            ColorKey::Color(rgb) => HexColor::new(rgb).into(),
        }
    }
}
