//! Any mix of files into one [`Art`].

mod descriptor;
mod detect;
mod file;
mod formats;
mod merge;
mod naming;
mod scan;
mod timeline;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use detect::Kind;
use file::{Import, Role};
pub(crate) use scan::{Source, scan};

use crate::model::Art;
use crate::settings::Settings;
use crate::support::error::Result;
use crate::support::limits::{Limits, MAX_DECODED_BYTES, too_large};
use crate::support::parallel;

/// What every importer is told.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) limits: Limits,
}

/// Imports `sources`, and lists every file that the art came from.
///
/// `report` is told how many files are done, and of how many.
pub(crate) fn import(
    sources: &[Source],
    context: Context<'_>,
    report: &(dyn Fn(usize, usize) + Sync),
) -> Result<(Art, Vec<PathBuf>)> {
    let kinds = parallel::try_map(Vec::from_iter(sources), |source| Kind::of_file(&source.path))?;
    let (done, decoded) = (AtomicUsize::new(0), AtomicU64::new(0));
    let read = |(index, source): (usize, &Source)| {
        let import = formats::read(source, kinds[index], context)
            .map_err(|error| error.in_file(&source.path))?;
        if decoded.fetch_add(import.bytes(), Ordering::Relaxed) > MAX_DECODED_BYTES {
            return Err(too_large("the decoded art", MAX_DECODED_BYTES).in_file(&source.path));
        }
        report(done.fetch_add(1, Ordering::Relaxed) + 1, sources.len());
        Ok((index, import))
    };

    // Descriptors go first, because the images that they describe are not art of their own.
    let (images, others): (Vec<_>, Vec<_>) =
        sources.iter().enumerate().partition(|&(at, _)| kinds[at] == Kind::Png);
    let mut imports = parallel::try_map(others, read)?;
    let mut claimed = HashSet::new();
    drop_claimed(&mut imports, &mut claimed);
    let images = images.into_iter().filter(|(_, source)| !is_claimed(&source.path, &claimed));
    let mut images = parallel::try_map(images.collect(), read)?;
    let further_pages = images.iter().flat_map(|(_, import)| &import.further_files);
    claimed.extend(further_pages.filter_map(|path| fs::canonicalize(path).ok()));
    images.retain(|(_, import)| !is_claimed(&import.path, &claimed));
    imports.append(&mut images);
    imports.sort_by_key(|&(index, _)| index);

    let imports = Vec::from_iter(imports.into_iter().map(|(_, import)| import));
    formats::check_grids_are_used(&context.settings.grids, &imports)?;
    let used = imports.iter().filter(|import| import.role != Role::Skipped);
    let files = used
        .flat_map(|it| [it.path.to_path_buf()].into_iter().chain(it.further_files.clone()))
        .collect();
    Ok((merge::merge(imports, context.settings.prefix_animations == Some(true))?, files))
}

/// Drops each descriptor that an earlier one has read already, as the next of its set.
fn drop_claimed(imports: &mut Vec<(usize, Import<'_>)>, claimed: &mut HashSet<PathBuf>) {
    imports.retain(|(_, import)| {
        let is_new = !is_claimed(&import.path, claimed);
        if is_new {
            claimed
                .extend(import.further_files.iter().filter_map(|path| fs::canonicalize(path).ok()));
        }
        is_new
    });
}

fn is_claimed(path: &Path, claimed: &HashSet<PathBuf>) -> bool {
    !claimed.is_empty() && fs::canonicalize(path).is_ok_and(|path| claimed.contains(&path))
}
