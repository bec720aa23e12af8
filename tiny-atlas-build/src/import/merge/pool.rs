//! Every file's pictures in one list, while some are merged or dropped.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::Cast;
use crate::import::Source;
use crate::import::file_art::{ArtKind, FileArt};
use crate::model::{Art, Clip, Groups};
use crate::support::error::Warning;

pub(super) struct Pool {
    /// All but what can clash by name, which stays with its file.
    pub(super) art: Art,
    pub(super) files: Vec<File>,
    /// For each picture: itself, the equal one that it is merged into, or none if it is dropped.
    pub(super) kept_as: Vec<Option<usize>>,
}

/// A file, or an animation that several files make together.
pub(super) struct File {
    pub(super) source: Source,
    pub(super) further_files: Vec<PathBuf>,
    pub(super) kind: ArtKind,
    /// Its path below its input, without an extension.
    pub(super) stem: String,
    /// That without the grid that it states, while nothing is known to clash with it.
    pub(super) short_name: Option<String>,
    /// Whether its numbered frames may make animations.
    pub(super) animates: bool,
    /// Whether its animations can be named after it, and are not already.
    pub(super) takes_prefix: bool,
    /// Whether some frame of it is another file's too.
    pub(super) shares_frames: bool,
    pub(super) scale: Option<f32>,
    pub(super) pictures: Range<usize>,
    pub(super) clips: Vec<Clip>,
    pub(super) casts: Vec<Cast>,
    pub(super) groups: Groups,
}

impl Pool {
    pub(super) fn new(arts: Vec<FileArt>) -> Self {
        let mut all = Art::default();
        let mut files = Vec::new();
        for FileArt { source, further_files, kind, mut art, animates, short_name, .. } in arts {
            let start = all.pictures.len();
            for index in art.clips.iter_mut().flat_map(|clip| &mut clip.pictures) {
                *index += start;
            }
            art.groups.renumber(|index| Some(start + index));
            all.pictures.append(&mut art.pictures);
            all.slice_notes.append(&mut art.slice_notes);
            all.palettes.append(&mut art.palettes);
            all.warnings.append(&mut art.warnings);
            all.max_size = all.max_size.max(art.max_size);
            all.padding = all.padding.max(art.padding);
            files.push(File {
                further_files,
                animates,
                short_name,
                scale: art.scale,
                pictures: start..all.pictures.len(),
                casts: art.casts,
                groups: art.groups,
                ..File::new(source, kind, art.clips)
            });
        }
        let kept_as = (0..all.pictures.len()).map(Some).collect();
        Self { art: all, files, kept_as }
    }

    /// The indices of a file's pictures that are not dropped.
    pub(super) fn kept(&self, file: &File) -> impl Iterator<Item = usize> {
        file.pictures.clone().filter(|&index| self.kept_as[index].is_some())
    }

    /// The indices and names of those that have names.
    pub(super) fn names(&self, file: &File) -> impl Iterator<Item = (usize, &str)> {
        self.kept(file).filter_map(|index| Some((index, self.art.pictures[index].name.as_deref()?)))
    }

    /// The index of the file that has a picture.
    pub(super) fn file_of(&self, picture: usize) -> usize {
        self.files.partition_point(|it| it.pictures.end <= picture)
    }

    /// The files to leave out, for all of `file` to be gone.
    pub(super) fn paths_of<'a>(&'a self, file: &'a File) -> Vec<&'a Path> {
        if !file.pictures.is_empty() {
            return file
                .further_files
                .iter()
                .map(PathBuf::as_path)
                .chain([&*file.source.path])
                .collect();
        }
        let pictures = file.clips.iter().flat_map(|clip| &clip.pictures);
        pictures.map(|&picture| &*self.art.pictures[picture].source).collect()
    }

    /// Adds an animation of several files' pictures, which is not yet named after any.
    pub(super) fn add_joint_clip(&mut self, clip: Clip) -> &mut File {
        let first = &self.files[self.file_of(clip.pictures[0])];
        let end = self.kept_as.len();
        let file = File::new(first.source.clone(), first.kind, vec![clip]);
        let index = self.files.len();
        self.files.push(File { pictures: end..end, takes_prefix: false, ..file });
        &mut self.files[index]
    }

    /// Whether two animations show the same pictures.
    pub(super) fn look_alike(&self, one: &Clip, other: &Clip) -> bool {
        let is_same = |(&a, &b): (&usize, &usize)| {
            self.kept_as[a] == self.kept_as[b]
                || self.art.pictures[a].looks_like(&self.art.pictures[b])
        };
        one.pictures.len() == other.pictures.len()
            && one.pictures.iter().zip(&other.pictures).all(is_same)
    }

    pub(super) fn warn(&mut self, file: usize, message: impl Display) {
        self.art.warnings.push(Warning::new(&self.files[file].source.path, message));
    }

    pub(super) fn into_art(self) -> Art {
        let Self { mut art, files, kept_as } = self;
        let mut new_indices = Vec::with_capacity(kept_as.len());
        for (index, picture) in std::mem::take(&mut art.pictures).into_iter().enumerate() {
            new_indices.push(art.pictures.len());
            if kept_as[index] == Some(index) {
                art.pictures.push(picture);
            }
        }
        let new_index = |index: usize| Some(new_indices[kept_as[index]?]);
        for mut file in files {
            for clip in &mut file.clips {
                clip.pictures = clip.pictures.iter().copied().filter_map(new_index).collect();
            }
            art.clips.append(&mut file.clips);
            art.casts.append(&mut file.casts);
            art.groups.grids.append(&mut file.groups.grids);
            art.groups.fonts.append(&mut file.groups.fonts);
            art.groups.levels.append(&mut file.groups.levels);
        }
        art.groups.renumber(new_index);
        art
    }
}

impl File {
    fn new(source: Source, kind: ArtKind, clips: Vec<Clip>) -> Self {
        let stem = if kind.is_descriptor() { source.picture_name() } else { &source.name };
        Self {
            stem: stem.into(),
            short_name: None,
            animates: true,
            source,
            further_files: Vec::new(),
            kind,
            takes_prefix: kind != ArtKind::SplitAseprite,
            shares_frames: false,
            scale: None,
            pictures: 0..0,
            clips,
            casts: Vec::new(),
            groups: Groups::default(),
        }
    }

    /// What its animations are named after: `hero/hero.aseprite` is `hero`.
    pub(super) fn prefix(&self) -> &str {
        match self.stem.rsplit_once('/') {
            Some((folder, file)) if folder.rsplit('/').next() == Some(file) => folder,
            _ => &self.stem,
        }
    }

    pub(super) fn prefix_clips(&mut self) {
        let prefix = self.prefix().to_owned();
        for clip in &mut self.clips {
            clip.name = format!("{prefix}/{}", clip.name);
        }
        // A sheet whose animations are all taken from its sources has none of its own to rename.
        if !self.clips.is_empty() {
            for cast in &mut self.casts {
                cast.pattern = format!("{prefix}/{}", cast.pattern);
            }
        }
        self.takes_prefix = false;
    }
}
