//! The files of a sheet's pages: what new ones are named, and which are there already.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use tiny_atlas_format::{MAX_PAGES, Page};

use super::read::read_page;
use crate::image::png::{Outline, SIGNATURE};
use crate::support::error::Result;
use crate::support::files::{self, folder_of};
use crate::support::identity::{RealPath, is_same_file};
use crate::support::listings::Listings;
use crate::support::paths::{beside, composed};

/// `sheet.png`, `sheet.page2.png` and so on; or `sheet.png.page2.png`, where another sheet has that.
///
/// Their names are in the first page, so they do not depend on how the user has spelt its path.
pub(crate) fn page_paths(output: &Path, count: usize) -> Vec<PathBuf> {
    if count < 2 {
        return vec![output.into()];
    }
    let listings = Listings::default();
    let first = listings.spelt_as_on_disk(output);
    let first = first.with_file_name(composed(first.file_name().unwrap_or_default()));
    let is_any_taken = (1..count).any(|index| page_path(&first, index, 0).exists());
    let needed = if is_any_taken { needed_by_others(output) } else { HashSet::new() };
    let free = |index| {
        (0..=needed.len())
            .map(|choice| page_path(&first, index, choice))
            .find(|it| !needed.contains(&RealPath::of(it)))
            .map(|it| listings.spelt_as_on_disk(&it))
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

pub(super) fn open_page(path: &Path) -> Option<Page> {
    if !path.is_file() || files::read_head(path, SIGNATURE.len() as u64).ok()? != SIGNATURE {
        return None;
    }
    Some(read_page(path.into(), files::read(path).ok()?, None).ok()?.1)
}

/// The further pages that the sheet at `first` lists, as far as they are there and are its own.
pub(super) fn listed_pages(first: &Path) -> Vec<PathBuf> {
    let Some(page) = open_page(first) else { return Vec::new() };
    let paths = page.further_files().iter().map(|file| beside(first, file));
    paths.filter(|path| open_page(path).is_some_and(|it| it.is_of_one_sheet_with(&page))).collect()
}

/// A page that cannot be opened just now must not be taken for another file, or be left behind.
pub(super) fn check_pages_can_be_read(first: &Path) -> Result<()> {
    let check =
        |path: &Path| if path.is_file() { files::read_head(path, 0).map(drop) } else { Ok(()) };
    check(first)?;
    let Some(page) = open_page(first) else { return Ok(()) };
    page.further_files().iter().try_for_each(|file| check(&beside(first, file)))
}

/// The further pages of the other sheets in the folder of `output`.
pub(super) fn needed_by_others(output: &Path) -> HashSet<RealPath> {
    let entries = fs::read_dir(folder_of(output)).into_iter().flatten().flatten();
    let others = entries.map(|entry| output.with_file_name(entry.file_name()));
    // A link to the output is the output, and a killed pack's temporary file is no sheet.
    let others = others
        .filter(|it| it.extension().is_none_or(|it| it != "tmp") && !is_same_file(it, output));
    others.flat_map(|first| listed_pages(&first)).map(|it| RealPath::of(&it)).collect()
}
