//! From settings to files to read, and from those to a sheet: import, edit, pack, encode.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::recipe::{Recipe, settings_above};
use super::{Packed, Progress};
use crate::generate::variant_names;
use crate::import::{
    self, PictureCache, Scanned, Source, excluded_by_outer_settings, import, is_level_file,
    level_files, offer_exclusion, scan,
};
use crate::model::Art;
use crate::pack::Encoding;
use crate::settings::{FILE_NAME, Settings};
use crate::sheet::existing_pages;
use crate::support::error::{Error, Result};
use crate::support::identity::{RealPath, is_same_file};
use crate::support::limits::Limits;
use crate::{Sheet, Warning, edit, pack};

/// A recipe with its settings files read and its folders listed.
pub(super) struct Plan {
    output: PathBuf,
    pub(super) encoding: Encoding,
    limits: Limits,
    pub(super) settings: Settings,
    settings_files: Vec<PathBuf>,
    pub(super) sources: Vec<Source>,
    /// The Tiled maps and LDtk projects.
    pub(super) maps: Vec<Source>,
    /// Those of the fonts.
    texts: Vec<Source>,
    /// What listing the folders left out.
    pub(super) warnings: Vec<Warning>,
}

impl Plan {
    pub(super) fn new(recipe: &Recipe, output: &Path) -> Result<Self> {
        let (settings, settings_files) = recipe.merged_settings()?;
        let mut inputs = Vec::<PathBuf>::new();
        let mut level_paths = settings.levels.clone();
        for input in &settings.inputs {
            if is_level_file(input) {
                level_paths.push(input.clone());
            } else if !(input.is_dir() && inputs.iter().any(|known| is_same_file(known, input))) {
                inputs.push(input.clone());
            }
        }
        // Cargo's output may be inside the input, when that is the crate's own folder.
        let build_folder = output.ancestors().find(|folder| folder.join("CACHEDIR.TAG").is_file());
        let skipped = build_folder.filter(|it| !inputs.iter().any(|input| is_same_file(input, it)));
        let Scanned { art: mut sources, levels, warnings } =
            scan(&inputs, &level_paths, &settings.exclude, skipped)?;
        let maps = maps_among(&levels, &level_paths)?;
        let earlier =
            HashSet::<_>::from_iter(existing_pages(output).iter().map(|it| RealPath::of(it)));
        sources.retain(|source| source.is_named_itself() || !earlier.contains(&source.real_path));
        check_no_settings_are_ignored(&sources, &settings_files)?;
        check_no_settings_are_ignored(&levels.concat(), &settings_files)?;
        for folder in inputs.iter().filter(|it| it.is_dir() && !it.join(FILE_NAME).is_file()) {
            check_outer_settings_exclude_nothing(folder, &sources, &settings, &settings_files)?;
        }
        Ok(Self {
            output: output.into(),
            encoding: if recipe.quick == Some(true) { Encoding::Quick } else { Encoding::Smallest },
            limits: Limits::new(recipe.allow_large),
            texts: import::text_files(&settings),
            settings,
            settings_files,
            sources,
            maps,
            warnings,
        })
    }

    /// The files that will be read, apart from those that descriptors name.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.settings_files
            .iter()
            .map(PathBuf::as_path)
            .chain(self.sources.iter().chain(&self.maps).chain(&self.texts).map(|it| &*it.path))
    }

    pub(super) fn pack(
        &self,
        pictures: Option<&PictureCache>,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Packed> {
        self.run_stages(&self.context(pictures), report, |_| Ok(()))
            .map_err(|error| self.with_cures(error))
    }

    pub(super) fn with_cures(&self, error: Error) -> Error {
        offer_exclusion(error, &self.sources, &self.settings)
    }

    pub(super) fn context<'a>(&'a self, pictures: Option<&'a PictureCache>) -> import::Context<'a> {
        import::Context::new(&self.settings, &self.sources, self.limits, pictures, variant_names)
    }

    /// `check` sees the art as it will be packed.
    pub(super) fn run_stages(
        &self,
        context: &import::Context<'_>,
        report: &(dyn Fn(Progress) + Sync),
        check: impl FnOnce(&mut Art) -> Result<()>,
    ) -> Result<Packed> {
        let settings = &self.settings;
        let reading = |done, total| report(Progress { stage: "reading", done, total });
        let (mut art, mut sources) = import(&self.sources, &self.maps, context, &reading)?;
        if let Some(pictures) = context.pictures {
            pictures.forget_unused();
        }
        sources.extend_from_slice(&self.settings_files);
        art.warnings.splice(..0, self.warnings.clone());
        if art.pictures.is_empty() {
            let help = "give images, Aseprite files or another packer's descriptor";
            let error = Error::new("there is no art to pack", help)
                .with_is_not_art(true)
                .listing(&art.warnings);
            return Err(error.in_any_file(settings.inputs.first()));
        }

        context.tolerate(edit::apply(settings, &mut art))?;
        edit::apply_defaults(settings, &mut art);
        context.tolerate(edit::add_casts(settings, &mut art))?;
        context.tolerate(edit::check_objects(settings, &mut art))?;
        context.tolerate(edit::apply_gba(&settings.gba, &mut art))?;
        let sizes = self.sources.iter().filter_map(|it| it.path.metadata().ok());
        let budget = self.limits.budget(sizes.map(|it| it.len() as usize).sum());
        edit::scale_and_fit_colors(settings, &mut art, budget.clone())?;
        edit::reduce_singly(settings, &mut art)?;

        check(&mut art)?;
        report(Progress { stage: "packing", done: 0, total: 1 });
        let warnings = std::mem::take(&mut art.warnings);
        let in_output = |error: Error| error.in_file(&self.output);
        let (document, levels, images) = pack::pack(art, settings, budget).map_err(in_output)?;
        report(Progress { stage: "encoding", done: 0, total: 1 });
        let sheet = pack::encode(document, levels, &images, &self.output, self.encoding)
            .map_err(in_output)?;
        Ok(Packed { sheet: Sheet { limits: self.limits, sources, warnings, ..sheet }, images })
    }
}

/// The levels among the files `found` at each of some `paths`, each of which must have one.
fn maps_among(found: &[Vec<Source>], paths: &[PathBuf]) -> Result<Vec<Source>> {
    let maps = level_files(&found.concat());
    match paths.iter().find(|&path| {
        !maps.iter().any(|map| map.path.starts_with(path) || is_same_file(&map.path, path))
    }) {
        Some(path) => Err(Error::setting(
            "it has no Tiled map and no LDtk project",
            "correct `levels`, or `exclude`",
        )
        .in_file(path)),
        None => Ok(maps),
    }
}

/// Refuses files in the input folders that are meant as settings, and are neither at the top nor `named`.
fn check_no_settings_are_ignored(sources: &[Source], named: &[PathBuf]) -> Result<()> {
    let mut errors = Vec::new();
    for source in sources {
        let Some(below) = source.path_in_folder.as_deref().filter(|&it| it != FILE_NAME) else {
            continue;
        };
        let name = below.rsplit('/').next().unwrap_or(below);
        let is_like_settings =
            name.len() == FILE_NAME.len() && name.replace('_', "-").eq_ignore_ascii_case(FILE_NAME);
        // Where letter case does not count, the one at the top has been read under its usual name.
        let is_read = || {
            named.iter().any(|it| is_same_file(it, &source.path))
                || name == below
                    && is_same_file(&source.path.with_file_name(FILE_NAME), &source.path)
        };
        if is_like_settings && !is_read() {
            let cause = format!(
                "these settings would be ignored: only a {FILE_NAME} at the top of an input folder is read"
            );
            let help = "move them to that file, with their paths from there, or give this folder as an input in place of the one above";
            errors.push(Error::setting(cause, help).in_file(&source.path));
        }
    }
    Error::check_all(errors)
}

/// Refuses to pack what the settings of a folder above `folder` exclude, unless those are among the `read`.
fn check_outer_settings_exclude_nothing(
    folder: &Path,
    sources: &[Source],
    settings: &Settings,
    read: &[PathBuf],
) -> Result<()> {
    let above = folder.canonicalize().ok().and_then(|real| settings_above(&real));
    let Some((file, below)) =
        above.filter(|(file, _)| !read.iter().any(|it| is_same_file(it, file)))
    else {
        return Ok(());
    };
    let inside = Vec::from_iter(sources.iter().filter(|it| it.path.starts_with(folder)));
    let excluded = excluded_by_outer_settings(&Settings::read(&file)?, settings, &below, &inside)?;
    if excluded.is_empty() {
        return Ok(());
    }
    let cause = format!(
        "the {FILE_NAME} of a folder above leaves out all or part of these, and would be ignored:"
    );
    let help = format!("give that folder as the input, or give this one a {FILE_NAME} of its own");
    Err(Error::setting(cause, help)
        .listing(excluded.iter().map(|it| it.path.display()))
        .in_file(folder))
}
