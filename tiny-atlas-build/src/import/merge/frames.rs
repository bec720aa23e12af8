//! Frames that two files give one name.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::clashes::Clash;
use super::pool::Pool;
use crate::import::file_art::ArtKind;
use crate::model::Picture;

/// Names the frames of each descriptor and sheet after it.
pub(super) fn prefix(pool: &mut Pool) {
    for file in pool.files.iter().filter(|it| it.kind.is_descriptor() || it.kind == ArtKind::Sheet)
    {
        for name in pool.art.pictures[file.pictures.clone()].iter_mut().flat_map(|it| &mut it.name)
        {
            *name = format!("{}/{name}", file.stem);
        }
    }
}

/// Merges equal frames of one name, and returns the clashes of different ones. With `may_rename`, those
/// get names of their own if they can.
pub(super) fn settle(pool: &mut Pool, may_rename: bool) -> Vec<Clash> {
    let mut files = Vec::from_iter(&pool.files);
    files.sort_by_key(|file| file.kind);
    let mut firsts = HashMap::new();
    let mut repeats = BTreeMap::<usize, Vec<usize>>::new();
    for (index, name) in files.into_iter().flat_map(|file| pool.names(file)) {
        let first = *firsts.entry(name).or_insert(index);
        if first != index {
            repeats.entry(first).or_default().push(index);
        }
    }
    let mut taken =
        HashSet::<String>::from_iter(firsts.into_keys().filter(|_| may_rename).map(String::from));
    let mut clashes = Vec::new();
    for (first, later) in repeats {
        let mut different = vec![first];
        different.extend(later.into_iter().filter(|&index| !merge_into(pool, first, index)));
        if different.len() == 1 {
            continue;
        }
        let clash = Clash {
            what: "frame",
            name: pool.art.pictures[first].name.clone().unwrap_or_default(),
            files: different.iter().map(|&index| pool.file_of(index)).collect(),
        };
        match clash.distinct_names(pool) {
            Some(names) if may_rename && names.iter().all(|name| taken.insert(name.clone())) => {
                for (index, name) in different.into_iter().zip(names) {
                    clash.warn_of_renaming(pool, pool.file_of(index), &name);
                    pool.art.pictures[index].name = Some(name);
                }
            }
            _ => clashes.push(clash),
        }
    }
    clashes
}

/// Makes one frame of two, if they are the same or the later is exported from the first.
fn merge_into(pool: &mut Pool, first: usize, later: usize) -> bool {
    let first_file = pool.file_of(first);
    let later_file = pool.file_of(later);
    let later_picture = pool.art.pictures[later].clone();
    if pool.art.pictures[first].looks_like(&later_picture) {
        fill_in(&mut pool.art.pictures[first], later_picture);
    } else if pool.files[first_file].kind.is_aseprite()
        && pool.files[later_file].kind == ArtKind::AsepriteExport
    {
        let source = pool.files[first_file].source.path.clone();
        let frame = later_picture.describe();
        pool.warn(
            later_file,
            format_args!(
                "its {frame} differs from that of {}, which is packed instead",
                source.display()
            ),
        );
    } else {
        return false;
    }
    pool.kept_as[later] = Some(first);
    pool.files[first_file].shares_frames = true;
    pool.files[later_file].shares_frames = true;
    true
}

/// Takes from an equal picture whatever only that one says.
fn fill_in(picture: &mut Picture, equal: Picture) {
    picture.pivot = picture.pivot.or(equal.pivot);
    picture.duration_ms = picture.duration_ms.or(equal.duration_ms);
    picture.border = picture.border.or(equal.border);
    if picture.marks() == 0 {
        picture.slices = equal.slices;
        picture.events = equal.events;
    }
}
