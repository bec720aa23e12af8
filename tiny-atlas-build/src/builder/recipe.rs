//! What a builder was told, and the settings files that bear on it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::image::format::is_aseprite;
use crate::settings::{FILE_NAME, FileInFolder, Settings};
use crate::support::error::{ErrorKind, Result};
use crate::support::files;
use crate::support::identity::is_same_file;
use crate::support::listings::Listings;
use crate::support::paths::{composed, relative};

/// Everything that a builder was told that bears on the sheet.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Recipe {
    pub(super) files: Vec<PathBuf>,
    pub(super) quick: Option<bool>,
    pub(super) allow_large: bool,
    pub(super) settings: Settings,
}

impl Recipe {
    /// All of its settings as one, and the files that they were read from.
    pub(super) fn merged_settings(&self) -> Result<(Settings, Vec<PathBuf>)> {
        self.settings.check_options().map_err(|error| error.of_kind(ErrorKind::Settings))?;
        let named =
            self.files.iter().map(|path| Settings::read(path)).collect::<Result<Vec<_>>>()?;
        let mut merged = Settings::default();
        let mut files = self.files.clone();
        let is_among =
            |files: &[PathBuf], file: &Path| files.iter().any(|it| is_same_file(it, file));

        // A folder's own settings may list further folders, which have settings too.
        let mut inputs = Vec::from_iter(
            named.iter().chain([&self.settings]).flat_map(Settings::inputs_and_levels),
        );
        let mut found = Vec::new();
        let mut next = 0;
        while let Some(file) = inputs.get(next).map(|input| input.join(FILE_NAME)) {
            if file.is_file() && !is_among(&files, &file) {
                let settings = Settings::read(&file)?;
                inputs.extend(settings.inputs_and_levels());
                files.push(file);
                found.push(settings);
            }
            next += 1;
        }

        let whole_files = files.len();
        let listings = Listings::default();
        for input in inputs.iter().filter(|it| is_aseprite_file(it)) {
            // The tables and `exclude` name the file as its folder does.
            if let Some((file, below)) = settings_above(&listings.spelt_as_on_disk(input))
                && !is_among(&files[..whole_files], &file)
            {
                let settings = Settings::read(&file)?;
                let only_for = FileInFolder {
                    path: input.clone(),
                    below,
                    prefixes_animations: settings.prefixes_animations(),
                };
                merged.add_layer(settings, Some(only_for));
                files.push(file);
            }
        }
        for settings in found.into_iter().chain(named) {
            merged.add_layer(settings, None);
        }
        merged.add_layer(self.settings.clone(), None);
        Ok((merged, files))
    }

    pub(super) fn watched_paths(&self) -> Vec<PathBuf> {
        let (mut settings, mut paths) =
            self.merged_settings().unwrap_or_else(|_| (self.settings.clone(), self.files.clone()));
        // A folder's own settings are watched with it, and may be deleted.
        paths.retain(|file| {
            self.files.contains(file)
                || !settings.inputs_and_levels().iter().any(|it| *file == it.join(FILE_NAME))
        });
        paths.extend(settings.paths_mut().map(|path| path.clone()));
        paths
    }
}

fn is_aseprite_file(path: &Path) -> bool {
    path.is_file() && files::read_head(path, 6).is_ok_and(|head| is_aseprite(&head))
}

/// The nearest settings file beside or above `input` within its project, and the input's path from there.
pub(super) fn settings_above(input: &Path) -> Option<(PathBuf, String)> {
    let name = input.file_name()?;
    if input.with_file_name(FILE_NAME).is_file() {
        return Some((input.with_file_name(FILE_NAME), composed(name)));
    }
    let real = files::folder_of(input).canonicalize().ok()?.join(name);
    for folder in real.ancestors().skip(1) {
        if folder.join(FILE_NAME).is_file() {
            return Some((folder.join(FILE_NAME), composed(relative(&real, folder)?)));
        }
        if folder.join("Cargo.toml").exists() || folder.join(".git").exists() {
            break;
        }
    }
    None
}
