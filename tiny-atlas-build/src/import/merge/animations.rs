//! The animations of numbered pictures, and animations that two files give one name.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::clashes::Clash;
use super::pool::{File, Pool};
use crate::import::file_art::ArtKind;
use crate::import::reading::NameKeys;
use crate::import::sequences::sequences;
use crate::model::Clip;

/// Names the animations, and returns the clashes that remain.
pub(super) fn settle(pool: &mut Pool, prefix_all: bool, name_keys: NameKeys) -> Vec<Clash> {
    add_sequences(pool);
    drop_repeats(pool);
    if prefix_all {
        // An animation that is named after its file stays as it is.
        let is_named_after = |file: &File| file.clips.iter().all(|clip| clip.name == file.stem);
        for file in pool.files.iter_mut().filter(|it| it.takes_prefix && !is_named_after(it)) {
            file.prefix_clips();
        }
    } else {
        prefix_clashing(pool, name_keys);
    }
    drop_repeats(pool);
    if prefix_all {
        rename_clashing(pool, name_keys);
    }
    find_clashes(pool, name_keys).into_iter().map(|(clash, _)| clash).collect()
}

/// Adds the animations that the numbered pictures of each input folder make.
fn add_sequences(pool: &mut Pool) {
    let mut by_folder = BTreeMap::<_, Vec<_>>::new();
    let mut seen = HashSet::new();
    for file in pool.files.iter().filter(|it| it.kind == ArtKind::LoosePicture && it.animates) {
        // An Aseprite file says itself what the frames that were exported from it make.
        if let Some(picture) = pool.kept_as[file.pictures.start]
            && !pool.files[pool.file_of(picture)].kind.is_aseprite()
            && seen.insert(picture)
        {
            by_folder
                .entry(file.source.folder.as_deref())
                .or_default()
                .push((picture, &*file.stem));
        }
    }
    let found =
        Vec::from_iter(by_folder.into_iter().flat_map(|(folder, names)| sequences(&names, folder)));
    for (name, pictures) in found {
        let source = pool.art.pictures[pictures[0]].source.clone();
        let joint = pool.add_joint_clip(Clip::new(name, pictures, source));
        joint.kind = ArtKind::LoosePicture;
        joint.shares_frames = true;
    }
}

/// Sources and their packed sheet have the same animations, as well as the same frames.
fn drop_repeats(pool: &mut Pool) {
    let mut order =
        Vec::from_iter((0..pool.files.len()).filter(|&it| pool.files[it].shares_frames));
    order.sort_by_key(|&index| pool.files[index].kind);
    let mut firsts = HashMap::<String, Clip>::new();
    let mut unused = HashSet::new();
    for &index in &order {
        for clip in std::mem::take(&mut pool.files[index].clips) {
            if firsts.get(&clip.name).is_some_and(|first| pool.look_alike(first, &clip)) {
                // A sheet's unnamed rows are there only for their animation.
                unused.extend(
                    clip.pictures.into_iter().filter(|&it| pool.art.pictures[it].name.is_none()),
                );
            } else {
                firsts.entry(clip.name.clone()).or_insert_with(|| clip.clone());
                pool.files[index].clips.push(clip);
            }
        }
    }
    for picture in
        order.iter().flat_map(|&index| &pool.files[index].clips).flat_map(|it| &it.pictures)
    {
        unused.remove(picture);
    }
    for picture in unused {
        pool.kept_as[picture] = None;
    }
}

/// The animations of several files that a program could not tell apart, with each one's index in its file.
fn find_clashes(pool: &Pool, name_keys: NameKeys) -> Vec<(Clash, Vec<usize>)> {
    let mut names = Vec::new();
    let mut places = Vec::new();
    for (file, File { clips, .. }) in pool.files.iter().enumerate() {
        names.extend(clips.iter().map(|clip| clip.name.as_str()));
        places.extend((0..clips.len()).map(|clip| (file, clip)));
    }
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    for (index, key) in name_keys(&names).into_iter().enumerate() {
        by_key.entry(key).or_default().push(index);
    }
    let mut clashes = Vec::new();
    for mut members in by_key.into_values() {
        // Where names that differ are all one file's, or all made of numbered pictures, no prefix
        // would help. The generator says so, and the macro's `rename` settles it.
        members.dedup_by_key(|index| places[*index].0);
        let is_sequence =
            |&index: &usize| pool.files[places[index].0].kind == ArtKind::LoosePicture;
        let spellings = HashSet::<_>::from_iter(members.iter().map(|&index| names[index]));
        if members.len() > 1
            && !(members.iter().all(is_sequence) && spellings.len() == members.len())
        {
            let (files, clips) = members.iter().map(|&index| places[index]).unzip();
            clashes
                .push((Clash { what: "animation", name: names[members[0]].into(), files }, clips));
        }
    }
    clashes
}

/// Two characters may each have an `idle`: then all their animations take their files' names.
fn prefix_clashing(pool: &mut Pool, name_keys: NameKeys) {
    let mut clashes = find_clashes(pool, name_keys);
    // If one of them kept the name, it might be a new file that has taken it over.
    clashes.retain(|(clash, _)| clash.files.iter().all(|&it| pool.files[it].takes_prefix));
    for (Clash { files, .. }, clips) in clashes {
        for (file, clip) in files.into_iter().zip(clips) {
            if !pool.files[file].takes_prefix {
                continue;
            }
            let name = &pool.files[file].clips[clip].name;
            let message = format!(
                "another input also has an animation {name:?}, so this file's are named like \"{}/{name}\"; \
                 set `prefix_animations` to name all animations that way",
                pool.files[file].prefix()
            );
            pool.warn(file, message);
            pool.art.has_prefixed_clashes = true;
            pool.files[file].prefix_clips();
        }
    }
}

fn rename_clashing(pool: &mut Pool, name_keys: NameKeys) {
    for (clash, clips) in find_clashes(pool, name_keys) {
        let names = clash.distinct_names(pool).unwrap_or_default();
        for ((&file, clip), name) in clash.files.iter().zip(clips).zip(names) {
            clash.warn_of_renaming(pool, file, &name);
            pool.files[file].clips[clip].name = name;
        }
    }
}
