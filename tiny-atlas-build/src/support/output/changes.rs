//! Changes to files that belong together, which are all taken back if one of them fails.

use std::io;
use std::path::{Path, PathBuf};

use super::staged::{Staged, remove, rename};
use crate::support::error::{Error, Result, Warning};
use crate::support::files;

/// What is in a place before it is changed.
pub(super) enum Old {
    Nothing,
    /// An earlier output, with these bytes.
    Own(Vec<u8>),
    /// Anything else, which is kept under another name.
    Foreign,
}

/// A file to put in place or to take away.
pub(super) struct Change<'a> {
    /// As the user knows it.
    pub(super) path: &'a Path,
    /// Where that leads.
    pub(super) target: PathBuf,
    pub(super) old: Old,
    pub(super) new: Option<&'a [u8]>,
}

enum Undo {
    Remove,
    Restore(Vec<u8>),
    MoveBack(PathBuf),
}

/// Writes every new file in full beside its place, and only then makes the changes, in order.
///
/// Returns a warning of each file that is kept under another name.
pub(super) fn apply(changes: Vec<Change<'_>>) -> Result<Vec<Warning>> {
    Error::check_all(changes.iter().filter_map(|it| it.check_is_writable().err()).collect())?;
    if changes.len() > 1 {
        changes.iter().try_for_each(Change::wait_until_closed)?;
    }
    let staged = changes.iter().map(Change::stage).collect::<Result<Vec<_>>>()?;
    let mut done = Vec::new();
    let mut warnings = Vec::new();
    for (change, new) in changes.into_iter().zip(staged) {
        match change.apply(new, &mut done) {
            Ok(warning) => warnings.extend(warning),
            Err(error) => return Err(error.listing(take_back(done))),
        }
    }
    Ok(warnings)
}

/// Undoes what is `done`, and returns a line about each file for which that failed too.
fn take_back(done: Vec<(PathBuf, Undo)>) -> Vec<String> {
    let mut failures = Vec::new();
    for (target, undo) in done.into_iter().rev() {
        let name = target.file_name().unwrap_or_default().display().to_string();
        if let Err(error) = undo.apply(target) {
            failures
                .push(format!("{name} has changed already, and could not be put back: {error}"));
        }
    }
    failures
}

impl Change<'_> {
    /// Some systems would let a read-only file be renamed over, but it was made so to prevent that.
    fn check_is_writable(&self) -> Result<()> {
        let metadata = self.target.symlink_metadata();
        if !metadata.is_ok_and(|it| it.is_file() && it.permissions().readonly()) {
            return Ok(());
        }
        let help = "check it out of version control for editing, or make it writable";
        Err(Error::new("cannot replace it: the file is read-only", help)
            .in_file(self.path)
            .caused_by(io::ErrorKind::PermissionDenied.into()))
    }

    /// Windows replaces an open file only on some disks, and if its reader allows it.
    /// Finding that out first spares readers half of a change.
    fn wait_until_closed(&self) -> Result<()> {
        #[cfg(windows)]
        if self.target.is_file() {
            use std::os::windows::fs::OpenOptionsExt;

            files::retry_while_open(|| {
                std::fs::OpenOptions::new().read(true).share_mode(0).open(&self.target)
            })
            .map_err(|error| Error::io("write", self.path, error))?;
        }
        Ok(())
    }

    fn stage(&self) -> Result<Option<Staged>> {
        let staged = self.new.map(|bytes| Staged::new(self.target.clone(), bytes));
        staged.transpose().map_err(|error| Error::io("write", self.path, error))
    }

    fn apply(
        self,
        new: Option<Staged>,
        done: &mut Vec<(PathBuf, Undo)>,
    ) -> Result<Option<Warning>> {
        let Self { path, target, old, .. } = self;
        let mut warning = None;
        let own_bytes = match old {
            Old::Nothing => None,
            Old::Own(bytes) => Some(bytes),
            Old::Foreign => {
                let kept = move_to_backup(&target)
                    .map_err(|error| Error::io("keep a copy of", path, error))?;
                let name = kept.file_name().unwrap_or_default().display();
                let message = format!("replaced; what it held is kept as \"{name}\"");
                warning = Some(Warning::new(path, message));
                done.push((target.clone(), Undo::MoveBack(kept)));
                None
            }
        };
        if let Some(file) = new {
            file.move_into_place().map_err(|error| Error::io("write", path, error))?;
            done.push((target, own_bytes.map_or(Undo::Remove, Undo::Restore)));
        } else if let Some(bytes) = own_bytes {
            remove(&target).map_err(|error| Error::io("remove", path, error))?;
            done.push((target, Undo::Restore(bytes)));
        }
        Ok(warning)
    }
}

impl Undo {
    fn apply(self, target: PathBuf) -> io::Result<()> {
        match self {
            Self::Remove => remove(&target),
            Self::Restore(bytes) => Staged::new(target, &bytes)?.move_into_place(),
            Self::MoveBack(backup) => rename(&backup, &target),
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
    rename(path, &free).map(|()| free)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_change_that_fails_takes_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["added", "replaced", "kept", "removed", "kept and removed", "fails"];
        let paths = names.map(|name| folder.path().join(name));
        for (path, name) in paths.iter().zip(names).take(5).skip(1) {
            fs::write(path, name).unwrap();
        }
        // No file can be renamed over a folder.
        fs::create_dir(&paths[5]).unwrap();
        let own = |name: &str| Old::Own(name.into());
        let old = [
            Old::Nothing,
            own("replaced"),
            Old::Foreign,
            own("removed"),
            Old::Foreign,
            Old::Nothing,
        ];
        let changes = paths.iter().zip(old).map(|(path, old)| {
            let is_removed = path.to_string_lossy().ends_with("removed");
            let new = (!is_removed).then_some(&b"new"[..]);
            Change { path, target: path.clone(), old, new }
        });

        assert_eq!(apply(changes.collect()).unwrap_err().path(), Some(&*paths[5]));
        for (path, name) in paths.iter().zip(names).take(5).skip(1) {
            assert_eq!(fs::read_to_string(path).unwrap(), name);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    }
}
