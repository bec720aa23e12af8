//! Animations that two files give one name.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::pool::{File, Pool};
use crate::import::file::Role;
use crate::import::naming::make_unique;
use crate::import::sequences::{Sequence, sequences};
use crate::model::Clip;

/// Names the animations, and describes the clashes that remain. With `prefix_all` none do.
pub(super) fn settle(pool: &mut Pool, prefix_all: bool) -> Vec<String> {
    pool.implied = of_loose_pictures(
        pool,
        |file| !file.gives_way,
        |names, folder| sequences(names.iter().copied(), folder),
    );
    drop_twins(pool);
    if prefix_all {
        // An animation that is named after its file already stays as it is.
        let is_own = |it: &File| {
            it.is_prefixed
                || it.optional_clips.is_empty() && it.clips.iter().all(|clip| clip.name == it.name)
        };
        pool.files.iter_mut().filter(|it| !is_own(it)).for_each(File::prefix_clips);
    } else {
        prefix_clashing(pool);
    }
    drop_twins(pool);
    if prefix_all {
        rename_repeats(pool);
    }
    let mut sources = HashMap::new();
    let clashes = established(pool).filter_map(|clip| {
        let (first, source) = (sources.insert(&clip.name, &clip.source)?, clip.source.display());
        Some(format!(
            "{source}: its animation {:?} has the same name as one from {}",
            clip.name,
            first.display()
        ))
    });
    clashes.collect()
}

/// The animations that `find` sees among the chosen loose pictures of each input folder.
pub(super) fn of_loose_pictures(
    pool: &Pool,
    is_chosen: impl Fn(&File) -> bool,
    find: impl Fn(&[(usize, &str)], Option<&str>) -> Vec<Sequence>,
) -> Vec<Clip> {
    let aseprite_files = pool.files.iter().filter(|it| it.role == Role::Aseprite && it.has_twin);
    let from_aseprite = HashSet::<_>::from_iter(aseprite_files.flat_map(|it| it.pictures.clone()));
    let (mut by_folder, mut seen) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
    for file in pool.files.iter().filter(|it| it.role == Role::LoosePicture && is_chosen(it)) {
        // An Aseprite file says itself what the frames that were exported from it make.
        if let Some(picture) = pool.survivors[file.pictures.start]
            .filter(|it| !from_aseprite.contains(it) && seen.insert(*it))
        {
            by_folder
                .entry(file.folder.as_deref())
                .or_default()
                .push((picture, file.name.as_str()));
        }
    }
    let found = by_folder.into_iter().flat_map(|(folder, names)| find(&names, folder));
    found
        .map(|(name, pictures)| {
            Clip::new(name, pictures.clone(), pool.art.pictures[pictures[0]].source.clone())
        })
        .collect()
}

/// The animations that give way to none.
pub(super) fn established(pool: &Pool) -> impl Iterator<Item = &Clip> {
    pool.files.iter().filter(|it| !it.gives_way).flat_map(|it| &it.clips).chain(&pool.implied)
}

/// Sources and their packed sheet have the same animations as well as the same frames.
fn drop_twins(pool: &mut Pool) {
    let mut order = Vec::from_iter(pool.files.iter_mut().filter(|it| it.has_twin));
    order.sort_by_key(|file| file.role);
    let (pictures, survivors) = (&pool.art.pictures, &pool.survivors);
    let is_same = |(&a, &b): (&usize, &usize)| {
        survivors[a] == survivors[b] || pictures[a].looks_like(&pictures[b])
    };
    let (mut kept, mut orphans) = (HashMap::<String, Vec<usize>>::new(), HashSet::new());
    for clips in order.iter_mut().map(|file| &mut file.clips).chain([&mut pool.implied]) {
        clips.retain(|clip| {
            let first = kept.get(&clip.name).filter(|it| it.len() == clip.pictures.len());
            let is_twin = first.is_some_and(|first| first.iter().zip(&clip.pictures).all(is_same));
            // A sheet's unnamed rows are there only for their animation.
            orphans.extend(
                clip.pictures.iter().copied().filter(|&it| is_twin && pictures[it].name.is_none()),
            );
            kept.entry(clip.name.clone()).or_insert_with(|| clip.pictures.clone());
            !is_twin
        });
    }
    order
        .iter()
        .flat_map(|it| &it.clips)
        .flat_map(|it| &it.pictures)
        .for_each(|it| _ = orphans.remove(it));
    orphans.into_iter().for_each(|picture| pool.survivors[picture] = None);
}

/// Two characters may each have an `idle`: then all their animations take their files' names.
fn prefix_clashing(pool: &mut Pool) {
    let mut seen = HashSet::new();
    let clashing = HashSet::<_>::from_iter(
        established(pool).map(|it| &it.name).filter(|&it| !seen.insert(it)).cloned(),
    );
    for at in 0..pool.files.len() {
        let file = &pool.files[at];
        let clash = file.clips.iter().find(|it| clashing.contains(&it.name));
        let Some(Clip { name, .. }) = clash.filter(|_| !file.gives_way && !file.is_prefixed) else {
            continue;
        };
        let message = format!(
            "another input also has an animation {name:?}, so this file's are named like \"{}/{name}\"; set `prefix_animations` to name all animations that way",
            file.prefix()
        );
        pool.warn(at, message);
        pool.files[at].prefix_clips();
    }
}

fn rename_repeats(pool: &mut Pool) {
    let own = pool.files.iter_mut().filter(|it| !it.gives_way).flat_map(|it| &mut it.clips);
    let mut clips = Vec::from_iter(own.chain(&mut pool.implied));
    let renamed = HashMap::<_, _>::from_iter(
        make_unique(clips.iter_mut().map(|it| &mut it.name))
            .into_iter()
            .map(|(old, new)| (new, old)),
    );
    for (clip, old) in clips.iter().filter_map(|clip| Some((clip, renamed.get(&clip.name)?))) {
        let message = format!(
            "another input also has an animation {old:?}, so this one is named {:?}",
            clip.name
        );
        pool.art.warnings.push(crate::Warning::new(&clip.source, message));
    }
}
