//! What a reader is given.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::locate::Folders;
use super::tables::FileTables;
use super::{Notes, PictureCache, Source, color_key};
use crate::image::{Format, Grid, Image};
use crate::model::Picture;
use crate::settings::{AsepriteSettings, ColorKey, ImageSettings, Merge, Settings};
use crate::support::error::{ErrorKind, Result};
use crate::support::files;
use crate::support::limits::{Budget, Limits};

/// Gives each of some names a key. Names with one key cannot be told apart by a program.
pub(crate) type NameKeys = fn(&[&str]) -> Vec<String>;

/// What all the files of one sheet share.
pub(crate) struct Context<'a> {
    pub(super) settings: &'a Settings,
    pub(super) limits: Limits,
    pub(super) images: FileTables<'a, ImageSettings>,
    /// For each key of `images` that a file has matched, whether a file has had its colour key.
    pub(super) used_images: Mutex<HashMap<String, bool>>,
    /// How many colours each picture of a file is reduced to, for the files whose images say so.
    pub(super) most_colors: Mutex<HashMap<Arc<Path>, u16>>,
    pub(super) grids: FileTables<'a, Grid>,
    pub(super) aseprite: FileTables<'a, AsepriteSettings>,
    pub(super) folders: Folders,
    pub(crate) pictures: Option<&'a PictureCache>,
    pub(super) name_keys: NameKeys,
    /// Where there are any, the art is a draft.
    pub(crate) notes: Option<&'a Notes>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        sources: &[Source],
        limits: Limits,
        pictures: Option<&'a PictureCache>,
        name_keys: NameKeys,
    ) -> Self {
        Self {
            settings,
            limits,
            images: FileTables::new(&settings.images, sources),
            used_images: Mutex::default(),
            most_colors: Mutex::default(),
            grids: FileTables::new(&settings.grids, sources),
            aseprite: FileTables::new(&settings.aseprite, sources),
            folders: Folders::default(),
            pictures,
            name_keys,
            notes: None,
        }
    }

    /// Passes `outcome` on, unless the art is a draft that can do without what failed.
    pub(crate) fn tolerate(&self, outcome: Result<()>) -> Result<()> {
        match (self.notes, outcome) {
            (Some(notes), Err(error)) if error.kind() != ErrorKind::Limit => {
                notes.add_error(error);
                Ok(())
            }
            (_, outcome) => outcome,
        }
    }

    /// Notes that the `[images]` tables of a file have been used, and whether it had their colour key.
    pub(super) fn note_image(&self, source: &Source, has_key: bool) {
        let tables = self.images.of(source);
        let mut used = self.used_images.lock().unwrap_or_else(PoisonError::into_inner);
        for table in tables {
            *used.entry(table.key.clone()).or_default() |= has_key;
        }
    }
}

/// One file while it is read: where it is, what it refers to, and what it may still decode.
pub(super) struct Reading<'a> {
    pub(super) source: Source,
    pub(super) context: &'a Context<'a>,
    pub(super) budget: Budget,
    /// Whether the settings of its images let it imply animations.
    pub(super) animates: bool,
    further_files: BTreeSet<PathBuf>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(source: &Source, context: &'a Context<'a>) -> Self {
        let budget = context.limits.budget(0);
        Self {
            source: source.clone(),
            context,
            budget,
            animates: true,
            further_files: BTreeSet::new(),
        }
    }

    /// The file's own bytes.
    pub(super) fn bytes(&mut self) -> Result<Vec<u8>> {
        let bytes = files::read(&self.source.path)?;
        self.budget.add_file(bytes.len());
        Ok(bytes)
    }

    /// Notes a page or another descriptor that the file refers to, whose size adds to the budget.
    pub(super) fn refer_to(&mut self, path: &Path) {
        if path != &*self.source.path && self.further_files.insert(path.into()) {
            self.budget.add_file(path.metadata().map_or(0, |it| it.len() as usize));
        }
    }

    /// The file that this one means by `name`.
    pub(super) fn beside(&self, name: &str) -> Option<PathBuf> {
        self.context.folders.beside(&self.source.path, name)
    }

    pub(super) fn further_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.further_files.iter()
    }

    pub(super) fn into_further_files(self) -> Vec<PathBuf> {
        self.further_files.into_iter().collect()
    }

    /// An image file's only or first picture.
    pub(super) fn decode(&mut self, format: Format, bytes: &[u8]) -> Result<Picture> {
        let path = &self.source.path;
        let mut work = self.budget.for_work();
        PictureCache::get(
            self.context.pictures,
            ((bytes, format), path),
            [&mut self.budget, &mut work],
            |memory, _| Ok(Picture::whole(format.decode(bytes, memory)?, path.clone())),
        )
    }

    /// The image at `path`, which is one of the file's pages.
    pub(super) fn decode_page(
        &mut self,
        path: &Path,
        format: Format,
        bytes: &[u8],
    ) -> Result<Image> {
        let page = self.source.page(path);
        if self.context.pictures.is_none() && self.context.images.of(&page).is_empty() {
            return format.decode(bytes, &mut self.budget);
        }
        let pictures = self.decode_keyed(&page, format, bytes, |reading, bytes| {
            Ok(vec![reading.decode(format, bytes)?])
        })?;
        Ok(pictures[0].untrimmed())
    }

    /// The pictures that `decode` makes of an `image`, less its colour key.
    pub(super) fn decode_keyed(
        &mut self,
        image: &Source,
        format: Format,
        bytes: &[u8],
        mut decode: impl FnMut(&mut Self, &[u8]) -> Result<Vec<Picture>>,
    ) -> Result<Vec<Picture>> {
        let key = self.take_settings_of(image);
        let (pictures, has_key) =
            color_key::decode_keyed(key, format, bytes, |bytes| decode(self, bytes))?;
        self.context.note_image(image, has_key);
        Ok(pictures)
    }

    /// Notes whether `image` may imply animations, and returns its colour key.
    pub(super) fn take_settings_of(&mut self, image: &Source) -> ColorKey {
        let settings = ImageSettings::merged(self.context.images.of(image));
        if let Some(count) = settings.colors {
            let mut most_colors =
                self.context.most_colors.lock().unwrap_or_else(PoisonError::into_inner);
            most_colors.extend([&self.source, image].map(|it| (it.path.clone(), count)));
        }
        self.animates &= settings.animate.unwrap_or(true);
        settings.color_key.unwrap_or_default()
    }
}
