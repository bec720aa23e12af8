//! A file that is written in full under a hidden name before it takes its place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::support::files::{folder_of, retry_while_open};

const TEMPORARY_PREFIX: &str = ".tiny-atlas-";
const TEMPORARY_SUFFIX: &str = ".tmp";
const TEMPORARY_RANDOM_BYTES: usize = 12;

/// A complete file under a hidden name, which is removed unless it has been moved into place.
pub(super) struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    pub(super) fn new(target: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        // Made by `create_new`, it gets the usual permissions, not a temporary file's private ones.
        let mut file = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .suffix(TEMPORARY_SUFFIX)
            .rand_bytes(TEMPORARY_RANDOM_BYTES)
            .make_in(folder_of(&target), |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
            // Otherwise a power cut could leave the new name on data that never arrived.
            file.as_file().sync_all()?;
        }
        Ok(Self { temporary: file.into_temp_path(), target })
    }

    pub(super) fn move_into_place(mut self) -> io::Result<()> {
        rename(&self.temporary, &self.target)?;
        self.temporary.disable_cleanup(true);
        Ok(())
    }
}

/// Renames a file, and waits a moment for any program that has either name open.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_open(|| fs::rename(from, to).map_err(denied_as_busy))
}

/// Removes a file, and waits likewise.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    retry_while_open(|| fs::remove_file(path).map_err(denied_as_busy))
}

/// Windows says "access denied" of a file that is open. One that is read-only has been refused before.
fn denied_as_busy(error: io::Error) -> io::Error {
    if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied {
        return io::Error::new(io::ErrorKind::ResourceBusy, error);
    }
    error
}

/// Under the folder's lock, any staged files that are there belong to a writer that was killed.
pub(super) fn remove_temporaries(folder: &Path) {
    let is_temporary = |name: &str| {
        let middle =
            name.strip_prefix(TEMPORARY_PREFIX).and_then(|it| it.strip_suffix(TEMPORARY_SUFFIX));
        middle.is_some_and(|it| {
            it.len() == TEMPORARY_RANDOM_BYTES && it.bytes().all(|it| it.is_ascii_alphanumeric())
        })
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
