//! What art cannot say for itself. The builder's methods and the TOML file fill the same fields.

mod aseprite;
mod cast;
mod color;
mod dither;
mod font;
mod gba;
mod image;
mod items;
mod lists;
mod objects;
mod packing;
mod parse;
mod recolor;
mod resample;
mod tables;
mod values;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use aseprite::AsepriteSettings;
pub use cast::{CastSettings, Needs};
pub(crate) use color::HexColor;
pub use dither::Dither;
pub use font::FontSettings;
pub use gba::GbaSettings;
pub use image::{ColorKey, ImageSettings};
pub use items::{AnimationSettings, FrameSettings};
pub use objects::ObjectSettings;
pub(crate) use packing::Packing;
pub use packing::{DEFAULT_EXTRUDE, DEFAULT_MAX_SIZE, PADDING_WITHOUT_EXTRUSION};
pub use recolor::RecolorSettings;
pub use resample::Resample;
use serde::{Deserialize, Serialize};
use tables::take_later;
pub(crate) use tables::{FileInFolder, Merge, Table, Tables};
use tiny_atlas_format::{MAX_COLORS, SCALE_RANGE};
pub(crate) use values::{Bounds, SliceKeys, check_fractions, parse_direction, ranges};

use crate::Grid;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::limits::{MAX_SIDE, check_fps};
use crate::support::text;

/// The most padding, and the most extrusion.
pub const MAX_SPACING: u16 = 256;

/// The settings file that is found by itself, at the top of an input folder.
pub const FILE_NAME: &str = "tiny-atlas.toml";

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) levels: Vec<PathBuf>,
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
    pub(crate) images: Tables<ImageSettings>,
    pub(crate) grids: Tables<Grid>,
    pub(crate) aseprite: Tables<AsepriteSettings>,
    pub(crate) animations: Tables<AnimationSettings>,
    pub(crate) frames: Tables<FrameSettings>,
    #[serde(alias = "recolours")]
    pub(crate) recolors: BTreeMap<String, RecolorSettings>,
    pub(crate) casts: BTreeMap<String, CastSettings>,
    pub(crate) fonts: BTreeMap<String, FontSettings>,
    pub(crate) objects: BTreeMap<String, ObjectSettings>,
    pub(crate) gba: GbaSettings,
}

impl Settings {
    /// Reads a settings file, whose inputs start at its own folder.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::from_text(&text::read(path)?, path)
    }

    /// The same, for the text that the file at `path` has or will have.
    pub(crate) fn from_text(text: &str, path: &Path) -> Result<Self> {
        let blame = |error: Error| error.of_kind(ErrorKind::Settings).in_file(path);
        let mut settings = parse::parse(text).map_err(blame)?;
        let lines = parse::Lines::new(text, path);
        settings.check_options().map_err(|error| {
            let line = error.option().and_then(|key| lines.of(&[key]));
            blame(error.on_line(line.as_ref()))
        })?;
        for input in settings.paths_mut() {
            *input = path.with_file_name("").join(input.to_string_lossy().replace('\\', "/"));
        }
        lines.note(&["images"], settings.images.lines_mut());
        lines.note(&["grids"], settings.grids.lines_mut());
        lines.note(&["aseprite"], settings.aseprite.lines_mut());
        lines.note(&["animations"], settings.animations.lines_mut());
        lines.note(&["frames"], settings.frames.lines_mut());
        lines.note(&["fonts"], settings.fonts.iter_mut().map(|(key, it)| (key, &mut it.line)));
        lines.note(&["casts"], settings.casts.iter_mut().map(|(key, it)| (key, &mut it.line)));
        lines.note(
            &["recolors", "recolours"],
            settings.recolors.iter_mut().map(|(key, it)| (key, &mut it.line)),
        );
        lines.note(&["objects"], settings.objects.iter_mut().map(|(key, it)| (key, &mut it.line)));
        settings.gba.line = lines.of(&["gba"]);
        Ok(settings)
    }

    /// Its inputs, its palette and its fonts' files and texts.
    pub(crate) fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.inputs.iter_mut().chain(&mut self.levels).chain(&mut self.palette).chain(
            self.fonts.values_mut().flat_map(|font| font.file.iter_mut().chain(&mut font.texts)),
        )
    }

    /// Refuses an option that is out of range.
    pub(crate) fn check_options(&self) -> Result<()> {
        self.check_names()?;
        self.fps.map(check_fps).transpose().map_err(|error| error.of_option("fps"))?;
        self.pivot.map(check_fractions).transpose().map_err(|error| error.of_option("pivot"))?;
        if let Some(scale) = self.scale.filter(|it| !SCALE_RANGE.contains(it)) {
            return Err(Error::new(
                format!("art cannot be scaled by {scale}"),
                format!(
                    "use from {} to {}, such as 0.5 for half",
                    SCALE_RANGE.start(),
                    SCALE_RANGE.end()
                ),
            )
            .of_option("scale"));
        }
        if self.extrude.max(self.padding) > Some(MAX_SPACING) {
            return Err(Error::new(
                format!("padding and extrusion are limited to {MAX_SPACING} px"),
                "use less",
            )
            .of_option(if self.extrude > self.padding { "extrude" } else { "padding" }));
        }
        if let Some(colors) = self.colors.filter(|&it| !(1..=MAX_COLORS).contains(&it.into())) {
            let help = format!("`colors` is from 1 to {MAX_COLORS}, not counting clear");
            return Err(Error::new(format!("art cannot be reduced to {colors} colours"), help)
                .of_option("colors"));
        }
        match self.max_size.filter(|size| !(1..=MAX_SIDE).contains(size)) {
            Some(size) => Err(Error::new(
                format!("a page cannot be {size} px"),
                format!("the limit is {MAX_SIDE} a side"),
            )
            .of_option("max_size")),
            None => Ok(()),
        }
    }

    /// Whether each file's animations are named after it, as a cast's names expect.
    pub(crate) fn prefixes_animations(&self) -> bool {
        self.prefix_animations.unwrap_or(!self.casts.is_empty())
    }

    pub(crate) fn inputs_and_levels(&self) -> Vec<PathBuf> {
        [&self.inputs[..], &self.levels].concat()
    }

    pub(crate) fn prefixes_frames(&self) -> bool {
        self.prefix_frames.unwrap_or(false)
    }

    /// A `*` stands for other names, and so cannot be in one that the settings make.
    fn check_names(&self) -> Result<()> {
        let defined = self
            .animations
            .by_priority()
            .filter(|it| it.settings.frames.is_some())
            .map(|it| &it.key);
        let of_grids = self.grids.by_priority().flat_map(|it| it.settings.animations.keys());
        let of_casts =
            self.casts.values().flat_map(|it| it.states.iter().chain(&it.facings).chain(&it.name));
        let actors = self.casts.values().flat_map(|it| &it.actors.0);
        let of_actors = actors.filter(|it| it.name != it.art).flat_map(|it| [&it.name, &it.art]);
        let of_animations = self
            .animations
            .by_priority()
            .flat_map(|it| it.settings.events.keys().chain(it.settings.slices.keys()));
        let of_frames = self
            .frames
            .by_priority()
            .flat_map(|it| it.settings.events.iter().chain(it.settings.slices.keys()));
        let mut names = defined
            .chain(of_grids)
            .chain(of_casts)
            .chain(of_animations)
            .chain(of_frames)
            .chain(of_actors)
            .chain(self.recolors.keys())
            .chain(self.casts.keys())
            .chain(self.fonts.keys());
        match names.find(|name| name.contains('*')) {
            Some(name) => Err(Error::new(
                format!("{name:?} would be a new name, which cannot have a `*`"),
                "write each name out; a grid's `animations` make the same ones for every image of a pattern",
            )),
            None => Ok(()),
        }
    }

    /// Lays the `later` settings over these. They may be `only_for` one input.
    pub(crate) fn add_layer(&mut self, later: Self, only_for: Option<FileInFolder>) {
        let only_for = only_for.map(Arc::new);
        take_later(&mut self.padding, &later.padding);
        take_later(&mut self.extrude, &later.extrude);
        take_later(&mut self.rotate, &later.rotate);
        take_later(&mut self.trim, &later.trim);
        take_later(&mut self.bleed, &later.bleed);
        take_later(&mut self.power_of_two, &later.power_of_two);
        take_later(&mut self.max_size, &later.max_size);
        take_later(&mut self.fps, &later.fps);
        take_later(&mut self.pivot, &later.pivot);
        take_later(&mut self.palette, &later.palette);
        take_later(&mut self.colors, &later.colors);
        take_later(&mut self.dither, &later.dither);
        take_later(&mut self.scale, &later.scale);
        take_later(&mut self.resample, &later.resample);
        self.images.append(later.images, only_for.as_ref());
        self.grids.append(later.grids, only_for.as_ref());
        self.aseprite.append(later.aseprite, only_for.as_ref());
        self.animations.append(later.animations, only_for.as_ref());
        self.frames.append(later.frames, only_for.as_ref());
        // The rest is about a folder's files together.
        if only_for.is_some() {
            return;
        }
        self.inputs.extend(later.inputs);
        self.levels.extend(later.levels);
        self.gba.merge(&later.gba);
        self.exclude.extend(later.exclude);
        take_later(&mut self.prefix_animations, &later.prefix_animations);
        take_later(&mut self.prefix_frames, &later.prefix_frames);
        for (name, recolor) in later.recolors {
            self.recolors.entry(name).or_default().merge(&recolor);
        }
        for (name, cast) in later.casts {
            self.casts.entry(name).or_default().merge(&cast);
        }
        for (kind, objects) in later.objects {
            self.objects.entry(kind).or_default().merge(&objects);
        }
        for (name, font) in later.fonts {
            self.fonts.entry(name).or_default().merge(&font);
        }
    }
}
