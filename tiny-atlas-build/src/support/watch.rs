//! Waits for art to be saved.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use walkdir::{DirEntry, WalkDir};

use super::error::{Error, Result};
use super::files::folder_of;
use super::paths::resolved;

/// A save is often several writes, and an export several files.
const QUIET: Duration = Duration::from_millis(40);
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_millis(250);
const RETRY_AFTER: Duration = Duration::from_millis(500);

/// Watches files and folders, even while they are replaced or do not exist.
#[derive(Debug)]
pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    paths: BTreeSet<PathBuf>,
    /// The folders that the system reports on, and whether also on those below them.
    folders: BTreeMap<PathBuf, bool>,
    /// When the last wait ended, after which the caller reads the files.
    woken: SystemTime,
    /// Whether something has changed since then that the system may not report.
    has_missed: bool,
}

impl Watcher {
    /// A watcher of nothing yet.
    ///
    /// # Errors
    /// If the system cannot watch files.
    pub fn new() -> Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).map_err(failed)?;
        Ok(Self {
            watcher,
            events,
            paths: BTreeSet::new(),
            folders: BTreeMap::new(),
            woken: SystemTime::now(),
            has_missed: false,
        })
    }

    /// Adds to what is watched. A file may have been read already: a save since the last wait still counts.
    ///
    /// # Errors
    /// If the system cannot watch any more.
    pub fn watch(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
        // Thousands of files may share a folder, which is resolved only once.
        let mut is_in_watched_folder = HashMap::new();
        for path in paths {
            let path = path.as_ref();
            let is_file = path.symlink_metadata().is_ok_and(|it| it.is_file());
            let is_covered = path.parent().filter(|_| is_file).is_some_and(|folder| {
                let known = is_in_watched_folder.entry(folder.as_os_str().to_owned());
                *known.or_insert_with(|| self.covers(&resolved(folder)))
            });
            if !is_covered {
                self.add(path);
            }
        }
        self.subscribe()
    }

    /// Whether a real path is watched, by itself or with a folder.
    fn covers(&self, path: &Path) -> bool {
        path.ancestors().any(|it| self.paths.contains(it))
    }

    fn add(&mut self, path: &Path) {
        // A link can itself be replaced.
        if let Some(name) = path.file_name().filter(|_| path.is_symlink()) {
            self.paths.insert(resolved(folder_of(path)).join(name));
        }
        let path = resolved(path);
        if !self.covers(&path) {
            let saved =
                path.metadata().ok().filter(Metadata::is_file).and_then(|it| it.modified().ok());
            self.has_missed |= saved.is_some_and(|it| it >= self.woken);
        }
        self.paths.extend(linked_folders(&path));
        self.paths.insert(path);
    }

    /// Asks the system to report on the folders of all the paths.
    fn subscribe(&mut self) -> Result<()> {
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
                match self.watcher.watch(folder, mode) {
                    Ok(()) => _ = self.folders.insert(folder.into(), is_deep),
                    Err(error) if has_gone(&error) => self.has_missed = true,
                    Err(error) => return Err(failed(error).in_file(folder)),
                }
            }
        }
        Ok(())
    }

    /// Returns once something watched has changed and the writing has paused.
    pub fn wait(&mut self) {
        self.wait_at_most(Duration::MAX);
    }

    /// The same, but returns `false` if nothing has changed by the time to try a file again. No event tells when
    /// another program closes a file, or when it is made writable.
    pub fn wait_briefly(&mut self) -> bool {
        self.wait_at_most(RETRY_AFTER)
    }

    /// Waits until it is worth reading the art again after an `error`.
    pub fn wait_after(&mut self, error: &Error) {
        self.wait_at_most(if error.is_held_open() { RETRY_AFTER } else { Duration::MAX });
    }

    fn wait_at_most(&mut self, limit: Duration) -> bool {
        let start = Instant::now();
        let mut has_changed = std::mem::take(&mut self.has_missed);
        while !has_changed {
            match self.events.recv_timeout(limit.saturating_sub(start.elapsed())) {
                Ok(event) => has_changed = self.is_change(event),
                Err(_) => return false,
            }
        }
        let start = Instant::now();
        while start.elapsed() < LONGEST_WAIT_FOR_QUIET
            && let Ok(event) = self.events.recv_timeout(QUIET)
        {
            self.is_change(event);
        }
        self.woken = SystemTime::now();
        true
    }

    fn is_change(&mut self, event: notify::Result<Event>) -> bool {
        // Where events were lost, anything may have changed.
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            self.folders.clear();
            return true;
        };
        if event.kind.is_access() {
            return false;
        }
        for path in &event.paths {
            // A folder that has been replaced is a new one to the system.
            self.folders.retain(|folder, _| !folder.starts_with(path));
        }
        event.paths.iter().any(|changed| {
            self.covers(changed) || self.paths.iter().any(|path| path.starts_with(changed))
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

/// Whether a folder was removed just as it was to be watched, as a checkout may do.
fn has_gone(error: &notify::Error) -> bool {
    match &error.kind {
        notify::ErrorKind::Io(error) => error.kind() == std::io::ErrorKind::NotFound,
        kind => matches!(kind, notify::ErrorKind::PathNotFound),
    }
}

fn failed(error: notify::Error) -> Error {
    Error::new(
        format!("cannot watch for changes: {error}"),
        "check the system's limit on watched files",
    )
    .caused_by(std::io::Error::other(error))
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;

    fn wakes(mut watcher: Watcher) -> bool {
        let (sender, woken) = channel();
        thread::spawn(move || {
            watcher.wait();
            sender.send(())
        });
        woken.recv_timeout(Duration::from_secs(20)).is_ok()
    }

    #[test]
    fn a_save_between_reading_a_file_and_watching_it_counts() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("page.png");
        let mut watcher = Watcher::new().unwrap();
        fs::File::create(&file).unwrap().set_modified(SystemTime::now()).unwrap();
        watcher.watch([file]).unwrap();
        assert!(wakes(watcher));
    }

    #[test]
    #[cfg(unix)]
    fn a_save_over_a_link_counts() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, saved] = ["link", "target", "saved"].map(|it| folder.path().join(it));
        fs::write(&target, "old").and_then(|()| fs::write(&saved, "new")).unwrap();
        std::os::unix::fs::symlink(target, &link).unwrap();
        let mut watcher = Watcher::new().unwrap();
        watcher.watch([&link]).unwrap();
        fs::rename(saved, link).unwrap();
        assert!(wakes(watcher));
    }
}
