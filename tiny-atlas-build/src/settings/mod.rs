//! What art cannot say for itself. The builder's methods and the TOML file fill the same fields.

mod apply;
mod items;
mod pattern;
mod values;
mod work;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use apply::apply;
pub use items::{AnimationSettings, FrameSettings};
pub(crate) use pattern::Pattern;
use serde::{Deserialize, Serialize};
pub(crate) use values::Cells;
#[cfg(feature = "json")]
pub(crate) use values::parse_direction;

use crate::Grid;
use crate::error::{Error, Result};
use crate::generate::check_fps;
use crate::limits::MAX_SIDE;

const MAX_SPACING: u16 = 256;

/// The settings file that is found by itself, at the top of an input folder.
pub(crate) const FILE_NAME: &str = "tiny-atlas.toml";

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) exclude: Vec<String>,
    #[serde(alias = "prefix-animations")]
    pub(crate) prefix_animations: Option<bool>,
    pub(crate) padding: Option<u16>,
    pub(crate) extrude: Option<u16>,
    pub(crate) rotate: Option<bool>,
    pub(crate) trim: Option<bool>,
    pub(crate) bleed: Option<bool>,
    #[serde(alias = "power-of-two")]
    pub(crate) power_of_two: Option<bool>,
    #[serde(alias = "max-size")]
    pub(crate) max_size: Option<u16>,
    pub(crate) fps: Option<f32>,
    pub(crate) pivot: Option<[f32; 2]>,
    pub(crate) grids: BTreeMap<String, Grid>,
    pub(crate) animations: BTreeMap<String, AnimationSettings>,
    pub(crate) frames: BTreeMap<String, FrameSettings>,
}

impl Settings {
    /// Reads a settings file, whose inputs start at its own folder.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let mut settings: Self =
            parse_toml(&crate::text::read(path)?).map_err(|error| error.in_file(path))?;
        settings.check_options().map_err(|error| error.in_file(path))?;
        for input in &mut settings.inputs {
            *input = path.with_file_name("").join(input.to_string_lossy().replace('\\', "/"));
        }
        Ok(settings)
    }

    /// Refuses an option that is out of range.
    pub(crate) fn check_options(&self) -> Result<()> {
        self.fps.map(check_fps).transpose()?;
        self.pivot.map(apply::check_fractions).transpose()?;
        if self.extrude.max(self.padding) > Some(MAX_SPACING) {
            return Err(Error::new(
                format!("padding and extrusion are limited to {MAX_SPACING} px"),
                "use less",
            ));
        }
        match self.max_size.filter(|size| !(1..=MAX_SIDE).contains(size)) {
            Some(size) => Err(Error::new(
                format!("a page cannot be {size} px"),
                format!("the limit is {MAX_SIDE} a side"),
            )),
            None => Ok(()),
        }
    }

    /// Takes the options of `later` wherever it has them.
    pub(crate) fn override_options(&mut self, later: &Self) {
        self.prefix_animations = later.prefix_animations.or(self.prefix_animations);
        self.padding = later.padding.or(self.padding);
        self.extrude = later.extrude.or(self.extrude);
        self.rotate = later.rotate.or(self.rotate);
        self.trim = later.trim.or(self.trim);
        self.bleed = later.bleed.or(self.bleed);
        self.power_of_two = later.power_of_two.or(self.power_of_two);
        self.max_size = later.max_size.or(self.max_size);
        self.fps = later.fps.or(self.fps);
        self.pivot = later.pivot.or(self.pivot);
        self.grids.extend(later.grids.clone());
    }
}

pub(crate) fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let help =
            "write settings like `padding = 2`, and under `[animations.run]` like `fps = 12`; quote names such as `[frames.\"ui/coin\"]`";
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        let (line, column) = (
            before.split('\n').count(),
            before.chars().rev().take_while(|&c| c != '\n').count() + 1,
        );
        // Word processors and web pages put these in, and they look like the real thing.
        let is_lookalike =
            |c: &char| !c.is_ascii() && c.is_whitespace() || "“”‘’\u{200b}".contains(*c);
        match text.split('\n').nth(line - 1).unwrap_or_default().chars().find(is_lookalike) {
            Some(c) => Error::new(
                format!("{}; the line has the character U+{:04X}", error.message(), u32::from(c)),
                "type plain spaces and quotes",
            ),
            None => Error::new(error.message().replace('\n', "; "), help),
        }
        .at(format_args!("line {line}, column {column}"))
    })
}
