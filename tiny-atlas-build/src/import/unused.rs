//! Settings that name a file, a layer or a slice which is not there.

use std::collections::HashMap;
use std::sync::PoisonError;

use super::Context;
use super::file_art::{ArtKind, FileArt};
use super::tables::FileTables;
use crate::settings::{AsepriteSettings, ColorKey, Table};
use crate::support::error::{Error, Result};
use crate::support::hint::nearest;
use crate::support::pattern::Pattern;

/// Refuses a table of settings that names no file, and a layer or slice that none of its files has.
pub(super) fn check_tables_are_used(context: &Context<'_>, files: &[FileArt]) -> Result<()> {
    let mut errors = Vec::new();
    let is_cut = |file: &&FileArt| file.kind != ArtKind::Sheet && !file.art.groups.grids.is_empty();
    let cut = files_by_key(&context.grids, files.iter().filter(is_cut));
    for Table { key, line, .. } in context
        .settings
        .grids
        .by_priority()
        .filter(|it| it.only_for.is_none() && !cut.contains_key(&*it.key))
    {
        let help = match key.as_str() {
            "*" => "leave out that table or `--grid`, since no plain image is left for it to cut",
            _ => "name the image by its path below its input folder",
        };
        let help = with_nearest(key, files.iter().filter(|it| it.source.may_be_image()), help);
        let cause = format!("the grid {key:?} matches no image among the inputs");
        errors.push(Error::setting(cause, help).on_line(line.as_ref()));
    }
    let named = files_by_key(&context.aseprite, files.iter().filter(|it| it.kind.is_aseprite()));
    for table @ Table { key, settings, line, only_for } in context.settings.aseprite.by_priority() {
        let own_errors = match named.get(key.as_str()) {
            // What a folder's pattern names may be in a file that is not being packed.
            Some(files) if only_for.is_some() && table.is_pattern() => {
                missing_parts(key, &with_only_miscased_layers(settings, files), files)
            }
            Some(files) => missing_parts(key, settings, files),
            None if only_for.is_some() => continue,
            None => vec![Error::setting(
                format!("[aseprite.{key:?}] matches no Aseprite file among the inputs"),
                with_nearest(
                    key,
                    files.iter().filter(|it| it.kind.is_aseprite()),
                    "name the file by its path below its input folder",
                ),
            )],
        };
        errors.extend(own_errors.into_iter().map(|error| error.on_line(line.as_ref())));
    }
    Error::check_all(errors)
}

fn with_nearest<'a>(key: &str, files: impl Iterator<Item = &'a FileArt>, help: &str) -> String {
    match nearest(key, files.map(|it| &*it.source.name))
        .filter(|&it| it != key && !key.contains('*'))
    {
        Some(near) => format!("the nearest is {near:?}; {help}"),
        None => help.into(),
    }
}

/// Refuses an `[images]` table that names no image, and a colour key that none of its images has.
pub(super) fn check_image_tables(context: &Context<'_>) -> Result<()> {
    let used = context.used_images.lock().unwrap_or_else(PoisonError::into_inner);
    let mut errors = Vec::new();

    for Table { key, settings, line, .. } in
        context.settings.images.by_priority().filter(|it| it.only_for.is_none())
    {
        match (used.get(key.as_str()), settings.color_key) {
            (None, _) => {
                let cause = format!("[images.{key:?}] matches no image among the inputs");
                errors.push(
                    Error::setting(cause, "name the image by its path below its input folder")
                        .on_line(line.as_ref()),
                );
            }
            (Some(false), Some(color @ ColorKey::Color(_))) => {
                let color = String::from(color);
                let cause = format!("no pixel of [images.{key:?}] is {color}");
                let help =
                    "correct the colour, or take the image's own with `color_key = \"first\"`";
                errors.push(Error::setting(cause, help).on_line(line.as_ref()));
            }
            _ => {}
        }
    }
    Error::check_all(errors)
}

fn files_by_key<'a, T>(
    tables: &FileTables<'a, T>,
    files: impl Iterator<Item = &'a FileArt>,
) -> HashMap<&'a str, Vec<&'a FileArt>> {
    let mut by_key = HashMap::<_, Vec<_>>::new();
    for file in files {
        for table in tables.of(&file.source) {
            by_key.entry(table.key.as_str()).or_default().push(file);
        }
    }
    by_key
}

/// The layers to exclude that `files` have in another letter case, and so would ship.
fn with_only_miscased_layers(table: &AsepriteSettings, files: &[&FileArt]) -> AsepriteSettings {
    let is_there = |name: &&String| {
        let pattern = Pattern::new(&name.to_lowercase());
        files.iter().flat_map(|it| &it.layers).any(|path| pattern.matches(&path.to_lowercase()))
    };
    let names = table.exclude_layers.iter().flatten().filter(is_there);
    AsepriteSettings { exclude_layers: Some(names.cloned().collect()), ..Default::default() }
}

/// An error for each layer and slice of `table` that none of its `files` has.
fn missing_parts(key: &str, table: &AsepriteSettings, files: &[&FileArt]) -> Vec<Error> {
    let layers = Vec::from_iter(files.iter().flat_map(|it| &it.layers).map(String::as_str));
    let slices = Vec::from_iter(files.iter().flat_map(|it| &it.slices).map(String::as_str));
    let missing = |what: &str, name: &str, known: &[&str]| {
        let cause =
            format!("[aseprite.{key:?}] names the {what} {name:?}, which its file does not have");
        match nearest(name, known.iter().copied()) {
            Some(near) => Error::setting(cause, format!("the nearest is {near:?}")),
            None => Error::setting(cause, "remove it"),
        }
    };
    let mut errors = Vec::new();
    for name in table.layers.iter().chain(&table.exclude_layers).flatten() {
        let pattern = Pattern::new(name);
        if !layers.iter().any(|path| pattern.matches(path)) {
            errors.push(missing("layer", name, &layers));
        }
    }
    if let Some(name) = table.pivot_slice.as_deref().filter(|name| !slices.contains(name)) {
        errors.push(missing("slice", name, &slices));
    }
    errors
}
