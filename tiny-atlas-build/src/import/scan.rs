//! Finds the files in the inputs, in an order that no file system can change.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::detect::{Kind, detect};
use super::exclusions::Exclusions;
use super::named_grid::NamedGrid;
use super::naming::{natural_key, without_image_extension};
use crate::support::error::{Error, Result, Warning};
use crate::support::identity::RealPath;
use crate::support::paths::{composed, resolved};

const MAX_DEPTH: usize = 64;
const MAX_ENTRIES: usize = 250_000;

/// A file that may be art.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) path: Arc<Path>,
    pub(crate) real_path: RealPath,
    /// Its path below its input, with `/` and without an image extension.
    pub(crate) name: String,
    /// The name of the input folder that it was found in, unless it was named itself.
    pub(super) folder: Option<Arc<str>>,
    /// Its whole path below that folder, as `exclude` takes it.
    pub(crate) path_in_folder: Option<String>,
    /// The grid that its name ends in.
    pub(crate) named_grid: Option<NamedGrid>,
}

impl Source {
    /// A file that is named itself.
    pub(super) fn named(path: &Path, name: &str) -> Self {
        Self {
            path: path.into(),
            real_path: RealPath::of(path),
            name: name.into(),
            folder: None,
            path_in_folder: None,
            named_grid: NamedGrid::parse(name),
        }
    }

    /// The image at `path` that this file refers to, as the settings would name it.
    pub(super) fn page(&self, path: &Path) -> Self {
        let own_folder = self.name.rfind('/').map_or("", |at| &self.name[..=at]);
        let below = path.strip_prefix(self.path.with_file_name("")).unwrap_or(path);
        let below = composed(below).replace('\\', "/");
        Self::named(path, &format!("{own_folder}{}", without_image_extension(&below)))
    }

    /// Whether it is an input by itself, rather than something found in a folder.
    pub(crate) fn is_named_itself(&self) -> bool {
        self.folder.is_none()
    }

    /// Its name, and the shorter one if that ends in a grid.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let short_name = self.named_grid.as_ref().and_then(|it| it.short_name.as_deref());
        short_name.into_iter().chain([&*self.name])
    }

    /// Whether its extension is an image's or an Aseprite file's.
    pub(crate) fn may_be_image(&self) -> bool {
        matches!(Kind::of_extension(&self.path), Kind::Image(_) | Kind::Aseprite)
    }

    /// Whether its extension is an Aseprite file's.
    pub(super) fn is_aseprite(&self) -> bool {
        Kind::of_extension(&self.path) == Kind::Aseprite
    }

    /// The entry of `exclude` that leaves it out, and none of the `others`.
    pub(crate) fn exclusion(&self, others: &[Self]) -> Option<String> {
        let path = self.path_in_folder.as_ref()?;
        let escaped = globset::escape(path);
        let matches_another = || {
            let Ok(mut exclusions) = Exclusions::new(std::slice::from_ref(path)) else {
                return true;
            };
            let mut paths = others.iter().filter_map(|it| it.path_in_folder.as_ref());
            paths.any(|it| it != path && exclusions.excludes(it))
        };
        let entry = if escaped != *path && matches_another() { &escaped } else { path };
        // In a pattern, `?` stands for any one character, which keeps the entry on one line.
        Some(entry.replace(char::is_control, "?"))
    }

    /// Its name without whatever extension it has.
    pub(super) fn picture_name(&self) -> &str {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        self.name.strip_suffix(&format!(".{extension}")).unwrap_or(&self.name)
    }
}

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
        way: None,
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
        scan.way = Some(from_input.map_or_else(own_name, composed).replace('\\', "/"));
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
    way: Option<String>,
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
        // Those of the folders on the way to an entry, which spare asking the system for each file's.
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
        let is_excluded_with_way = self
            .way
            .as_ref()
            .is_some_and(|way| self.exclusions.excludes(&format!("{way}/{below}")));
        if self.exclusions.excludes(below) || is_excluded_with_way || is_hidden(name) {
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

/// What systems, archivers and engines keep for themselves. A font's `..png` is not such a file.
fn is_hidden(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let is_glyph = matches!(stem, "" | ".")
        && without_image_extension(&format!("a{name}")).len() == stem.len() + 1;
    name.starts_with('.') && !is_glyph
        || [".import", ".meta"].iter().any(|ending| name.ends_with(ending))
        || matches!(name.as_str(), "thumbs.db" | "desktop.ini" | "__macosx")
}

/// If `name` is like a backup's or a lock's, the name of the file that it would be one of.
fn original_of_leftover(name: &str) -> Option<&str> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    if ["bak", "tmp", "swp", "orig", "old"].iter().any(|it| it.eq_ignore_ascii_case(extension)) {
        // Further backups are numbered, as in `a.png.2.bak`.
        let numbered = stem.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok());
        return Some(numbered.map_or(stem, |(stem, _)| stem));
    }
    let is_image_backup = stem.ends_with('~') && extension.eq_ignore_ascii_case("png");
    let autosave = || name.strip_prefix('#')?.strip_suffix('#');
    name.strip_suffix('~')
        .or_else(autosave)
        .or((name.starts_with(['.', '~']) || is_image_backup).then_some(""))
}

/// Whether a leftover is art that is not just an older copy of the `original` beside it.
fn may_be_art(path: &Path, original: &str) -> bool {
    if path.is_dir() {
        return true;
    }
    let is_copy = !original.is_empty() && path.with_file_name(original).is_file();
    !is_copy && path.is_file() && detect(path).is_ok_and(|it| it.kind != Kind::Unknown)
}
