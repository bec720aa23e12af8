//! Any mix of files into one [`Art`].

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "cocos")]
mod cocos;
#[cfg(any(feature = "cocos", feature = "json", feature = "libgdx", feature = "starling"))]
mod descriptor;
mod file;
mod images;
#[cfg(feature = "json")]
mod json;
mod kind;
#[cfg(feature = "libgdx")]
mod libgdx;
mod merge;
mod naming;
mod scan;
#[cfg(feature = "starling")]
mod starling;
#[cfg(any(feature = "aseprite", feature = "json"))]
mod timeline;
#[cfg(any(feature = "cocos", feature = "json"))]
mod tree;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use file::{Import, Role};
use kind::Kind;
pub(crate) use scan::{Source, scan};

use crate::art::Art;
use crate::error::{Error, Result};
use crate::limits::{Budget, MAX_DECODED_BYTES, too_large};
use crate::settings::Settings;
use crate::{Grid, Warning, parallel};

/// Imports `sources`, and lists every file that the art came from.
///
/// `report` is told how many files are done, and of how many.
pub(crate) fn import(
    sources: &[Source],
    Settings { grids, prefix_animations, .. }: &Settings,
    is_large: bool,
    report: &(dyn Fn(usize, usize) + Sync),
) -> Result<(Art, Vec<PathBuf>)> {
    let kinds = parallel::try_map(Vec::from_iter(sources), |source| Kind::of_file(&source.path))?;
    let (done, decoded) = (AtomicUsize::new(0), AtomicU64::new(0));
    let read = |(index, source): (usize, &Source)| {
        let import = read_source(source, kinds[index], grids, is_large)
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
    images::check_grids_are_used(grids, &imports)?;
    let used = imports.iter().filter(|import| import.role != Role::Skipped);
    let files = used
        .flat_map(|it| [it.path.to_path_buf()].into_iter().chain(it.further_files.clone()))
        .collect();
    Ok((merge::merge(imports, *prefix_animations == Some(true))?, files))
}

/// Drops each descriptor that an earlier one has read already, as the next of its set.
fn drop_claimed(imports: &mut Vec<(usize, Import)>, claimed: &mut HashSet<PathBuf>) {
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

fn read_source(
    source: &Source,
    kind: Kind,
    grids: &BTreeMap<String, Grid>,
    is_large: bool,
) -> Result<Import> {
    let mut import = Import::new(source, Budget::new(0).lifted_if(is_large));
    match (kind, &source.folder) {
        (Kind::Unknown, Some(_)) => import.role = Role::Skipped,
        (Kind::OtherImage(format), Some(_)) => {
            import.role = Role::Skipped;
            let message = format!("skipped, because it is a {format} image: convert it to PNG");
            import.art.warnings.push(Warning::new(&source.path, message));
        }
        (Kind::Unknown, None) => {
            // Broken JSON is better described by its own reader.
            #[cfg(feature = "json")]
            if source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
                let bytes = import.read(&source.path)?;
                json::read(&mut import, &bytes)?;
                return Ok(import.finish());
            }
            let help = "give a folder, a PNG, an Aseprite file, or a JSON, XML, .atlas or plist descriptor";
            return Err(Error::new("it is not art in any format that is read", help));
        }
        (Kind::Png | Kind::OtherImage(_), _) => images::read(&mut import, grids)?,
        _ => {
            let bytes = import.read(&source.path)?;
            importer(kind)?(&mut import, &bytes)?;
        }
    }
    Ok(import.finish())
}

type Importer = fn(&mut Import, &[u8]) -> Result<()>;

fn importer(kind: Kind) -> Result<Importer> {
    match kind {
        #[cfg(feature = "aseprite")]
        Kind::Aseprite => Ok(aseprite::read),
        #[cfg(feature = "cocos")]
        Kind::Cocos => Ok(cocos::read),
        #[cfg(feature = "json")]
        Kind::Json => Ok(json::read),
        #[cfg(feature = "libgdx")]
        Kind::Libgdx => Ok(libgdx::read),
        #[cfg(feature = "starling")]
        Kind::Starling => Ok(starling::read),
        _ => {
            let help = format!(
                "enable the `{}` feature of tiny-atlas-build",
                format!("{kind:?}").to_lowercase()
            );
            Err(Error::new("its importer is not compiled in", help))
        }
    }
}
