//! Files that lie beside a better copy of themselves.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::pool::{File, Pool};
use crate::image::Format;
use crate::import::file_art::ArtKind;

/// Of files that differ only in their extension and whose names clash, keeps the best format.
pub(super) fn drop_lesser_formats(pool: &mut Pool) {
    let mut namesakes = HashMap::<_, Vec<_>>::new();
    for (index, file) in pool.files.iter().enumerate() {
        if !file.kind.is_descriptor() {
            namesakes
                .entry((file.source.path.parent().map(Path::as_os_str), &*file.stem))
                .or_default()
                .push(index);
        }
    }
    let mut beaten = BTreeMap::new();
    for mut indices in namesakes.into_values().filter(|it| it.len() > 1) {
        // An Aseprite file has no format of image, and so comes first.
        indices.sort_by_key(|&index| Format::of(&[], &pool.files[index].source.path));
        for (place, &index) in indices.iter().enumerate() {
            let mut better = indices[..place].iter().filter(|it| !beaten.contains_key(*it));
            if let Some(&winner) =
                better.find(|&&it| names_clash(pool, &pool.files[it], &pool.files[index]))
            {
                beaten.insert(index, winner);
            }
        }
    }
    for (index, winner) in beaten {
        let winner = pool.files[winner].source.path.clone();
        pool.warn(
            index,
            format_args!(
                "left out, since {} has the same names in a better format",
                winner.display()
            ),
        );
        let file = &mut pool.files[index];
        pool.kept_as[file.pictures.clone()].fill(None);
        file.clips.clear();
        file.casts.clear();
        file.groups = Default::default();
    }
}

/// Whether two files give one name to different frames, or to different animations.
fn names_clash(pool: &Pool, one: &File, other: &File) -> bool {
    let pictures = &pool.art.pictures;
    let frames =
        HashMap::<_, _>::from_iter(pool.names(one).map(|(index, name)| (name, &pictures[index])));
    let clips = HashMap::<_, _>::from_iter(one.clips.iter().map(|clip| (&clip.name, clip)));
    pool.names(other)
        .any(|(index, name)| frames.get(name).is_some_and(|it| !it.looks_like(&pictures[index])))
        || other
            .clips
            .iter()
            .any(|clip| clips.get(&clip.name).is_some_and(|it| !pool.look_alike(it, clip)))
}

/// Leaves out the JSON export of an Aseprite file that is there itself, if their names would clash.
pub(super) fn drop_exports(pool: &mut Pool) {
    let sources = || pool.files.iter().enumerate().filter(|(_, it)| it.kind.is_aseprite());
    let by_prefix = HashMap::<_, _>::from_iter(sources().map(|(index, it)| (it.prefix(), index)));
    let by_stem = HashMap::<_, _>::from_iter(sources().map(|(index, it)| (&*it.stem, index)));
    let mut pairs = BTreeSet::new();
    for (index, export) in pool.files.iter().enumerate() {
        if export.kind != ArtKind::AsepriteExport {
            continue;
        }
        if let Some(&source) = by_prefix.get(export.prefix()) {
            let tags = HashSet::<_>::from_iter(pool.files[source].clips.iter().map(|it| &it.name));
            if export.clips.iter().any(|clip| tags.contains(&clip.name)) {
                pairs.insert((index, source));
            }
        }
        // Under any file name, its `hero 0` and the source's `hero_0` would be one name in a program.
        for (_, name) in pool.names(export) {
            if let Some((title, number)) = name.rsplit_once(' ')
                && number.parse::<u16>().is_ok()
                && let Some(&source) = by_stem.get(title)
            {
                pairs.insert((index, source));
            }
        }
    }
    for (export, source) in pairs {
        drop_export(pool, export, source);
    }
}

fn drop_export(pool: &mut Pool, index: usize, source: usize) {
    let export = &pool.files[index];
    let source = pool.files[source].source.clone();
    // An export of several sprites keeps those that are not this one.
    let title = source.name.rsplit('/').next().unwrap_or_default();
    let is_of_source = |name: &str| {
        name.strip_prefix(title).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let own = pool.names(export).filter(|(_, name)| is_of_source(name));
    let mut dropped = BTreeSet::from_iter(own.map(|(picture, _)| picture));
    if dropped.is_empty() {
        dropped.extend(export.pictures.clone());
    }
    for &picture in &dropped {
        pool.kept_as[picture] = None;
    }
    pool.files[index].clips.retain(|clip| !clip.pictures.iter().any(|it| dropped.contains(it)));
    pool.warn(
        index,
        format_args!(
            "what it exports of {} is left out, and read from that file",
            source.path.display()
        ),
    );
}
