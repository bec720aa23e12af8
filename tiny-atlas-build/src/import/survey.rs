//! What each file of a folder is, before any of them are joined. `init` makes its guesses from this.

use std::path::PathBuf;

use super::file_art::{ArtKind, FileArt};
use super::{Claimed, Context, Failure, Outcome, Reading, Source, faults, fonts, levels, read_all};
use crate::image::Format;
use crate::image::color::{Rgb, opaque};
use crate::model::Picture;
use crate::settings::{ImageSettings, Merge};
use crate::support::error::Result;
use crate::support::parallel;

#[derive(Default)]
pub(crate) struct Survey {
    /// How many files have art.
    pub(crate) art_files: usize,
    /// How many levels can be read.
    pub(crate) levels: usize,
    pub(crate) stills: Vec<Still>,
    /// Each animated image, with its number of frames.
    pub(crate) animated: Vec<(Source, usize)>,
    /// The files that would stop a pack.
    pub(crate) damaged: Vec<PathBuf>,
    /// Art in formats that are not read.
    pub(crate) unread: Vec<PathBuf>,
}

/// A file of one picture.
pub(crate) struct Still {
    pub(crate) source: Source,
    /// All of it, even if it has a grid.
    pub(crate) picture: Picture,
    /// The colour of entry 0, if it is indexed.
    pub(crate) first_entry: Option<Rgb>,
    /// The cell that its name or the settings cut it into.
    pub(crate) cell: Option<[u16; 2]>,
    /// Whether a table, or a length in its name, says what plays.
    pub(crate) has_stated_animations: bool,
    /// Whether its format blurs colours, so that no one of them can be a key.
    pub(crate) is_lossy: bool,
    pub(crate) has_color_key: bool,
    /// Whether nothing says yet how many frames it has.
    pub(crate) can_be_cut: bool,
    /// Whether its name may make it a frame of an animation.
    pub(crate) animates: bool,
}

pub(crate) fn survey(
    sources: &[Source],
    maps: &[Source],
    context: &Context<'_>,
    report: &(dyn Fn(usize, usize) + Sync),
) -> Result<Survey> {
    let mut claimed = Claimed::default();
    claimed.add(
        fonts::open(context)?.iter().flat_map(fonts::Font::files).chain(&context.settings.palette),
    );
    let mut errors = Vec::new();
    let levels = levels::read(maps, sources, context, &mut errors);
    claimed.add(levels.documents());
    let mut survey = Survey { levels: levels.names().len(), ..Survey::default() };
    let mut files = Vec::new();
    let mut failures = Vec::new();
    for Outcome { source, further_files, result, .. } in
        read_all(sources, claimed, context, report)?
    {
        match result {
            Ok(file) => files.push(file),
            Err(_) if matches!(Format::of(&[], &source.path), Some(Format::Other(_))) => {
                survey.unread.push(source.path.to_path_buf())
            }
            // Leaving the file out is no cure for a table of the user's that does not fit it.
            Err(error) if error.kind() == crate::ErrorKind::Settings => return Err(error),
            Err(error) => failures.push(Failure { source, further_files, error }),
        }
    }
    levels.drop_tilesets(&mut files, context);
    survey.art_files = files.len();
    errors.extend(faults::judge(failures, &files, context).0);
    survey.damaged = errors.iter().flat_map(|it| it.culprits()).cloned().collect();
    let animated = files.iter().filter(|it| it.kind == ArtKind::AnimatedImage);
    survey.animated = animated.map(|it| (it.source.clone(), it.art.pictures.len())).collect();
    survey.stills =
        parallel::map(files, |file| still(file, context)).into_iter().flatten().collect();
    Ok(survey)
}

fn still(file: FileArt, context: &Context<'_>) -> Option<Still> {
    let FileArt { source, kind, art, has_tags, animates, short_name, .. } = file;
    let first = art.pictures.first()?;
    let is_plain =
        art.pictures.len() == 1 && !has_tags && first.marks() == 0 && first.border.is_none();
    if !(kind == ArtKind::Grid
        || is_plain && matches!(kind, ArtKind::LoosePicture | ArtKind::Aseprite))
    {
        return None;
    }
    let mut picture = first.clone();
    let mut first_entry = None;
    // Only an image that is cut or opaque needs another look at its file.
    if kind == ArtKind::Grid || kind == ArtKind::LoosePicture && first.top_left_color().is_some() {
        let mut reading = Reading::new(&source, context);
        let bytes = reading.bytes().ok()?;
        let format = Format::of(&bytes, &source.path)?;
        first_entry = format.palette(&bytes).ok()?.and_then(|colors| opaque(*colors.first()?));
        if kind == ArtKind::Grid {
            picture =
                reading.decode(format, &bytes).ok().filter(|_| !format.is_animated(&bytes))?;
        }
    }
    let has_grid_table = !context.grids.of(&source).is_empty();
    Some(Still {
        picture,
        first_entry,
        cell: (kind == ArtKind::Grid).then_some(first.canvas),
        has_stated_animations: has_grid_table
            || source.named_grid.as_ref().is_some_and(|it| it.length.is_some()),
        is_lossy: Format::of(&[], &source.path) == Some(Format::Jpeg),
        has_color_key: ImageSettings::merged(context.images.of(&source)).color_key.is_some(),
        can_be_cut: kind != ArtKind::Grid && short_name.is_none() && !has_grid_table,
        animates: animates && kind == ArtKind::LoosePicture,
        source,
    })
}
