//! Reading files within a limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use super::error::{Error, PACK_IT, Result, is_held_open};
use super::limits::{MAX_FILE_BYTES, too_large};

/// A virus scanner, or a viewer that loads a file, lets go of it sooner than this.
const RETRY_FOR: Duration = Duration::from_secs(1);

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
    retry_while_open(|| File::open(path))
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
        .map_err(failed)?;
    Ok(bytes)
}

/// Up to `len` bytes from the start of a file.
pub(crate) fn read_head(path: &Path, len: u64) -> Result<Vec<u8>> {
    let mut head = Vec::with_capacity(len.min(1 << 12) as usize);
    let read = retry_while_open(|| File::open(path))
        .and_then(|file| file.take(len).read_to_end(&mut head));
    read.map(|_| head).map_err(|error| Error::io("read", path, error))
}

/// The folder that a file is in, as a path that can be opened.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Does something to a file, and tries again for a moment while another program holds the file open.
pub(crate) fn retry_while_open<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match action() {
            Err(error) if is_held_open(&error) && start.elapsed() < RETRY_FOR => {
                std::thread::sleep(Duration::from_millis(20));
            }
            result => return result,
        }
    }
}
