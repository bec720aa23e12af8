//! What the running program knows of its sheet, and which of its frames it has named.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use tiny_atlas::{Page, Tables};
use tiny_atlas_build::__private::{self as build, Limits};
use tiny_atlas_build::{Cast, Grid};

/// What the macro knew of a sheet. Checked-in code lists these fields, so they are fixed.
#[derive(Debug)]
pub struct Compiled {
    /// Its first page.
    pub path: &'static str,
    /// Where its atlas is.
    pub origin: Origin,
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
}

/// Gives the name and the table of each variant of `Grid` or `Font`.
pub type NamedTables = fn() -> Vec<(&'static str, &'static [u8])>;

/// What the macro knew of a cast.
#[derive(Debug)]
pub struct CompiledCast {
    /// Its name and members alone.
    pub(crate) cast: Cast,
    pub(crate) table: &'static [u8],
}

impl CompiledCast {
    /// A cast of these actors, states and facings, with three bytes of `table` for each role.
    pub fn new(name: &str, members: [&[&str]; 3], table: &'static [u8]) -> Self {
        let mut cast = Cast::new(name.into(), String::new());
        [cast.actors, cast.states, cast.facings] =
            members.map(|names| names.iter().map(|&it| it.into()).collect());
        Self { cast, table }
    }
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

impl From<&Origin> for build::Origin {
    fn from(origin: &Origin) -> Self {
        match *origin {
            Origin::Embedded => Self::Embedded,
            Origin::Metadata(path) => Self::Metadata(path.into()),
            Origin::Grid([width, height, margin, spacing]) => {
                Self::Grid(Grid::new(width, height).margin(margin).spacing(spacing))
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) compiled: Compiled,
    pub(crate) limits: Limits,
    pub(crate) casts: fn() -> Vec<CompiledCast>,
    pub(crate) grids: NamedTables,
    pub(crate) fonts: NamedTables,
    /// For each compiled row, whether the program has asked for it by name.
    uses: OnceLock<Box<[AtomicBool]>>,
}

impl Program {
    pub(crate) const fn new(compiled: Compiled) -> Self {
        Self {
            compiled,
            limits: Limits::ByFileSize,
            casts: Vec::new,
            grids: Vec::new,
            fonts: Vec::new,
            uses: OnceLock::new(),
        }
    }

    pub(crate) fn note_use(&self, row: usize) {
        self.uses()[row].store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_used(&self, row: usize) -> bool {
        self.uses()[row].load(Ordering::Relaxed)
    }

    fn uses(&self) -> &[AtomicBool] {
        self.uses
            .get_or_init(|| self.compiled.tables.frames().iter().map(|_| false.into()).collect())
    }
}
