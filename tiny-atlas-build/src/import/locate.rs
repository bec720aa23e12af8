//! Finds the files that a descriptor names, as another system may have spelt them.

use std::path::{Path, PathBuf};

use crate::support::listings::Listings;

const PAGE_EXTENSIONS: [&str; 8] = ["png", "webp", "jpg", "jpeg", "gif", "bmp", "tga", "qoi"];

/// Where the files that descriptors name are looked for.
#[derive(Default)]
pub(super) struct Folders(Listings);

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
            .try_fold(from.parent()?.to_path_buf(), |folder, part| {
                self.0.entry(&folder, part.as_ref())
            })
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
}
