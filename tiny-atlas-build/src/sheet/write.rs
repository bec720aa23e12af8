//! Putting a sheet's pages in place without losing anything.

use std::fs;
use std::path::{Path, PathBuf};

use tiny_atlas_format::MAX_PAGES;

use super::Sheet;
use super::open::read_page;
use crate::image::png::Outline;
use crate::support::error::{Error, Result};
use crate::support::files::{self, check_is_not_input, is_same_file, write_files};

impl Sheet {
    /// Writes every page but over none of `sources`, and removes those of an earlier, larger sheet.
    pub(crate) fn write(&self, sources: &[PathBuf]) -> Result<()> {
        let (pages, earlier) = (&self.pages, existing_pages(self.path()));
        for (index, page) in pages.iter().enumerate().filter(|(_, page)| page.path.is_file()) {
            check_is_not_input(&page.path, sources)?;
            if index > 0 && !earlier.contains(&page.path) {
                let cause = format!("the sheet's page {} would replace this file", index + 1);
                return Err(Error::new(cause, "move it, or choose another name for the output")
                    .in_file(&page.path));
            }
        }
        // The first page goes last, since it is what watchers and builds look at.
        write_files(pages.iter().rev().map(|page| (&*page.path, &*page.png)))?;
        let is_kept = |path: &Path| {
            pages.iter().any(|page| page.path == path)
                || sources.iter().any(|it| is_same_file(it, path))
        };
        for stale in earlier.iter().filter(|it| !is_kept(it)) {
            fs::remove_file(stale).map_err(|error| Error::io("remove", stale, error))?;
        }
        Ok(())
    }
}

/// `sheet.png`, `sheet.page2.png`, and so on.
pub(crate) fn page_path(output: &Path, index: usize) -> PathBuf {
    if index == 0 { output.into() } else { output.with_extension(format!("page{}.png", index + 1)) }
}

/// The files that an earlier packing to `output` left, which are known by their atlases.
pub(crate) fn existing_pages(output: &Path) -> Vec<PathBuf> {
    let is_page = |index: usize, path: &Path| {
        files::read(path).is_ok_and(|png| match index {
            0 => Outline::read(&png).and_then(|it| it.atlas()).is_ok_and(|atlas| atlas.is_some()),
            _ => read_page(path.into(), png, None).is_ok_and(|(_, page)| page.index() == index),
        })
    };
    let paths = (0..MAX_PAGES).map(|index| (index, page_path(output, index)));
    paths.filter(|(index, path)| is_page(*index, path)).map(|(_, path)| path).collect()
}
