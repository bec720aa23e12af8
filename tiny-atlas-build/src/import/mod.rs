//! Any mix of files into one [`Art`].

mod cache;
mod cells;
mod color_key;
mod descriptor;
mod detect;
mod exclusions;
mod faults;
mod file_art;
mod fonts;
mod formats;
mod leftovers;
mod levels;
mod locate;
mod merge;
mod named_grid;
mod naming;
mod nine_patch;
mod notes;
mod outer_settings;
mod palette;
mod reading;
mod scan;
mod sequences;
mod source;
mod survey;
mod tables;
mod timeline;
mod unused;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::PoisonError;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

pub(crate) use cache::PictureCache;
use detect::{Detected, Kind};
use faults::Failure;
pub(crate) use faults::offer_exclusion;
use file_art::FileArt;
pub(crate) use fonts::text_files;
pub(crate) use levels::{is_level_file, level_files};
pub use notes::Cut;
pub(crate) use notes::Notes;
pub(crate) use outer_settings::excluded_by_outer_settings;
pub(crate) use reading::Context;
use reading::Reading;
pub(crate) use scan::{Scanned, scan};
pub(crate) use sequences::sequences;
pub(crate) use source::Source;
pub(crate) use survey::{Still, Survey, survey};

use crate::model::Art;
use crate::support::error::{Error, Result};
use crate::support::identity::RealPath;
use crate::support::limits::{MAX_DECODED_BYTES, too_large};
use crate::support::parallel;

/// What came of reading one file.
struct Outcome<'a> {
    /// Its place among the sources.
    index: usize,
    source: &'a Source,
    /// The pages and other descriptors that it refers to.
    further_files: Vec<PathBuf>,
    result: Result<FileArt>,
}

/// Imports `sources` and the levels in `maps`, and lists every file that the art came from.
///
/// `report` is told how many files are done, and of how many.
pub(crate) fn import(
    sources: &[Source],
    maps: &[Source],
    context: &Context<'_>,
    report: &(dyn Fn(usize, usize) + Sync),
) -> Result<(Art, Vec<PathBuf>)> {
    let palette = match &context.settings.palette {
        Some(path) => Some(palette::read(path, context.limits)?),
        None => None,
    };
    let fonts = fonts::open(context)?;
    let mut errors = Vec::new();
    let levels = levels::read(maps, sources, context, &mut errors);
    let mut claimed = Claimed::default();
    claimed.add(fonts.iter().flat_map(fonts::Font::files).chain(levels.documents()));
    let outcomes = read_all(sources, claimed, context, report)?;

    let mut files = Vec::new();
    let mut failures = Vec::new();
    let mut paths = Vec::new();
    for Outcome { source, further_files, result, .. } in outcomes {
        match result {
            Ok(file) if palette.as_ref().is_some_and(|it| palette::is_swatch(&file, it)) => {}
            Ok(file) => {
                paths.push(source.path.to_path_buf());
                paths.extend_from_slice(&further_files);
                files.push(FileArt { further_files, ..file });
            }
            Err(error) => failures.push(Failure { source, further_files, error }),
        }
    }
    let (of_files, left_out) = faults::judge(failures, &files, context);
    errors.extend(of_files);
    let unused_tables = unused::check_tables_are_used(context, &files);
    levels.drop_tilesets(&mut files, context);
    let are_all_read = errors.is_empty();
    if context.notes.is_some() {
        context.tolerate(Error::check_all(std::mem::take(&mut errors)))?;
    }
    let mut art = merge::merge(files, &levels.names(), context, &mut errors);
    Error::check_all(errors)?;

    art.warnings.splice(..0, left_out);
    context.tolerate(Error::check_all(
        fonts.into_iter().filter_map(|font| font.add_to(&mut art, &mut paths).err()).collect(),
    ))?;
    levels.add_to(&mut art, &mut paths)?;
    let most_colors = context.most_colors.lock().unwrap_or_else(PoisonError::into_inner);
    art.pictures.iter_mut().for_each(|it| it.most_colors = most_colors.get(&it.source).copied());
    // These come last, since a table of a damaged file is unused too, which would only mislead.
    let unused = [unused_tables, unused::check_image_tables(context)];
    context.tolerate(Error::check_all(
        unused.into_iter().filter_map(Result::err).filter(|_| are_all_read).collect(),
    ))?;
    if let Some(palette) = palette {
        paths.push(palette.source.to_path_buf());
        art.palettes = vec![palette];
    }
    Ok((art, paths))
}

/// Reads each source that is not `claimed` by a font or by another source, in order.
fn read_all<'a>(
    sources: &'a [Source],
    mut claimed: Claimed,
    context: &Context<'_>,
    report: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Outcome<'a>>> {
    let detected = parallel::map(Vec::from_iter(sources), |source| detect::detect(&source.path));
    let mut claimed_bytes = 0;
    for (source, detected) in sources.iter().zip(&detected) {
        claimed_bytes += detected.as_ref().map_or(0, |it| it.claimed_bytes);
        check_decoded_bytes(claimed_bytes, source)?;
    }

    let decoded_bytes = AtomicU64::new(0);
    let done = AtomicUsize::new(0);
    let read = |index: usize| {
        let source = &sources[index];
        let mut reading = Reading::new(source, context);
        let result = detected[index].clone().and_then(|it| formats::read(&mut reading, it.kind));
        let result = result.map(FileArt::with_composed_names);
        // What a file decoded before it failed counts too, so that many bad files cannot take long.
        let bytes = result.as_ref().map_or(4 * reading.budget.spent(), FileArt::pixel_bytes);
        check_decoded_bytes(decoded_bytes.fetch_add(bytes, Ordering::Relaxed) + bytes, source)?;
        report(done.fetch_add(1, Ordering::Relaxed) + 1, sources.len());
        let result = result.map_err(|error| error.in_file(&source.path));
        Ok(Outcome { index, source, further_files: reading.into_further_files(), result })
    };

    // Descriptors go first, because the images that they describe are not art of their own.
    let is_image =
        |&index: &usize| matches!(detected[index], Ok(Detected { kind: Kind::Image(_), .. }));
    let (mut images, others): (Vec<_>, Vec<_>) = (0..sources.len()).partition(is_image);
    let mut outcomes = Vec::new();
    for outcome in parallel::try_map(others, read)? {
        // The first descriptor of a set has read the others.
        if !claimed.has(outcome.source) {
            claimed.add(&outcome.further_files);
            outcomes.push(outcome);
        }
    }
    images.retain(|&index| !claimed.has(&sources[index]));
    let images = parallel::try_map(images, read)?;
    // A sheet's first page has read its further ones.
    claimed.add(images.iter().flat_map(|it| &it.further_files));
    outcomes.extend(images.into_iter().filter(|it| !claimed.has(it.source)));
    outcomes.sort_by_key(|it| it.index);
    Ok(outcomes)
}

fn check_decoded_bytes(total: u64, source: &Source) -> Result<()> {
    if total > MAX_DECODED_BYTES {
        return Err(too_large("the decoded art", MAX_DECODED_BYTES).in_file(&source.path));
    }
    Ok(())
}

/// The files that are read as part of another, and so are no art of their own.
#[derive(Default)]
struct Claimed(HashSet<RealPath>);

impl Claimed {
    fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>) {
        self.0.extend(paths.into_iter().map(|path| RealPath::of(path)));
    }

    fn has(&self, source: &Source) -> bool {
        !self.0.is_empty() && self.0.contains(&source.real_path)
    }
}
