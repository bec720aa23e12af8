//! Settings for one Aseprite file.

use serde::{Deserialize, Serialize};

use super::tables::{Merge, take_later};

/// Which layers of an Aseprite file are packed, and how it is cut up.
///
/// A layer is named by its path, such as `armour/helmet`, in which `*` stands for anything.
///
/// ```
/// use tiny_atlas_build::{AsepriteSettings, Builder};
///
/// let doll = AsepriteSettings::new().exclude_layers(["sketch"]).split_layers(true);
/// let builder = Builder::new("art").input("art").aseprite("knight", doll);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct AsepriteSettings {
    pub(crate) layers: Option<Vec<String>>,
    #[serde(alias = "exclude-layers")]
    pub(crate) exclude_layers: Option<Vec<String>>,
    #[serde(alias = "split-layers")]
    pub(crate) split_layers: Option<bool>,
    #[serde(alias = "split-slices")]
    pub(crate) split_slices: Option<bool>,
    #[serde(alias = "pivot-slice")]
    pub(crate) pivot_slice: Option<String>,
}

impl AsepriteSettings {
    /// Settings that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Packs only these layers and groups, whether or not they are hidden.
    #[must_use]
    pub fn layers(self, paths: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { layers: Some(paths.into_iter().map(Into::into).collect()), ..self }
    }

    /// Leaves out these layers and groups.
    #[must_use]
    pub fn exclude_layers(self, paths: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { exclude_layers: Some(paths.into_iter().map(Into::into).collect()), ..self }
    }

    /// Packs each top-level layer or group by itself, with frames such as `knight/hat_0` and
    /// animations such as `knight/hat/walk`.
    #[must_use]
    pub fn split_layers(self, split: bool) -> Self {
        Self { split_layers: Some(split), ..self }
    }

    /// Cuts out each slice by itself, as a frame such as `icons/heart`.
    #[must_use]
    pub fn split_slices(self, split: bool) -> Self {
        Self { split_slices: Some(split), ..self }
    }

    /// Makes that slice's pivot, or else its middle, the pivot of each frame that has it.
    #[must_use]
    pub fn pivot_slice(self, name: &str) -> Self {
        Self { pivot_slice: Some(name.into()), ..self }
    }
}

impl Merge for AsepriteSettings {
    fn merge(&mut self, later: &Self) {
        take_later(&mut self.layers, &later.layers);
        take_later(&mut self.exclude_layers, &later.exclude_layers);
        take_later(&mut self.split_layers, &later.split_layers);
        take_later(&mut self.split_slices, &later.split_slices);
        take_later(&mut self.pivot_slice, &later.pivot_slice);
    }
}
