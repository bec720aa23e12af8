//! Finds the files that a descriptor names.

use std::path::{Path, PathBuf};

use crate::support::error::{Error, Result};

/// The file that a descriptor means by `name`, which may be a path on another system.
pub(in crate::import) fn find_beside(descriptor: &Path, name: &str) -> Option<PathBuf> {
    let name = name.trim().replace('\\', "/");
    let bare = name.rsplit('/').next().unwrap_or_default();
    let is_relative = !name.starts_with('/') && !name.contains(':');
    [is_relative.then_some(name.as_str()), Some(bare)].into_iter().flatten().find_map(|name| {
        let mut parts = name.split('/').filter(|part| !part.is_empty());
        parts
            .try_fold(descriptor.parent()?.to_path_buf(), |folder, part| child(&folder, part))
            .filter(|it| it.is_file())
    })
}

/// The entry of that name, or else of that name in another letter case.
fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|exact| exact.exists()).or_else(|| {
        let entries =
            Path::new(".").join(folder).read_dir().ok()?.flatten().map(|entry| entry.file_name());
        let alike =
            entries.filter(|entry| entry.to_string_lossy().to_lowercase() == name.to_lowercase());
        alike.min().map(|entry| folder.join(entry))
    })
}

pub(super) fn find_image(
    descriptor: &Path,
    name: Option<&str>,
    is_one_of_several: bool,
) -> Result<PathBuf> {
    let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
    let namesake = |stem: &str| find_beside(descriptor, &format!("{stem}.png"));
    // The descriptor's namesake would be the wrong picture for all but one of several pages.
    let fallback = || {
        namesake(&stem)
            .or_else(|| namesake(stem.rsplit_once('.')?.0))
            .filter(|_| !is_one_of_several)
    };
    name.and_then(|name| find_beside(descriptor, name)).or_else(fallback).ok_or_else(|| {
        let name = name.filter(|name| !name.is_empty()).map_or(format!("{stem}.png"), String::from);
        Error::new(format!("its image {name:?} is missing"), "put the image beside the descriptor")
            .in_file(descriptor)
    })
}
