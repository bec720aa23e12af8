//! The choice of a format, and of where its files go.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::exported::Exported;
use super::{c, engines};
use crate::support::error::{Error, Result};
use crate::support::paths;
use crate::support::text::by_name;
use crate::{PixelFormat, Sheet};

/// What another engine reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportFormat {
    /// `pixi`: PixiJS's JSON, and TypeScript types for the names.
    Pixi,
    /// `phaser`: Phaser's multi-atlas, and its file of animations.
    Phaser,
    /// `starling`: Starling and Sparrow XML.
    Starling,
    /// `libgdx`: a libGDX `.atlas`.
    Libgdx,
    /// `cocos`: a Cocos property list, in format 3.
    Cocos,
    /// `c`: one header of tables, enums and pixels.
    C,
}

const NAMES: [(&str, ExportFormat); 6] = [
    ("pixi", ExportFormat::Pixi),
    ("phaser", ExportFormat::Phaser),
    ("starling", ExportFormat::Starling),
    ("libgdx", ExportFormat::Libgdx),
    ("cocos", ExportFormat::Cocos),
    ("c", ExportFormat::C),
];

impl FromStr for ExportFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(&NAMES, name, "a format to export")
    }
}

impl fmt::Display for ExportFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

/// Writes a sheet for another engine. From `build.rs`, give it to [`Builder::export`](crate::Builder::export).
///
/// ```no_run
/// use tiny_atlas_build::{ExportFormat, Exporter, Sheet};
///
/// let exported = Exporter::new(ExportFormat::Pixi, "web").export(&Sheet::open("sheet.png")?)?;
/// for warning in exported.warnings().iter().chain(&exported.write()?) {
///     eprintln!("{warning}");
/// }
/// # Ok::<(), tiny_atlas_build::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Exporter {
    format: ExportFormat,
    pub(crate) folder: PathBuf,
    name: Option<String>,
    pixels: Option<PixelFormat>,
}

impl Exporter {
    /// An exporter whose files go in `folder`, and are named after the sheet's.
    pub fn new(format: ExportFormat, folder: impl AsRef<Path>) -> Self {
        Self { format, folder: folder.as_ref().into(), name: None, pixels: None }
    }

    /// Names the files, and what a C header declares.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the format of a C header's pixels. The default is `rgba8`.
    pub fn pixels(self, format: PixelFormat) -> Self {
        Self { pixels: Some(format), ..self }
    }

    /// The files for `sheet`, in memory. [`Exported::write`] writes them.
    ///
    /// # Errors
    /// If the format cannot hold a name or an animation, the pages would pass the sheet's `max_size`, or the
    /// format of pixels cannot hold the art's colours.
    pub fn export(&self, sheet: &Sheet) -> Result<Exported> {
        self.export_as(sheet, sheet.path())
    }

    /// The same, with files that know the sheet by the path `identity`.
    pub(crate) fn export_as(&self, sheet: &Sheet, identity: &Path) -> Result<Exported> {
        if self.pixels.is_some() && self.format != ExportFormat::C {
            let cause = format!("`{}` takes no `pixels`, since its pages are PNGs", self.format);
            return Err(Error::setting(cause, "remove that option, or export as `c`"));
        }
        let mut out = Exported::new(
            sheet,
            identity,
            &self.folder,
            &self.stem(sheet),
            self.format.to_string(),
        );
        match self.format {
            ExportFormat::Pixi => engines::pixi::write(sheet, &mut out),
            ExportFormat::Phaser => engines::phaser::write(sheet, &mut out),
            ExportFormat::Starling => engines::starling::write(sheet, &mut out),
            ExportFormat::Libgdx => engines::libgdx::write(sheet, &mut out),
            ExportFormat::Cocos => engines::cocos::write(sheet, &mut out),
            ExportFormat::C => c::write(sheet, self.pixels.unwrap_or(PixelFormat::Rgba8), &mut out),
        }
        .map_err(|error| error.in_file(sheet.path()))?;
        Ok(out)
    }

    /// What every format, and a URL, can hold as it stands.
    fn stem(&self, sheet: &Sheet) -> String {
        let own = paths::stem(sheet.path());
        let name = self.name.as_deref().unwrap_or(&own).trim_start_matches('.');
        let stem = name.replace(|c: char| !c.is_alphanumeric() && !"-_.@".contains(c), "_");
        if stem.is_empty() { "sheet".into() } else { stem }
    }
}
