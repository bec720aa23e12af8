//! Frames that two files give one name.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::pool::{File, Pool};
use crate::import::file::Role;
use crate::import::naming::make_unique;
use crate::model::Picture;

/// Leaves out the export of an Aseprite file that is there itself, if their names would clash.
pub(super) fn drop_exports(pool: &mut Pool) {
    let sources = || pool.files.iter().enumerate().filter(|(_, it)| it.role == Role::Aseprite);
    let by_prefix = HashMap::<_, _>::from_iter(sources().map(|(at, it)| (it.prefix(), at)));
    let by_name = HashMap::<_, _>::from_iter(sources().map(|(at, it)| (&*it.name, at)));
    let mut pairs = BTreeSet::new();
    for (at, export) in pool.files.iter().enumerate().filter(|it| it.1.role == Role::AsepriteExport)
    {
        let has_same_tag = |&&source: &&usize| {
            let tags = HashSet::<_>::from_iter(pool.files[source].clips.iter().map(|it| &it.name));
            export.clips.iter().any(|clip| tags.contains(&clip.name))
        };
        // Under any file name, its `hero 0` and the source's `hero_0` would be one variant.
        let titles = pool.names(export).filter_map(|(_, name)| name.rsplit_once(' '));
        let titled =
            titles.filter(|it| it.1.parse::<u16>().is_ok()).filter_map(|it| by_name.get(it.0));
        let namesake = by_prefix.get(export.prefix()).filter(has_same_tag);
        pairs.extend(namesake.into_iter().chain(titled).map(|&source| (at, source)));
    }
    pairs.into_iter().for_each(|(export, source)| drop_export(pool, export, source));
}

fn drop_export(pool: &mut Pool, at: usize, source: usize) {
    let (export, source) = (&pool.files[at], &pool.files[source]);
    // An export of several sprites keeps those that are not this one.
    let title = source.name.rsplit('/').next().unwrap_or_default();
    let is_of_source = |name: &str| {
        name.strip_prefix(title).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let own = BTreeSet::from_iter(
        pool.names(export).filter(|(_, name)| is_of_source(name)).map(|(at, _)| at),
    );
    let dropped = if own.is_empty() { export.pictures.clone().collect() } else { own };
    let message = format!(
        "what it exports of {} is left out, and read from that file",
        source.path.display()
    );
    pool.warn(at, message);
    dropped.iter().for_each(|&picture| pool.survivors[picture] = None);
    let File { clips, optional_clips, .. } = &mut pool.files[at];
    for clips in [clips, optional_clips] {
        clips.retain(|clip| !clip.pictures.iter().any(|it| dropped.contains(it)));
    }
}

/// Names the frames of each descriptor and sheet after it.
pub(super) fn prefix(pool: &mut Pool) {
    for file in pool.files.iter().filter(|it| it.is_packed_already()) {
        for name in pool.art.pictures[file.pictures.clone()].iter_mut().flat_map(|it| &mut it.name)
        {
            *name = format!("{}/{name}", file.stem());
        }
    }
}

/// Makes one frame of each name, and describes the clashes that remain. With `may_rename` none do.
pub(super) fn settle(pool: &mut Pool, may_rename: bool) -> Vec<String> {
    let mut order = Vec::from_iter((0..pool.files.len()).filter(|&at| !pool.files[at].gives_way));
    order.sort_by_key(|&at| pool.files[at].role);
    let named = order
        .iter()
        .flat_map(|&file| pool.names(&pool.files[file]).map(move |(at, name)| (name, (at, file))));
    let (mut firsts, mut pairs) = (HashMap::new(), Vec::new());
    for (name, later) in named {
        pairs.extend(
            Some((*firsts.entry(name).or_insert(later), later))
                .filter(|(first, _)| *first != later),
        );
    }
    let mut clashing = Vec::new();
    for ((first, first_file), (later, file)) in pairs {
        let (winner, loser) = (&pool.files[first_file], &pool.files[file]);
        let is_export = winner.role == Role::Aseprite
            && matches!(loser.role, Role::AsepriteExport | Role::Frames | Role::LoosePicture)
            && is_exported_from(loser, winner);
        if pool.art.pictures[first].looks_like(&pool.art.pictures[later]) {
            let twin = pool.art.pictures[later].clone();
            fill_in(&mut pool.art.pictures[first], twin);
        } else if is_export {
            let name = pool.art.pictures[later].describe();
            pool.warn(
                file,
                format!(
                    "its {name} differs from that of {}, which is packed instead",
                    winner.path.display()
                ),
            );
        } else {
            clashing.push((first, later, file));
            continue;
        }
        pool.survivors[later] = Some(first);
        (pool.files[first_file].has_twin, pool.files[file].has_twin) = (true, true);
    }
    if may_rename && !clashing.is_empty() {
        rename(pool, &clashing);
        return Vec::new();
    }
    let describe = |&(first, later, _): &(usize, usize, usize)| {
        let (first, later) = (&pool.art.pictures[first], &pool.art.pictures[later]);
        format!(
            "{}: its {} has the same name as one from {}",
            later.source.display(),
            later.describe(),
            first.source.display()
        )
    };
    clashing.iter().map(describe).collect()
}

/// Namesakes in two inputs, such as `hero/idle.aseprite` and `slime/idle.png`, are not related.
fn is_exported_from(export: &File, source: &File) -> bool {
    export.role == Role::AsepriteExport || export.path.parent() == source.path.parent()
}

/// Takes from an equal picture whatever only that one says.
fn fill_in(picture: &mut Picture, twin: Picture) {
    picture.pivot = picture.pivot.or(twin.pivot);
    picture.duration_ms = picture.duration_ms.or(twin.duration_ms);
    picture.border = picture.border.or(twin.border);
    if picture.marks() == 0 {
        (picture.slices, picture.events) = (twin.slices, twin.events);
    }
}

/// Gives the later picture of each pair a name of its own.
fn rename(pool: &mut Pool, clashing: &[(usize, usize, usize)]) {
    let later = BTreeSet::from_iter(clashing.iter().map(|&(_, later, _)| later));
    let pictures =
        pool.art.pictures.iter_mut().enumerate().filter(|&(at, _)| pool.survivors[at] == Some(at));
    let (last, first): (Vec<_>, Vec<_>) = pictures.partition(|(at, _)| later.contains(at));
    let mut seen = HashSet::new();
    // Those that give way may still repeat a name, and are settled later.
    let first = first
        .into_iter()
        .filter_map(|(_, it)| it.name.as_mut())
        .filter(|name| seen.insert(name.to_string()));
    make_unique(first.chain(last.into_iter().filter_map(|(_, it)| it.name.as_mut())));
    for &(first, later, file) in clashing {
        let (first, later) = (&pool.art.pictures[first], &pool.art.pictures[later]);
        pool.warn(
            file,
            format!(
                "{} has a {} too, so this file's is the {}",
                first.source.display(),
                first.describe(),
                later.describe()
            ),
        );
    }
}
