//! An export's files, and putting them in place.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use tiny_atlas_format::MAX_PAGES;

use crate::Sheet;
use crate::image::{Image, png};
use crate::support::error::{Error, Result, Warning};
use crate::support::files::{self, check_is_not_input};
use crate::support::output::Output;
use crate::support::parallel;

/// A sheet in another engine's format, not yet written.
pub struct Exported {
    folder: PathBuf,
    pub(super) stem: String,
    pub(super) format: String,
    files: Vec<(PathBuf, Vec<u8>)>,
    warnings: Vec<Warning>,
    sheet: PathBuf,
    /// The files that the sheet was made from.
    sources: Vec<PathBuf>,
}

impl Exported {
    pub(super) fn new(sheet: &Sheet, folder: &Path, stem: &str, format: String) -> Self {
        Self {
            folder: folder.into(),
            stem: stem.into(),
            format,
            files: Vec::new(),
            warnings: Vec::new(),
            sheet: sheet.path().into(),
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

    /// Writes every file, and removes those that an earlier export had beyond them.
    ///
    /// A file in the way that is not such an export's is kept under another name, as each of the returned
    /// warnings says.
    ///
    /// # Errors
    /// If a file cannot be written, or is the sheet's own. The old files then stay as they were.
    pub fn write(&self) -> Result<Vec<Warning>> {
        self.files().try_for_each(|(path, _)| check_is_not_input(path, &self.sources))?;
        let mut output = Output::default();
        // What an engine opens goes last, so that all it names is there.
        output
            .write(self.files.iter().rev().map(|(path, bytes)| (&**path, &**bytes)), |_, old| {
                self.is_own(old)
            })?;
        for stale in
            self.other_paths().filter(|it| files::read(it).is_ok_and(|old| self.is_own(&old)))
        {
            fs::remove_file(&stale).map_err(|error| Error::io("remove", &stale, error))?;
        }
        Ok(output.into_warnings())
    }

    /// Each of its files has this in it, and is known by it. Any comment or string can hold it as it is.
    pub(super) fn credit(&self) -> String {
        let ascii = self.stem.escape_default().filter(|it| !"\\{}".contains(*it));
        format!(
            "Written by tiny-atlas [{}, {}]",
            String::from_iter(ascii).replace("--", "-_"),
            self.format
        )
    }

    pub(super) fn page_name(&self, index: usize) -> String {
        format!("{}.{}-{index}.png", self.stem, self.format)
    }

    pub(super) fn add(&mut self, name: &str, text: String) {
        self.files.push((self.folder.join(name), text.into()));
    }

    pub(super) fn add_pages(&mut self, pages: &[Image]) -> Result<()> {
        let effort = png::Effort::for_sheet(pages, 0, false);
        let encode = |(index, page)| {
            let png = png::with_software(&png::encode(page, effort), &self.credit());
            Ok((self.folder.join(self.page_name(index)), png))
        };
        let mut pages = parallel::try_map(pages.iter().enumerate().collect(), encode)?;
        self.files.append(&mut pages);
        Ok(())
    }

    pub(super) fn warn(&mut self, message: impl fmt::Display) {
        self.warnings.push(Warning::new(&self.sheet, message));
    }

    fn is_own(&self, old: &[u8]) -> bool {
        let credit = self.credit();
        old.windows(credit.len()).any(|it| it == credit.as_bytes())
    }

    /// Where it would have files if it had another number of pages.
    fn other_paths(&self) -> impl Iterator<Item = PathBuf> {
        let extension = self.files[0].0.extension().unwrap_or_default().display();
        let numbered = (0..MAX_PAGES)
            .flat_map(|at| [self.page_name(at), format!("{}-{at}.{extension}", self.stem)]);
        let names = Vec::from_iter(numbered.chain([format!("{}.{extension}", self.stem)]));
        names
            .into_iter()
            .map(|name| self.folder.join(name))
            .filter(|path| self.files().all(|it| it.0 != path))
    }
}

impl fmt::Debug for Exported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Exported").field(&Vec::from_iter(self.files().map(|it| it.0))).finish()
    }
}
