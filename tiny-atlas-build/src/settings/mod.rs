//! What art cannot say for itself. The builder's methods and the TOML file fill the same fields.

mod aseprite;
mod cast;
mod dither;
mod font;
mod items;
mod parse;
mod resample;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use aseprite::AsepriteSettings;
pub use cast::{CastSettings, Needs};
pub use dither::Dither;
pub use font::FontSettings;
pub use items::{AnimationSettings, FrameSettings};
pub use resample::Resample;
use serde::{Deserialize, Serialize};
use tiny_atlas_format::{MAX_COLORS, SCALE_RANGE};
pub(crate) use values::{Bounds, SliceKeys, check_fractions, parse_direction, ranges};

use crate::Grid;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::limits::{MAX_SIDE, check_fps};
use crate::support::text;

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
    #[serde(alias = "prefix-frames")]
    pub(crate) prefix_frames: Option<bool>,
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
    pub(crate) palette: Option<PathBuf>,
    #[serde(alias = "colours")]
    pub(crate) colors: Option<u16>,
    pub(crate) dither: Option<Dither>,
    pub(crate) scale: Option<f32>,
    pub(crate) resample: Option<Resample>,
    pub(crate) grids: BTreeMap<String, Grid>,
    pub(crate) aseprite: BTreeMap<String, AsepriteSettings>,
    pub(crate) animations: BTreeMap<String, AnimationSettings>,
    pub(crate) frames: BTreeMap<String, FrameSettings>,
    pub(crate) casts: BTreeMap<String, CastSettings>,
    pub(crate) fonts: BTreeMap<String, FontSettings>,
}

impl Settings {
    /// Reads a settings file, whose inputs start at its own folder.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let blame = |error: Error| error.of_kind(ErrorKind::Settings).in_file(path);
        let mut settings = parse::parse(&text::read(path)?).map_err(blame)?;
        settings.check_options().map_err(blame)?;
        settings.fonts.values_mut().for_each(|font| font.declared_in = Some(path.into()));
        for input in settings.paths_mut() {
            *input = path.with_file_name("").join(input.to_string_lossy().replace('\\', "/"));
        }
        settings.casts.values_mut().for_each(|cast| cast.file = Some(path.into()));
        Ok(settings)
    }

    /// Its inputs, its palette and its fonts' files.
    pub(crate) fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.inputs
            .iter_mut()
            .chain(&mut self.palette)
            .chain(self.fonts.values_mut().flat_map(|font| &mut font.file))
    }

    /// Refuses an option that is out of range.
    pub(crate) fn check_options(&self) -> Result<()> {
        self.fps.map(check_fps).transpose()?;
        self.pivot.map(check_fractions).transpose()?;
        if let Some(scale) = self.scale.filter(|it| !SCALE_RANGE.contains(it)) {
            return Err(Error::new(
                format!("art cannot be scaled by {scale}"),
                format!(
                    "use from {} to {}, such as 0.5 for half",
                    SCALE_RANGE.start(),
                    SCALE_RANGE.end()
                ),
            ));
        }
        if self.extrude.max(self.padding) > Some(MAX_SPACING) {
            return Err(Error::new(
                format!("padding and extrusion are limited to {MAX_SPACING} px"),
                "use less",
            ));
        }
        if let Some(colors) = self.colors.filter(|&it| !(1..=MAX_COLORS).contains(&it.into())) {
            let help = format!("`colors` is from 1 to {MAX_COLORS}, not counting clear");
            return Err(Error::new(format!("art cannot be reduced to {colors} colours"), help));
        }
        match self.max_size.filter(|size| !(1..=MAX_SIDE).contains(size)) {
            Some(size) => Err(Error::new(
                format!("a page cannot be {size} px"),
                format!("the limit is {MAX_SIDE} a side"),
            )),
            None => Ok(()),
        }
    }

    /// Whether each file's animations are named after it, as a cast's names expect.
    pub(crate) fn prefixes_animations(&self) -> bool {
        self.prefix_animations.unwrap_or(!self.casts.is_empty())
    }

    pub(crate) fn prefixes_frames(&self) -> bool {
        self.prefix_frames.unwrap_or(false)
    }

    /// Takes the options of `later` wherever it has them.
    pub(crate) fn override_options(&mut self, later: &Self) {
        self.exclude.extend_from_slice(&later.exclude);
        self.prefix_animations = later.prefix_animations.or(self.prefix_animations);
        self.prefix_frames = later.prefix_frames.or(self.prefix_frames);
        self.padding = later.padding.or(self.padding);
        self.extrude = later.extrude.or(self.extrude);
        self.rotate = later.rotate.or(self.rotate);
        self.trim = later.trim.or(self.trim);
        self.bleed = later.bleed.or(self.bleed);
        self.power_of_two = later.power_of_two.or(self.power_of_two);
        self.max_size = later.max_size.or(self.max_size);
        self.fps = later.fps.or(self.fps);
        self.pivot = later.pivot.or(self.pivot);
        self.palette = later.palette.clone().or(self.palette.take());
        self.colors = later.colors.or(self.colors);
        self.dither = later.dither.or(self.dither);
        self.scale = later.scale.or(self.scale);
        self.resample = later.resample.or(self.resample);
        self.grids.extend(later.grids.clone());
        self.casts.extend(later.casts.clone());
        self.fonts.extend(later.fonts.clone());
        for (file, settings) in &later.aseprite {
            let earlier = self.aseprite.entry(file.clone()).or_default();
            *earlier = settings.clone().or(earlier);
        }
    }
}
