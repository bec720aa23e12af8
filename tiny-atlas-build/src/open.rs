//! The one way to open a sheet, for the macro, the command, hot reload and users' own tools.

use std::path::{Path, PathBuf};

use crate::Grid;
use crate::image::format::is_aseprite;
use crate::sheet::Sheet;
use crate::support::error::{Error, Result};
use crate::support::files;
use crate::support::limits::Limits;

/// Opens a sheet whose atlas is not in its PNG, or that is very large.
///
/// ```no_run
/// use tiny_atlas_build::{Grid, OpenOptions};
///
/// let walker = OpenOptions::new().grid(Grid::new(16, 24)).open("walker.png")?;
/// let ui = OpenOptions::new().metadata("ui.txt").open("ui.png")?;
/// # Ok::<(), tiny_atlas_build::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OpenOptions {
    atlas: Option<OutsideAtlas>,
    limits: Limits,
}

#[derive(Clone, Debug)]
enum OutsideAtlas {
    Metadata(PathBuf),
    Grid(Grid),
}

impl OpenOptions {
    /// The options of [`Sheet::open`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the atlas from a text file, in place of any [`grid`](Self::grid).
    pub fn metadata(self, path: impl AsRef<Path>) -> Self {
        Self { atlas: Some(OutsideAtlas::Metadata(path.as_ref().into())), ..self }
    }

    /// Makes a frame of each cell of a plain PNG, in place of any [`metadata`](Self::metadata).
    pub fn grid(self, grid: Grid) -> Self {
        Self { atlas: Some(OutsideAtlas::Grid(grid)), ..self }
    }

    /// Lets the sheet decode to far more pixels than the size of its files accounts for.
    pub fn allow_large(self, is_allowed: bool) -> Self {
        Self { limits: Limits::new(is_allowed), ..self }
    }

    /// Opens a PNG and any further pages beside it, or packs an Aseprite file in memory.
    ///
    /// # Errors
    /// If a file cannot be read or is damaged, or the atlas is missing or does not fit the image.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Sheet> {
        let path = path.as_ref();
        // Looking into a pipe would use up its first bytes.
        if path.is_file() && files::read_head(path, 6).is_ok_and(|head| is_aseprite(&head)) {
            return self.pack_aseprite(path).map_err(|error| error.in_file(path));
        }
        let png = files::read(path)?;
        let sheet = match &self.atlas {
            Some(OutsideAtlas::Metadata(text)) => Sheet::from_first_page(path, png, Some(text)),
            Some(OutsideAtlas::Grid(grid)) => Sheet::from_grid(path, png, grid),
            None => Sheet::from_first_page(path, png, None),
        };
        Ok(Sheet { limits: self.limits, ..sheet? })
    }

    #[cfg_attr(not(feature = "aseprite"), allow(unused_variables))]
    fn pack_aseprite(&self, path: &Path) -> Result<Sheet> {
        if let Some(atlas) = &self.atlas {
            let option = if let OutsideAtlas::Grid(_) = atlas { "grid" } else { "metadata" };
            let cause = format!(
                "an Aseprite file says itself where its frames are, so takes no `{option}`"
            );
            return Err(Error::new(cause, "remove the option").of_option(option));
        }
        #[cfg(feature = "aseprite")]
        {
            let builder = crate::Builder::new("").input(path);
            let packed = builder.allow_large(self.limits == Limits::AllowLarge).pack(path)?;
            Ok(Sheet { origin: crate::sheet::Origin::Aseprite, ..packed.into_parts().0 })
        }
        #[cfg(not(feature = "aseprite"))]
        Err(Error::unsupported(
            "an Aseprite file needs the feature `aseprite`",
            "add `features = [\"aseprite\"]` to the dependency on tiny-atlas, or pack it \
             with `tiny-atlas pack` or from build.rs",
        ))
    }
}

impl Sheet {
    /// Opens a PNG that carries its atlas, or an Aseprite file. [`OpenOptions`] opens other kinds.
    ///
    /// # Errors
    /// As [`OpenOptions::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        OpenOptions::new().open(path)
    }
}
