//! What a reader is given.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::locate::Folders;
use super::tables::FileTables;
use super::{PictureCache, Source};
use crate::image::{Format, Grid, Image};
use crate::model::Picture;
use crate::settings::{AsepriteSettings, Settings};
use crate::support::error::Result;
use crate::support::files;
use crate::support::limits::{Budget, Limits};

/// Gives each of some names a key. Names with one key cannot be told apart by a program.
pub(crate) type NameKeys = fn(&[&str]) -> Vec<String>;

/// What all the files of one sheet share.
pub(crate) struct Context<'a> {
    pub(super) settings: &'a Settings,
    pub(super) limits: Limits,
    pub(super) grids: FileTables<'a, Grid>,
    pub(super) aseprite: FileTables<'a, AsepriteSettings>,
    pub(super) folders: Folders,
    pub(super) pictures: Option<&'a PictureCache>,
    pub(super) name_keys: NameKeys,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        limits: Limits,
        pictures: Option<&'a PictureCache>,
        name_keys: NameKeys,
    ) -> Self {
        let grids = FileTables::new(&settings.grids);
        let aseprite = FileTables::new(&settings.aseprite);
        Self { settings, limits, grids, aseprite, folders: Folders::default(), pictures, name_keys }
    }
}

/// One file while it is read: where it is, what it refers to, and what it may still decode.
pub(super) struct Reading<'a> {
    pub(super) source: Source,
    pub(super) context: &'a Context<'a>,
    pub(super) budget: Budget,
    further_files: BTreeSet<PathBuf>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(source: &Source, context: &'a Context<'a>) -> Self {
        let budget = context.limits.budget(0);
        Self { source: source.clone(), context, budget, further_files: BTreeSet::new() }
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

    /// The same on its whole canvas.
    pub(super) fn decode_untrimmed(&mut self, format: Format, bytes: &[u8]) -> Result<Image> {
        if self.context.pictures.is_none() {
            return format.decode(bytes, &mut self.budget);
        }
        Ok(self.decode(format, bytes)?.untrimmed())
    }
}
