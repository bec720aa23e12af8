//! Finds the files that a descriptor names, as another system may have spelt them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::support::paths::folded;

const PAGE_EXTENSIONS: [&str; 8] = ["png", "webp", "jpg", "jpeg", "gif", "bmp", "tga", "qoi"];

/// The entries of each folder that has been searched, by their folded names.
#[derive(Default)]
pub(super) struct Folders(Mutex<HashMap<PathBuf, HashMap<String, OsString>>>);

impl Folders {
    /// The file that a descriptor means by `name`, which may be a path on another system.
    pub(super) fn beside(&self, descriptor: &Path, name: &str) -> Option<PathBuf> {
        let name = name.trim().replace('\\', "/");
        let bare = name.rsplit('/').next().unwrap_or_default();
        let is_relative = !name.starts_with('/') && !name.contains(':');
        [is_relative.then_some(name.as_str()), Some(bare)]
            .into_iter()
            .flatten()
            .find_map(|name| self.below(descriptor, name))
    }

    /// The same for a level editor's file, whose relative paths lead only where they say.
    pub(super) fn at_path(&self, from: &Path, name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        if name.starts_with('/') || name.contains(':') {
            return Some(PathBuf::from(&name))
                .filter(|it| it.is_absolute() && it.is_file())
                .or_else(|| self.beside(from, &name));
        }
        self.below(from, &name)
    }

    /// The file at a relative `path` from the folder of the file `from`.
    fn below(&self, from: &Path, path: &str) -> Option<PathBuf> {
        let mut parts = path.split('/').filter(|part| !part.is_empty());
        parts
            .try_fold(from.parent()?.to_path_buf(), |folder, part| self.child(&folder, part))
            .filter(|it| it.is_file())
    }

    /// The image that is named as the descriptor is.
    pub(super) fn namesake(&self, descriptor: &Path) -> Option<PathBuf> {
        let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
        let stems = [Some(&*stem), stem.rsplit_once('.').map(|it| it.0)];
        let mut names = PAGE_EXTENSIONS.iter().flat_map(|extension| {
            stems.iter().flatten().map(move |it| format!("{it}.{extension}"))
        });
        names.find_map(|name| self.beside(descriptor, &name))
    }

    /// The entry of that name, or else of that name in another letter case or Unicode form.
    fn child(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        Some(folder.join(name)).filter(|exact| exact.exists()).or_else(|| {
            let mut folders = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let entries = folders.entry(folder.into()).or_insert_with(|| listing(folder));
            Some(folder.join(entries.get(&folded(name))?))
        })
    }
}

fn listing(folder: &Path) -> HashMap<String, OsString> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| entry.file_name()));
    // The least of several that fold alike is put in last, whatever order the system gave.
    names.sort_unstable_by(|a, b| b.cmp(a));
    names.into_iter().map(|name| (folded(&name), name)).collect()
}
