//! What a reader returns: one file's art.

use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::sync::Arc;

use tiny_atlas_format::MAX_FRAMES;

use super::naming::make_unique;
use super::{Source, nine_patch, sequences};
use crate::model::{Art, Clip, Picture};
use crate::support::error::{Error, Result, Warning};
use crate::support::limits::{MAX_LISTED_FRAMES, check_frames};
use crate::support::paths::composed;
use crate::support::text::{check_decoded, first_few};

pub(super) struct FileArt {
    pub(super) source: Source,
    /// Its pages and related descriptors, which are known once it has been read.
    pub(super) further_files: Vec<PathBuf>,
    pub(super) kind: ArtKind,
    pub(super) art: Art,
    /// The paths of an Aseprite file's layers and the names of its slices, which settings can name.
    pub(super) layers: Vec<String>,
    pub(super) slices: Vec<String>,
    /// Whether it is an Aseprite file that has tags.
    pub(super) has_tags: bool,
    /// Whether its numbered frames may make animations with those of other files.
    pub(super) animates: bool,
    /// Its name without the grid that the name states, if that grid fits it.
    pub(super) short_name: Option<String>,
    /// How many frames its animations list.
    pub(super) listed_frames: usize,
}

/// Of two files that have one frame, it is taken from the kind that comes first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ArtKind {
    Aseprite,
    /// Cut up by its layers or slices, so that its animations are named after it already.
    SplitAseprite,
    Sheet,
    AsepriteExport,
    Descriptor,
    Grid,
    AnimatedImage,
    /// One picture, whose name may make it part of an animation.
    LoosePicture,
}

impl ArtKind {
    pub(super) fn is_aseprite(self) -> bool {
        matches!(self, Self::Aseprite | Self::SplitAseprite)
    }

    pub(super) fn is_descriptor(self) -> bool {
        matches!(self, Self::AsepriteExport | Self::Descriptor)
    }
}

impl FileArt {
    pub(super) fn new(source: &Source, kind: ArtKind) -> Self {
        Self {
            source: source.clone(),
            further_files: Vec::new(),
            kind,
            art: Art::default(),
            layers: Vec::new(),
            slices: Vec::new(),
            has_tags: false,
            animates: true,
            short_name: None,
            listed_frames: 0,
        }
    }

    pub(super) fn warn(&mut self, message: impl Display) {
        self.art.warnings.push(Warning::new(&self.source.path, message));
    }

    /// Warns once for all the things of one sort, if there are any.
    pub(super) fn warn_of(&mut self, message: &str, names: impl IntoIterator<Item: Debug>) {
        let names = Vec::from_iter(names.into_iter().map(|name| format!("{name:?}")));
        if !names.is_empty() {
            self.warn(format_args!("{message}: {}", first_few(&names)));
        }
    }

    pub(super) fn add_picture(
        &mut self,
        name: Option<String>,
        mut picture: Picture,
    ) -> Result<&mut Picture> {
        let index = self.art.pictures.len();
        check_frames(index + 1)?;
        picture.name = name.filter(|name| !name.is_empty());
        self.art.pictures.push(picture);
        Ok(&mut self.art.pictures[index])
    }

    pub(super) fn add_clip(&mut self, name: &str, pictures: Vec<usize>) -> Result<&mut Clip> {
        let index = self.art.clips.len();
        self.check_room_for(pictures.len())?;
        self.listed_frames += pictures.len();
        let name = if name.is_empty() { "unnamed" } else { name };
        self.art.clips.push(Clip::new(name, pictures, self.source.path.clone()));
        Ok(&mut self.art.clips[index])
    }

    /// A descriptor has its names from files, so they get the form that the names of files get.
    pub(super) fn with_composed_names(mut self) -> Self {
        if self.kind.is_descriptor() {
            let of_pictures = self.art.pictures.iter_mut().flat_map(|it| &mut it.name);
            for name in of_pictures.chain(self.art.clips.iter_mut().map(|it| &mut it.name)) {
                *name = composed(&name);
            }
        }
        self
    }

    /// Refuses a further animation of so many frames, if that is over a limit.
    pub(super) fn check_room_for(&self, frames: usize) -> Result<()> {
        if self.art.clips.len() == MAX_FRAMES || self.listed_frames + frames > MAX_LISTED_FRAMES {
            let cause = format!(
                "over the limit of {MAX_FRAMES} animations, or {MAX_LISTED_FRAMES} frames in them"
            );
            return Err(Error::limit(cause, "split it up"));
        }
        Ok(())
    }

    /// Adds the animations that numbered frames imply, for a format that lists none.
    pub(super) fn add_implied_clips(&mut self) -> Result<()> {
        let pictures = self.art.pictures.iter().enumerate().filter(|_| self.animates);
        let names =
            Vec::from_iter(pictures.filter_map(|(index, it)| Some((index, it.name.as_deref()?))));
        for (name, pictures) in sequences::of_descriptor(&names) {
            self.add_clip(&name, pictures)?;
        }
        Ok(())
    }

    /// Takes the guides off each picture that is a nine-patch.
    pub(super) fn unwrap_nine_patches(&mut self) -> Result<()> {
        self.art.pictures.iter_mut().try_for_each(nine_patch::unwrap)
    }

    /// The bytes of pixels that it holds, counting shared ones once if they are neighbours.
    pub(super) fn pixel_bytes(&self) -> u64 {
        let distinct = self.art.pictures.chunk_by(|a, b| Arc::ptr_eq(&a.image, &b.image));
        distinct.map(|run| size_of_val(run[0].image.pixels()) as u64).sum()
    }

    /// Refuses names that did not decode, and gives each name that the file repeats one of its own.
    pub(super) fn finish(mut self) -> Result<Self> {
        if self.kind.is_descriptor() {
            self.texts().try_for_each(|text| check_decoded(text))?;
        }
        if self.art.pictures.len() > 1 || self.art.clips.len() > 1 {
            let frames =
                make_unique(self.art.pictures.iter_mut().filter_map(|it| it.name.as_mut()));
            let clips = make_unique(self.art.clips.iter_mut().map(|it| &mut it.name));
            self.warn_of_renamed("frame", &frames);
            self.warn_of_renamed("animation", &clips);
        }
        Ok(self)
    }

    pub(super) fn warn_of_renamed(&mut self, what: &str, new_names: &[String]) {
        self.warn_of(&format!("more than one {what} has one name, so some are kept as"), new_names);
    }

    /// Every name and note that goes into the sheet.
    fn texts(&self) -> impl Iterator<Item = &String> {
        let Art { pictures, clips, slice_notes, .. } = &self.art;
        let of_pictures = pictures.iter().flat_map(|picture| {
            picture
                .name
                .iter()
                .chain(&picture.events)
                .chain(picture.slices.iter().map(|it| &it.name))
        });
        let of_clips = clips.iter().flat_map(|clip| clip.note.iter().chain([&clip.name]));
        of_pictures.chain(of_clips).chain(slice_notes.values())
    }
}
