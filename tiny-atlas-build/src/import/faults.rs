//! What a file's error does to the pack, and the line of settings that leaves such files out.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::detect::Kind;
use super::file_art::{ArtKind, FileArt};
use super::sequences::animation_stem;
use super::{Context, Source};
use crate::settings::{FILE_NAME, Settings};
use crate::support::error::{Error, ErrorKind, Warning};
use crate::support::identity::is_same_file;

/// A file that gave no art.
pub(super) struct Failure<'a> {
    pub(super) source: &'a Source,
    /// The pages and other descriptors that it was found to refer to.
    pub(super) further_files: Vec<PathBuf>,
    pub(super) error: Error,
}

enum Consequence {
    /// The file is no art, and nobody would expect it in the sheet.
    PassOver,
    /// The file is missing from the sheet, and the compiler catches any use of it.
    Warn,
    Fail,
}

/// The one place that decides. `leaves_gap` says whether an animation would lack a frame without the file.
fn consequence(Failure { source, error, .. }: &Failure<'_>, leaves_gap: bool) -> Consequence {
    match error.kind() {
        _ if source.is_named_itself() || leaves_gap => Consequence::Fail,
        _ if error.is_not_art() => Consequence::PassOver,
        ErrorKind::Unsupported => Consequence::Warn,
        ErrorKind::Io
            if Kind::of_extension(&source.path) == Kind::Unknown
                && error.path() == Some(&source.path) =>
        {
            Consequence::Warn
        }
        _ => Consequence::Fail,
    }
}

/// The errors that stop the pack, and the warnings for files that it can do without.
pub(super) fn judge(
    failures: Vec<Failure<'_>>,
    files: &[FileArt],
    context: &Context<'_>,
) -> (Vec<Error>, Vec<Warning>) {
    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    let mut frames = HashSet::new();
    let mut stems = HashSet::new();
    if !failures.is_empty() {
        frames.extend(
            files.iter().flat_map(|it| &it.art.pictures).filter_map(|it| it.name.as_deref()),
        );
        let loose = files.iter().filter(|it| it.kind == ArtKind::LoosePicture && it.animates);
        stems.extend(loose.filter_map(|it| animation_stem(&it.source.name)));
    }
    for mut failure in failures {
        let path = &failure.source.path;
        let named_as = Kind::of_extension(path);
        let name = failure.source.picture_name();
        let leaves_gap = matches!(named_as, Kind::Image(_))
            && !frames.contains(name)
            && animation_stem(name).is_some_and(|stem| stems.contains(&stem));
        match consequence(&failure, leaves_gap) {
            Consequence::PassOver => {}
            Consequence::Warn => warnings.push(Warning::left_out(path, &failure.error)),
            Consequence::Fail => {
                // Without its descriptor, a page would be packed as one picture.
                if named_as.is_descriptor() && failure.further_files.is_empty() {
                    failure.further_files.extend(context.folders.namesake(path));
                }
                errors
                    .push(failure.error.with_culprits([path]).with_culprits(failure.further_files));
            }
        }
    }
    (errors, warnings)
}

/// Ends `error` with the line of settings that leaves out the files at fault, if they are in folders.
pub(crate) fn offer_exclusion(error: Error, sources: &[Source], settings: &Settings) -> Error {
    // The settings, and the files that they name, are read whatever is excluded.
    let named = Vec::from_iter(
        settings.fonts.values().flat_map(|font| &font.file).chain(&settings.palette),
    );
    let is_optional = |path: &&PathBuf| {
        !path.ends_with(FILE_NAME) && !named.iter().any(|it| is_same_file(it, path))
    };
    let culprits = HashSet::<&Path>::from_iter(
        error.culprits().iter().filter(is_optional).map(PathBuf::as_path),
    );
    let found = sources.iter().filter(|it| culprits.contains(&*it.path));
    let added = Vec::from_iter(found.filter_map(|it| it.exclusion(sources)));
    if added.is_empty() {
        return error;
    }
    let what = if added.len() == 1 { "it" } else { "them" };
    let line =
        format!("exclude = {}", toml::Value::from([settings.exclude.clone(), added].concat()));
    error.or_paste(&format!("leave {what} out, with this line at the top of {FILE_NAME}"), &line)
}
