//! Keeps two commands that write to one folder apart.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::support::paths::folded;

/// A lock that is held for longer is not another writer's, and is not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// The system drops the lock with the process, however that ends.
pub(super) fn lock(folder: &Path) -> Option<File> {
    // Windows cannot open a folder, so a file that is named after it is locked instead.
    let open_lock_file = |_| {
        let hash = crc32fast::hash(folded(folder).as_bytes());
        File::create(std::env::temp_dir().join(format!("tiny-atlas-{hash:08x}.lock")))
    };
    let file = File::open(folder).or_else(open_lock_file).ok()?;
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
