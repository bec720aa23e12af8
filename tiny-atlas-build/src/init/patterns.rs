//! The fewest keys that name some files and no others.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::import::Source;

/// The names of every image that a key could match, in order.
pub(super) struct Names<'a>(Vec<&'a str>);

impl<'a> Names<'a> {
    pub(super) fn new(images: impl Iterator<Item = &'a Source>) -> Self {
        let mut names = Vec::from_iter(images.map(|it| it.name.as_str()));
        names.sort_unstable();
        Self(names)
    }

    /// A pattern for each run of `wanted` files that begin alike, and a name for each other, each with its files.
    pub(super) fn keys_for(&self, wanted: &[&Source]) -> BTreeMap<String, Vec<Arc<Path>>> {
        let wanted_names = Names::new(wanted.iter().copied());
        let key = |source: &&Source| {
            let name = source.name.as_str();
            let is_shared = |start: &&str| {
                let count = wanted_names.starting_with(start).len();
                count > 1 && count == self.starting_with(start).len()
            };
            match word_starts(name).find(is_shared) {
                Some(start) => format!("{start}*"),
                None => self.key_for(source),
            }
        };
        let mut keys = BTreeMap::<_, Vec<_>>::new();
        for source in wanted {
            keys.entry(key(source)).or_default().push(source.path.clone());
        }
        keys
    }

    /// Its name, with its extension if another image needs that to be told apart.
    pub(super) fn key_for(&self, source: &Source) -> String {
        let has_namesake = self.starting_with(&source.name).get(1) == Some(&source.name.as_str());
        source
            .path_in_folder
            .clone()
            .filter(|_| has_namesake)
            .unwrap_or_else(|| source.name.clone())
    }

    fn starting_with(&self, start: &str) -> &[&'a str] {
        let rest = &self.0[self.0.partition_point(|name| *name < start)..];
        &rest[..rest.partition_point(|name| name.starts_with(start))]
    }
}

/// What comes before each word or number of a name. The folders come first, the innermost last, and
/// nothing at all only for a name without a folder.
fn word_starts(name: &str) -> impl Iterator<Item = &str> {
    let is_start = |&(at, next): &(usize, char)| match name[..at].chars().next_back() {
        Some(last) => {
            next.is_alphanumeric()
                && (!last.is_alphanumeric() || last.is_alphabetic() && next.is_numeric())
        }
        None => !name.contains('/'),
    };
    name.char_indices().filter(is_start).map(|(at, _)| &name[..at])
}
