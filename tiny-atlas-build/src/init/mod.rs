//! The first settings for a folder of art. This is the only place that guesses from pixels.

mod color_keys;
mod fonts;
mod grids;
mod images;
mod levels;
mod patterns;
mod pixels;
mod stills;
mod suggestions;
mod trial;
mod words;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

pub use grids::{Candidate, SURE, WEIGHTS, candidates};
use images::Study;
use patterns::Names;
use suggestions::Suggestions;

use crate::import::{Source, Still, Survey};
use crate::settings::{FILE_NAME, Settings};
use crate::support::error::{Error, Result};
use crate::support::parallel;
use crate::{Builder, Progress};

/// No picture of this side or less is a preview, whatever it is called.
const LARGEST_ICON: u16 = 64;

const PREVIEWS: &str = "Previews.";
const UNREAD: &str = "Formats that are not read.";
const DAMAGED: &str = "These do not pack, and any animation plays without them. Take one out of this list to be told why.";

/// The text of the settings that `folder` lacks, with which it packs and gives Rust. It may be empty.
///
/// # Errors
/// If the folder cannot be read or has no art, or the settings that it has are at fault.
pub fn suggest_settings(
    folder: &Path,
    report: impl Fn(Progress) + Send + Sync + 'static,
) -> Result<String> {
    if folder.is_file() {
        return Err(
            Error::new("it is a file", "give the folder that holds the art").in_file(folder)
        );
    }
    let builder = Builder::new("").input(folder).quick(true).remembering().on_progress(report);
    let (existing, sources) = builder.settings_and_sources()?;
    let init = Init { folder, builder, existing, sources };
    let mut suggestions = Suggestions::default();
    fonts::add_tables(&init.sources, &init.existing, &mut suggestions);
    suggestions.levels = levels::folder(&init.sources, &init.existing);
    let survey = init.builder(&suggestions)?.survey()?;
    // Without any art, the faults themselves say more than an empty folder would.
    if survey.art_files + survey.levels == 0 {
        init.builder(&suggestions)?.pack(folder.join(".init.png"))?;
    }
    init.exclude(&mut suggestions, DAMAGED, &survey.damaged);
    suggestions.levels.take_if(|_| survey.levels == 0);
    for extension in survey.unread.iter().filter_map(|path| path.extension()) {
        suggestions.exclude(UNREAD, &format!("*.{}", extension.display()));
    }
    init.study_images(&survey, &mut suggestions);
    trial::settle(&init, &mut suggestions)?;
    Ok(suggestions.text(&init.existing.exclude))
}

struct Init<'a> {
    folder: &'a Path,
    /// It keeps what it has decoded for the next trial.
    builder: Builder,
    existing: Settings,
    sources: Vec<Source>,
}

impl Init<'_> {
    fn study_images(&self, survey: &Survey, suggestions: &mut Suggestions) {
        let is_large =
            |still: &&Still| still.picture.canvas.iter().any(|&side| side > LARGEST_ICON);
        let large = survey.stills.iter().filter(is_large).map(|it| &it.source);
        let all = large.chain(survey.animated.iter().map(|(it, _)| it));
        let mut previews = HashSet::<&Path>::from_iter(
            all.filter(|it| words::is_preview(&it.name)).map(|it| &*it.path),
        );
        // Then the word means something else.
        if previews.len() == survey.art_files {
            previews.clear();
        }

        let gif_lengths = HashMap::<_, _>::from_iter(
            survey.animated.iter().map(|(it, length)| (&it.name, *length)),
        );
        let stills =
            Vec::from_iter(survey.stills.iter().filter(|it| !previews.contains(&*it.source.path)));
        let total = stills.len();
        let done = AtomicUsize::new(0);
        let mut studies = parallel::map(stills, |still| {
            self.builder.report(Progress {
                stage: "guessing",
                done: done.fetch_add(1, Ordering::Relaxed),
                total,
            });
            Study::new(still, gif_lengths.get(&still.source.name).copied())
        });
        images::choose_cells(&mut studies);

        // An animated image beside a strip of its name shows that strip playing.
        let strips = studies.iter().filter(|it| it.is_cut()).map(Study::source);
        let strip_names = HashSet::<_>::from_iter(strips.flat_map(Source::names));
        previews.extend(
            survey
                .animated
                .iter()
                .filter(|(it, _)| strip_names.contains(&*it.name))
                .map(|(it, _)| &*it.path),
        );
        self.exclude(suggestions, PREVIEWS, &previews);

        let left_out = HashSet::<&Path>::from_iter(
            survey.damaged.iter().chain(&survey.unread).map(PathBuf::as_path).chain(previews),
        );
        let images =
            self.sources.iter().filter(|it| it.may_be_image() && !left_out.contains(&*it.path));
        images::add_tables(&studies, &Names::new(images), suggestions);
    }

    /// Leaves out those of `paths` that are art in the folder, and says whether any was not left out yet.
    fn exclude(
        &self,
        suggestions: &mut Suggestions,
        reason: &'static str,
        paths: impl IntoIterator<Item: AsRef<Path>>,
    ) -> bool {
        let paths = HashSet::<PathBuf>::from_iter(paths.into_iter().map(|it| it.as_ref().into()));
        let found = self.sources.iter().filter(|it| paths.contains(&*it.path));
        let mut is_any_new = false;
        for source in found.filter(|it| !it.path.ends_with(FILE_NAME)) {
            is_any_new |=
                source.exclusion(&self.sources).is_some_and(|it| suggestions.exclude(reason, &it));
        }
        suggestions.forget(|image| paths.contains(image));
        is_any_new
    }

    /// A builder with the suggestions laid over the folder's own settings.
    fn builder(&self, suggestions: &Suggestions) -> Result<Builder> {
        let settings = Settings::from_text(&suggestions.text(&[]), &self.folder.join(FILE_NAME))?;
        Ok(self.builder.clone().with_settings(settings))
    }
}
