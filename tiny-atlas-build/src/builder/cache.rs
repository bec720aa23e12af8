//! The decoded pictures on disk, from one run of a build script to the next.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::import::Decoded;

/// What is there for the sheet at `output`. Nothing, if that is damaged or another program's.
pub(super) fn load(output: &Path) -> Decoded {
    let read = || {
        let bytes = fs::read(path(output)).ok()?;
        let (checked, checksum) = bytes.split_last_chunk()?;
        let entries = checked.strip_prefix(stamp().as_bytes())?;
        (crc32fast::hash(checked).to_le_bytes() == *checksum).then(|| Decoded::read(entries))?
    };
    read().unwrap_or_default()
}

/// A failure only costs time.
pub(super) fn save(output: &Path, decoded: &Decoded) {
    let mut bytes = stamp().into_bytes();
    decoded.write(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let _ = fs::write(path(output), bytes);
}

fn path(output: &Path) -> PathBuf {
    output.with_extension("tiny-atlas-cache")
}

/// A build script that has been compiled again may decode, or hash, in another way.
fn stamp() -> String {
    let program = env::current_exe().and_then(fs::metadata);
    format!("{:?}\n", program.map(|it| (it.len(), it.modified().ok())).ok())
}
