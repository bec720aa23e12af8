//! Writing so that nothing is lost: not to a failure, to another writer, or to a mistyped name.

mod changes;
mod lock;
mod staged;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use changes::{Change, Old};
use staged::remove_temporaries;

use super::error::{Error, Result, Warning};
use super::files::{self, folder_of};
use super::paths::resolved;

/// Writes one command's files, and keeps under another name whatever of the user's is in the way.
#[derive(Debug, Default)]
pub struct Output {
    /// The folder being written to, and its lock if it could be had.
    folder: Option<(PathBuf, Option<File>)>,
    tidied: HashSet<PathBuf>,
    warnings: Vec<Warning>,
}

/// Files that belong together.
#[derive(Default)]
pub(crate) struct FileSet<'a> {
    /// Each with its bytes, in the order in which they take their places.
    pub(crate) files: Vec<(&'a Path, &'a [u8])>,
    /// Those that are taken away before any other file changes. So a kill can leave a descriptor missing, but
    /// never beside pages that it does not describe.
    pub(crate) removed_first: Vec<&'a Path>,
    /// The files of an earlier output that this one does not have. A link among them is removed, not followed.
    pub(crate) stale: Vec<&'a Path>,
}

impl Output {
    /// Writes one file. `is_own` says whether what is there is the command's own earlier output.
    ///
    /// # Errors
    /// If the file cannot be written or kept.
    pub fn write(
        &mut self,
        path: &Path,
        bytes: &[u8],
        is_own: impl Fn(&[u8]) -> bool,
    ) -> Result<()> {
        let set = FileSet { files: vec![(path, bytes)], ..FileSet::default() };
        self.write_set(&set, |_, old| is_own(old))
    }

    /// Writes all the files or none. One that already holds its new bytes is not touched, so nothing rebuilds.
    pub(crate) fn write_set(
        &mut self,
        FileSet { files, removed_first, stale }: &FileSet<'_>,
        is_own: impl Fn(&Path, &[u8]) -> bool,
    ) -> Result<()> {
        if let Some((path, _)) = files.last() {
            self.lock(path)?;
        }
        let is_changed = |path, bytes| files::read(path).ok().as_deref() != Some(bytes);
        let changed = Vec::from_iter(files.iter().map(|&(path, bytes)| is_changed(path, bytes)));
        let changes_pages =
            files.iter().zip(&changed).any(|((path, _), &it)| it && !removed_first.contains(path));
        let withdrawn = if changes_pages { &removed_first[..] } else { &[] };

        let removal = |path| {
            let removal = change(path, None, &is_own);
            if stale.contains(&path) { Change { target: path.into(), ..removal } } else { removal }
        };
        let mut changes = Vec::new();
        for path in withdrawn.iter().filter(|it| it.is_file()) {
            changes.push(removal(path));
        }
        for (&(path, bytes), is_changed) in files.iter().zip(changed) {
            if path.exists() && !path.is_file() {
                // A pipe or a device has nothing to lose, and must not be replaced by a file.
                fs::write(path, bytes).map_err(|error| Error::io("write", path, error))?;
            } else if withdrawn.contains(&path) {
                changes.push(Change { old: Old::Nothing, ..change(path, Some(bytes), &is_own) });
            } else if is_changed {
                changes.push(change(path, Some(bytes), &is_own));
            }
        }
        for path in stale.iter().filter(|it| it.is_file() && !withdrawn.contains(it)) {
            changes.push(removal(path));
        }
        self.warnings.extend(changes::apply(changes)?);
        Ok(())
    }

    /// Writes one file that cannot be told from a user's. A link at `path` is not followed.
    ///
    /// # Errors
    /// If the file cannot be written or kept.
    pub fn replace(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.lock_folder(folder_of(path)).map_err(|error| Error::io("write", path, error))?;
        let old = if path.is_symlink() || path.is_file() { Old::Foreign } else { Old::Nothing };
        let change = Change { path, target: path.into(), old, new: Some(bytes) };
        self.warnings.extend(changes::apply(vec![change])?);
        Ok(())
    }

    /// What was kept under another name.
    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings
    }

    /// Keeps other writers out of the folder of `path`, until another folder is written to.
    pub(crate) fn lock(&mut self, path: &Path) -> Result<()> {
        if path.exists() && !path.is_file() {
            return Ok(());
        }
        let folder = folder_of(&resolved(path)).to_owned();
        self.lock_folder(&folder).map_err(|error| Error::io("write", path, error))
    }

    fn lock_folder(&mut self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let folder = fs::canonicalize(folder)?;
        if self.folder.as_ref().is_some_and(|(locked, _)| *locked == folder) {
            return Ok(());
        }
        // Holding one lock while waiting for another could deadlock.
        self.folder = None;
        let lock = lock::lock(&folder);
        if lock.is_some() && self.tidied.insert(folder.clone()) {
            remove_temporaries(&folder);
        }
        self.folder = Some((folder, lock));
        Ok(())
    }
}

/// The change that gives the file at `path` its `new` bytes, or else removes it.
fn change<'a>(
    path: &'a Path,
    new: Option<&'a [u8]>,
    is_own: impl Fn(&Path, &[u8]) -> bool,
) -> Change<'a> {
    let old = match files::read(path) {
        Ok(old) if old.is_empty() || is_own(path, &old) => Old::Own(old),
        _ if path.exists() => Old::Foreign,
        _ => Old::Nothing,
    };
    Change { path, target: resolved(path), old, new }
}
