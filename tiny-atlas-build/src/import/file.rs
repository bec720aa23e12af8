//! One file's share of the art, while it is being read.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tiny_atlas_format::MAX_FRAMES;

use super::naming::make_unique;
use super::sequences::{self, Sequence};
use super::{Context, PictureCache, Source, nine_patch};
use crate::image::{Format, Image};
use crate::model::{Art, Clip, Picture};
use crate::settings::Part;
use crate::support::error::{Error, Result, Warning};
use crate::support::limits::{Budget, MAX_LISTED_FRAMES, check_frames};

const NAMED_IN_A_WARNING: usize = 3;

pub(super) struct Import<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) path: Arc<Path>,
    pub(super) name: String,
    pub(super) folder: Option<String>,
    pub(super) role: Role,
    pub(super) art: Art,
    pub(super) budget: Budget,
    /// The pages and other descriptors that it refers to.
    pub(super) further_files: BTreeSet<PathBuf>,
    /// Whether it is left out, rather than let it clash with or rename other art. That holds for
    /// whatever the first release passed over, so that what it packed keeps its names.
    pub(super) gives_way: bool,
    /// Animations that give way in that sense, although the file does not.
    pub(super) optional_clips: Vec<Clip>,
    /// Whether it is a still PNG that holds an animation too.
    pub(super) has_animation: bool,
    /// Whether its animations are named after it already.
    pub(super) is_prefixed: bool,
    /// The keys of the settings' tables that it has used, each with a layer or slice that it has.
    pub(super) used_settings: Vec<(&'a str, Option<Part<'a>>)>,
    /// The paths of its layers and the names of its slices, if a table of settings names it.
    pub(super) nameable: Vec<String>,
    /// Why it was left out.
    pub(super) fault: Option<Error>,
    listed_frames: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    // Of two files with one frame, the earlier here is the one that it is taken from.
    Aseprite,
    Sheet,
    AsepriteExport,
    Descriptor,
    /// A grid, or an animated image.
    Frames,
    /// One picture, whose name may make it part of an animation.
    LoosePicture,
    /// Art that could not be read.
    LeftOut,
    /// No art at all.
    Skipped,
}

impl<'a> Import<'a> {
    pub(super) fn new(Source { path, name, folder }: &Source, context: &'a Context<'a>) -> Self {
        Self {
            context,
            path: path.as_path().into(),
            name: name.clone(),
            folder: folder.clone(),
            role: Role::Descriptor,
            art: Art::default(),
            budget: context.limits.budget(0),
            further_files: BTreeSet::new(),
            gives_way: false,
            optional_clips: Vec::new(),
            has_animation: false,
            is_prefixed: false,
            used_settings: Vec::new(),
            nameable: Vec::new(),
            fault: None,
            listed_frames: 0,
        }
    }

    /// An empty import of the same file, which gives way.
    pub(super) fn newcomer(&self) -> Self {
        let source = Source {
            path: self.path.to_path_buf(),
            name: self.name.clone(),
            folder: self.folder.clone(),
        };
        Self { gives_way: true, ..Self::new(&source, self.context) }
    }

    /// Reads this file or one that it refers to.
    pub(super) fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = crate::support::files::read(path)?;
        self.note_file(path, bytes.len());
        Ok(bytes)
    }

    /// An image file's only or first picture.
    pub(super) fn decode(&mut self, format: Format, bytes: &[u8]) -> Result<Picture> {
        let (path, mut work) = (&self.path, self.budget.for_work());
        PictureCache::get(
            self.context.pictures,
            ((bytes, format), path),
            [&mut self.budget, &mut work],
            |memory, _| Ok(Picture::whole(format.decode(bytes, memory)?, path.clone())),
        )
    }

    /// The same on its whole canvas.
    pub(super) fn decode_untrimmed(&mut self, format: Format, bytes: &[u8]) -> Result<Image> {
        match self.context.pictures {
            Some(_) => {
                self.decode(format, bytes).map(|it| it.image.untrimmed(it.offset, it.canvas))
            }
            None => format.decode(bytes, &mut self.budget),
        }
    }

    /// Allows for a file of `len` bytes, once.
    pub(super) fn note_file(&mut self, path: &Path, len: usize) {
        if path == &*self.path || self.further_files.insert(path.into()) {
            self.budget.add_file(len);
        }
    }

    /// Drops all that it has read, and says why.
    pub(super) fn leave_out(&mut self, error: Error) {
        (self.art, self.optional_clips, self.role) = (Art::default(), Vec::new(), Role::LeftOut);
        self.art.warnings.push(Warning::left_out(&self.path, &error));
        self.fault = Some(error);
    }

    pub(super) fn warn(&mut self, message: impl Display) {
        self.art.warnings.push(Warning::new(&self.path, message));
    }

    /// Warns once for all the things of one sort, naming the first few.
    pub(super) fn warn_of(&mut self, message: &str, names: &[impl std::fmt::Debug]) {
        match names.len() {
            0 => {}
            1..=NAMED_IN_A_WARNING => self.warn(format_args!("{message}: {names:?}")),
            len => self.warn(format_args!(
                "{message}: {:?} and {} more",
                &names[..NAMED_IN_A_WARNING],
                len - NAMED_IN_A_WARNING
            )),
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
        let (clips, optional) = sequences::of_descriptor(&Vec::from_iter(names));
        self.add_optional_clips(optional);
        clips.into_iter().try_for_each(|(name, pictures)| self.add_clip(&name, pictures).map(drop))
    }

    pub(super) fn add_optional_clips(&mut self, sequences: Vec<Sequence>) {
        let clips = sequences
            .into_iter()
            .map(|(name, pictures)| Clip::new(name, pictures, self.path.clone()));
        self.optional_clips.extend(clips);
    }

    /// Takes the guides off each picture that is a nine-patch.
    pub(super) fn unwrap_nine_patches(&mut self) {
        let pictures = self.art.pictures.iter_mut();
        let with_several = Vec::from_iter(
            pictures.filter_map(|it| nine_patch::unwrap(it).then(|| it.name.clone())?),
        );
        self.warn_of("several stretches on one edge are kept as one, in", &with_several);
    }

    /// The bytes of pixels that it holds, counting shared ones once if they are neighbours.
    pub(super) fn bytes(&self) -> u64 {
        let distinct = self.art.pictures.chunk_by(|a, b| Arc::ptr_eq(&a.image, &b.image));
        distinct.map(|run| size_of_val(run[0].image.pixels()) as u64).sum()
    }

    /// Keeps everything whose name the file repeats, under a name of its own.
    pub(super) fn finish(mut self) -> Self {
        if self.art.pictures.len() > 1 || self.art.clips.len() > 1 {
            let frames =
                make_unique(self.art.pictures.iter_mut().filter_map(|it| it.name.as_mut()));
            let clips = make_unique(self.art.clips.iter_mut().map(|it| &mut it.name));
            self.warn_of_renamed("frame", &frames);
            self.warn_of_renamed("animation", &clips);
        }
        self
    }

    /// Warns of repeated names, each with the name that one is kept under.
    pub(super) fn warn_of_renamed(&mut self, what: &str, renamed: &[(String, String)]) {
        for (old, new) in renamed.iter().take(NAMED_IN_A_WARNING) {
            self.warn(format_args!(
                "more than one {what} is named {old:?}, so one is kept as {new:?}"
            ));
        }
        if let more @ 1.. = renamed.len().saturating_sub(NAMED_IN_A_WARNING) {
            self.warn(format_args!("{more} more of its {what}s are renamed in the same way"));
        }
    }
}
