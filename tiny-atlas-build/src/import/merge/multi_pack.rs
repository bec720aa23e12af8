//! Animations whose numbered frames are spread over the descriptors of a multi-pack.

use std::collections::{BTreeMap, HashSet};

use super::pool::Pool;
use crate::import::file::Role;
use crate::import::sequences::{of_descriptor, split_scale};

pub(super) struct Joined {
    pub(super) name: String,
    /// What the descriptors' names have in common.
    pub(super) prefix: String,
    pub(super) files: Vec<usize>,
    pub(super) pictures: Vec<usize>,
}

pub(super) fn joined(pool: &Pool) -> Vec<Joined> {
    let mut packs = BTreeMap::<_, Vec<_>>::new();
    for (at, file) in
        pool.files.iter().enumerate().filter(|(_, it)| it.role == Role::Descriptor && !it.gives_way)
    {
        packs.entry((file.path.parent(), without_page_number(file.stem()))).or_default().push(at);
    }
    let mut joined = Vec::new();
    for ((_, prefix), files) in packs.into_iter().filter(|(_, files)| files.len() > 1) {
        let names = Vec::from_iter(files.iter().flat_map(|&at| pool.names(&pool.files[at])));
        let file_of = |picture: usize| {
            files[files.partition_point(|&at| pool.files[at].pictures.end <= picture)]
        };
        let (numbered, further) = of_descriptor(&names);
        for (name, pictures) in numbered.into_iter().chain(further) {
            let mut files = Vec::from_iter(pictures.iter().map(|&it| file_of(it)));
            files.sort_unstable();
            files.dedup();
            // Where names repeat, these are several sheets of the same art and no pages of one.
            let mut seen = HashSet::new();
            if files.len() > 1
                && pictures.iter().all(|&it| seen.insert(&pool.art.pictures[it].name))
            {
                joined.push(Joined { name, prefix: prefix.clone(), files, pictures });
            }
        }
    }
    joined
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
