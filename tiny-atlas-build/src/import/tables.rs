//! Finds the tables of settings that name a file, such as its `[grids.*]`.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use super::Source;
use super::naming::without_image_extension;
use crate::support::pattern::Pattern;

type Entry<'a, T> = (&'a str, &'a T);

/// A key is a file's name below its input, the end of its path, or a pattern.
pub(super) struct FileTables<'a, T> {
    by_name: HashMap<String, Vec<Entry<'a, T>>>,
    by_path: HashMap<PathBuf, Vec<Entry<'a, T>>>,
    patterns: Vec<(Pattern, Entry<'a, T>)>,
}

impl<'a, T> FileTables<'a, T> {
    pub(super) fn new(tables: &'a BTreeMap<String, T>) -> Self {
        let mut this =
            Self { by_name: HashMap::new(), by_path: HashMap::new(), patterns: Vec::new() };
        for (key, table) in tables {
            let (entry, path) = ((key.as_str(), table), key.replace('\\', "/"));
            let path = path.trim_start_matches("./");
            this.by_path.entry(path.into()).or_default().push(entry);
            let pattern = Pattern::new(without_image_extension(path));
            match pattern.exact_names() {
                Some(names) => names
                    .iter()
                    .for_each(|it| this.by_name.entry(it.clone()).or_default().push(entry)),
                None => this.patterns.push((pattern, entry)),
            }
        }
        this
    }

    /// The keys and tables for a file, the most exact first.
    pub(super) fn of(&self, Source { path, name, .. }: &Source) -> Vec<Entry<'a, T>> {
        if self.by_path.is_empty() {
            return Vec::new();
        }
        let endings = path.ancestors().filter_map(|above| path.strip_prefix(above).ok());
        let exact =
            endings.filter_map(|it| self.by_path.get(it)).chain(self.by_name.get(name)).flatten();
        let patterns =
            self.patterns.iter().filter(|(it, _)| it.matches(name)).map(|(_, entry)| entry);
        let mut found = Vec::from_iter(exact.chain(patterns).copied());
        found.sort_by_key(|&(key, _)| std::cmp::Reverse((!key.contains('*'), key.len(), key)));
        found
    }
}
