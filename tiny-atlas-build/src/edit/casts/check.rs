//! Gathers all that the art lacks for its casts, each with the nearest name that it has.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::Cast;
use crate::edit::work::Work;
use crate::model::{Art, Clip};
use crate::settings::{CastSettings, Needs};
use crate::support::error::{Error, Finding, Line, Result};
use crate::support::hint::nearest;
use crate::support::pattern::Pattern;

/// The bytes of names, multiplied pair by pair, that are compared to find hints for one error.
const HINT_ALLOWANCE: usize = 400_000_000;

pub(super) struct Checker<'a> {
    art: &'a Art,
    /// The animations'.
    pub(super) names: Vec<&'a str>,
    /// Those, and the names of the frames that are in no animation.
    candidates: Vec<&'a str>,
    slices: BTreeSet<&'a str>,
    events: BTreeSet<&'a str>,
    /// That of the first cast that lacks something.
    line: Option<Line>,
    clips: HashMap<&'a str, &'a Clip>,
    faults: Vec<String>,
    /// The animations, and the marks on them, that a fault names already.
    listed: HashSet<String>,
    hint_allowance: usize,
    pub(super) work: Work,
}

impl<'a> Checker<'a> {
    pub(super) fn new(art: &'a Art) -> Self {
        let shown = HashSet::<_>::from_iter(art.clips.iter().flat_map(|it| &it.pictures));
        let lone = art.pictures.iter().zip(0..).filter(|(_, at)| !shown.contains(at));
        let lone = lone.filter_map(|(it, _)| it.name.as_deref());
        Self {
            art,
            candidates: art.clips.iter().map(|it| &*it.name).chain(lone).collect(),
            slices: art.pictures.iter().flat_map(|it| &it.slices).map(|it| &*it.name).collect(),
            events: art.pictures.iter().flat_map(|it| &it.events).map(String::as_str).collect(),
            line: None,
            names: art.clips.iter().map(|it| &*it.name).collect(),
            clips: art.clips.iter().map(|it| (&*it.name, it)).collect(),
            faults: Vec::new(),
            listed: HashSet::new(),
            hint_allowance: HINT_ALLOWANCE,
            work: Work::default(),
        }
    }

    pub(super) fn check(&mut self, cast: &Cast, settings: &CastSettings) -> Result<()> {
        for wanted in settings.actors.0.iter().map(|it| &it.name).filter(|it| it.contains('*')) {
            let pattern = Pattern::new(wanted);
            if !cast.actors.iter().any(|actor| pattern.matches(actor)) {
                let facing = cast.facings.first().map_or("", String::as_str);
                let example = cast.animation_name([wanted, &cast.states[0], facing]);
                let fault =
                    format!("no actor matches {wanted:?}, with an animation like {example:?}");
                self.add(cast, fault, &example, &self.candidates.clone());
            }
        }
        self.check_animations(cast)?;
        self.check_fallbacks(cast);
        settings.needs.iter().try_for_each(|(state, needs)| self.check_needs(cast, state, needs))
    }

    pub(super) fn check_animations(&mut self, cast: &Cast) -> Result<()> {
        self.work.touch(cast.role_count())?;
        let mut missing = Vec::new();
        let mut used = HashSet::new();
        for role @ [actor, state, facing] in cast.roles() {
            match cast.animation(role, |name| self.clips.get(name)) {
                Some((clip, _)) => _ = used.insert(&*clip.name),
                // Drawing the facing that it mirrors is the one cure for both.
                None => {
                    let state =
                        cast.shown_state(actor, state, |name| self.clips.contains_key(name));
                    missing.push([actor, state, cast.mirrors.get(facing).map_or(facing, |it| it)])
                }
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let all = self.candidates.clone();
        let mut own = ("", Vec::new());
        for role @ [actor, ..] in missing {
            // An actor's own names are few, and the likeliest.
            if own.0 != actor {
                self.work.step(all.len())?;
                let art = cast.art_names.get(actor).map_or(actor, String::as_str);
                own = (actor, Vec::from_iter(all.iter().copied().filter(|it| it.contains(art))));
            }
            let name = cast.animation_name(role);
            let near = if own.1.is_empty() { &all } else { &own.1 };
            // A misspelling is among the names that no role has, and may be no nearer than a neighbour.
            let is_misspelt =
                |it: &&str| !used.contains(it) && strsim::osa_distance(&name, it) <= 2;
            let misspelt =
                Vec::from_iter(self.affordable(&name, near).iter().copied().filter(is_misspelt));
            let fault = format!("{actor:?} has no animation {name:?}");
            self.add(cast, fault, &name, if misspelt.is_empty() { near } else { &misspelt });
        }
        Ok(())
    }

    /// A fallback must not hide an actor's own art, whose state is in another case or has two letters swapped.
    fn check_fallbacks(&mut self, cast: &Cast) {
        if cast.fallbacks.is_empty() {
            return;
        }
        let by_lowercase =
            HashMap::<_, _>::from_iter(self.names.iter().map(|&it| (it.to_lowercase(), it)));
        for role @ [actor, state, facing] in cast.roles() {
            if cast.shown_state(actor, state, |name| self.clips.contains_key(name)) == state {
                continue;
            }
            let letters = Vec::from_iter(state.chars());
            let swapped = (1..letters.len()).map(|at| {
                let mut letters = letters.clone();
                letters.swap(at - 1, at);
                String::from_iter(letters)
            });
            let mut spellings =
                swapped.filter(|it| !cast.states.contains(it)).chain([state.into()]);
            let found = spellings.find_map(|it| {
                by_lowercase.get(&cast.animation_name([actor, &it, facing]).to_lowercase())
            });
            if let Some(found) = found {
                let name = cast.animation_name(role);
                self.add(
                    cast,
                    format!("{actor:?} has no animation {name:?}, and would fall back"),
                    &name,
                    &[found],
                );
            }
        }
    }

    fn check_needs(&mut self, cast: &Cast, state: &str, needs: &Needs) -> Result<()> {
        let states = self.chosen(cast, "state", &cast.states, &[state.into()])?;
        let actors = self.chosen(cast, "actor", &cast.actors, &needs.actors)?;
        self.work.step(cast.role_count())?;
        let roles = cast
            .roles()
            .filter(|[actor, state, _]| actors.contains(actor) && states.contains(state));
        for role in roles {
            let Some((&clip, _)) = cast.animation(role, |name| self.clips.get(name)) else {
                continue;
            };
            let pictures = || clip.pictures.iter().map(|&at| &self.art.pictures[at]);
            self.work.step(
                pictures().map(|it| 1 + it.marks()).sum::<usize>()
                    + needs.slices.len()
                    + needs.events.len(),
            )?;
            let slices =
                BTreeSet::from_iter(pictures().flat_map(|it| &it.slices).map(|it| &*it.name));
            let events =
                BTreeSet::from_iter(pictures().flat_map(|it| &it.events).map(String::as_str));
            for (what, wanted, own) in
                [("slice", &needs.slices, slices), ("event", &needs.events, events)]
            {
                for name in wanted.iter().filter(|it| !own.contains(it.as_str())) {
                    let all = if what == "slice" { &self.slices } else { &self.events };
                    let known = if own.is_empty() { all } else { &own };
                    let others = Vec::from_iter(known.iter().copied().filter(|it| it != name));
                    self.work.step(40 + others.len())?;
                    self.add(
                        cast,
                        format!("{:?} has no {what} {name:?}", clip.name),
                        name,
                        &others,
                    );
                }
            }
        }
        Ok(())
    }

    /// The `members` that any of `keys` matches, or all if there is no key.
    fn chosen<'c>(
        &mut self,
        cast: &Cast,
        what: &str,
        members: &'c [String],
        keys: &[String],
    ) -> Result<HashSet<&'c str>> {
        let members = Vec::from_iter(members.iter().map(String::as_str));
        let mut chosen = HashSet::from_iter(members.iter().copied().filter(|_| keys.is_empty()));
        for key in keys {
            self.work.step(members.len())?;
            let pattern = Pattern::new(key);
            let matching = Vec::from_iter(members.iter().copied().filter(|it| pattern.matches(it)));
            if matching.is_empty() {
                self.add(
                    cast,
                    format!("`needs` names the {what} {key:?}, which it lacks"),
                    key,
                    &members,
                );
            }
            chosen.extend(matching);
        }
        Ok(chosen)
    }

    fn add(&mut self, cast: &Cast, fault: String, wanted: &str, known: &[&str]) {
        let fault = format!("cast {:?}: {fault}", cast.name);
        if self.listed.insert(fault.clone()) {
            let near = nearest(wanted, self.affordable(wanted, known).iter().copied());
            self.faults.push(
                fault + &near.map(|it| format!("; the nearest is {it:?}")).unwrap_or_default(),
            );
        }
    }

    /// `known`, or nothing once comparing names has taken too long.
    fn affordable<'k, 'n>(&mut self, wanted: &str, known: &'k [&'n str]) -> &'k [&'n str] {
        if self.hint_allowance > 0 {
            let cost = wanted.len() * known.iter().map(|it| it.len()).sum::<usize>();
            self.hint_allowance = self.hint_allowance.saturating_sub(cost);
        }
        if self.hint_allowance > 0 { known } else { &[] }
    }

    /// Blames the line of `settings`, if the first fault is its cast's.
    pub(super) fn note_line(&mut self, settings: &CastSettings) {
        if self.line.is_none() && !self.faults.is_empty() {
            self.line.clone_from(&settings.line);
        }
    }

    pub(super) fn finish(self) -> Result<()> {
        let cause = match self.faults.len() {
            0 => return Ok(()),
            1 => "the art lacks something that a cast needs:".into(),
            count => format!("the art lacks {count} things that casts need:"),
        };
        let help = "draw or rename the art, or correct the cast's settings; a `mirror`, a `fallback` or `unfaced` lets art serve twice";
        let error = Error::setting(cause, help).listing(&self.faults).on_line(self.line.as_ref());
        Err(error.with_findings(
            self.faults.into_iter().map(|text| Finding { text, ..Finding::default() }),
        ))
    }
}
