//! Finding a cast's actors in the art, and checking that they have all that it asks for.

use std::collections::{BTreeSet, HashMap, HashSet};

use tiny_atlas_format::MAX_FRAMES;

use super::work::Work;
use crate::Cast;
use crate::model::{Art, Clip};
use crate::settings::{CastSettings, Needs, Settings};
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::hint::nearest;
use crate::support::pattern::Pattern;

/// The bytes of names, multiplied pair by pair, that are compared to find hints for one error.
const HINT_ALLOWANCE: usize = 400_000_000;

/// Makes an animation of each lone frame that a cast names, so that other settings can name it too.
pub(crate) fn animate_lone_frames(settings: &Settings, art: &mut Art) -> Result<()> {
    if settings.casts.is_empty() {
        return Ok(());
    }
    let named = art.pictures.iter().zip(0..).filter_map(|(it, at)| Some((it.name.as_deref()?, at)));
    let mut frames = HashMap::<_, usize>::from_iter(named);
    art.clips.iter().for_each(|clip| _ = frames.remove(&*clip.name));
    let (names, work) = (Vec::from_iter(frames.keys().copied()), &mut Work::default());
    for (name, settings) in &settings.casts {
        let cast = declared(name, settings, &names, work)?;
        for name in cast.roles().map(|role| cast.animation_name(role)) {
            if let Some(at) = frames.remove(&*name) {
                art.clips.push(Clip::new(name, vec![at], art.pictures[at].source.clone()));
            }
        }
    }
    Ok(())
}

/// Adds the casts of the settings to those that sheets brought, or lists all that they lack.
pub(crate) fn add_casts(settings: &Settings, art: &mut Art) -> Result<()> {
    let mut casts = std::mem::take(&mut art.casts);
    casts.retain(|cast| !settings.casts.contains_key(&cast.name));
    if casts.is_empty() && settings.casts.is_empty() {
        return Ok(());
    }
    let mut checker = Checker::new(art);
    casts.iter().try_for_each(|cast| checker.check_animations(cast))?;
    for (name, settings) in &settings.casts {
        let cast = declared(name, settings, &checker.names, &mut checker.work)?;
        checker.check(&cast, settings).map_err(|error| error.at(format_args!("cast {name:?}")))?;
        casts.push(cast);
    }
    checker.finish()?;
    art.casts = casts;
    Ok(())
}

/// The cast, with the actors that each pattern finds among the `names` of animations.
fn declared(name: &str, settings: &CastSettings, names: &[&str], work: &mut Work) -> Result<Cast> {
    let mut cast = Cast::new(name.into(), settings.pattern().into());
    (cast.states, cast.facings) = (settings.states.clone(), settings.facings.clone());
    (cast.actors, cast.mirrors) = (settings.actors.clone(), settings.mirror.clone());
    let refuse =
        |error: Error| error.of_kind(ErrorKind::Settings).at(format_args!("cast {name:?}"));
    check_declaration(&cast).map_err(refuse)?;
    let mut actors = Vec::new();
    for actor in &settings.actors {
        match actor.contains('*') {
            true => actors.extend(found_actors(&cast, actor, names, work).map_err(refuse)?),
            false => actors.push(actor.clone()),
        }
    }
    let mut seen = HashSet::new();
    actors.retain(|actor| seen.insert(actor.clone()));
    cast.actors = actors;
    work.touch(cast.role_count()).and_then(|()| check_size(&cast)).map_err(refuse)?;
    Ok(cast)
}

fn check_declaration(cast: &Cast) -> Result<()> {
    let unknown =
        cast.mirrors.iter().flat_map(|(a, b)| [a, b]).find(|it| !cast.facings.contains(it));
    if let Some(facing) = unknown {
        let near = nearest(facing, cast.facings.iter().map(String::as_str));
        let help = near.map_or("list its `facings`".into(), |it| format!("the nearest is {it:?}"));
        return Err(Error::new(
            format!("`mirror` names {facing:?}, which is none of its facings"),
            help,
        ));
    }
    let help = "write it like `actors = [\"knight\"]`, `states = [\"idle\", \"walk\"]` and \
                `name = \"{actor}/{state}\"`, with `{facing}` too if it has `facings`";
    cast.fault().map_or_else(|| check_size(cast), |why| Err(Error::new(format!("it {why}"), help)))
}

fn check_size(cast: &Cast) -> Result<()> {
    if cast.role_count() <= MAX_FRAMES {
        return Ok(());
    }
    let cause = format!("its actors times states times facings are over the limit of {MAX_FRAMES}");
    Err(Error::limit(cause, "split it over several sheets"))
}

/// The actors that match `wanted` and have an animation for any state and facing, in order of name.
fn found_actors(
    cast: &Cast,
    wanted: &str,
    names: &[&str],
    work: &mut Work,
) -> Result<BTreeSet<String>> {
    let Some((before, after)) = cast.pattern.split_once("{actor}") else {
        return Err(Error::new(
            format!("the actors {wanted:?} cannot be found"),
            "put `{actor}` in its `name`",
        ));
    };
    let [before, after] = [before, after].map(|part| Cast::new(String::new(), part.into()));
    let (pattern, mut found) = (Pattern::new(wanted), BTreeSet::new());
    for role in cast.roles().take(cast.role_count() / cast.actors.len()) {
        work.step(names.len())?;
        let (before, after) = (before.animation_name(role), after.animation_name(role));
        let actors = names.iter().filter_map(|it| it.strip_prefix(&before)?.strip_suffix(&after));
        found.extend(actors.filter(|it| !it.is_empty() && pattern.matches(it)).map(String::from));
    }
    Ok(found)
}

/// Gathers what is missing.
struct Checker<'a> {
    art: &'a Art,
    names: Vec<&'a str>,
    clips: HashMap<&'a str, &'a Clip>,
    faults: Vec<String>,
    /// The animations, and the marks on them, that a fault names already.
    listed: HashSet<String>,
    hint_allowance: usize,
    work: Work,
}

impl<'a> Checker<'a> {
    fn new(art: &'a Art) -> Self {
        Self {
            art,
            names: art.clips.iter().map(|it| &*it.name).collect(),
            clips: art.clips.iter().map(|it| (&*it.name, it)).collect(),
            faults: Vec::new(),
            listed: HashSet::new(),
            hint_allowance: HINT_ALLOWANCE,
            work: Work::default(),
        }
    }

    fn check(&mut self, cast: &Cast, settings: &CastSettings) -> Result<()> {
        for wanted in settings.actors.iter().filter(|it| it.contains('*')) {
            let pattern = Pattern::new(wanted);
            if !cast.actors.iter().any(|actor| pattern.matches(actor)) {
                let facing = cast.facings.first().map_or("", String::as_str);
                let example = cast.animation_name([wanted, &cast.states[0], facing]);
                let fault =
                    format!("no actor matches {wanted:?}, with an animation like {example:?}");
                self.add(cast, fault, &example, &self.names.clone());
            }
        }
        self.check_animations(cast)?;
        settings.needs.iter().try_for_each(|(state, needs)| self.check_needs(cast, state, needs))
    }

    fn check_animations(&mut self, cast: &Cast) -> Result<()> {
        self.work.touch(cast.role_count())?;
        let (mut missing, mut used) = (Vec::new(), HashSet::new());
        for role @ [actor, state, facing] in cast.roles() {
            match cast.animation(role, |name| self.clips.get(name)) {
                Some((clip, _)) => _ = used.insert(&*clip.name),
                // Drawing the facing that it mirrors is the one cure for both.
                None => {
                    missing.push([actor, state, cast.mirrors.get(facing).map_or(facing, |it| it)])
                }
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let spare = Vec::from_iter(self.names.iter().copied().filter(|it| !used.contains(it)));
        let names = self.names.clone();
        for role in missing {
            let name = cast.animation_name(role);
            // A misspelling is among the names that no role has, and may be no nearer than a neighbour.
            let is_misspelt = |it: &&str| strsim::osa_distance(&name, it) <= 2;
            let misspelt =
                Vec::from_iter(self.affordable(&name, &spare).iter().copied().filter(is_misspelt));
            let fault = format!("{:?} has no animation {name:?}", role[0]);
            self.add(cast, fault, &name, if misspelt.is_empty() { &names } else { &misspelt });
        }
        Ok(())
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
                    self.work
                        .touch(self.art.pictures.len() / 40 * usize::from(own.is_empty()) + 1)?;
                    let known = if own.is_empty() { self.marks(what) } else { own.clone() };
                    let others = Vec::from_iter(known.into_iter().filter(|it| it != name));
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

    /// The names of all slices or all events.
    fn marks(&self, what: &str) -> BTreeSet<&'a str> {
        let pictures = self.art.pictures.iter();
        match what {
            "slice" => pictures.flat_map(|it| &it.slices).map(|it| &*it.name).collect(),
            _ => pictures.flat_map(|it| &it.events).map(String::as_str).collect(),
        }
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

    fn finish(self) -> Result<()> {
        let cause = match self.faults.len() {
            0 => return Ok(()),
            1 => "the art lacks something that a cast needs:".into(),
            count => format!("the art lacks {count} things that casts need:"),
        };
        let help =
            "draw or rename the art, or change the cast; a facing that has a `mirror` needs no art";
        Err(Error::new(cause, help).listing(self.faults).of_kind(ErrorKind::Settings))
    }
}
