//! The setting `levels`, for a folder that has Tiled maps or LDtk projects.

use std::collections::BTreeSet;

use crate::import::{Source, level_files};
use crate::settings::Settings;

/// The innermost folder that holds all the levels among `sources`, unless the settings name levels already.
pub(super) fn folder(sources: &[Source], existing: &Settings) -> Option<String> {
    let maps = level_files(sources);
    let paths = maps
        .iter()
        .filter_map(|it| it.path_in_folder.as_deref())
        .filter(|_| existing.levels.is_empty());
    let folders = BTreeSet::from_iter(
        paths.map(|path| Vec::from_iter(path.split('/').rev().skip(1))).map(|mut parts| {
            parts.reverse();
            parts
        }),
    );
    // What the first and the last have in common, all have.
    let shared = folders.first()?.iter().zip(folders.last()?).take_while(|(a, b)| a == b);
    let path = Vec::from_iter(shared.map(|(part, _)| *part)).join("/");
    Some(if path.is_empty() { ".".into() } else { path })
}
