//! Reading within a limit, and writing so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use super::error::{Error, ErrorKind, PACK_IT, Result};
use super::limits::{MAX_FILE_BYTES, too_large};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |error| Error::io("read", path, error);
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        let help = format!("name a file here; if it is a folder of art, {PACK_IT}");
        return Err(Error::new("it is not a file", help).in_file(path));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(too_large("the file", MAX_FILE_BYTES).in_file(path));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
        .map_err(failed)?;
    Ok(bytes)
}

/// Whether both paths lead to one existing file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

/// Refuses to write `output` if it is one of the files that it is made from.
pub fn check_is_not_input(
    output: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    if output.exists() && inputs.into_iter().any(|input| is_same_file(input.as_ref(), output)) {
        let error = Error::new("the output is also an input", "choose another name for the output");
        return Err(error.of_kind(ErrorKind::OutputIsInput).in_file(output));
    }
    Ok(())
}

/// Writes every file in full beside its place, and only then moves them in, in order.
///
/// A file that already holds its bytes is not touched, so nothing rebuilds because of it.
pub fn write_files<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let failed = |error| Error::io("write", path, error);
        match fs::metadata(path) {
            // A pipe or a device has nothing to lose, and must not be replaced by a file.
            Ok(old) if !old.is_file() => fs::write(path, bytes).map_err(failed)?,
            Ok(old)
                if old.len() == bytes.len() as u64 && read(path).is_ok_and(|old| old == bytes) => {}
            _ => {
                let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
                staged.push((Staged::new(target, bytes).map_err(failed)?, path));
            }
        }
    }
    staged
        .into_iter()
        .try_for_each(|(file, path)| file.commit().map_err(|error| Error::io("write", path, error)))
}

/// Like [`write_files`] for one file, but a link at `path` is replaced rather than followed.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    Staged::new(path.into(), bytes)
        .and_then(Staged::commit)
        .map_err(|error| Error::io("write", path, error))
}

/// A complete file under a hidden name, which is removed unless it is committed.
struct Staged {
    temporary: PathBuf,
    target: PathBuf,
}

impl Staged {
    fn new(target: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        if let Some(folder) = target.parent() {
            fs::create_dir_all(folder)?;
        }
        let (mut file, temporary) = loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let path =
                target.with_file_name(format!(".tiny-atlas-{}-{count}.tmp", std::process::id()));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => break (file?, path),
            }
        };
        let staged = Self { temporary, target };
        file.write_all(bytes)?;
        if let Ok(old) = fs::metadata(&staged.target) {
            file.set_permissions(old.permissions())?;
            // Otherwise a power cut could leave the new name on data that never arrived.
            file.sync_all()?;
        }
        Ok(staged)
    }

    fn commit(self) -> io::Result<()> {
        fs::rename(&self.temporary, &self.target)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        // After a commit it is already gone.
        let _ = fs::remove_file(&self.temporary);
    }
}
