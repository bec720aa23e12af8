//! Waits for art to be saved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::{DirEntry, WalkDir};

use super::error::{Error, Result};
use super::files::resolved;

/// A save is often several writes, and an export several files.
const QUIET: Duration = Duration::from_millis(40);
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_millis(250);

/// Watches files and folders, even while they are replaced or do not exist.
#[derive(Debug)]
pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    paths: BTreeSet<PathBuf>,
    /// The folders that the system reports on, and whether also on those below them.
    folders: BTreeMap<PathBuf, bool>,
}

impl Watcher {
    /// A watcher of nothing yet.
    ///
    /// # Errors
    /// If the system cannot watch files.
    pub fn new() -> Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).map_err(failed)?;
        Ok(Self { watcher, events, paths: BTreeSet::new(), folders: BTreeMap::new() })
    }

    /// Adds to what is watched. Call it before reading those files, so that no save is missed.
    ///
    /// # Errors
    /// If the system cannot watch any more.
    pub fn watch(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
        // The last folder that was met, and whether all that is in it is watched already.
        let mut last = (PathBuf::new(), false);
        for path in paths {
            let path = path.as_ref();
            if let Some(folder) = path.parent()
                && path.symlink_metadata().is_ok_and(|it| it.is_file())
            {
                if folder.as_os_str() != last.0.as_os_str() {
                    last = (
                        folder.into(),
                        resolved(folder).ancestors().any(|it| self.paths.contains(it)),
                    );
                }
                if last.1 {
                    continue;
                }
            }
            let path = resolved(path);
            self.paths.extend(linked_folders(&path));
            self.paths.insert(path);
        }
        // Editors replace a file rather than write to it, which only its folder sees.
        let above =
            self.paths.iter().filter_map(|it| it.ancestors().skip(1).find(|it| it.is_dir()));
        let whole = self.paths.iter().filter(|path| path.is_dir()).map(|it| (it.as_path(), true));
        for (folder, is_deep) in whole.chain(above.map(|it| (it, false))) {
            let covers = |it: &Path| {
                self.folders.get(it).is_some_and(|&deep| deep || it == folder && !is_deep)
            };
            if !folder.ancestors().any(covers) {
                let mode =
                    if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
                self.watcher.watch(folder, mode).map_err(|error| failed(error).in_file(folder))?;
                self.folders.insert(folder.into(), is_deep);
            }
        }
        Ok(())
    }

    /// Returns once something watched has changed and the writing has paused.
    pub fn wait(&mut self) {
        while self.events.recv().is_ok_and(|event| !self.is_change(event)) {}
        let start = Instant::now();
        while start.elapsed() < LONGEST_WAIT_FOR_QUIET
            && let Ok(event) = self.events.recv_timeout(QUIET)
        {
            self.is_change(event);
        }
    }

    fn is_change(&mut self, event: notify::Result<Event>) -> bool {
        // Where events were lost, anything may have changed.
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return true };
        if event.kind.is_access() {
            return false;
        }
        for path in &event.paths {
            // A folder that has been replaced is a new one to the system.
            self.folders.retain(|folder, _| !folder.starts_with(path));
        }
        event.paths.iter().any(|changed| {
            changed.ancestors().any(|path| self.paths.contains(path))
                || self.paths.iter().any(|path| path.starts_with(changed))
        })
    }
}

/// Where the links to folders that are anywhere below `path` lead. The system reports on those by their real paths.
fn linked_folders(path: &Path) -> Vec<PathBuf> {
    let is_searched = |entry: &DirEntry| {
        let holds_path = || entry.path_is_symlink() && path.starts_with(resolved(entry.path()));
        entry.file_type().is_dir()
            && !entry.file_name().as_encoded_bytes().starts_with(b".")
            && !holds_path()
    };
    let folders =
        WalkDir::new(path).min_depth(1).follow_links(true).into_iter().filter_entry(is_searched);
    folders.flatten().filter(DirEntry::path_is_symlink).map(|it| resolved(it.path())).collect()
}

fn failed(error: notify::Error) -> Error {
    Error::new(
        format!("cannot watch for changes: {error}"),
        "check the system's limit on watched files",
    )
    .caused_by(std::io::Error::other(error))
}
