//! Any mix of files into one [`Art`].

mod cache;
mod descriptor;
mod detect;
mod exclusions;
mod file;
mod fonts;
mod formats;
mod locate;
mod merge;
mod naming;
mod nine_patch;
mod palette;
mod scan;
mod sequences;
mod tables;
mod timeline;
mod unused;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

pub(crate) use cache::PictureCache;
use detect::Kind;
use file::{Import, Role};
use locate::Folders;
pub(crate) use scan::{Source, scan};
use tables::Tables;

use crate::Grid;
use crate::model::Art;
use crate::settings::{AsepriteSettings, Settings};
use crate::support::error::{Error, Result};
use crate::support::limits::{Limits, MAX_DECODED_BYTES, too_large};
use crate::support::parallel;

/// What every importer is told.
pub(crate) struct Context<'a> {
    settings: &'a Settings,
    limits: Limits,
    grids: Tables<'a, Grid>,
    aseprite: Tables<'a, AsepriteSettings>,
    folders: Folders,
    pictures: Option<&'a PictureCache>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        limits: Limits,
        pictures: Option<&'a PictureCache>,
    ) -> Self {
        let (grids, aseprite) = (Tables::new(&settings.grids), Tables::new(&settings.aseprite));
        Self { settings, limits, grids, aseprite, folders: Folders::default(), pictures }
    }
}

/// Imports `sources`, and lists every file that the art came from.
///
/// `report` is told how many files are done, and of how many.
pub(crate) fn import(
    sources: &[Source],
    context: &Context<'_>,
    report: &(dyn Fn(usize, usize) + Sync),
) -> Result<(Art, Vec<PathBuf>)> {
    let palette = context
        .settings
        .palette
        .as_deref()
        .map(|it| palette::read(it, context.limits))
        .transpose()?;
    let detected =
        parallel::try_map(Vec::from_iter(sources), |source| Ok(detect::detect(&source.path)))?;
    let (decoded, done) = (AtomicU64::new(0), AtomicUsize::new(0));
    let add_decoded =
        |bytes: u64, source: &Source| match decoded.fetch_add(bytes, Ordering::Relaxed) + bytes {
            ..=MAX_DECODED_BYTES => Ok(()),
            _ => Err(too_large("the decoded art", MAX_DECODED_BYTES).in_file(&source.path)),
        };
    let claimed_bytes = |index: usize| detected[index].as_ref().map_or(0, |it| it.claimed_bytes);
    sources
        .iter()
        .enumerate()
        .try_for_each(|(index, source)| add_decoded(claimed_bytes(index), source))?;
    decoded.store(0, Ordering::Relaxed);
    let read = |(index, source): (usize, &Source)| {
        let import = formats::read(source, detected[index].clone(), context)
            .map_err(|error| error.in_file(&source.path))?;
        add_decoded(import.bytes(), source)?;
        report(done.fetch_add(1, Ordering::Relaxed) + 1, sources.len());
        Ok((index, import))
    };

    // Descriptors go first, because the images that they describe are not art of their own.
    let is_image =
        |index: usize| detected[index].as_ref().is_ok_and(|it| matches!(it.kind, Kind::Image(_)));
    let (images, others): (Vec<_>, Vec<_>) =
        sources.iter().enumerate().partition(|&(at, _)| is_image(at));
    let mut imports = parallel::try_map(others, read)?;
    let fonts = fonts::open(context)?;
    let mut claimed = HashSet::from_iter(
        fonts.iter().flat_map(|it| it.files()).filter_map(|it| fs::canonicalize(it).ok()),
    );
    drop_claimed(&mut imports, &mut claimed);
    let images = images.into_iter().filter(|(_, source)| !is_claimed(&source.path, &claimed));
    let mut images = parallel::try_map(images.collect(), read)?;
    let further_pages = images.iter().flat_map(|(_, import)| &import.further_files);
    claimed.extend(further_pages.filter_map(|path| fs::canonicalize(path).ok()));
    images.retain(|(_, import)| !is_claimed(&import.path, &claimed));
    let animations = parallel::try_map(
        Vec::from_iter(images.iter().filter(|(_, it)| it.has_animation)),
        |(index, still)| {
            let animation = formats::read_beside_still(still);
            add_decoded(animation.as_ref().map_or(0, Import::bytes), &sources[*index])?;
            Ok(animation.map(|it| (*index, it)))
        },
    )?;
    imports.append(&mut images);
    imports.extend(animations.into_iter().flatten());
    imports.sort_by_key(|&(index, _)| index);

    let mut imports = Vec::from_iter(imports.into_iter().map(|(_, import)| import));
    imports.retain(|import| !palette.as_ref().is_some_and(|it| palette::is_swatch(import, it)));
    if fonts.is_empty() {
        check_there_is_art(&imports)?;
    }
    unused::check_tables_are_used(context, &imports)?;
    let used = imports.iter().filter(|import| import.role != Role::Skipped);
    let mut files: Vec<_> = used
        .flat_map(|it| [it.path.to_path_buf()].into_iter().chain(it.further_files.clone()))
        .collect();
    let scale = shared_scale(&mut imports);
    let mut art = Art { scale, ..merge::merge(imports, context.settings)? };
    fonts.into_iter().try_for_each(|font| font.add_to(&mut art, &mut files))?;
    if let Some(palette) = palette {
        files.push(palette.source.to_path_buf());
        art.palettes = vec![palette];
    }
    Ok((art, files))
}

/// The scale that every file has, of which plain art's is 1. If they differ, those with one are warned.
fn shared_scale(imports: &mut [Import<'_>]) -> Option<f32> {
    let mut scales = imports.iter().filter(|it| !it.art.pictures.is_empty()).map(|it| it.art.scale);
    let first = scales.next()?;
    if scales.all(|it| it == first) {
        return first;
    }
    for import in imports {
        if let Some(scale) = import.art.scale {
            import.warn(format_args!("its scale of {scale} is not kept, since other inputs differ: frames have their size on the page"));
        }
    }
    None
}

/// Where all the art was left out, the reason is the error.
fn check_there_is_art(imports: &[Import<'_>]) -> Result<(), Error> {
    let fault = imports.iter().find_map(|it| it.fault.clone().map(|error| error.in_file(&it.path)));
    fault.filter(|_| imports.iter().all(|it| it.art.pictures.is_empty())).map_or(Ok(()), Err)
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
