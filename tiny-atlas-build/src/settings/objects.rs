//! What each object of a kind must have.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::tables::{Merge, take_later};
use crate::support::error::Line;

/// What the objects of one kind must have, in every level.
///
/// ```
/// use tiny_atlas_build::{Builder, ObjectSettings};
///
/// let builder = Builder::new("art")
///     .levels("maps")
///     .objects("Door", ObjectSettings::new().field("to", "level"))
///     .objects("Player", ObjectSettings::new().count(1..=1));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct ObjectSettings {
    pub(crate) fields: BTreeMap<String, String>,
    pub(crate) count: Option<Count>,
    /// The settings file that declares it.
    #[serde(skip)]
    pub(crate) line: Option<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "`count` is a number, such as 1, or the least and the most, such as [0, 4]"
)]
pub(crate) enum Count {
    Exactly(u32),
    Between([u32; 2]),
}

impl ObjectSettings {
    /// Settings that ask for nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says that each has the field `name`, and what that holds: `int`, `float`, `bool`, `text`, `level`, `anim`,
    /// `frame`, an actor of a cast as `casts.fighter`, or text that a font covers as `fonts.small`. With a `?`
    /// after it, an object may leave it unset.
    #[must_use]
    pub fn field(mut self, name: &str, holds: &str) -> Self {
        self.fields.insert(name.into(), holds.into());
        self
    }

    /// Says how many each level has.
    #[must_use]
    pub fn count(self, count: RangeInclusive<u32>) -> Self {
        Self { count: Some(Count::Between([*count.start(), *count.end()])), ..self }
    }
}

impl Count {
    pub(crate) fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Exactly(count) => count..=count,
            Self::Between([least, most]) => least..=most,
        }
    }
}

impl Merge for ObjectSettings {
    fn merge(&mut self, later: &Self) {
        self.fields.extend(later.fields.clone());
        take_later(&mut self.count, &later.count);
        take_later(&mut self.line, &later.line);
    }
}
