//! Casts: which animation each actor has for each state and facing.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::Document;
use crate::error::{Excerpt, Problem};
use crate::{MAX_FRAMES, MAX_NAME_BYTES};

const PLACEHOLDERS: [&str; 3] = ["{actor}", "{state}", "{facing}"];
/// These two bound the search for a role's animation.
const MAX_FALLBACKS_IN_A_ROW: usize = 8;
const MAX_FACINGS_WITH_FALLBACKS: usize = 32;

/// Actors that each have an animation for every state and facing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cast {
    /// Unique among the casts.
    pub name: String,
    /// The animations' names, with `{actor}`, `{state}` and `{facing}` in place of those.
    pub pattern: String,
    /// At least one.
    pub actors: Vec<String>,
    /// At least one.
    pub states: Vec<String>,
    /// There may be none.
    pub facings: Vec<String>,
    /// For a facing, the one whose art it shows mirrored where it has none of its own.
    pub mirrors: BTreeMap<String, String>,
    /// For an actor that is named apart from its art, what stands for `{actor}` in the pattern.
    pub art_names: BTreeMap<String, String>,
    /// The states that have one animation for every facing.
    pub unfaced: BTreeSet<String>,
    /// For a state, the one that an actor shows if it has no art for that state in any facing.
    pub fallbacks: BTreeMap<String, String>,
}

impl Cast {
    /// A cast without members, whose animations are named by `pattern`.
    pub fn new(name: String, pattern: String) -> Self {
        Self { name, pattern, ..Self::default() }
    }

    /// Each actor, state and facing, the facing changing fastest. Without facings, that is empty.
    pub fn roles(&self) -> impl Iterator<Item = [&str; 3]> {
        self.actors.iter().flat_map(move |actor| {
            self.states
                .iter()
                .flat_map(move |state| self.each_facing().map(move |it| [&**actor, &**state, it]))
        })
    }

    /// The name of a role's own animation, which need not exist if the role is mirrored or has a fallback.
    pub fn animation_name(&self, [actor, state, facing]: [&str; 3]) -> String {
        let art = self.art_names.get(actor).map_or(actor, String::as_str);
        let unfaced = self.unfaced.contains(state).then(|| without_facing(&self.pattern));
        let pieces = unfaced.as_ref().unwrap_or(&self.pattern).split_inclusive('}').map(|piece| {
            let mut filled = PLACEHOLDERS.into_iter().zip([art, state, facing]);
            filled.find_map(|(key, it)| Some([piece.strip_suffix(key)?, it])).unwrap_or([piece, ""])
        });
        pieces.flatten().collect()
    }

    /// What `find` gives for the name of the animation that a role shows, and whether that is mirrored.
    pub fn animation<T>(
        &self,
        [actor, state, facing]: [&str; 3],
        find: impl Fn(&str) -> Option<T>,
    ) -> Option<(T, bool)> {
        let state = self.shown_state(actor, state, |name| find(name).is_some());
        let source = self.mirrors.get(facing).filter(|_| !self.unfaced.contains(state));
        // Where names do not tell the facings apart, the art is that of the unmirrored ones.
        let may_have_own = source.is_none() || self.pattern.contains("{facing}");
        if may_have_own && let Some(own) = find(&self.animation_name([actor, state, facing])) {
            return Some((own, false));
        }
        Some((find(&self.animation_name([actor, state, source?]))?, true))
    }

    /// The state whose art `actor` shows in `state`: that one, or else a fallback of it.
    #[doc(hidden)]
    pub fn shown_state<'a>(
        &'a self,
        actor: &str,
        mut state: &'a str,
        exists: impl Fn(&str) -> bool,
    ) -> &'a str {
        for fallback in self.fallbacks_of(state).take(MAX_FALLBACKS_IN_A_ROW) {
            if self.each_facing().any(|facing| exists(&self.animation_name([actor, state, facing])))
            {
                break;
            }
            state = fallback;
        }
        state
    }

    /// A state's fallback, that one's fallback, and so on.
    fn fallbacks_of(&self, state: &str) -> impl Iterator<Item = &String> + use<'_> {
        core::iter::successors(self.fallbacks.get(state), |&it| self.fallbacks.get(it))
    }

    /// Its facings, or one empty name.
    fn each_facing(&self) -> impl Iterator<Item = &str> {
        self.facings.iter().map(String::as_str).chain(self.facings.is_empty().then_some(""))
    }

    /// How many roles it has.
    #[doc(hidden)]
    pub fn role_count(&self) -> usize {
        self.actors
            .len()
            .saturating_mul(self.states.len())
            .saturating_mul(self.facings.len().max(1))
    }

    /// What is wrong with it, whatever the sheet's animations are.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<&'static str> {
        let lists = [&self.actors, &self.states, &self.facings];
        let mut names = lists
            .into_iter()
            .flatten()
            .chain([&self.name, &self.pattern])
            .chain(self.art_names.values());
        let [actors, states, facings] = PLACEHOLDERS.map(|it| self.pattern.matches(it).count());
        let known = BTreeSet::from_iter(&self.facings);
        let is_mirror = |(a, b)| a != b && known.contains(a) && known.contains(b);
        let own_facings = self.facings.len().saturating_sub(self.mirrors.len());
        Some(if self.actors.is_empty() || self.states.is_empty() {
            "needs at least one actor and one state"
        } else if names.any(|it| !(1..=MAX_NAME_BYTES).contains(&it.len())) {
            "has a name that is empty, or over the limit of 512 bytes"
        } else if lists.iter().any(|it| BTreeSet::from_iter(*it).len() < it.len()) {
            "lists an actor, a state or a facing twice"
        } else if !self.mirrors.iter().all(is_mirror) {
            "has a mirror that is not from one of its facings to another"
        } else if actors.max(states).max(facings) > 1 {
            "has a placeholder twice in the pattern of its animations' names"
        } else if actors == 0 && self.actors.len() > 1 {
            "lacks `{actor}` in the pattern of its animations' names"
        } else if states == 0 && self.states.len() > 1 {
            "lacks `{state}` in the pattern of its animations' names"
        } else if facings == 0 && !self.facings.is_empty() && own_facings != 1 {
            "lacks `{facing}` in the pattern of its animations' names"
        } else if facings == 1 && self.facings.is_empty() {
            "has `{facing}` in the pattern of its animations' names, but no facings"
        } else {
            return self.fault_of_exceptions();
        })
    }

    fn fault_of_exceptions(&self) -> Option<&'static str> {
        let actors = BTreeSet::from_iter(&self.actors);
        let states = BTreeSet::from_iter(&self.states);
        let mut named_states = self.fallbacks.iter().flat_map(|(a, b)| [a, b]).chain(&self.unfaced);
        let is_endless =
            |state: &String| self.fallbacks_of(state).nth(MAX_FALLBACKS_IN_A_ROW).is_some();
        Some(if !self.art_names.keys().all(|it| actors.contains(it)) {
            "names the art of an actor that it lacks"
        } else if !named_states.all(|it| states.contains(it)) {
            "has a fallback or an unfaced state that is none of its states"
        } else if self.fallbacks.keys().any(is_endless) {
            "has fallbacks that go round in a circle, or over the limit of 8 in a row"
        } else if !self.fallbacks.is_empty() && self.facings.len() > MAX_FACINGS_WITH_FALLBACKS {
            "has fallbacks, and is over the limit of 32 facings"
        } else {
            return None;
        })
    }
}

/// A pattern less its `{facing}` and the separator before that, or after it where it starts a folder's or a file's name.
fn without_facing(pattern: &str) -> String {
    let Some((before, after)) = pattern.split_once("{facing}") else { return pattern.into() };
    let separators = ['_', '-', ' ', '.', '/'];
    let starts_name = before.is_empty() || before.ends_with('/');
    if starts_name && !after.is_empty() {
        [before, after.trim_start_matches(separators)].concat()
    } else {
        [before.trim_end_matches(separators), after].concat()
    }
}

impl Document {
    /// The index of each animation, by its name.
    #[doc(hidden)]
    pub fn animation_indices(&self) -> BTreeMap<&str, u16> {
        self.animations.iter().map(|it| it.name.as_str()).zip(0..=u16::MAX).collect()
    }

    pub(super) fn check_casts(&self) -> Result<(), Problem> {
        if self.casts.is_empty() {
            return Ok(());
        }
        if self.casts.iter().map(Cast::role_count).fold(0, usize::saturating_add) > MAX_FRAMES {
            return Err(too_many_roles());
        }
        let animations = self.animation_indices();
        let mut seen = BTreeSet::new();
        for cast in &self.casts {
            let name = Excerpt::of(&cast.name);
            if !seen.insert(&cast.name) {
                return Err(Problem::Duplicate { what: "casts", name });
            }
            if let Some(why) = cast.fault() {
                return Err(Problem::Group { what: "cast", name, why });
            }
            let is_missing = |&role: &_| cast.animation(role, |it| animations.get(it)).is_none();
            if let Some(role) = cast.roles().find(is_missing) {
                return Err(Problem::Role { animation: Excerpt::of(cast.animation_name(role)) });
            }
        }
        Ok(())
    }
}

pub(super) const fn too_many_roles() -> Problem {
    Problem::Limit { what: "actors times states times facings, over all casts", limit: MAX_FRAMES }
}
