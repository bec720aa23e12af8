//! The settings of one cast.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::lists::{Actor, Actors, one_or_several};
use super::tables::{Merge, take_later};
use crate::support::error::Line;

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
    pub(crate) actors: Actors,
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) states: Vec<String>,
    pub(crate) facings: Vec<String>,
    pub(crate) mirror: BTreeMap<String, String>,
    #[serde(deserialize_with = "one_or_several")]
    pub(crate) unfaced: Vec<String>,
    pub(crate) fallback: BTreeMap<String, String>,
    pub(crate) name: Option<String>,
    pub(crate) needs: BTreeMap<String, Needs>,
    /// The settings file that declares it.
    #[serde(skip)]
    pub(crate) line: Option<Line>,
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
        Self {
            actors: Actors::named_as_their_art(names(actors)),
            states: names(states),
            ..Self::default()
        }
    }

    /// Adds the actor `name`, whose animations have `art` in the place of `{actor}`.
    #[must_use]
    pub fn actor(mut self, name: &str, art: &str) -> Self {
        self.actors.0.retain(|it| it.name != name);
        self.actors.0.push(Actor { name: name.into(), art: art.into() });
        self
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

    /// Gives these states one animation for every facing, whose name has no facing in it.
    #[must_use]
    pub fn unfaced(self, states: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { unfaced: names(states), ..self }
    }

    /// Lets an actor that has no art at all for `state` show that of the state `fallback`.
    #[must_use]
    pub fn fallback(mut self, state: &str, fallback: &str) -> Self {
        self.fallback.insert(state.into(), fallback.into());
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
        take_later_list(&mut self.actors.0, &later.actors.0);
        take_later_list(&mut self.unfaced, &later.unfaced);
        self.fallback.extend(later.fallback.clone());
        take_later_list(&mut self.states, &later.states);
        take_later_list(&mut self.facings, &later.facings);
        take_later(&mut self.name, &later.name);
        take_later(&mut self.line, &later.line);
        self.mirror.extend(later.mirror.clone());
        for (state, later) in &later.needs {
            let needs = self.needs.entry(state.clone()).or_default();
            take_later_list(&mut needs.slices, &later.slices);
            take_later_list(&mut needs.events, &later.events);
            take_later_list(&mut needs.actors, &later.actors);
        }
    }
}

fn take_later_list<T: Clone>(own: &mut Vec<T>, later: &[T]) {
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
