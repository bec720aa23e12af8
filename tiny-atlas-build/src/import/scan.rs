//! Finds the files in the inputs, in an order that no file system can change.

use std::fs;
use std::path::{Path, PathBuf};

use super::naming::{natural_order, without_image_extension};
use crate::support::error::{Error, Result};
use crate::support::pattern::Pattern;

const MAX_DEPTH: usize = 64;
const MAX_ENTRIES: usize = 250_000;

/// A file that may be art.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// Its path below its input, with `/` and without an image extension.
    pub(super) name: String,
    /// The name of the input folder that it was found in; none if it was named itself.
    pub(super) folder: Option<String>,
}

/// Every file of `inputs`, but for the `excluded` and those in the folder `skipped`.
pub(crate) fn scan(
    inputs: &[PathBuf],
    excluded: &[Pattern],
    skipped: Option<&Path>,
) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    let skipped = skipped.and_then(|path| fs::canonicalize(path).ok());
    for input in inputs {
        let real = fs::canonicalize(input).map_err(|error| Error::io("read", input, error))?;
        let name = input.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
        if real.is_dir() {
            let mut walk = Walk {
                folder: &name,
                excluded,
                skipped: skipped.as_deref(),
                open: Vec::new(),
                entries: 0,
                found: Vec::new(),
            };
            walk.visit(input, "")?;
            walk.found.sort_by(|a, b| natural_order(&a.name, &b.name).then(a.path.cmp(&b.path)));
            sources.append(&mut walk.found);
        } else {
            sources.push(Source {
                path: input.clone(),
                name: without_image_extension(&name).into(),
                folder: None,
            });
        }
    }
    Ok(sources)
}

struct Walk<'a> {
    folder: &'a str,
    excluded: &'a [Pattern],
    skipped: Option<&'a Path>,
    /// The folders that lead here, with links resolved.
    open: Vec<PathBuf>,
    entries: usize,
    found: Vec<Source>,
}

impl Walk<'_> {
    fn visit(&mut self, folder: &Path, prefix: &str) -> Result<()> {
        let failed = |error| Error::io("read", folder, error);
        let real = fs::canonicalize(folder).map_err(failed)?;
        if self.open.iter().any(|open| open.starts_with(&real)) {
            return Err(Error::new(
                "this link leads back to a folder that holds it",
                "remove the link",
            )
            .in_file(folder));
        }
        if self.skipped == Some(&real) {
            return Ok(());
        }
        self.open.push(real);
        for entry in fs::read_dir(folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            self.entries += 1;
            if self.entries > MAX_ENTRIES || self.open.len() > MAX_DEPTH {
                let cause =
                    format!("over the limit of {MAX_ENTRIES} files or {MAX_DEPTH} nested folders");
                return Err(
                    Error::limit(cause, "name the folder that holds only the art").in_file(folder)
                );
            }
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            let below = format!("{prefix}{name}");
            if is_leftover(&name) || self.excluded.iter().any(|it| it.matches(&below)) {
                continue;
            }
            let kind = match entry.file_type() {
                Ok(kind) if !kind.is_symlink() => Ok(kind),
                _ => fs::metadata(&path).map(|metadata| metadata.file_type()),
            };
            let kind = kind.map_err(|error| Error::io("follow", &path, error))?;
            if kind.is_dir() {
                self.visit(&path, &format!("{prefix}{name}/"))?;
            } else if kind.is_file() {
                let name = format!("{prefix}{}", without_image_extension(&name));
                self.found.push(Source { path, name, folder: Some(self.folder.into()) });
            }
        }
        self.open.pop();
        Ok(())
    }
}

/// Hidden files, and what editors, archivers and file managers leave behind.
fn is_leftover(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let endings = ["~", ".bak", ".tmp", ".swp", ".orig", ".old", ".import", ".meta", "~.png"];
    name.starts_with(['.', '~'])
        || name.starts_with('#') && name.ends_with('#')
        || endings.iter().any(|ending| name.ends_with(ending))
        || matches!(name.as_str(), "thumbs.db" | "desktop.ini" | "__macosx")
}
