//! The decoded pictures on disk, from one run of a build script to the next.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::import::PictureCache;

/// It is read and written whole.
const MAX_BYTES: usize = 512 << 20;

/// What is there for the sheet at `output`. Nothing, if that is damaged or another program's.
pub(super) fn load(output: &Path) -> PictureCache {
    let read = || {
        let bytes = fs::read(path(output)).ok()?;
        let (checked, checksum) = bytes.split_last_chunk()?;
        let entries = checked.strip_prefix(stamp()?.as_bytes())?;
        (crc32fast::hash(checked).to_le_bytes() == *checksum)
            .then(|| PictureCache::read(entries))?
    };
    read().unwrap_or_default()
}

/// A failure only costs time.
pub(super) fn save(output: &Path, pictures: &PictureCache) {
    let Some(stamp) = stamp().filter(|_| pictures.pixel_bytes() <= MAX_BYTES) else {
        let _ = fs::remove_file(path(output));
        return;
    };
    let mut bytes = stamp.into_bytes();
    pictures.write(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let _ = fs::write(path(output), bytes);
}

fn path(output: &Path) -> PathBuf {
    output.with_extension("tiny-atlas-cache")
}

/// A build script that has been compiled again may decode, or hash, in another way.
pub(super) fn stamp() -> Option<String> {
    let program = env::current_exe().and_then(fs::metadata).ok()?;
    Some(format!("{} {:?}\n", program.len(), program.modified().ok()?))
}
