//! The settings of one recoloured copy.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::color::HexColor;
use super::tables::{Merge, take_later};
use crate::support::error::Line;

/// A copy of some art in other colours, which keeps its animations, slices and events.
///
/// ```
/// use tiny_atlas_build::{Builder, RecolorSettings};
///
/// // `slime/walk` gets the copy `lava/walk`, and so on.
/// let lava = RecolorSettings::of("slime").color(0x5ab552, 0xb55252);
/// let builder = Builder::new("art").input("art").recolor("lava", lava);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct RecolorSettings {
    pub(crate) of: Option<String>,
    #[serde(alias = "colours", deserialize_with = "each_color_once")]
    pub(crate) colors: BTreeMap<HexColor, HexColor>,
    /// The settings file that declares it.
    #[serde(skip)]
    pub(crate) line: Option<Line>,
}

impl RecolorSettings {
    /// A copy of the frames, animations and grids whose names start with the word or words of `name`.
    pub fn of(name: &str) -> Self {
        Self { of: Some(name.into()), ..Self::default() }
    }

    /// Replaces one colour with another, each as `0xRRGGBB`. A pixel keeps its alpha.
    #[must_use]
    pub fn color(mut self, from: u32, to: u32) -> Self {
        self.colors.insert(HexColor::new(from), HexColor::new(to));
        self
    }
}

impl Merge for RecolorSettings {
    fn merge(&mut self, later: &Self) {
        take_later(&mut self.of, &later.of);
        take_later(&mut self.line, &later.line);
        self.colors.extend(&later.colors);
    }
}

/// Refuses a colour that is given twice in different spellings, which TOML takes for two keys.
fn each_color_once<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<HexColor, HexColor>, D::Error> {
    let mut colors = BTreeMap::new();
    for (from, to) in BTreeMap::<String, HexColor>::deserialize(deserializer)? {
        let from = HexColor::try_from(from).map_err(de::Error::custom)?;
        if colors.insert(from, to).is_some() {
            return Err(de::Error::custom(format!("{from} is given twice")));
        }
    }
    Ok(colors)
}
