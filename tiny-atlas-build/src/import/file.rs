//! One file's share of the art, while it is being read.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiny_atlas_format::MAX_FRAMES;

use super::naming::{make_unique, sequences};
use super::{Context, Source};
use crate::Warning;
use crate::model::{Art, Clip, Picture};
use crate::support::error::{Error, Result};
use crate::support::limits::Budget;

/// The most frames that all of one file's animations may list.
const MAX_LISTED_FRAMES: usize = 4_000_000;

pub(super) struct Import<'a> {
    pub(super) context: Context<'a>,
    pub(super) path: Arc<Path>,
    pub(super) name: String,
    pub(super) folder: Option<String>,
    pub(super) role: Role,
    pub(super) art: Art,
    pub(super) budget: Budget,
    /// The pages and other descriptors that it refers to.
    pub(super) further_files: Vec<PathBuf>,
    listed_frames: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It says for itself what its animations are.
    Whole,
    /// One picture, whose name may make it part of an animation.
    LoosePicture,
    /// It was cut by the grid of this name.
    Grid(String),
    Skipped,
}

impl<'a> Import<'a> {
    pub(super) fn new(Source { path, name, folder }: &Source, context: Context<'a>) -> Self {
        Self {
            context,
            path: path.as_path().into(),
            name: name.clone(),
            folder: folder.clone(),
            role: Role::Whole,
            art: Art::default(),
            budget: context.limits.budget(0),
            further_files: Vec::new(),
            listed_frames: 0,
        }
    }

    /// Reads this file or one that it refers to.
    pub(super) fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = crate::support::files::read(path)?;
        if !self.further_files.iter().any(|known| known == path) {
            self.budget.add_file(bytes.len());
            if path != &*self.path {
                self.further_files.push(path.into());
            }
        }
        Ok(bytes)
    }

    pub(super) fn warn(&mut self, message: impl Display) {
        self.art.warnings.push(Warning::new(&self.path, message));
    }

    /// Warns once for all the things of one sort, naming the first few.
    pub(super) fn warn_of(&mut self, message: &str, names: &[impl std::fmt::Debug]) {
        match names.len() {
            0 => {}
            1..=3 => self.warn(format_args!("{message}: {names:?}")),
            len => self.warn(format_args!("{message}: {:?} and {} more", &names[..3], len - 3)),
        }
    }

    pub(super) fn add_picture(
        &mut self,
        name: Option<String>,
        mut picture: Picture,
    ) -> Result<&mut Picture> {
        let index = self.art.pictures.len();
        if index == MAX_FRAMES {
            return Err(Error::limit(
                format!("over the limit of {MAX_FRAMES} frames"),
                "split it up",
            ));
        }
        picture.name = name.filter(|name| !name.is_empty());
        self.art.pictures.push(picture);
        Ok(&mut self.art.pictures[index])
    }

    pub(super) fn add_clip(&mut self, name: &str, pictures: Vec<usize>) -> Result<&mut Clip> {
        let index = self.art.clips.len();
        self.listed_frames += pictures.len();
        if index == MAX_FRAMES || self.listed_frames > MAX_LISTED_FRAMES {
            let cause = format!(
                "over the limit of {MAX_FRAMES} animations, or {MAX_LISTED_FRAMES} frames in them"
            );
            return Err(Error::limit(cause, "split it up"));
        }
        let name = if name.is_empty() { "unnamed" } else { name };
        self.art.clips.push(Clip::new(name, pictures, self.path.clone()));
        Ok(&mut self.art.clips[index])
    }

    /// Adds the animations that numbered frames imply, for a format that lists none.
    pub(super) fn add_implied_clips(&mut self) -> Result<()> {
        let names = self.art.pictures.iter().enumerate();
        let names = names.filter_map(|(index, it)| Some((index, it.name.as_deref()?)));
        sequences(names, None)
            .into_iter()
            .try_for_each(|(name, pictures)| self.add_clip(&name, pictures).map(drop))
    }

    /// The bytes of pixels that it holds, counting shared ones once if they are neighbours.
    pub(super) fn bytes(&self) -> u64 {
        let distinct = self.art.pictures.chunk_by(|a, b| Arc::ptr_eq(&a.image, &b.image));
        distinct.map(|run| size_of_val(run[0].image.pixels()) as u64).sum()
    }

    /// Keeps everything whose name the file repeats, under a name of its own.
    pub(super) fn finish(mut self) -> Self {
        if self.role != Role::LoosePicture {
            let frames =
                make_unique(self.art.pictures.iter_mut().filter_map(|it| it.name.as_mut()));
            let clips = make_unique(self.art.clips.iter_mut().map(|it| &mut it.name));
            for (what, renamed) in [("frame", frames), ("animation", clips)] {
                for (old, new) in renamed {
                    self.warn(format_args!(
                        "more than one {what} is named {old:?}, so one is kept as {new:?}"
                    ));
                }
            }
        }
        self
    }
}
