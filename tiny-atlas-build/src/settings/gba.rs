//! How levels share the Game Boy Advance's backgrounds with the game.

use serde::{Deserialize, Serialize};

use super::lists::one_or_several;
use super::tables::{Merge, take_later};
use crate::support::error::Line;

/// How levels become backgrounds, with `pixels = gba`.
///
/// ```
/// use tiny_atlas_build::{Builder, GbaSettings};
///
/// let gba = GbaSettings::new().sprites("Actors").edited("Coins").keep_layers(1).keep_tiles(180).keep_banks(1);
/// let builder = Builder::new("art").input("art").levels("maps").gba(gba);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct GbaSettings {
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) sprites: Vec<String>,
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) edited: Vec<String>,
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) pictures: Vec<String>,
    pub(crate) keep_layers: Option<u16>,
    pub(crate) keep_tiles: Option<u16>,
    pub(crate) keep_banks: Option<u16>,
    #[serde(skip)]
    pub(crate) line: Option<Line>,
}

impl GbaSettings {
    /// Settings that change nothing: sprites are in front, and levels may use all the hardware.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets sprites go just over a `layer`. Its tile objects are then sprites too.
    #[must_use]
    pub fn sprites(mut self, layer: &str) -> Self {
        self.sprites.push(layer.into());
        self
    }

    /// Gives a `layer` a hardware layer to itself, so that the game can edit its cells.
    #[must_use]
    pub fn edited(mut self, layer: &str) -> Self {
        self.edited.push(layer.into());
        self
    }

    /// Makes a `frame`, such as a title screen, a level of that name instead.
    #[must_use]
    pub fn picture(mut self, frame: &str) -> Self {
        self.pictures.push(frame.into());
        self
    }

    /// Keeps so many of the four layers for the game.
    #[must_use]
    pub fn keep_layers(self, count: u16) -> Self {
        Self { keep_layers: Some(count), ..self }
    }

    /// Keeps so many of the 1,022 tiles for the game.
    #[must_use]
    pub fn keep_tiles(self, count: u16) -> Self {
        Self { keep_tiles: Some(count), ..self }
    }

    /// Keeps so many of the 16 palette banks for the game.
    #[must_use]
    pub fn keep_banks(self, count: u16) -> Self {
        Self { keep_banks: Some(count), ..self }
    }
}

impl Merge for GbaSettings {
    fn merge(&mut self, later: &Self) {
        take_later(&mut self.line, &later.line);
        self.sprites.extend_from_slice(&later.sprites);
        self.edited.extend_from_slice(&later.edited);
        self.pictures.extend_from_slice(&later.pictures);
        take_later(&mut self.keep_layers, &later.keep_layers);
        take_later(&mut self.keep_tiles, &later.keep_tiles);
        take_later(&mut self.keep_banks, &later.keep_banks);
    }
}
