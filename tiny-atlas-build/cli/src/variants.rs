//! The Rust names of a sheet's animations and frames.

use tiny_atlas_build::__private::variant_names;
use tiny_atlas_build::Document;

pub(crate) fn of_animations(document: &Document) -> Vec<String> {
    variant_names(&Vec::from_iter(document.animations.iter().map(|it| &*it.name)))
}

/// None for a frame without a name.
pub(crate) fn of_frames(document: &Document) -> Vec<Option<String>> {
    let names = || document.frames.iter().map(|it| it.name.as_deref());
    let mut variants = variant_names(&Vec::from_iter(names().flatten())).into_iter();
    names().map(|name| name.and_then(|_| variants.next())).collect()
}
