//! Animations whose numbered frames are spread over the descriptors of a multi-pack.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::pool::Pool;
use crate::import::file_art::ArtKind;
use crate::import::sequences::{of_descriptor, split_scale};
use crate::model::Clip;

/// Puts each such animation, whole, in the place of the parts that its descriptors have.
pub(super) fn join(pool: &mut Pool) {
    let mut packs = BTreeMap::<_, Vec<_>>::new();
    for file in pool.files.iter().filter(|it| it.kind == ArtKind::Descriptor && it.animates) {
        packs
            .entry((file.source.path.parent(), without_page_number(&file.stem)))
            .or_default()
            .push(file);
    }
    let mut found = Vec::new();
    for ((_, stem), files) in packs.into_iter().filter(|(_, files)| files.len() > 1) {
        let names = Vec::from_iter(files.iter().flat_map(|file| pool.names(file)));
        found.extend(of_descriptor(&names).into_iter().map(|sequence| (stem.clone(), sequence)));
    }
    for (stem, (name, pictures)) in found {
        let files = BTreeSet::from_iter(pictures.iter().map(|&picture| pool.file_of(picture)));
        // Where names repeat, these are several sheets of the same art, and no pages of one.
        let mut seen = HashSet::new();
        let has_repeats = !pictures.iter().all(|&it| seen.insert(&pool.art.pictures[it].name));
        // An animation that a descriptor lists in an order of its own stays as it is.
        let mut parts =
            files.iter().flat_map(|&file| &pool.files[file].clips).filter(|it| it.name == name);
        if files.len() == 1
            || has_repeats
            || !parts.all(|part| is_part_of(&part.pictures, &pictures))
        {
            continue;
        }
        for &file in &files {
            pool.files[file].clips.retain(|clip| clip.name != name);
        }
        let source = pool.art.pictures[pictures[0]].source.clone();
        let joint = pool.add_joint_clip(Clip::new(name, pictures, source));
        joint.takes_prefix = !stem.is_empty();
        joint.shares_frames = true;
        joint.stem = stem;
    }
}

/// Whether all of `part` is in `whole`, in the same order.
fn is_part_of(part: &[usize], whole: &[usize]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|picture| rest.any(|other| other == picture))
}

/// `ui/sheet-2@2x` is `ui/sheet@2x`.
fn without_page_number(stem: &str) -> String {
    let (stem, scale) = split_scale(stem);
    let start = stem.rfind('/').map_or(0, |at| at + 1);
    let Some(end) = stem[start..].rfind(|c: char| c.is_ascii_digit()).map(|at| start + at + 1)
    else {
        return [stem, scale].concat();
    };
    let before = stem[..end]
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .trim_end_matches(['-', '_', ' ', '.', '/']);
    [before, &stem[end..], scale].concat()
}
