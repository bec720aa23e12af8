//! Finding a cast's actors in the art, and checking that they have all that it asks for.

mod check;

use std::collections::{BTreeSet, HashMap, HashSet};

use check::Checker;
use tiny_atlas_format::MAX_FRAMES;

use super::work::Work;
use crate::Cast;
use crate::model::{Art, Clip};
use crate::settings::{CastSettings, Settings};
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::hint::nearest;
use crate::support::pattern::Pattern;

/// Makes an animation of each lone frame that a cast names, so that other settings can name it too.
pub(super) fn animate_lone_frames(settings: &Settings, art: &mut Art) -> Result<()> {
    if settings.casts.is_empty() {
        return Ok(());
    }
    let named = art.pictures.iter().zip(0..).filter_map(|(it, at)| Some((it.name.as_deref()?, at)));
    let frames = HashMap::<_, usize>::from_iter(named);
    let mut animations = HashSet::<_>::from_iter(art.clips.iter().map(|it| it.name.clone()));
    let unnumbered = |name: &'_ str| {
        name.strip_suffix(['0', '1']).and_then(|it| it.strip_suffix(['_', '/'])).map(str::len)
    };
    let names = frames.keys().flat_map(|&it| [it, &it[..unnumbered(it).unwrap_or(it.len())]]);
    let names = Vec::from_iter(names);
    let work = &mut Work::default();
    for (name, settings) in &settings.casts {
        let cast = declared(name, settings, &names, work)?;
        for name in cast.roles().map(|role| cast.animation_name(role)) {
            // One numbered picture makes no animation by itself.
            let mut spellings =
                ["", "_0", "_1", "/0", "/1"].into_iter().map(|end| format!("{name}{end}"));
            let is_new = !animations.contains(&name);
            if let Some(at) = spellings.find_map(|it| frames.get(&*it).copied()).filter(|_| is_new)
            {
                animations.insert(name.clone());
                art.clips.push(Clip::new(name, vec![at], art.pictures[at].source.clone()));
            }
        }
    }
    Ok(())
}

/// Adds the casts of the settings to those that sheets brought, and lists all that they lack.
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
        checker.check(&cast, settings).map_err(|error| blame(error, name, settings))?;
        checker.note_line(settings);
        casts.push(cast);
    }
    let outcome = checker.finish();
    art.casts = casts;
    outcome
}

/// The cast, with the actors that each pattern finds among the `names` of animations.
fn declared(name: &str, settings: &CastSettings, names: &[&str], work: &mut Work) -> Result<Cast> {
    let mut cast = Cast::new(name.into(), settings.pattern().into());
    cast.actors = settings.actors.0.iter().map(|it| it.name.clone()).collect();
    cast.states = settings.states.clone();
    cast.facings = settings.facings.clone();
    cast.mirrors = settings.mirror.clone();
    cast.unfaced = settings.unfaced.iter().cloned().collect();
    cast.fallbacks = settings.fallback.clone();
    let named_apart = settings.actors.0.iter().filter(|it| it.name != it.art);
    cast.art_names = named_apart.map(|it| (it.name.clone(), it.art.clone())).collect();
    let refuse = |error: Error| blame(error, name, settings);
    check_declaration(&cast).map_err(refuse)?;
    let mut actors = Vec::new();
    for actor in &cast.actors {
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

fn blame(error: Error, name: &str, settings: &CastSettings) -> Error {
    let error = error.of_kind(ErrorKind::Settings).at(format_args!("cast {name:?}"));
    error.on_line(settings.line.as_ref())
}

fn check_declaration(cast: &Cast) -> Result<()> {
    for (key, names) in
        [("actors", &cast.actors), ("states", &cast.states), ("facings", &cast.facings)]
    {
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|&it| !seen.insert(it)) {
            return Err(Error::new(format!("`{key}` has {name:?} twice"), "remove one"));
        }
    }
    if let Some((facing, _)) = cast.mirrors.iter().find(|(facing, source)| facing == source) {
        let help = "name the facing that has the art, as in `mirror = { left = \"right\" }`";
        return Err(Error::new(format!("{facing:?} mirrors itself"), help));
    }
    let mirrored = cast.mirrors.iter().flat_map(|(a, b)| [a, b]);
    check_members("mirror", mirrored, "facings", &cast.facings)?;
    check_members("unfaced", cast.unfaced.iter(), "states", &cast.states)?;
    check_members(
        "fallback",
        cast.fallbacks.iter().flat_map(|(a, b)| [a, b]),
        "states",
        &cast.states,
    )?;
    let help = "write it like `actors = [\"knight\"]`, `states = [\"idle\", \"walk\"]` and \
                `name = \"{actor}/{state}\"`, with `{facing}` too if it has `facings`";
    match cast.fault() {
        Some(why) => Err(Error::new(format!("it {why}; its `name` is {:?}", cast.pattern), help)),
        None => check_size(cast),
    }
}

/// Refuses any of the `names` under `key` that is not among the cast's `members`.
fn check_members<'a>(
    key: &str,
    mut names: impl Iterator<Item = &'a String>,
    what: &str,
    members: &[String],
) -> Result<()> {
    let known = HashSet::<&String>::from_iter(members);
    let Some(name) = names.find(|it| !known.contains(it)) else { return Ok(()) };
    let help = match nearest(name, members.iter().map(String::as_str)) {
        Some(near) => format!("the nearest is {near:?}"),
        None => format!("name one of its `{what}`, or list it there"),
    };
    Err(Error::new(format!("`{key}` names {name:?}, which is none of its {what}"), help))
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
    if !cast.pattern.contains("{actor}") {
        return Err(Error::new(
            format!("the actors {wanted:?} cannot be found"),
            "put `{actor}` in its `name`",
        ));
    }
    let pattern = Pattern::new(wanted);
    let mut found = BTreeSet::new();
    for [_, state, facing] in cast.roles().take(cast.role_count() / cast.actors.len()) {
        work.step(names.len())?;
        // No other part of a name has a `*`.
        let name = cast.animation_name(["*", state, facing]);
        let Some((before, after)) = name.split_once('*') else { continue };
        let actors = names.iter().filter_map(|it| it.strip_prefix(before)?.strip_suffix(after));
        found.extend(actors.filter(|it| !it.is_empty() && pattern.matches(it)).map(String::from));
    }
    Ok(found)
}
