//! The settings of one cast.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::tables::{Merge, take_later};

/// Actors that must each have an animation for every state and facing.
///
/// ```
/// use tiny_atlas_build::{Builder, CastSettings, Needs};
///
/// let fighter = CastSettings::new(["knight", "goblin"], ["idle", "walk", "attack"])
///     .facings(["down", "up", "right", "left"])
///     .mirror("left", "right")
///     .needs("attack", Needs::new().slices(["hitbox"]).events(["swing"]));
/// let builder = Builder::new("art").input("art").cast("fighter", fighter);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct CastSettings {
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) actors: Vec<String>,
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) states: Vec<String>,
    pub(crate) facings: Vec<String>,
    pub(crate) mirror: BTreeMap<String, String>,
    pub(crate) name: Option<String>,
    pub(crate) needs: BTreeMap<String, Needs>,
    /// The settings file that declares it.
    #[serde(skip)]
    pub(crate) file: Option<PathBuf>,
}

/// The slices and events that a cast's state must have, each on at least one frame.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Needs {
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) slices: Vec<String>,
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) events: Vec<String>,
    /// None stands for all.
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) actors: Vec<String>,
}

impl CastSettings {
    /// A cast without facings. An actor with a `*` in it stands for all that the art has.
    pub fn new(
        actors: impl IntoIterator<Item: Into<String>>,
        states: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        Self { actors: names(actors), states: names(states), ..Self::default() }
    }

    /// Sets the ways that its actors can look.
    #[must_use]
    pub fn facings(self, facings: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { facings: names(facings), ..self }
    }

    /// Lets `facing` show the art of `source`, flipped left to right, where it has none of its own.
    #[must_use]
    pub fn mirror(mut self, facing: &str, source: &str) -> Self {
        self.mirror.insert(facing.into(), source.into());
        self
    }

    /// Says how its animations are named. The default is `"{actor}/{state}_{facing}"`, or
    /// `"{actor}/{state}"` without facings.
    #[must_use]
    pub fn name(self, pattern: &str) -> Self {
        Self { name: Some(pattern.into()), ..self }
    }

    /// Says what the animations of `state` must have. In `state`, `*` stands for anything.
    #[must_use]
    pub fn needs(mut self, state: &str, needs: Needs) -> Self {
        self.needs.insert(state.into(), needs);
        self
    }

    pub(crate) fn pattern(&self) -> &str {
        let default =
            if self.facings.is_empty() { "{actor}/{state}" } else { "{actor}/{state}_{facing}" };
        self.name.as_deref().unwrap_or(default)
    }
}

impl Merge for CastSettings {
    fn merge(&mut self, later: &Self) {
        take_later_list(&mut self.actors, &later.actors);
        take_later_list(&mut self.states, &later.states);
        take_later_list(&mut self.facings, &later.facings);
        take_later(&mut self.name, &later.name);
        take_later(&mut self.file, &later.file);
        self.mirror.extend(later.mirror.clone());
        for (state, later) in &later.needs {
            let needs = self.needs.entry(state.clone()).or_default();
            take_later_list(&mut needs.slices, &later.slices);
            take_later_list(&mut needs.events, &later.events);
            take_later_list(&mut needs.actors, &later.actors);
        }
    }
}

fn take_later_list(own: &mut Vec<String>, later: &[String]) {
    if !later.is_empty() {
        *own = later.into();
    }
}

impl Needs {
    /// Nothing, of every actor.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for these slices.
    #[must_use]
    pub fn slices(self, slices: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { slices: names(slices), ..self }
    }

    /// Asks for these events.
    #[must_use]
    pub fn events(self, events: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { events: names(events), ..self }
    }

    /// Asks only these actors, such as a paper doll's body. `*` stands for anything.
    #[must_use]
    pub fn actors(self, actors: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { actors: names(actors), ..self }
    }
}

fn names(names: impl IntoIterator<Item: Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

fn one_or_several<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    struct Names;

    impl<'de> Visitor<'de> for Names {
        type Value = Vec<String>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a name in quotes, or a list of them")
        }

        fn visit_str<E>(self, name: &str) -> Result<Vec<String>, E> {
            Ok(vec![name.into()])
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<String>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }
    }
    deserializer.deserialize_any(Names)
}
