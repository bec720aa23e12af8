//! What is noted of art that is packed to be looked at, and may not be finished.

use std::sync::{Mutex, PoisonError};

use tiny_atlas_format::Rect;

use crate::image::{Cutting, Image};
use crate::model::Picture;
use crate::support::error::Error;

/// An image that a grid cuts.
#[derive(Debug)]
pub struct Cut {
    /// That of its grid.
    pub name: String,
    /// All of it. The frames of an animated one lie one below the other.
    pub image: Image,
    /// In the order of their numbers. There are none if the grid does not fit.
    pub cells: Vec<Rect>,
}

#[derive(Debug, Default)]
pub(crate) struct Notes {
    errors: Mutex<Vec<Error>>,
    cuts: Mutex<Vec<Cut>>,
}

impl Notes {
    pub(super) fn add_error(&self, error: Error) {
        self.errors.lock().unwrap_or_else(PoisonError::into_inner).push(error);
    }

    pub(super) fn add_cut(&self, name: &str, wholes: &[Picture], cutting: Option<Cutting>) {
        let [width, height] = wholes[0].canvas;
        let count = wholes.len().min(usize::from(u16::MAX / height.max(1)));
        let mut image = Image::new([width, height * count as u16]);
        let mut cells = Vec::new();
        for (whole, top) in wholes[..count].iter().zip((0..).step_by(height.max(1).into())) {
            image.paste(&whole.image, [whole.offset[0].into(), top + i32::from(whole.offset[1])]);
            cells.extend(
                cutting.into_iter().flat_map(Cutting::cells).map(|it| Rect { y: it.y + top, ..it }),
            );
        }
        self.cuts.lock().unwrap_or_else(PoisonError::into_inner).push(Cut {
            name: name.into(),
            image,
            cells,
        });
    }

    pub(crate) fn finish(self) -> (Vec<Error>, Vec<Cut>) {
        let mut cuts = self.cuts.into_inner().unwrap_or_else(PoisonError::into_inner);
        cuts.sort_by_cached_key(|it| (super::naming::natural_key(&it.name), it.image.size()));
        (self.errors.into_inner().unwrap_or_else(PoisonError::into_inner), cuts)
    }
}
