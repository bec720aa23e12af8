//! Finds the files in the inputs, in an order that no file system can change.

use std::fs;
use std::path::{Path, PathBuf};

use super::detect::{Kind, detect};
use super::exclusions::Exclusions;
use super::naming::{natural_key, without_image_extension};
use crate::image::Format;
use crate::support::error::{Error, Result, Warning};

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

impl Source {
    /// Whether it is an input by itself, rather than something found in a folder.
    pub(crate) fn is_named_itself(&self) -> bool {
        self.folder.is_none()
    }

    /// Whether it was found in a folder, and is an image in a format other than PNG.
    pub(crate) fn may_give_way(&self) -> bool {
        let is_other_image = |kind| matches!(kind, Kind::Image(format) if format != Format::Png);
        !self.is_named_itself() && detect(&self.path).is_ok_and(|it| is_other_image(it.kind))
    }
}

/// Every file of `inputs`, but for the `excluded` and those in the folder `skipped`, with warnings
/// of art that is passed over.
pub(crate) fn scan(
    inputs: &[PathBuf],
    excluded: &[&str],
    skipped: Option<&Path>,
) -> Result<(Vec<Source>, Vec<Warning>)> {
    let (mut sources, mut warnings) = (Vec::new(), Vec::new());
    let mut exclusions = Exclusions::new(excluded);
    let skipped = skipped.and_then(|path| fs::canonicalize(path).ok());
    for input in inputs {
        let real = fs::canonicalize(input).map_err(|error| Error::io("read", input, error))?;
        let name = input.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
        if real.is_dir() {
            let mut walk = Walk {
                folder: &name,
                exclusions: &mut exclusions,
                skipped: skipped.as_deref(),
                open: Vec::new(),
                entries: 0,
                found: Vec::new(),
                warnings: Vec::new(),
            };
            walk.visit(input, "")?;
            walk.found.sort_by_cached_key(|it| (natural_key(&it.name), it.path.clone()));
            walk.warnings.sort_by_cached_key(ToString::to_string);
            sources.append(&mut walk.found);
            warnings.append(&mut walk.warnings);
        } else {
            sources.push(Source {
                path: input.clone(),
                name: without_image_extension(&name).into(),
                folder: None,
            });
        }
    }
    let unmatched = exclusions.unmatched().map(|at| excluded[at]);
    warnings.extend(inputs.first().into_iter().cycle().zip(unmatched).map(|(input, text)| {
        Warning::new(
            input,
            format_args!(
                "`exclude` {text:?} matches nothing; its path starts below an input folder"
            ),
        )
    }));
    Ok((sources, warnings))
}

struct Walk<'a> {
    folder: &'a str,
    exclusions: &'a mut Exclusions,
    skipped: Option<&'a Path>,
    /// The folders that lead here, with links resolved.
    open: Vec<PathBuf>,
    entries: usize,
    found: Vec<Source>,
    warnings: Vec<Warning>,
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
            self.visit_entry(&entry, prefix)?;
        }
        self.open.pop();
        Ok(())
    }

    fn visit_entry(&mut self, entry: &fs::DirEntry, prefix: &str) -> Result<()> {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let below = format!("{prefix}{name}");
        if self.exclusions.excludes(&below) || is_hidden(&name) {
            return Ok(());
        }
        if let Some(original) = original_of_leftover(&name) {
            if may_be_art(&path, original) {
                let message = "left out, because it is named like an editor's leftover: rename it, or `exclude` it";
                self.warnings.push(Warning::new(&path, message));
            }
            return Ok(());
        }
        let kind = match entry.file_type() {
            Ok(kind) if !kind.is_symlink() => Ok(kind),
            _ => fs::metadata(&path).map(|metadata| metadata.file_type()),
        };
        match kind.and_then(|kind| {
            if kind.is_dir() { fs::read_dir(&path).map(|_| kind) } else { Ok(kind) }
        }) {
            Ok(kind) if kind.is_dir() => self.visit(&path, &format!("{below}/"))?,
            Ok(kind) if kind.is_file() => {
                let name = format!("{prefix}{}", without_image_extension(&name));
                self.found.push(Source { path, name, folder: Some(self.folder.into()) });
            }
            Ok(_) => {}
            Err(error) => {
                self.warnings.push(Warning::left_out(&path, &Error::io("follow", &path, error)))
            }
        }
        Ok(())
    }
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
