//! Tables of settings that are named after files, animations or frames.

use std::fmt;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::support::error::Line;

/// Settings that later ones can be laid over.
pub(crate) trait Merge: Default {
    /// Takes each key that `later` has. Keys that say one thing in two ways go as one.
    fn merge(&mut self, later: &Self);

    /// All of `tables`, of which the later win.
    fn merged<'a>(tables: impl IntoIterator<Item = &'a Table<Self>>) -> Self
    where
        Self: 'a,
    {
        let mut merged = Self::default();
        for table in tables {
            merged.merge(&table.settings);
        }
        merged
    }
}

/// Replaces `own` if there is a `later` value.
pub(crate) fn take_later<T: Clone>(own: &mut Option<T>, later: &Option<T>) {
    if later.is_some() {
        own.clone_from(later);
    }
}

/// Tables in the order in which they were given.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tables<T>(Vec<Table<T>>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table<T> {
    /// A name, or a pattern of names.
    pub(crate) key: String,
    pub(crate) settings: T,
    /// Where it starts, if it is from a file.
    pub(crate) line: Option<Line>,
    /// The one file that it is for, if it was found beside that. It then need not match anything.
    pub(crate) only_for: Option<Arc<FileInFolder>>,
}

/// An input that is named itself, as the settings of its folder know it.
#[derive(Debug, PartialEq)]
pub(crate) struct FileInFolder {
    pub(crate) path: PathBuf,
    /// Its path below the settings' folder.
    pub(crate) below: String,
    /// Whether those settings name each file's animations after it.
    pub(crate) prefixes_animations: bool,
}

impl<T> Table<T> {
    pub(crate) fn is_pattern(&self) -> bool {
        self.key.contains('*')
    }
}

impl<T> Tables<T> {
    pub(crate) fn push(&mut self, key: &str, settings: T) {
        self.0.push(Table { key: key.into(), settings, line: None, only_for: None });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each after those that it wins over: a name wins over a pattern, and else the later one.
    pub(crate) fn by_priority(&self) -> impl Iterator<Item = &Table<T>> {
        let patterns = self.0.iter().filter(|it| it.is_pattern());
        patterns.chain(self.0.iter().filter(|it| !it.is_pattern()))
    }

    pub(super) fn lines_mut(&mut self) -> impl Iterator<Item = (&String, &mut Option<Line>)> {
        self.0.iter_mut().map(|it| (&it.key, &mut it.line))
    }

    /// Adds the tables of a `later` file.
    pub(super) fn append(&mut self, later: Self, only_for: Option<&Arc<FileInFolder>>) {
        self.0.extend(later.0.into_iter().map(|it| Table { only_for: only_for.cloned(), ..it }));
    }
}

/// As a list of pairs, since a builder may give one key twice.
impl<T: Serialize> Serialize for Tables<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|it| (&it.key, &it.settings)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Tables<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(InOrder(PhantomData))
    }
}

struct InOrder<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for InOrder<T> {
    type Value = Tables<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tables with names, such as `[animations.run]`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tables<T>, A::Error> {
        let mut tables = Tables(Vec::new());
        while let Some((key, settings)) = map.next_entry::<String, T>()? {
            tables.push(&key, settings);
        }
        Ok(tables)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<Tables<T>, A::Error> {
        let mut tables = Tables(Vec::new());
        while let Some((key, settings)) = pairs.next_element::<(String, T)>()? {
            tables.push(&key, settings);
        }
        Ok(tables)
    }
}
