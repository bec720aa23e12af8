//! Files and animations that give way: each is packed only where it clashes with nothing.
//!
//! These are what the first release passed over. So art that it packed keeps all its names, in the
//! sheet and in Rust.

use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::path::Path;
use std::sync::Arc;

use super::animations::{established, of_loose_pictures};
use super::multi_pack::Joined;
use super::pool::Pool;
use crate::generate::{variant_name, variant_names};
use crate::image::Format;
use crate::import::sequences::{scaled_sequences, sequences};
use crate::model::Clip;
use crate::support::error::Warning;

pub(super) fn admit(pool: &mut Pool, joined: Vec<Joined>, is_prefixing: bool) {
    let mut animations = Taken::of(established(pool).map(|clip| (&*clip.name, &clip.source)));
    admit_files(pool, &mut animations);
    let mut optional = join(pool, joined, is_prefixing);
    let joined = HashSet::<_>::from_iter(
        optional.iter().flat_map(|it| it.pictures.iter().map(move |&at| (at, it.name.clone()))),
    );
    for file in &mut pool.files {
        let is_part = |clip: &Clip| joined.contains(&(clip.pictures[0], clip.name.clone()));
        optional.extend(take(&mut file.optional_clips).into_iter().filter(|it| !is_part(it)));
    }
    optional.extend(new_sequences(pool));
    optional.extend(of_loose_pictures(
        pool,
        |_| true,
        |names, folder| scaled_sequences(names.iter().copied(), folder),
    ));
    let known = established(pool).map(|clip| (clip.name.clone(), survivors(pool, clip)));
    let mut known = HashSet::<_>::from_iter(known);
    for clip in optional {
        // Sources and their packed sheet may both have it.
        if !known.insert((clip.name.clone(), survivors(pool, &clip))) {
            continue;
        }
        if let Some(other) = animations.holder(&clip.name) {
            let message = format!(
                "its numbered frames make no animation {:?}, since {} has one of that name",
                clip.name,
                other.display()
            );
            pool.art.warnings.push(Warning::new(&clip.source, message));
        } else {
            animations.add(&clip.name, &clip.source);
            pool.implied.push(clip);
        }
    }
}

fn survivors(pool: &Pool, clip: &Clip) -> Vec<Option<usize>> {
    clip.pictures.iter().map(|&at| pool.survivors[at]).collect()
}

fn admit_files(pool: &mut Pool, animations: &mut Taken) {
    let mut newcomers = Vec::from_iter(
        (0..pool.files.len())
            .filter(|&at| pool.files[at].gives_way && !pool.files[at].pictures.is_empty()),
    );
    if newcomers.is_empty() {
        return;
    }
    newcomers.sort_by_key(|&at| Format::of(&[], &pool.files[at].path));
    let named = || {
        pool.files
            .iter()
            .filter(|it| !it.gives_way)
            .flat_map(|it| pool.names(it))
            .filter(|&(at, _)| pool.survivors[at] == Some(at))
    };
    let mut frames = Taken::of(named().map(|(at, name)| (name, &pool.art.pictures[at].source)));
    let mut by_name = HashMap::<_, _>::from_iter(named().map(|(at, name)| (name.to_owned(), at)));
    for at in newcomers {
        let file = &pool.files[at];
        let names = Vec::from_iter(pool.names(file).map(|(at, name)| (at, name.to_owned())));
        let is_twin = |(at, name): &(usize, String)| {
            by_name
                .get(name)
                .is_some_and(|&it| pool.art.pictures[it].looks_like(&pool.art.pictures[*at]))
        };
        let frame_clash =
            names.iter().find_map(|(_, name)| Some(("frame", name, frames.holder(name)?)));
        let clash = frame_clash.or_else(|| {
            file.clips
                .iter()
                .find_map(|it| Some(("animation", &it.name, animations.holder(&it.name)?)))
        });
        let Some((what, name, other)) = clash else {
            names.iter().for_each(|(_, name)| frames.add(name, &file.path));
            file.clips.iter().for_each(|clip| animations.add(&clip.name, &file.path));
            by_name.extend(names.into_iter().map(|(at, name)| (name, at)));
            continue;
        };
        if !(file.clips.is_empty() && names.iter().all(is_twin)) {
            let loss = if by_name
                .get(&file.name)
                .is_some_and(|&it| pool.art.pictures[it].source == file.path)
            {
                "its animation is left out"
            } else {
                "left out"
            };
            pool.warn(
                at,
                format!(
                    "{loss}, because its {what} {name:?} clashes with one from {}: rename one",
                    other.display()
                ),
            );
        }
        let file = &mut pool.files[at];
        pool.survivors[file.pictures.clone()].fill(None);
        (file.clips, file.optional_clips) = Default::default();
    }
}

/// The animations that the admitted pictures make. One that PNGs make by themselves stays as it is,
/// since settings and programs count its frames.
fn new_sequences(pool: &mut Pool) -> Vec<Clip> {
    if !pool.files.iter().any(|it| it.gives_way && !it.pictures.is_empty()) {
        return Vec::new();
    }
    let firsts = HashSet::<_>::from_iter(pool.implied.iter().map(|clip| clip.pictures[0]));
    let admitted = HashSet::<_>::from_iter(
        pool.files.iter().filter(|it| it.gives_way).flat_map(|it| it.pictures.clone()),
    );
    let mut further =
        of_loose_pictures(pool, |_| true, |names, folder| sequences(names.iter().copied(), folder));
    further.retain(|clip| {
        let mut newcomers = clip.pictures.iter().filter(|it| admitted.contains(it));
        if !clip.pictures.iter().any(|it| firsts.contains(it)) {
            return newcomers.next().is_some();
        }
        let message = format!(
            "it is a frame, but no part of the animation {:?} of PNGs: save it as PNG, or list the animation's `frames`",
            clip.name
        );
        let sources = newcomers.map(|&at| &pool.art.pictures[at].source);
        pool.art.warnings.extend(sources.map(|source| Warning::new(source, &message)));
        false
    });
    further
}

/// Completes each animation that one descriptor has begun under its plain name, and returns the others.
fn join(pool: &mut Pool, joined: Vec<Joined>, is_prefixing: bool) -> Vec<Clip> {
    let clips = pool.files.iter().enumerate().flat_map(|(file, it)| {
        it.clips.iter().enumerate().map(move |(at, clip)| (clip.name.clone(), (file, at)))
    });
    let (by_name, mut further) = (HashMap::<_, _>::from_iter(clips), Vec::new());
    for Joined { name, prefix, files, pictures } in joined {
        // The pages' own animations keep their rows, unless their frames take turns.
        let turns = pictures
            .windows(2)
            .filter(|pair| pool.art.pictures[pair[0]].source != pool.art.pictures[pair[1]].source)
            .count();
        if turns < files.len() {
            pictures
                .iter()
                .enumerate()
                .for_each(|(place, &at)| pool.places[at] = (pictures[0], place));
        }
        match by_name.get(&name).filter(|(file, _)| files.contains(file)) {
            Some(&(file, at)) => {
                // One that a descriptor lists in an order of its own stays as it is.
                let (begun, mut rest) = (&mut pool.files[file].clips[at].pictures, pictures.iter());
                if begun.iter().all(|it| rest.any(|other| other == it)) {
                    *begun = pictures;
                }
            }
            None => {
                let name = if is_prefixing && !prefix.is_empty() {
                    format!("{prefix}/{name}")
                } else {
                    name
                };
                further.push(Clip::new(name, pictures, pool.files[files[0]].path.clone()));
            }
        }
    }
    further
}

/// The names in one enum, and which file has each.
#[derive(Default)]
struct Taken {
    /// By variant. Even a clash that spelling out symbols would settle renames what is there.
    established: HashMap<String, Arc<Path>>,
    /// By plain variant, with their names.
    added: HashMap<String, Vec<(String, Arc<Path>)>>,
}

impl Taken {
    fn of<'a>(names: impl Iterator<Item = (&'a str, &'a Arc<Path>)>) -> Self {
        Self {
            established: names.map(|(name, path)| (variant_name(name), path.clone())).collect(),
            ..Self::default()
        }
    }

    fn holder(&self, name: &str) -> Option<Arc<Path>> {
        let variant = variant_name(name);
        let clashes = |(other, _): &&(String, _)| matches!(&variant_names(&[name, other])[..], [a, b] if a == b);
        self.established
            .get(&variant)
            .or_else(|| Some(&self.added.get(&variant)?.iter().find(clashes)?.1))
            .cloned()
    }

    fn add(&mut self, name: &str, path: &Arc<Path>) {
        self.added.entry(variant_name(name)).or_default().push((name.into(), path.clone()));
    }
}
