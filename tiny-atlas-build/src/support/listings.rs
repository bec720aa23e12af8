//! Finds a folder's entries as another system may have spelt them.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::paths::folded;

/// The names in one folder, in order, by their folded form.
type Listing = HashMap<String, Vec<OsString>>;

/// The folders that have been looked into. Each is read only once.
#[derive(Default)]
pub(crate) struct Listings(Mutex<HashMap<PathBuf, Listing>>);

impl Listings {
    /// The entry of that name, or else of that name in another letter case or Unicode form, as the folder spells it.
    pub(crate) fn entry(&self, folder: &Path, name: &OsStr) -> Option<PathBuf> {
        let mut listings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.into()).or_insert_with(|| list(folder));
        match listing.get(&folded(name)) {
            Some(alike) => {
                Some(folder.join(alike.iter().find(|it| *it == name).unwrap_or(&alike[0])))
            }
            // No folder lists `..`, and some may be entered but not listed.
            None => Some(folder.join(name)).filter(|it| it.exists()),
        }
    }

    /// The path with its last part as its folder spells it, if there is such a file.
    pub(crate) fn spelt_as_on_disk(&self, path: &Path) -> PathBuf {
        let parts = path.parent().zip(path.file_name()).filter(|_| path.exists());
        parts.and_then(|(folder, name)| self.entry(folder, name)).unwrap_or_else(|| path.into())
    }
}

fn list(folder: &Path) -> Listing {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| entry.file_name()));
    names.sort_unstable();
    let mut listing = Listing::new();
    for name in names {
        listing.entry(folded(&name)).or_default().push(name);
    }
    listing
}
