//! Reading files within a limit, and telling them apart.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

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

/// Up to `len` bytes from the start of a file.
pub(crate) fn read_head(path: &Path, len: u64) -> Result<Vec<u8>> {
    let mut head = Vec::with_capacity(len.min(1 << 12) as usize);
    let read = File::open(path).and_then(|file| file.take(len).read_to_end(&mut head));
    read.map(|_| head).map_err(|error| Error::io("read", path, error))
}

/// The folder that a file is in, as a path that can be opened.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether both paths lead to one existing file.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

/// Refuses to write `output` if it is one of the files that it is made from.
///
/// # Errors
/// If it is.
pub fn check_is_not_input(
    output: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<()> {
    let Ok(real) = fs::canonicalize(output) else { return Ok(()) };
    // Resolving each of thousands of inputs is slow, and only one of the same length can be it.
    let len = |path: &Path| fs::metadata(path).map(|it| it.len()).ok();
    let own_len = len(&real);
    if inputs
        .into_iter()
        .any(|input| len(input.as_ref()) == own_len && is_same_file(input.as_ref(), &real))
    {
        let error = Error::new("the output is also an input", "choose another name for the output");
        return Err(error.of_kind(ErrorKind::OutputIsInput).in_file(output));
    }
    Ok(())
}

/// The absolute path, with the links followed in the part of it that exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into());
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(real).unwrap_or_else(|| path.clone()).components().collect()
}

/// The way from `folder` to `path`, with `/`. There is none to another drive, or if it is not Unicode.
pub(crate) fn relative(path: &Path, folder: &Path) -> Option<String> {
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return None;
    }
    let up = folder.components().skip(shared).map(|_| Some(".."));
    let down = path.components().skip(shared).map(|part| part.as_os_str().to_str());
    Some(up.chain(down).collect::<Option<Vec<_>>>()?.join("/"))
}
