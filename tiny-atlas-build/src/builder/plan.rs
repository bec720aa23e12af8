//! From settings to files to read, and from those to a sheet: import, pack, encode.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Packed, Progress};
use crate::generate::variant_names;
use crate::import::{self, PictureCache, Source, import, scan};
use crate::settings::{self, Settings};
use crate::sheet::existing_pages;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::files::is_same_file;
use crate::support::limits::Limits;
use crate::{Sheet, Warning, edit, pack};

/// Everything that a builder was told that bears on the sheet.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Recipe {
    pub(super) files: Vec<PathBuf>,
    pub(super) quick: Option<bool>,
    pub(super) allow_large: bool,
    pub(super) settings: Settings,
}

/// A recipe with its settings files read and its folders listed.
pub(super) struct Plan {
    output: PathBuf,
    quick: bool,
    limits: Limits,
    /// Each file's settings and then the builder's own, which have no file.
    layers: Vec<(Option<PathBuf>, Settings)>,
    inputs: Vec<PathBuf>,
    sources: Vec<Source>,
    /// What listing the folders left out.
    pub(super) warnings: Vec<Warning>,
}

impl Recipe {
    pub(super) fn plan(&self, output: &Path) -> Result<Plan> {
        self.settings.check_options().map_err(|error| error.of_kind(ErrorKind::Settings))?;
        let layers = self.layers()?;
        let mut inputs = Vec::<PathBuf>::new();
        for input in layers.iter().flat_map(|(_, settings)| &settings.inputs) {
            let is_folder = input.is_dir();
            if !(is_folder && inputs.iter().any(|known| is_same_file(known, input))) {
                inputs.push(input.clone());
            }
        }
        // Cargo's output may be inside the input, when that is the crate's own folder.
        let build_folder = output.ancestors().find(|folder| folder.join("CACHEDIR.TAG").is_file());
        let (mut sources, warnings) = scan(
            &inputs,
            &Vec::from_iter(layers.iter().flat_map(|(_, it)| it.exclude.clone())),
            build_folder.filter(|it| !inputs.iter().any(|input| is_same_file(input, it))),
        )?;
        let earlier = existing_pages(output);
        let is_output = |path: &Path| {
            earlier.iter().any(|it| it.file_name() == path.file_name() && is_same_file(it, path))
        };
        sources.retain(|source| source.is_named_itself() || !is_output(&source.path));
        Ok(Plan {
            output: output.into(),
            quick: self.quick == Some(true),
            limits: Limits::new(self.allow_large),
            layers,
            inputs,
            sources,
            warnings,
        })
    }

    pub(super) fn watched_paths(&self) -> Vec<PathBuf> {
        let layers = self.layers().unwrap_or_else(|_| vec![(None, self.settings.clone())]);
        let paths = layers
            .into_iter()
            .flat_map(|(_, mut it)| Vec::from_iter(it.paths_mut().map(|it| it.clone())));
        self.files.iter().cloned().chain(paths).collect()
    }

    fn layers(&self) -> Result<Vec<(Option<PathBuf>, Settings)>> {
        let read = |path: &PathBuf| Ok((Some(path.clone()), Settings::read(path)?));
        let mut named = self.files.iter().map(read).collect::<Result<Vec<_>>>()?;
        named.push((None, self.settings.clone()));
        let mut found = Vec::new();
        for file in
            named.iter().flat_map(|(_, it)| &it.inputs).map(|input| input.join(settings::FILE_NAME))
        {
            if file.is_file()
                && !self.files.iter().chain(&found).any(|known| is_same_file(known, &file))
            {
                found.push(file);
            }
        }
        found.iter().map(read).chain(named.into_iter().map(Ok)).collect()
    }
}

impl Plan {
    /// The files that will be read, apart from those that descriptors name.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.layers
            .iter()
            .flat_map(|(file, _)| file.as_deref())
            .chain(self.sources.iter().map(|it| &*it.path))
    }

    pub(super) fn pack(
        &self,
        pictures: Option<&PictureCache>,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Packed> {
        let mut options = Settings::default();
        self.layers.iter().for_each(|(_, settings)| options.override_options(settings));
        let reading = |done, total| report(Progress { stage: "reading", done, total });
        let context = import::Context::new(&options, self.limits, pictures, variant_names);
        let (mut art, mut sources) = import(&self.sources, &context, &reading)?;
        if let Some(pictures) = pictures {
            pictures.forget_unused();
        }
        if art.pictures.is_empty() {
            let error = Error::new(
                "there is no art to pack",
                "give images, Aseprite files or another packer's descriptor",
            )
            .listing(self.warnings.iter().chain(&art.warnings));
            return Err(error.in_any_file(self.inputs.first()));
        }
        art.warnings.splice(..0, self.warnings.clone());
        art.warnings.extend(self.unread_settings().map(|path| {
            Warning::new(
                path,
                "not read: settings go in a tiny-atlas.toml at the top of an input folder",
            )
        }));
        edit::animate_lone_frames(&options, &mut art)?;
        for (file, settings) in &self.layers {
            edit::apply(settings, &mut art).map_err(|error| {
                file.iter().fold(error.of_kind(ErrorKind::Settings), Error::in_file)
            })?;
            sources.extend(file.clone());
        }
        edit::apply_defaults(&options, &mut art);
        edit::add_casts(&options, &mut art)?;
        let file_bytes = self
            .sources
            .iter()
            .filter_map(|it| it.path.metadata().ok())
            .map(|it| it.len() as usize)
            .sum();
        let budget = self.limits.budget(file_bytes);
        edit::scale_and_fit_colors(&options, &mut art, budget.clone())?;

        report(Progress { stage: "packing", done: 0, total: 1 });
        let warnings = std::mem::take(&mut art.warnings);
        let (document, images) =
            pack::pack(art, &options, budget).map_err(|error| error.in_file(&self.output))?;
        report(Progress { stage: "encoding", done: 0, total: 1 });
        let sheet = pack::encode(document, &images, &self.output, self.quick)
            .map_err(|error| error.in_file(&self.output))?;
        Ok(Packed { sheet: Sheet { limits: self.limits, sources, warnings, ..sheet }, images })
    }

    /// Files that were probably meant as settings.
    fn unread_settings(&self) -> impl Iterator<Item = &Path> {
        let is_read = |path: &Path| {
            self.layers.iter().flat_map(|(file, _)| file).any(|it| is_same_file(it, path))
        };
        self.sources.iter().map(|it| &*it.path).filter(move |path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            name.replace('_', "-") == settings::FILE_NAME && !is_read(path)
        })
    }
}
