//! Naming a sheet's pages and putting them in place, without harm to any other sheet.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use tiny_atlas_format::{MAX_PAGES, Page};

use super::read::read_page;
use super::{Sheet, embedded_stamp, packed_stamp};
use crate::image::png::{Outline, SIGNATURE};
use crate::support::error::{Error, Result, Warning};
use crate::support::files::{self, folder_of};
use crate::support::identity::{RealPath, check_is_not_input, is_same_file, spelt_as_on_disk};
use crate::support::output::{FileSet, Output};
use crate::support::paths::composed;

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
        let is_own = |path: &Path, old: &[u8]| {
            let is_listed = || own.iter().any(|it| is_same_file(it, path));
            is_in_out_dir(path) || stamp.owns(old) && (path == self.path() || is_listed())
        };
        let is_needed = |path: &Path| {
            pages.iter().map(|page| &page.path).chain(sources).any(|it| is_same_file(it, path))
        };
        let set = FileSet {
            // The first page goes last, since it is what watchers and builds look at.
            files: pages.iter().rev().map(|page| (&*page.path, &*page.png)).collect(),
            stale: own.iter().map(PathBuf::as_path).filter(|it| !is_needed(it)).collect(),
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

/// Whether a file is a PNG that has no atlas in it, not even a damaged one.
pub fn is_plain_png(png: &[u8]) -> bool {
    Outline::read(png).is_ok_and(|it| matches!(it.atlas(), Ok(None)))
}

/// What lies in the folder that cargo gives a build script is nobody's work.
fn is_in_out_dir(path: &Path) -> bool {
    let folder = std::env::var_os("OUT_DIR").filter(|it| !it.is_empty());
    folder.is_some_and(|it| RealPath::of(path).below(&RealPath::of(it.as_ref())).is_some())
}

/// `sheet.png`, `sheet.page2.png` and so on; or `sheet.png.page2.png`, where another sheet has that.
///
/// Their names are in the first page, so they do not depend on how the user has spelt its path.
pub(crate) fn page_paths(output: &Path, count: usize) -> Vec<PathBuf> {
    if count < 2 {
        return vec![output.into()];
    }
    let first = spelt_as_on_disk(output);
    let first = first.with_file_name(composed(first.file_name().unwrap_or_default()));
    let is_any_taken = (1..count).any(|index| page_path(&first, index, 0).exists());
    let needed = if is_any_taken { needed_by_others(output) } else { HashSet::new() };
    let free = |index| {
        (0..=needed.len())
            .map(|choice| page_path(&first, index, choice))
            .find(|it| !needed.contains(&RealPath::of(it)))
    };
    [output.into()].into_iter().chain((1..count).filter_map(free)).collect()
}

fn page_path(output: &Path, index: usize, choice: usize) -> PathBuf {
    let extension = format!("page{}.png", index + 1);
    match choice {
        0 => output.with_extension(extension),
        1 => output.with_added_extension(extension),
        _ => output.with_added_extension(format!("{choice}.{extension}")),
    }
}

/// The files that packings to `output` may have left, which are known by their atlases.
pub(crate) fn existing_pages(output: &Path) -> Vec<PathBuf> {
    let has_atlas =
        |png: Vec<u8>| Outline::read(&png).and_then(|it| it.atlas()).is_ok_and(|it| it.is_some());
    let first = files::read(output).is_ok_and(has_atlas).then(|| output.into());
    let usual = (1..MAX_PAGES).map(|index| (index, page_path(output, index, 0)));
    let usual =
        usual.filter(|(index, path)| open_page(path).is_some_and(|it| it.index() == *index));
    first.into_iter().chain(usual.map(|(_, path)| path)).chain(listed_pages(output)).collect()
}

fn open_page(path: &Path) -> Option<Page> {
    if !path.is_file() || files::read_head(path, SIGNATURE.len() as u64).ok()? != SIGNATURE {
        return None;
    }
    Some(read_page(path.into(), files::read(path).ok()?, None).ok()?.1)
}

/// The further pages that the sheet at `first` lists, as far as they are there and are its own.
fn listed_pages(first: &Path) -> Vec<PathBuf> {
    let Some(page) = open_page(first) else { return Vec::new() };
    let paths = page.further_files().iter().map(|file| first.with_file_name(file));
    paths.filter(|path| open_page(path).is_some_and(|it| it.is_of_one_sheet_with(&page))).collect()
}

/// A page that cannot be opened just now must not be taken for another file, or be left behind.
fn check_pages_can_be_read(first: &Path) -> Result<()> {
    let check =
        |path: &Path| if path.is_file() { files::read_head(path, 0).map(drop) } else { Ok(()) };
    check(first)?;
    let Some(page) = open_page(first) else { return Ok(()) };
    page.further_files().iter().try_for_each(|file| check(&first.with_file_name(file)))
}

/// The further pages of the other sheets in the folder of `output`.
fn needed_by_others(output: &Path) -> HashSet<RealPath> {
    let entries = fs::read_dir(folder_of(output)).into_iter().flatten().flatten();
    let others = entries.map(|entry| output.with_file_name(entry.file_name()));
    // A link to the output is the output, and a killed pack's temporary file is no sheet.
    let others = others
        .filter(|it| it.extension().is_none_or(|it| it != "tmp") && !is_same_file(it, output));
    others.flat_map(|first| listed_pages(&first)).map(|it| RealPath::of(&it)).collect()
}
