//! An export's files, and putting them in place.

use std::fmt;
use std::path::{Path, PathBuf};

use tiny_atlas_format::MAX_PAGES;

use crate::Sheet;
use crate::image::{Image, png};
use crate::support::error::{Result, Warning};
use crate::support::files;
use crate::support::identity::check_is_not_input;
use crate::support::output::{FileSet, Output};
use crate::support::parallel;
use crate::support::stamp::Stamp;

/// A sheet in another engine's format, not yet written.
pub struct Exported {
    folder: PathBuf,
    pub(super) stem: String,
    pub(super) format: String,
    /// The pages come after what describes them.
    files: Vec<(PathBuf, Vec<u8>)>,
    page_count: usize,
    warnings: Vec<Warning>,
    sheet: PathBuf,
    /// The path by which its files know which sheet they came from.
    identity: PathBuf,
    /// The files that the sheet was made from.
    sources: Vec<PathBuf>,
}

impl Exported {
    pub(super) fn new(
        sheet: &Sheet,
        identity: &Path,
        folder: &Path,
        stem: &str,
        format: String,
    ) -> Self {
        Self {
            folder: folder.into(),
            stem: stem.into(),
            format,
            files: Vec::new(),
            page_count: 0,
            warnings: Vec::new(),
            sheet: sheet.path().into(),
            identity: identity.into(),
            sources: sheet.sources.clone(),
        }
    }

    /// Each file's place and its bytes. The first is the one to give the engine.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|(path, bytes)| (&**path, &**bytes))
    }

    /// What the format cannot hold.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Writes every file, and removes those that the last export of this sheet had beyond them.
    ///
    /// A file in the way that has been edited, or came from another sheet, is kept under another name, as each
    /// of the returned warnings says.
    ///
    /// # Errors
    /// If a file cannot be written, or is the sheet's own. The old files then stay as they were.
    pub fn write(&self) -> Result<Vec<Warning>> {
        self.files().try_for_each(|(path, _)| check_is_not_input(path, &self.sources))?;
        let mut output = Output::default();
        output.lock(&self.files[0].0)?;
        let is_own = |path: &Path, old: &[u8]| self.stamp(path).owns(old);
        let stale = self.stale_paths();
        let stale = Vec::from_iter(stale.iter().map(PathBuf::as_path));
        let described = &self.files[..self.files.len() - self.page_count];
        let mut removed_first = Vec::from_iter(described.iter().map(|(path, _)| &**path));
        removed_first.extend(&stale);
        // What an engine opens goes last, so that all it names is there.
        let files = self.files.iter().rev().map(|(path, bytes)| (&**path, &**bytes)).collect();
        output.write_set(&FileSet { files, removed_first, stale }, is_own)?;
        Ok(output.into_warnings())
    }

    /// Starling finds an embedded page by its name, which therefore has to be an identifier.
    pub(super) fn page_name(&self, index: usize) -> String {
        let Self { stem, format, .. } = self;
        if format != "starling" {
            return format!("{stem}.{format}-{index}.png");
        }
        let lead = if stem.starts_with(char::is_numeric) { "_" } else { "" };
        format!("{lead}{}_{format}_{index}.png", stem.replace(|c: char| !c.is_alphanumeric(), "_"))
    }

    /// Adds the pages. Do that before adding what describes them.
    pub(super) fn add_pages(&mut self, pages: &[Image]) {
        self.page_count = pages.len();
        let effort = png::Effort::for_sheet(pages, 0, false);
        let encode = |(index, page)| {
            let path = self.folder.join(self.page_name(index));
            let png = png::stamped(&png::encode(page, effort), self.stamp(&path));
            (path, png)
        };
        self.files = parallel::map(pages.iter().enumerate().collect(), encode);
    }

    /// Adds the file `name`. `write` is given a note to put in it, which any comment or string can hold as it is.
    pub(super) fn add(
        &mut self,
        name: &str,
        write: impl FnOnce(&str) -> Result<String>,
    ) -> Result<()> {
        let path = self.folder.join(name);
        let stamp = self.stamp(&path);
        let text = stamp.seal(&write(&format!("Written by tiny-atlas; {}", stamp.blank()))?);
        self.files.insert(self.files.len() - self.page_count, (path, text.into()));
        Ok(())
    }

    pub(super) fn warn(&mut self, message: impl fmt::Display) {
        self.warnings.push(Warning::new(&self.sheet, message));
    }

    fn stamp(&self, path: &Path) -> Stamp {
        Stamp {
            pages: self.page_count as u32,
            ..Stamp::of_output(&self.format, &self.identity, path)
        }
    }

    /// The stamp that an export of this sheet gave the file at `path`, even if it has been edited since.
    fn old_stamp(&self, path: &Path) -> Option<Stamp> {
        Some(self.stamp(path).find_in(&files::read(path).ok()?)?.0)
    }

    /// The files of the last export that this one does not have. Each of them lists its number of pages.
    fn stale_paths(&self) -> Vec<PathBuf> {
        let Some(last) = self.files().find_map(|(path, _)| self.old_stamp(path)) else {
            return Vec::new();
        };
        let extension = self.files[0].0.extension().unwrap_or_default().display();
        let mut names = vec![format!("{}.{extension}", self.stem)];
        for index in 0..MAX_PAGES.min(last.pages as usize) {
            names.extend([self.page_name(index), format!("{}-{index}.{extension}", self.stem)]);
        }
        let mut paths = Vec::from_iter(names.into_iter().map(|name| self.folder.join(name)));
        paths.retain(|path| {
            self.files().all(|it| it.0 != path)
                && self.old_stamp(path).is_some_and(|it| it.pages == last.pages)
        });
        paths
    }
}

impl fmt::Debug for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Exported").field(&Vec::from_iter(self.files().map(|it| it.0))).finish()
    }
}
