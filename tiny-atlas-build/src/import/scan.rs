//! Finds the files in the inputs, in an order that no file system can change.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::Source;
use super::exclusions::Exclusions;
use super::leftovers::{is_hidden, may_be_art, original_of_leftover};
use super::named_grid::NamedGrid;
use super::naming::{natural_key, without_image_extension};
use crate::support::error::{Error, Result, Warning};
use crate::support::identity::RealPath;
use crate::support::paths::{composed, resolved};

const MAX_DEPTH: usize = 64;
const MAX_ENTRIES: usize = 250_000;

/// The files of a sheet.
pub(crate) struct Scanned {
    pub(crate) art: Vec<Source>,
    /// For each of the paths of levels, all the files there.
    pub(crate) levels: Vec<Vec<Source>>,
    /// Of art that is passed over.
    pub(crate) warnings: Vec<Warning>,
}

/// Every file of `inputs` and of `levels`, but for the `excluded` and those in the folder `skipped`.
pub(crate) fn scan(
    inputs: &[PathBuf],
    levels: &[PathBuf],
    excluded: &[String],
    skipped: Option<&Path>,
) -> Result<Scanned> {
    let mut scan = Scan {
        exclusions: Exclusions::new(excluded)?,
        skipped: skipped.map(RealPath::of),
        prefix: None,
        warnings: Vec::new(),
    };
    let mut art = Vec::new();
    for input in inputs {
        art.append(&mut scan.list(input)?);
    }
    drop_shared_short_names(&mut art);
    let list_levels = |path: &PathBuf| {
        let real = RealPath::of(path);
        let from_input = inputs.iter().find_map(|input| real.below(&RealPath::of(input)));
        let own_name = || composed(resolved(path).file_name().unwrap_or_default());
        scan.prefix = Some(from_input.map_or_else(own_name, composed).replace('\\', "/"));
        scan.list(path)
    };
    let found_levels = levels.iter().map(list_levels).collect::<Result<_>>()?;
    scan.warnings.sort_by_cached_key(ToString::to_string);
    scan.warnings.dedup();
    if let Some(input) = inputs.iter().chain(levels).next() {
        for text in scan.exclusions.unmatched().map(|index| &excluded[index]) {
            let message = format!(
                "`exclude` {text:?} matches nothing; its path starts below an input folder"
            );
            scan.warnings.push(Warning::new(input, message));
        }
    }
    Ok(Scanned { art, levels: found_levels, warnings: scan.warnings })
}

/// A short name that is another file's name too would lead a table of settings to both.
fn drop_shared_short_names(sources: &mut [Source]) {
    let mut full_names = HashMap::<String, HashSet<String>>::new();
    for source in &*sources {
        let short_name = source.named_grid.as_ref().and_then(|it| it.short_name.as_ref());
        full_names
            .entry(short_name.unwrap_or(&source.name).clone())
            .or_default()
            .insert(source.name.clone());
    }
    for grid in sources.iter_mut().flat_map(|source| &mut source.named_grid) {
        grid.short_name.take_if(|name| full_names[name].len() > 1);
    }
}

struct Scan {
    exclusions: Exclusions,
    skipped: Option<RealPath>,
    /// For a folder of levels, its path from the input that it is in, or else its name. An entry of `exclude`
    /// may start with that.
    prefix: Option<String>,
    warnings: Vec<Warning>,
}

impl Scan {
    fn list(&mut self, input: &Path) -> Result<Vec<Source>> {
        let real = fs::canonicalize(input).map_err(|error| Error::io("read", input, error))?;
        let name = composed(input.file_name().or(real.file_name()).unwrap_or_default());
        if real.is_dir() {
            self.walk(input, name.into())
        } else {
            Ok(vec![Source::named(input, without_image_extension(&name))])
        }
    }

    fn walk(&mut self, input: &Path, folder: Arc<str>) -> Result<Vec<Source>> {
        fs::read_dir(input).map_err(|error| Error::io("read", input, error))?;
        let mut found = Vec::new();
        let mut entries = WalkDir::new(input).min_depth(1).follow_links(true).into_iter();
        let mut count = 0;
        // The real paths of the folders above an entry. Joining names to them is quicker than resolving each file.
        let mut real_folders = vec![RealPath::of(input)];
        while let Some(entry) = entries.next() {
            count += 1;
            let (path, depth) = match &entry {
                Ok(entry) => (entry.path(), entry.depth()),
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => (error.path().unwrap_or(input), error.depth()),
            };
            let parts = path.strip_prefix(input).unwrap_or(path).iter();
            let below = Vec::from_iter(parts.map(composed)).join("/");
            let is_wanted = self.is_wanted(path, &below);
            let real_path = match (&entry, real_folders.get(depth.wrapping_sub(1))) {
                (Ok(entry), Some(folder)) if !entry.path_is_symlink() => {
                    folder.join(entry.file_name())
                }
                _ => RealPath::of(path),
            };
            if let Ok(entry) = &entry
                && entry.file_type().is_dir()
            {
                if !is_wanted || self.is_skipped(entry) {
                    entries.skip_current_dir();
                    continue;
                }
                real_folders.truncate(depth);
                real_folders.push(real_path);
            } else if is_wanted && entry.as_ref().map_or(true, |it| it.file_type().is_file()) {
                // What cannot be opened is listed too, and gets its error when it is read.
                let name = &below[..below.len() - extension_len(&below)];
                found.push(Source {
                    path: path.into(),
                    real_path,
                    name: name.into(),
                    named_grid: NamedGrid::parse(name),
                    folder: Some(folder.clone()),
                    path_in_folder: Some(below),
                });
            }
            if count > MAX_ENTRIES || depth > MAX_DEPTH {
                let cause =
                    format!("over the limit of {MAX_ENTRIES} files or {MAX_DEPTH} nested folders");
                return Err(
                    Error::limit(cause, "name the folder that holds only the art").in_file(input)
                );
            }
        }
        found.sort_by_cached_key(|it| {
            (natural_key(&it.name), it.path_in_folder.clone(), it.path.clone())
        });
        Ok(found)
    }

    /// Whether an entry is not excluded, hidden or an editor's leftover.
    fn is_wanted(&mut self, path: &Path, below: &str) -> bool {
        let name = below.rsplit('/').next().unwrap_or(below);
        let is_excluded_with_prefix = self
            .prefix
            .as_ref()
            .is_some_and(|prefix| self.exclusions.excludes(&format!("{prefix}/{below}")));
        if self.exclusions.excludes(below) || is_excluded_with_prefix || is_hidden(name) {
            return false;
        }
        let Some(original) = original_of_leftover(name) else { return true };
        if may_be_art(path, original) {
            let message = "left out, because it is named like an editor's leftover: rename it, or `exclude` it";
            self.warnings.push(Warning::new(path, message));
        }
        false
    }

    /// Whether a folder is the one to skip, or is a link to a folder that holds the link.
    fn is_skipped(&self, folder: &DirEntry) -> bool {
        let real = RealPath::of(folder.path());
        // The walker knows the folders that it is inside, but not those above the input.
        let mut holders = folder.path().ancestors().skip(1).take(folder.depth()).map(RealPath::of);
        self.skipped.as_ref() == Some(&real)
            || folder.path_is_symlink() && holders.any(|it| it.below(&real).is_some())
    }
}

/// The bytes of the image extension that a path ends in, with its dot.
fn extension_len(path: &str) -> usize {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.len() - without_image_extension(name).len()
}
