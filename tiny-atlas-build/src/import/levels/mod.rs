//! Tiled maps and LDtk projects into levels, and the pictures that those show.

mod files;
mod grid;
mod keys;
#[cfg(feature = "ldtk")]
mod ldtk;
mod numbers;
mod pictures;
mod resample;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "tiled")]
mod tiled_xml;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use files::{Editor, Files};
pub(crate) use files::{is_level_file, level_files};
use grid::CellCount;
use pictures::Pictures;

use super::file_art::{ArtKind, FileArt};
use super::sequences::animation_stem;
use super::{Claimed, Context, Source};
use crate::Image;
use crate::level::{self, Level, Type, Value};
use crate::model::{Art, Picture};
use crate::support::error::{Error, ErrorKind, Result};

/// What the readers of one sheet's levels share.
struct Shared<'a> {
    files: Files<'a>,
    pictures: Pictures<'a>,
    cell_count: CellCount,
    #[cfg(feature = "tiled")]
    projects: tiled::Projects,
}

/// The levels of a sheet, which are read before its other art so that their tilesets are known.
pub(super) struct Levels<'a> {
    shared: Shared<'a>,
    /// Each level, with its file.
    levels: Vec<(Level, &'a Source)>,
}

/// Reads each of `maps`, and adds the error of any that fails. `art` are the sheet's other files.
pub(super) fn read<'a>(
    maps: &'a [Source],
    art: &'a [Source],
    context: &'a Context<'a>,
    errors: &mut Vec<Error>,
) -> Levels<'a> {
    let mut shared = Shared {
        files: Files::new(context),
        pictures: Pictures::new(context, art),
        cell_count: CellCount::default(),
        #[cfg(feature = "tiled")]
        projects: Default::default(),
    };
    let mut levels = Vec::new();
    for source in maps {
        match read_file(source, &mut shared) {
            Ok(own) => levels.extend(own.into_iter().map(|level| (level, source))),
            Err(error) => errors.push(error.in_file(&source.path).with_culprits([&source.path])),
        }
    }
    tell_projects_apart(&mut levels);
    Levels { shared, levels }
}

#[allow(unused_variables, reason = "they are unused where both features are off")]
fn read_file(source: &Source, shared: &mut Shared<'_>) -> Result<Vec<Level>> {
    let mut levels: Vec<Level> = match Editor::of(&source.path) {
        #[cfg(feature = "ldtk")]
        Some(Editor::Ldtk) => ldtk::read(&source.path, shared),
        #[cfg(not(feature = "ldtk"))]
        Some(Editor::Ldtk) => Err(Error::not_compiled_in("its reader", "ldtk")),
        #[cfg(feature = "tiled")]
        _ => tiled::read(&source.path, source.picture_name(), shared).map(|level| vec![level]),
        #[cfg(not(feature = "tiled"))]
        _ => Err(Error::not_compiled_in("its reader", "tiled")),
    }?;
    let objects = HashSet::<_>::from_iter(
        levels
            .iter()
            .flat_map(|it| it.objects.iter().map(|object| (it.name.clone(), object.number))),
    );
    for level in &mut levels {
        // Both editors leave a reference behind when its object is deleted.
        level.for_each_value(&mut |value| {
            if matches!(value, Value::Object(level, number) if !objects.contains(&(level.clone(), *number))) {
                *value = Value::Null(Type::Object);
            }
        });
        level::check(level, usize::MAX)?;
    }
    Ok(levels)
}

/// Puts a project's name before those of its levels, if another file has one of those names too.
fn tell_projects_apart(levels: &mut [(Level, &Source)]) {
    let mut holders = HashMap::<String, Vec<&Source>>::new();
    for (level, source) in &*levels {
        holders.entry(level.name.clone()).or_default().push(source);
    }
    let clashing = HashSet::<&Path>::from_iter(
        holders.values().filter(|it| it.len() > 1).flatten().map(|it| &*it.path),
    );
    for (level, source) in levels {
        if clashing.contains(&*source.path) && Editor::of(&source.path) == Some(Editor::Ldtk) {
            let prefix = format!("{}/", source.picture_name());
            level.name.insert_str(0, &prefix);
            level.neighbors.iter_mut().for_each(|(name, _)| name.insert_str(0, &prefix));
            level.for_each_value(&mut |value| {
                if let Value::Object(name, _) = value {
                    name.insert_str(0, &prefix);
                }
            });
        }
    }
}

impl Levels<'_> {
    /// The maps, tilesets, templates and projects that were read, which are no art.
    pub(super) fn documents(&self) -> impl Iterator<Item = &PathBuf> {
        self.shared.files.read.iter()
    }

    /// The images that levels are made of.
    pub(super) fn tilesets(&self) -> impl Iterator<Item = &PathBuf> {
        self.shared.files.tilesets.iter()
    }

    pub(super) fn names(&self) -> HashSet<&str> {
        self.levels.iter().map(|(level, _)| level.name.as_str()).collect()
    }

    /// Takes out the files that are only tilesets: those which the settings neither cut nor name, and which are in
    /// no animation.
    pub(super) fn drop_tilesets(&self, files: &mut Vec<FileArt>, context: &Context<'_>) {
        let mut tilesets = Claimed::default();
        tilesets.add(self.tilesets());
        if !files.iter().any(|it| tilesets.has(&it.source)) {
            return;
        }
        let settings = context.settings;
        let listed =
            settings.animations.by_priority().flat_map(|it| it.settings.frames.iter().flatten());
        let named = HashSet::<&String>::from_iter(
            settings.frames.by_priority().map(|it| &it.key).chain(listed),
        );
        let is_only_tileset = |file: &FileArt| {
            // A strip that only its name cuts is tiles, as its map says.
            let moves = file.has_tags
                || file.kind != ArtKind::Grid
                    && file.art.clips.iter().any(|clip| clip.pictures.len() > 1);
            let is_wanted = file.source.is_named_itself()
                || named.contains(&file.source.name)
                || file.kind == ArtKind::Sheet;
            !moves
                && !is_wanted
                && tilesets.has(&file.source)
                && context.grids.of(&file.source).is_empty()
        };
        // A numbered picture stays if others of its animation do.
        let stem = |file: &FileArt| {
            animation_stem(&file.source.name)
                .filter(|_| file.animates)
                .map(|(a, b)| [a, b].map(String::from))
        };
        let animations = HashSet::<_>::from_iter(
            files.iter().filter(|it| !is_only_tileset(it)).filter_map(stem),
        );
        files.retain(|file| {
            !is_only_tileset(file) || stem(file).is_some_and(|it| animations.contains(&it))
        });
    }

    /// Adds the levels and their pictures to `art`, and what they were made from to `files`.
    pub(super) fn add_to(self, art: &mut Art, files: &mut Vec<PathBuf>) -> Result<()> {
        files.extend(self.documents().chain(self.shared.pictures.files()).cloned());
        let mut indices = HashMap::new();
        for (mut level, source) in self.levels {
            level.for_each_picture(&mut |picture| {
                *picture = *indices.entry(*picture).or_insert_with(|| {
                    art.pictures.push(self.shared.pictures.get(*picture).clone());
                    art.pictures.len() - 1
                });
            });
            // A sheet has at least one frame.
            if art.pictures.is_empty() {
                art.pictures.push(Picture::whole(Image::new([1, 1]), source.path.clone()));
            }
            art.level_files.entry(level.name.clone()).or_default().push(source.path.clone());
            art.groups.levels.push(level);
        }
        check_names_differ(art)
    }
}

fn check_names_differ(art: &Art) -> Result<()> {
    let mut counts = BTreeMap::<&str, usize>::new();
    art.groups.levels.iter().for_each(|level| *counts.entry(&level.name).or_default() += 1);
    let clash = |(name, _): (&str, usize)| {
        let files = art.level_files.get(name).map_or(&[][..], Vec::as_slice);
        let error = Error::new(
            format!("several levels are named {name:?}:"),
            "rename one, or give the folder above both",
        );
        error
            .listing(files.iter().map(|it| it.display()))
            .of_kind(ErrorKind::NameClash)
            .with_culprits(files.iter().skip(1))
    };
    Error::check_all(counts.into_iter().filter(|&(_, count)| count > 1).map(clash).collect())
}
