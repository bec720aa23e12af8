//! Which frames or animations a table of settings names.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::work::Work;
use crate::support::error::{Error, Result};
use crate::support::hint::suggest;
use crate::support::pattern::Pattern;

pub(super) fn patterns_first<T>(
    items: &BTreeMap<String, T>,
) -> impl Iterator<Item = (&String, &T)> {
    let mut items = Vec::from_iter(items);
    items.sort_by_key(|(key, _)| (!key.contains('*'), key.len()));
    items.into_iter()
}

/// The names of all frames or all animations, so that one without a `*` is found at once.
pub(super) struct Names {
    what: &'static str,
    all: Vec<Option<String>>,
    indices: HashMap<String, usize>,
}

impl Names {
    pub(super) fn new(what: &'static str, names: impl Iterator<Item = Option<String>>) -> Self {
        let all = Vec::from_iter(names);
        let indices =
            all.iter().zip(0..).filter_map(|(name, at)| Some((name.clone()?, at))).collect();
        Self { what, all, indices }
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// The indices of the names that `key` matches, of which there must be one.
    pub(super) fn matching(&self, key: &str, work: &mut Work) -> Result<Vec<usize>> {
        let pattern = Pattern::new(key);
        let indices: Vec<_> = match pattern.exact_names() {
            Some(names) => BTreeSet::from_iter(names.iter().filter_map(|it| self.get(it)))
                .into_iter()
                .collect(),
            None => {
                work.step(self.all.len())?;
                (0..self.all.len())
                    .filter(|&at| self.all[at].as_ref().is_some_and(|it| pattern.matches(it)))
                    .collect()
            }
        };
        if indices.is_empty() {
            let help = suggest(self.what, key, self.all.iter().flatten().map(String::as_str));
            return Err(Error::new(format!("there is no {} {key:?}", self.what), help));
        }
        Ok(indices)
    }
}
