//! The art before packing: what every importer fills and the packer empties.

mod clip;
mod groups;
mod palette;
mod picture;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub(crate) use clip::Clip;
pub(crate) use groups::{Groups, Tileset, Typeface};
pub(crate) use palette::Palette;
pub(crate) use picture::Picture;

use crate::{Cast, Warning};

/// Pictures and the animations over them, not yet placed on any page.
#[derive(Debug, Default)]
pub(crate) struct Art {
    pub(crate) pictures: Vec<Picture>,
    pub(crate) clips: Vec<Clip>,
    pub(crate) slice_notes: BTreeMap<String, String>,
    pub(crate) casts: Vec<Cast>,
    pub(crate) groups: Groups,
    /// The files that the levels of each name were read from, unless those are sheets.
    pub(crate) level_files: BTreeMap<String, Vec<Arc<Path>>>,
    /// The fixed palette of the settings, or else those of the input sheets.
    pub(crate) palettes: Vec<Palette>,
    /// What its pixels have been scaled by, if anything says.
    pub(crate) scale: Option<f32>,
    /// What the input sheets were packed with, which holds unless the settings say otherwise.
    pub(crate) max_size: Option<u16>,
    pub(crate) padding: Option<u16>,
    /// Whether some file's animations took its name only because another file has one of theirs.
    pub(crate) has_prefixed_clashes: bool,
    pub(crate) warnings: Vec<Warning>,
}
