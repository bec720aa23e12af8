//! What a file's error does to the pack, and the one error that lists all that stops it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::detect::Kind;
use super::file_art::{ArtKind, FileArt};
use super::sequences::animation_stem;
use super::{Context, Source};
use crate::settings::FILE_NAME;
use crate::support::error::{Error, ErrorKind, Result, Warning};

enum Consequence {
    /// The file is no art, and nobody would expect it in the sheet.
    PassOver,
    /// The file is missing from the sheet, and the compiler catches any use of it.
    Warn,
    Fail,
}

/// The one place that decides. `has_image_beside` says whether an image is named as the file is, and
/// `leaves_gap` whether an animation would lack a frame without it.
fn consequence(
    source: &Source,
    error: &Error,
    has_image_beside: bool,
    leaves_gap: bool,
) -> Consequence {
    let named_as = Kind::of_extension(&source.path);
    match error.kind() {
        _ if source.is_named_itself() || leaves_gap => Consequence::Fail,
        ErrorKind::NotArt if named_as.is_descriptor() && has_image_beside => Consequence::Warn,
        ErrorKind::NotArt => Consequence::PassOver,
        ErrorKind::Unsupported => Consequence::Warn,
        ErrorKind::Io if named_as == Kind::Unknown => Consequence::Warn,
        _ => Consequence::Fail,
    }
}

/// All that stops the pack, so that a folder can be mended in one round.
pub(super) struct Faults<'a> {
    context: &'a Context<'a>,
    errors: Vec<Error>,
    /// The paths below their input folders of the files without which it would go on.
    to_exclude: Vec<String>,
}

impl<'a> Faults<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        Self { context, errors: Vec::new(), to_exclude: Vec::new() }
    }

    /// Adds an error that leaving out the `culprits` would cure.
    pub(super) fn add<'s>(&mut self, error: Error, culprits: impl IntoIterator<Item = &'s Source>) {
        self.errors.push(error);
        self.to_exclude.extend(culprits.into_iter().filter_map(|it| it.path_in_folder.clone()));
    }

    /// Takes each source that failed, with the files that it refers to and its error. Returns the
    /// warnings for those that do not stop the pack.
    pub(super) fn judge(
        &mut self,
        failures: Vec<(&Source, Vec<PathBuf>, Error)>,
        files: &[FileArt],
        sources: &[Source],
    ) -> Vec<Warning> {
        if failures.is_empty() {
            return Vec::new();
        }
        let frames = files.iter().flat_map(|it| &it.art.pictures);
        let frames = HashSet::<&str>::from_iter(frames.filter_map(|it| it.name.as_deref()));
        let loose = files.iter().filter(|it| it.kind == ArtKind::LoosePicture);
        let stems = HashSet::<_>::from_iter(loose.filter_map(|it| animation_stem(&it.source.name)));
        let mut warnings = Vec::new();
        let mut pages = HashSet::new();
        for (source, further_files, error) in failures {
            let named_as = Kind::of_extension(&source.path);
            let name = source.picture_name();
            let leaves_gap = matches!(named_as, Kind::Image(_))
                && !frames.contains(name)
                && animation_stem(name).is_some_and(|stem| stems.contains(&stem));
            let image = named_as
                .is_descriptor()
                .then(|| self.context.folders.namesake(&source.path))
                .flatten();
            match consequence(source, &error, image.is_some(), leaves_gap) {
                Consequence::PassOver => {}
                Consequence::Warn => warnings.push(Warning::left_out(&source.path, &error)),
                Consequence::Fail => {
                    self.add(error, [source]);
                    // Without its descriptor, a page would be packed as one picture.
                    if !source.is_named_itself() {
                        pages.extend(if further_files.is_empty() {
                            Vec::from_iter(image)
                        } else {
                            further_files
                        });
                    }
                }
            }
        }
        let pages = sources.iter().filter(|it| pages.contains::<Path>(&it.path));
        self.to_exclude.extend(pages.filter_map(|it| it.path_in_folder.clone()));
        warnings
    }

    pub(super) fn check(self) -> Result<()> {
        let Err(error) = Error::check_all(self.errors) else { return Ok(()) };
        if self.to_exclude.is_empty() {
            return Err(error);
        }
        let mut seen = HashSet::new();
        let mut patterns = self.context.settings.exclude.clone();
        // In a pattern, `?` stands for any one character, which keeps the line on one line.
        patterns.extend(self.to_exclude.iter().map(|path| path.replace(char::is_control, "?")));
        patterns.retain(|pattern| seen.insert(pattern.clone()));
        let advice = format!("leave them out, with this line at the top of {FILE_NAME}");
        Err(error.or_paste(&advice, &format!("exclude = {}", toml::Value::from(patterns))))
    }
}
