//! Finds the tables of settings that name a file, such as its `[grids.*]`.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::Source;
use super::naming::without_image_extension;
use crate::settings::{Table, Tables};
use crate::support::pattern::Pattern;

/// A key is a file's name below its input, with or without its extension, or the end of its path, or a
/// pattern.
pub(super) struct FileTables<'a, T> {
    /// Each after those that it wins over. The maps below hold indices into this.
    tables: Vec<&'a Table<T>>,
    by_name: HashMap<String, Vec<usize>>,
    by_path: HashMap<PathBuf, Vec<usize>>,
    patterns: Vec<(Pattern, usize)>,
}

impl<'a, T> FileTables<'a, T> {
    pub(super) fn new(tables: &'a Tables<T>, sources: &[Source]) -> Self {
        let tables = Vec::from_iter(tables.by_priority());
        let mut by_name = HashMap::<_, Vec<_>>::new();
        let mut by_path = HashMap::<PathBuf, Vec<_>>::new();
        let mut patterns = Vec::new();
        for (index, table) in tables.iter().enumerate() {
            let pattern = Pattern::of_path(&table.key);
            let Some(names) = pattern.exact_names() else {
                patterns.push((pattern, index));
                continue;
            };
            for name in names {
                by_name.entry(name.clone()).or_default().push(index);
                by_path.entry(name.into()).or_default().push(index);
            }
        }
        // The whole path of one file is not the end of another's.
        if !by_path.is_empty() {
            for whole_path in sources.iter().filter_map(|it| it.path_in_folder.as_ref()) {
                by_path.remove(Path::new(whole_path));
            }
        }
        Self { tables, by_name, by_path, patterns }
    }

    /// The tables for a file, each after those that it wins over.
    pub(super) fn of(&self, source: &Source) -> Vec<&'a Table<T>> {
        if self.tables.is_empty() {
            return Vec::new();
        }
        let own_path = source.path_in_folder.as_ref().unwrap_or(&source.name);
        let mut found = BTreeSet::from_iter(
            source.names().flat_map(|name| self.matching(&source.path, name, own_path)),
        );
        found.retain(|&index| self.tables[index].only_for.is_none());
        let mut own_folders = self.tables.iter().filter_map(|it| it.only_for.as_ref());
        if source.is_named_itself()
            && let Some(file) = own_folders.find(|it| *it.path == *source.path)
        {
            let matching = self.matching(
                Path::new(&file.below),
                without_image_extension(&file.below),
                &file.below,
            );
            found.extend(
                matching
                    .into_iter()
                    .filter(|&index| self.tables[index].only_for.as_ref() == Some(file)),
            );
        }
        found.into_iter().map(|index| self.tables[index]).collect()
    }

    fn matching(&self, path: &Path, name: &str, own_path: &str) -> BTreeSet<usize> {
        let with_extension = format!("{name}.{}", path.extension().unwrap_or_default().display());
        let endings = path.ancestors().filter_map(|above| path.strip_prefix(above).ok());
        let names =
            [name, &with_extension, own_path].into_iter().filter_map(|it| self.by_name.get(it));
        let exact = endings.filter_map(|it| self.by_path.get(it)).chain(names).flatten();
        let patterns =
            self.patterns.iter().filter(|(it, _)| it.matches(name) || it.matches(&with_extension));
        exact.chain(patterns.map(|(_, index)| index)).copied().collect()
    }
}
