//! The art before packing: what every importer fills and the packer empties.

mod clip;
mod picture;

use std::collections::BTreeMap;

pub(crate) use clip::Clip;
pub(crate) use picture::Picture;

use crate::Warning;

/// Pictures and the animations over them, not yet placed on any page.
#[derive(Debug, Default)]
pub(crate) struct Art {
    pub(crate) pictures: Vec<Picture>,
    pub(crate) clips: Vec<Clip>,
    pub(crate) slice_notes: BTreeMap<String, String>,
    pub(crate) warnings: Vec<Warning>,
}

impl Art {
    pub(crate) fn append(&mut self, mut other: Self) {
        for index in other.clips.iter_mut().flat_map(|clip| &mut clip.pictures) {
            *index += self.pictures.len();
        }
        self.pictures.append(&mut other.pictures);
        self.clips.append(&mut other.clips);
        self.slice_notes.append(&mut other.slice_notes);
        self.warnings.append(&mut other.warnings);
    }
}
