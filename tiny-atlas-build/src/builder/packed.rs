//! A finished sheet, and putting it in place without losing anything.

use std::fs;
use std::path::{Path, PathBuf};

use tiny_atlas_format::MAX_PAGES;

use crate::error::{Error, Result};
use crate::files::{self, is_same_file, write_files};
use crate::png::Outline;
use crate::sheet::read_page;
use crate::{Sheet, Warning};

/// A sheet that has been packed, but not yet written.
#[derive(Debug)]
pub struct Packed {
    pub(super) sheet: Sheet,
    pub(super) warnings: Vec<Warning>,
    pub(super) sources: Vec<PathBuf>,
}

impl Packed {
    /// The sheet.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// What was changed or left out on the way.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every file that the sheet was made from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Writes every page, and removes those that an earlier, larger sheet left.
    ///
    /// A failure leaves the old sheet as it was, and no file that it was made from is replaced.
    pub fn write(&self) -> Result<()> {
        let pages = &self.sheet.pages;
        let earlier = existing_pages(self.sheet.path());
        for (index, page) in pages.iter().enumerate().filter(|(_, page)| page.path.is_file()) {
            if self.is_source(&page.path) {
                return Err(Error::new(
                    "the output is also an input",
                    "choose another name for the output",
                )
                .in_file(&page.path));
            }
            if index > 0 && !earlier.contains(&page.path) {
                let cause = format!("the sheet's page {} would replace this file", index + 1);
                return Err(Error::new(cause, "move it, or choose another name for the output")
                    .in_file(&page.path));
            }
        }
        // The first page goes last, since it is what watchers and builds look at.
        write_files(pages.iter().rev().map(|page| (&*page.path, &*page.png)))?;
        for stale in earlier
            .iter()
            .filter(|&it| !pages.iter().any(|page| page.path == *it) && !self.is_source(it))
        {
            fs::remove_file(stale).map_err(|error| Error::io("remove", stale, &error))?;
        }
        Ok(())
    }

    fn is_source(&self, path: &Path) -> bool {
        self.sources.iter().any(|source| is_same_file(source, path))
    }
}

/// `sheet.png`, `sheet.page2.png`, and so on.
pub(super) fn page_path(output: &Path, index: usize) -> PathBuf {
    if index == 0 { output.into() } else { output.with_extension(format!("page{}.png", index + 1)) }
}

/// The files that an earlier packing to `output` left, which are known by their atlases.
pub(super) fn existing_pages(output: &Path) -> Vec<PathBuf> {
    let is_page = |index: usize, path: &Path| {
        files::read(path).is_ok_and(|png| match index {
            0 => Outline::read(&png).and_then(|it| it.atlas()).is_ok_and(|atlas| atlas.is_some()),
            _ => read_page(path.into(), png, None).is_ok_and(|(_, page)| page.index() == index),
        })
    };
    let paths = (0..MAX_PAGES).map(|index| (index, page_path(output, index)));
    paths.filter(|(index, path)| is_page(*index, path)).map(|(_, path)| path).collect()
}
