//! The settings of one sheet, and the way from them to its files.

mod cache;
mod cargo;
mod draft;
mod packed;
mod plan;
mod recipe;
#[cfg(feature = "init")]
mod trials;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use draft::Draft;
pub use packed::Packed;
use plan::Plan;
use recipe::Recipe;

use crate::import::PictureCache;
use crate::pack::Encoding;
use crate::settings::Merge;
use crate::support::error::Result;
use crate::{
    AnimationSettings, AsepriteSettings, CastSettings, Dither, FontSettings, FrameSettings,
    GbaSettings, Generator, Grid, ImageSettings, ObjectSettings, RecolorSettings, Resample,
};

/// Packs any mix of art into a sheet.
///
/// Settings come from a `tiny-atlas.toml` at the top of an input folder, then from
/// [`settings`](Self::settings) files, then from these methods. The later ones win, key by key,
/// except that a table with a name wins over one with a pattern.
///
/// ```no_run
/// let packed = tiny_atlas_build::Builder::new("art").input("art").max_size(1024).pack("sheet.png")?;
/// for warning in packed.warnings().iter().chain(&packed.write()?) {
///     eprintln!("{warning}");
/// }
/// # Ok::<(), tiny_atlas_build::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder {
    name: String,
    recipe: Recipe,
    generator: Generator,
    #[cfg(feature = "export")]
    exporters: Vec<crate::Exporter>,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pictures: Option<Arc<PictureCache>>,
}

/// How far a packing has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, such as `"reading"`.
    pub stage: &'static str,
    /// How many of the stage's steps are done.
    pub done: usize,
    /// How many it has.
    pub total: usize,
}

impl Builder {
    /// A builder whose [`build`](Self::build) writes `$OUT_DIR/{name}.png` and `{name}.rs`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            recipe: Recipe::default(),
            generator: Generator::new(),
            #[cfg(feature = "export")]
            exporters: Vec::new(),
            on_progress: None,
            pictures: None,
        }
    }

    /// Adds a folder, an image, an Aseprite file, another packer's descriptor, or one of our sheets.
    pub fn input(mut self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")) {
            return self.settings(path);
        }
        self.recipe.settings.inputs.push(path.into());
        self
    }

    /// Adds a TOML file of settings, which may list inputs too.
    pub fn settings(mut self, path: impl AsRef<Path>) -> Self {
        self.recipe.files.push(path.as_ref().into());
        self
    }

    /// Adds a Tiled map, an LDtk project, or a folder of them.
    pub fn levels(mut self, path: impl AsRef<Path>) -> Self {
        self.recipe.settings.levels.push(path.as_ref().into());
        self
    }

    /// Says how the levels share the Game Boy Advance's backgrounds with the game.
    pub fn gba(mut self, settings: GbaSettings) -> Self {
        self.recipe.settings.gba.merge(&settings);
        self
    }

    /// Says what the levels' objects of a `kind` must have.
    pub fn objects(mut self, kind: &str, settings: ObjectSettings) -> Self {
        self.recipe.settings.objects.entry(kind.into()).or_default().merge(&settings);
        self
    }

    /// Leaves out the files and folders of this path below an input folder. It may be a glob, such
    /// as `**/*.old.png` or `{drafts,notes}`, in which `*` crosses folders too.
    pub fn exclude(mut self, pattern: &str) -> Self {
        self.recipe.settings.exclude.push(pattern.into());
        self
    }

    /// Names each file's own animations after it, as in `hero/idle`. Otherwise that is done only
    /// where two files clash, with a warning. With a [cast](Self::cast) it is the default.
    pub fn prefix_animations(mut self, prefix: bool) -> Self {
        self.recipe.settings.prefix_animations = Some(prefix);
        self
    }

    /// Names the frames of each descriptor or sheet after it, as in `ui/menu/button`, so that
    /// those of two cannot clash.
    pub fn prefix_frames(mut self, prefix: bool) -> Self {
        self.recipe.settings.prefix_frames = Some(prefix);
        self
    }

    /// Sets the clear pixels between frames, beyond their extrusion. The default is 0, or 2 where
    /// there is no extrusion.
    pub fn padding(mut self, pixels: u16) -> Self {
        self.recipe.settings.padding = Some(pixels);
        self
    }

    /// Repeats the edge of each untrimmed frame outward, so that filtered tiles show no seams.
    /// The default is 1.
    pub fn extrude(mut self, pixels: u16) -> Self {
        self.recipe.settings.extrude = Some(pixels);
        self
    }

    /// Lets frames be stored turned, where that packs tighter. The default is not to.
    pub fn rotate(mut self, rotate: bool) -> Self {
        self.recipe.settings.rotate = Some(rotate);
        self
    }

    /// Whether to leave out the clear pixels round each frame, as is the default.
    pub fn trim(mut self, trim: bool) -> Self {
        self.recipe.settings.trim = Some(trim);
        self
    }

    /// Whether clear pixels take their neighbours' colour, as is the default. It spares engines
    /// that filter straight alpha a dark fringe.
    pub fn bleed(mut self, bleed: bool) -> Self {
        self.recipe.settings.bleed = Some(bleed);
        self
    }

    /// Makes each page's sides powers of two.
    pub fn power_of_two(mut self, power_of_two: bool) -> Self {
        self.recipe.settings.power_of_two = Some(power_of_two);
        self
    }

    /// Sets a page's longest side; what does not fit goes on further pages. The default is 4096,
    /// or what the largest frame needs.
    pub fn max_size(mut self, pixels: u16) -> Self {
        self.recipe.settings.max_size = Some(pixels);
        self
    }

    /// Sets the rate of animations whose art has no durations.
    pub fn fps(mut self, fps: f32) -> Self {
        self.recipe.settings.fps = Some(fps);
        self
    }

    /// Sets the pivot of frames whose art has none, in fractions of their canvas.
    pub fn pivot(mut self, x: f32, y: f32) -> Self {
        self.recipe.settings.pivot = Some([x, y]);
        self
    }

    /// Keeps the art to the colours of a `.gpl`, `.pal`, `.hex` or Aseprite file, an indexed image or a
    /// picture of swatches, and indexed pixels to its order. Another colour is an error, unless [`colors`](Self::colors) or
    /// a [`dither`](Self::dither) is set. Each pixel becomes opaque or clear.
    pub fn palette(mut self, path: impl AsRef<Path>) -> Self {
        self.recipe.settings.palette = Some(path.as_ref().into());
        self
    }

    /// Reduces the art to at most this many colours, from 1 to 256, and clear. Each pixel becomes opaque
    /// or clear.
    pub fn colors(mut self, count: u16) -> Self {
        self.recipe.settings.colors = Some(count);
        self
    }

    /// Sets how the colours that are lost are shown. The default is by the nearest that is left.
    pub fn dither(mut self, dither: Dither) -> Self {
        self.recipe.settings.dither = Some(dither);
        self
    }

    /// Scales the art, with its pivots, slices, borders and fonts. Every other setting is in the pixels of
    /// the art as it was drawn, but for padding, extrusion and the pages' size.
    pub fn scale(mut self, factor: f32) -> Self {
        self.recipe.settings.scale = Some(factor);
        self
    }

    /// Sets how it is scaled. The default is smoothly.
    pub fn resample(mut self, resample: Resample) -> Self {
        self.recipe.settings.resample = Some(resample);
        self
    }

    /// Cuts the input `image` into cells. It is named by its path below its input folder, in which
    /// `*` stands for anything.
    pub fn grid(mut self, image: &str, grid: Grid) -> Self {
        self.recipe.settings.grids.push(image, grid);
        self
    }

    /// Gives the input `image` a colour key, or keeps it out of animations. It is named as for a [`grid`](Self::grid).
    pub fn image(mut self, image: &str, settings: ImageSettings) -> Self {
        self.recipe.settings.images.push(image, settings);
        self
    }

    /// Adds a copy of some art in other colours, whose names begin with `name`.
    pub fn recolor(mut self, name: &str, settings: RecolorSettings) -> Self {
        self.recipe.settings.recolors.entry(name.into()).or_default().merge(&settings);
        self
    }

    /// Chooses the layers of the Aseprite `file`, or cuts it up. It is named as a grid's image is.
    pub fn aseprite(mut self, file: &str, settings: AsepriteSettings) -> Self {
        self.recipe.settings.aseprite.push(file, settings);
        self
    }

    /// Changes or makes the animation `name`, in which `*` stands for anything.
    pub fn animation(mut self, name: &str, settings: AnimationSettings) -> Self {
        self.recipe.settings.animations.push(name, settings);
        self
    }

    /// Changes the frame `name`, in which `*` stands for anything.
    pub fn frame(mut self, name: &str, settings: FrameSettings) -> Self {
        self.recipe.settings.frames.push(name, settings);
        self
    }

    /// Declares the cast `name`, which becomes a module of the sheet's. Packing fails if the art
    /// lacks anything that it needs.
    pub fn cast(mut self, name: &str, settings: CastSettings) -> Self {
        self.recipe.settings.casts.entry(name.into()).or_default().merge(&settings);
        self
    }

    /// Packs the glyphs of a font, which becomes a variant of the sheet's `Font`.
    pub fn font(mut self, name: &str, settings: FontSettings) -> Self {
        self.recipe.settings.fonts.entry(name.into()).or_default().merge(&settings);
        self
    }

    /// Sets how `{name}.rs` is generated, such as with which pixels.
    pub fn generator(self, generator: Generator) -> Self {
        Self { generator, ..self }
    }

    /// Has [`build`](Self::build) write the sheet for another engine too.
    #[cfg(feature = "export")]
    pub fn export(mut self, exporter: crate::Exporter) -> Self {
        self.exporters.push(exporter);
        self
    }

    /// Compresses lightly, which is many times quicker. Debug builds do so unasked.
    pub fn quick(mut self, quick: bool) -> Self {
        self.recipe.quick = Some(quick);
        self
    }

    /// Lets files decode to far more pixels than their size accounts for, as a long animation on
    /// a flat background does. Otherwise that is refused, so that no small file costs much.
    pub fn allow_large(mut self, is_allowed: bool) -> Self {
        self.recipe.allow_large = is_allowed;
        self
    }

    /// Calls `report` as the work goes on, from any thread.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(report)), ..self }
    }

    /// From `build.rs`: writes the sheet and its Rust to `$OUT_DIR`, and tells cargo what to watch.
    ///
    /// If neither the art nor the settings have changed since the last time, it writes nothing.
    /// Warnings go to cargo, which shows them.
    ///
    /// # Errors
    /// As [`pack`](Self::pack), or if it is not called from a build script, or a file cannot be written.
    pub fn build(self) -> Result<()> {
        cargo::build(self)
    }

    /// Packs the sheet that belongs at `output`, in memory. [`Packed::write`] puts it there.
    ///
    /// # Errors
    /// If a file cannot be read or is damaged, names clash, a setting does not fit the art, or a limit
    /// is passed. The [kind](crate::Error::kind) says which.
    pub fn pack(&self, output: impl AsRef<Path>) -> Result<Packed> {
        Plan::new(&self.recipe, output.as_ref())?
            .pack(self.pictures.as_deref(), &|progress| self.report(progress))
    }

    /// The same, but the pages' files are empty: for a caller that only takes [`Packed::into_parts`].
    #[doc(hidden)]
    pub fn pack_unencoded(&self, output: &Path) -> Result<Packed> {
        let mut plan = Plan::new(&self.recipe, output)?;
        plan.encoding = Encoding::Skipped;
        plan.pack(self.pictures.as_deref(), &|progress| self.report(progress))
    }

    /// The files and folders in which a change may change the sheet, as far as is known without
    /// packing it. [`Packed::sources`] adds the images that descriptors name.
    pub fn watched_paths(&self) -> Vec<PathBuf> {
        self.recipe.watched_paths()
    }

    /// Keeps the decoded pictures from one [`pack`](Self::pack) to the next, for a caller that watches the art.
    #[doc(hidden)]
    pub fn remembering(self) -> Self {
        Self { pictures: Some(Arc::default()), ..self }
    }

    /// The builder that made `sheet` from a `build.rs`, if one did.
    #[doc(hidden)]
    pub fn that_made(sheet: &Path) -> Option<Self> {
        Some(Self { recipe: cargo::Record::read(sheet)?.recipe, ..Self::new("") })
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(report) = &self.on_progress {
            report(progress);
        }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("name", &self.name)
            .field("recipe", &self.recipe)
            .finish_non_exhaustive()
    }
}
