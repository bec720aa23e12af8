//! Putting a sheet's pages in place, without harm to any other sheet.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::pages::{check_pages_can_be_read, listed_pages, needed_by_others, open_page};
use super::{Sheet, embedded_stamp, packed_stamp};
use crate::image::png::Outline;
use crate::support::error::{Error, Result, Warning};
use crate::support::identity::{RealPath, check_is_not_input};
use crate::support::output::{FileSet, Output};

impl Sheet {
    /// Writes every page but over none of its sources, and removes those of an earlier, larger sheet.
    pub(crate) fn write(&self) -> Result<Vec<Warning>> {
        let Self { pages, sources, .. } = self;
        let mut output = Output::default();
        output.lock(self.path())?;
        check_pages_can_be_read(self.path())?;
        for (index, page) in pages.iter().enumerate().filter(|(_, page)| page.path.is_file()) {
            check_is_not_input(&page.path, sources)?;
            if index > 0 && open_page(&page.path).is_none() {
                let cause = format!("the sheet's page {} would replace this file", index + 1);
                return Err(Error::new(cause, "move it, or choose another name for the output")
                    .in_file(&page.path));
            }
        }
        let mut own = listed_pages(self.path());
        if !own.is_empty() {
            let needed = needed_by_others(self.path());
            own.retain(|page| !needed.contains(&RealPath::of(page)));
        }
        let stamp = packed_stamp();
        let own_files = HashSet::<_>::from_iter(own.iter().map(|it| RealPath::of(it)));
        let is_own = |path: &Path, old: &[u8]| {
            let is_listed = || own_files.contains(&RealPath::of(path));
            is_in_out_dir(path) || stamp.owns(old) && (path == self.path() || is_listed())
        };
        let stale = without(without(own, pages.iter().map(|page| &page.path)), sources);
        let set = FileSet {
            // The first page goes last, since it is what watchers and builds look at.
            files: pages.iter().rev().map(|page| (&*page.path, &*page.png)).collect(),
            stale: stale.iter().map(PathBuf::as_path).collect(),
            ..FileSet::default()
        };
        output.write_set(&set, is_own)?;
        Ok(output.into_warnings())
    }

    /// Writes the [embedded](Self::embedded) first page to `path`, and returns any warning of what was there.
    #[doc(hidden)]
    pub fn write_embedded(&self, path: &Path) -> Result<Vec<Warning>> {
        let png = self.embedded()?;
        // Nothing is lost with the same image, if it has no atlas or one that a command gave it.
        let is_own = |old: &[u8]| {
            let (Ok(before), Ok(after)) = (Outline::read(old), Outline::read(&png)) else {
                return false;
            };
            before.has_same_image(&after)
                && (is_plain_png(old) || packed_stamp().owns(old) || embedded_stamp().owns(old))
        };
        let mut output = Output::default();
        output.write(path, &png, is_own)?;
        Ok(output.into_warnings())
    }
}

/// Those of `paths` that lead to none of the files of `others`.
fn without<'a>(
    mut paths: Vec<PathBuf>,
    others: impl IntoIterator<Item = &'a PathBuf>,
) -> Vec<PathBuf> {
    if !paths.is_empty() {
        let others = HashSet::<_>::from_iter(others.into_iter().map(|it| RealPath::of(it)));
        paths.retain(|it| !others.contains(&RealPath::of(it)));
    }
    paths
}

/// Whether a file is a PNG that has no atlas in it, not even a damaged one.
pub fn is_plain_png(png: &[u8]) -> bool {
    Outline::read(png).is_ok_and(|it| matches!(it.atlas(), Ok(None)))
}

/// The folder that cargo gives a build script holds no file of the user's.
fn is_in_out_dir(path: &Path) -> bool {
    let folder = std::env::var_os("OUT_DIR").filter(|it| !it.is_empty());
    folder.is_some_and(|it| RealPath::of(path).below(&RealPath::of(it.as_ref())).is_some())
}
