//! What the macro knew of a sheet.

use tiny_atlas::{Page, Tables};
use tiny_atlas_build::{Grid, OpenOptions};

/// What the macro knew of a sheet.
#[derive(Debug)]
pub struct Compiled {
    /// Its first page.
    pub path: &'static str,
    /// Where its atlas is.
    pub origin: Origin,
    /// The macro's `allow_large`.
    pub allow_large: bool,
    /// The macro's `fps`.
    pub fps: Option<f32>,
    /// Its rows.
    pub tables: Tables<'static>,
    /// Its files.
    pub pages: &'static [Page<'static>],
    /// Each named frame, and its row.
    pub frames: fn() -> Vec<(&'static str, usize)>,
    /// The variants' names, in order.
    pub animations: fn() -> Vec<&'static str>,
    /// The variants' names, in order.
    pub slices: fn() -> Vec<&'static str>,
    /// The variants' names, in order.
    pub events: fn() -> Vec<&'static str>,
    /// Its casts, in order.
    pub casts: &'static [CompiledCast],
    /// The variants' names, in order.
    pub grids: &'static [&'static str],
    /// The variants' names, in order.
    pub fonts: &'static [&'static str],
}

/// What the macro knew of a cast.
#[derive(Debug)]
pub struct CompiledCast {
    /// Its name in the sheet.
    pub name: &'static str,
    /// The variants' names, in order.
    pub actors: &'static [&'static str],
    /// The variants' names, in order.
    pub states: &'static [&'static str],
    /// The variants' names, in order.
    pub facings: &'static [&'static str],
}

/// Where a sheet's atlas is.
#[derive(Debug)]
pub enum Origin {
    /// In the PNG, or the Aseprite file.
    Embedded,
    /// In this text file.
    Metadata(&'static str),
    /// In cells of this width, height, margin and spacing.
    Grid([u16; 4]),
}

impl Compiled {
    /// The options that the macro opened the sheet with.
    pub(crate) fn open_options(&self) -> OpenOptions {
        let options = OpenOptions::new().allow_large(self.allow_large);
        match self.origin {
            Origin::Embedded => options,
            Origin::Metadata(path) => options.metadata(path),
            Origin::Grid([width, height, margin, spacing]) => {
                options.grid(Grid::new(width, height).margin(margin).spacing(spacing))
            }
        }
    }
}
