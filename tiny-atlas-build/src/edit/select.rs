//! Which frames or animations a table of settings names.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::work::Work;
use crate::model::Art;
use crate::settings::{FileInFolder, Table};
use crate::support::error::{Error, Result};
use crate::support::hint::suggest;
use crate::support::pattern::Pattern;

/// The names of all frames or of all animations.
pub(super) struct Names {
    what: &'static str,
    /// Each one's name, index and file.
    all: Vec<(String, usize, Arc<Path>)>,
    indices: HashMap<String, usize>,
}

impl Names {
    pub(super) fn of_frames(art: &Art) -> Self {
        let pictures = art.pictures.iter().enumerate();
        Self::new(
            "frame",
            pictures
                .filter_map(|(index, it)| Some((it.name.clone()?, index, it.source.clone())))
                .collect(),
        )
    }

    pub(super) fn of_animations(art: &Art) -> Self {
        let clips = art.clips.iter().enumerate();
        Self::new(
            "animation",
            clips.map(|(index, it)| (it.name.clone(), index, it.source.clone())).collect(),
        )
    }

    fn new(what: &'static str, all: Vec<(String, usize, Arc<Path>)>) -> Self {
        let indices = all.iter().map(|(name, index, _)| (name.clone(), *index)).collect();
        Self { what, all, indices }
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// The indices of the names that `key` matches. There must be some, unless `table` was found beside a file.
    pub(super) fn matching<T>(
        &self,
        key: &str,
        table: &Table<T>,
        work: &mut Work,
    ) -> Result<Vec<usize>> {
        let pattern = Pattern::new(key);
        if let Some(file) = &table.only_for {
            work.step(self.all.len())?;
            let own = self.all.iter().filter(|(_, _, source)| **source == *file.path);
            let named = own.filter(|(name, ..)| {
                self.names_in_folder(name, file).iter().any(|it| pattern.matches(it))
            });
            return Ok(named.map(|&(_, index, _)| index).collect());
        }
        let indices = if let Some(names) = pattern.exact_names() {
            BTreeSet::from_iter(names.iter().filter_map(|it| self.get(it)))
        } else {
            work.step(self.all.len())?;
            self.all
                .iter()
                .filter(|(name, ..)| pattern.matches(name))
                .map(|&(_, index, _)| index)
                .collect()
        };
        if indices.is_empty() {
            let help = suggest(self.what, key, self.all.iter().map(|(name, ..)| name.as_str()));
            return Err(Error::new(format!("there is no {} {key:?}", self.what), help));
        }
        Ok(indices.into_iter().collect())
    }

    /// What something of `file` may be called when its whole folder is packed.
    fn names_in_folder(&self, name: &str, file: &FileInFolder) -> Vec<String> {
        let path = file.below.rsplit_once('.').map_or(&*file.below, |(path, _)| path);
        let (folder, stem) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
        let is_named_after_file =
            name.strip_prefix(stem).is_some_and(|it| it.is_empty() || it.starts_with('/'));
        if self.what == "frame" || is_named_after_file {
            return vec![format!("{folder}{name}")];
        }
        // The tags of `hero/hero.aseprite` are named after `hero`.
        let is_folders_namesake = folder.trim_end_matches('/').rsplit('/').next() == Some(stem);
        let prefixed =
            if is_folders_namesake { format!("{folder}{name}") } else { format!("{path}/{name}") };
        if file.prefixes_animations { vec![prefixed] } else { vec![prefixed, name.into()] }
    }
}
