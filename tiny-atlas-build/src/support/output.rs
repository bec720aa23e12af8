//! Writing so that nothing is lost: not to a failure, to another writer, or to a mistyped name.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempPath;

use super::error::{Error, Result, Warning};
use super::files::{self, folder_of};

const TEMPORARY_PREFIX: &str = ".tiny-atlas-";
const TEMPORARY_SUFFIX: &str = ".tmp";
const TEMPORARY_RANDOM_BYTES: usize = 12;
/// A lock that is held for longer is not another writer's, and is not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Writes one command's files, and keeps under another name whatever of the user's is in the way.
#[derive(Debug, Default)]
pub struct Output {
    /// The folder being written to, and its lock if it could be had.
    folder: Option<(PathBuf, Option<File>)>,
    tidied: HashSet<PathBuf>,
    warnings: Vec<Warning>,
}

impl Output {
    /// Writes every file in full beside its place, and only then moves them in, in order.
    ///
    /// `is_own` says whether a file that is there, with these bytes, is the command's own earlier
    /// output. A file that already holds its new bytes is not touched, so nothing rebuilds.
    ///
    /// The `descriptors` among them are taken away before any other file changes. So a kill can leave
    /// one missing, but never beside pages that it does not describe.
    ///
    /// # Errors
    /// If a file cannot be written or kept.
    pub fn write<'a>(
        &mut self,
        files: impl IntoIterator<Item = (&'a Path, &'a [u8])>,
        descriptors: &[&Path],
        is_own: impl Fn(&Path, &[u8]) -> bool,
    ) -> Result<()> {
        let files = Vec::from_iter(files);
        if let Some((path, _)) = files.last() {
            self.lock(path)?;
        }
        let is_changed =
            |&(path, bytes): &(&Path, &[u8])| files::read(path).ok().as_deref() != Some(bytes);
        let changed = Vec::from_iter(files.iter().map(is_changed));
        let changes_pages =
            files.iter().zip(&changed).any(|((path, _), &it)| it && !descriptors.contains(path));
        let mut staged = Vec::new();
        for (&(path, bytes), is_changed) in files.iter().zip(changed) {
            let failed = |error| Error::io("write", path, error);
            if path.exists() && !path.is_file() {
                // A pipe or a device has nothing to lose, and must not be replaced by a file.
                fs::write(path, bytes).map_err(failed)?;
            } else if is_changed || changes_pages && descriptors.contains(&path) {
                staged.push((Staged::new(followed(path), bytes).map_err(failed)?, path));
            }
        }
        if changes_pages {
            for path in descriptors.iter().filter(|it| it.is_file()) {
                self.remove(path, &is_own)?;
            }
        }
        for (file, path) in staged {
            self.commit(file, path, is_precious(path, &is_own))?;
        }
        Ok(())
    }

    /// Removes an earlier output that is no longer wanted, or keeps it under another name if it has changed.
    pub(crate) fn remove(
        &mut self,
        path: &Path,
        is_own: impl Fn(&Path, &[u8]) -> bool,
    ) -> Result<()> {
        if is_precious(path, is_own) {
            return self.keep(path, &followed(path));
        }
        fs::remove_file(followed(path)).map_err(|error| Error::io("remove", path, error))
    }

    /// Writes one file that cannot be told from a user's. A link at `path` is not followed.
    ///
    /// # Errors
    /// If the file cannot be written or kept.
    pub fn replace(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.lock_folder(folder_of(path)).map_err(|error| Error::io("write", path, error))?;
        let file =
            Staged::new(path.into(), bytes).map_err(|error| Error::io("write", path, error))?;
        self.commit(file, path, path.is_symlink() || path.is_file())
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
        let folder = folder_of(&followed(path)).to_owned();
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
        let lock = lock(&folder);
        if lock.is_some() && self.tidied.insert(folder.clone()) {
            remove_temporaries(&folder);
        }
        self.folder = Some((folder, lock));
        Ok(())
    }

    /// Moves `target`, which `path` leads to, out of the way.
    fn keep(&mut self, path: &Path, target: &Path) -> Result<()> {
        let kept =
            move_to_backup(target).map_err(|error| Error::io("keep a copy of", path, error))?;
        let name = kept.file_name().unwrap_or_default().display();
        self.warnings
            .push(Warning::new(path, format!("replaced; what it held is kept as \"{name}\"")));
        Ok(())
    }

    fn commit(&mut self, file: Staged, path: &Path, needs_backup: bool) -> Result<()> {
        if needs_backup {
            self.keep(path, &file.target)?;
        }
        file.temporary
            .persist(&file.target)
            .map_err(|failure| Error::io("write", path, failure.error))
    }
}

/// Whether there is a file at `path` that holds something other than an earlier output.
fn is_precious(path: &Path, is_own: impl Fn(&Path, &[u8]) -> bool) -> bool {
    path.exists() && !files::read(path).is_ok_and(|old| old.is_empty() || is_own(path, &old))
}

fn followed(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// The system drops the lock with the process, however that ends.
fn lock(folder: &Path) -> Option<File> {
    // Windows cannot open a folder, so a file that is named after it is locked instead.
    let stand_in = |_| {
        let hash = crc32fast::hash(folder.as_os_str().as_encoded_bytes());
        File::create(std::env::temp_dir().join(format!("tiny-atlas-{hash:08x}.lock")))
    };
    let file = File::open(folder).or_else(stand_in).ok()?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Some(file),
            Err(TryLockError::WouldBlock) if start.elapsed() < LONGEST_WAIT => {
                std::thread::sleep(Duration::from_millis(5));
            }
            Err(_) => return None,
        }
    }
}

/// Under the lock, any that are there belong to a writer that was killed.
fn remove_temporaries(folder: &Path) {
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

/// Moves `a.png` to `a.png.bak`, `a.png.2.bak` and so on, which no pack takes for art.
fn move_to_backup(path: &Path) -> io::Result<PathBuf> {
    let name = |count| {
        path.with_added_extension(if count == 1 { "bak".into() } else { format!("{count}.bak") })
    };
    let is_copy = |other: &Path| files::read(other).is_ok_and(|old| files::read(path) == Ok(old));
    let free = (1..u32::MAX).map(name).find(|it| it.symlink_metadata().is_err() || is_copy(it));
    let free = free.ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &free).map(|()| free)
}

/// A complete file under a hidden name, which is removed unless it has been moved into place.
struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    fn new(target: PathBuf, bytes: &[u8]) -> io::Result<Self> {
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
}
