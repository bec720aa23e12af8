//! Files whose names state a grid lose that part, unless the shorter names would clash.

use std::collections::HashMap;

use super::pool::{File, Pool};
use crate::import::file_art::ArtKind;
use crate::import::reading::NameKeys;
use crate::import::sequences::sequences;

pub(super) fn shorten(pool: &mut Pool, prefixes_animations: bool, name_keys: NameKeys) {
    if pool.files.iter().all(|file| file.short_name.is_none()) {
        return;
    }
    // For each name that a program would see, the files that give it, as if every name were shortened.
    let mut holders = HashMap::<_, Vec<usize>>::new();
    let mut add = |what: &'static str, name: &str, file: usize| {
        holders.entry((what, name_keys(&[name]).remove(0))).or_default().push(file);
    };
    // A packed sheet that lies among its sources has their names rightly.
    for (index, file) in pool.files.iter().enumerate().filter(|(_, it)| it.kind != ArtKind::Sheet) {
        if pool.kept(file).next().is_none() {
            continue;
        }
        if !file.kind.is_descriptor() {
            add("file", &shortened(file, &file.stem), index);
        }
        for (_, name) in pool.names(file) {
            add("frame", &shortened(file, name), index);
        }
        for clip in file
            .clips
            .iter()
            .filter(|clip| !prefixes_animations || clip.name.starts_with(&file.stem))
        {
            add("animation", &shortened(file, &clip.name), index);
        }
    }
    let loose = pool
        .files
        .iter()
        .enumerate()
        .filter(|(_, it)| it.kind == ArtKind::LoosePicture && it.animates);
    for (name, files) in
        sequences(&Vec::from_iter(loose.map(|(index, it)| (index, &*it.stem))), None)
    {
        add("animation", &name, files[0]);
    }

    for ((what, key), files) in holders {
        let is_shared =
            files.iter().any(|&file| pool.files[file].stem != pool.files[files[0]].stem);
        for file in files.into_iter().filter(|_| is_shared) {
            // Only a name that comes from the file's own can be cured by keeping that whole.
            let file = &mut pool.files[file];
            let is_own = |short: &String| key.starts_with(&name_keys(&[short])[0]);
            file.short_name.take_if(|short| what != "animation" || is_own(short));
        }
    }
    for file in pool.files.iter_mut().filter(|it| it.short_name.is_some()) {
        let mut clips = std::mem::take(&mut file.clips);
        let mut grids = std::mem::take(&mut file.groups.grids);
        let frames =
            pool.art.pictures[file.pictures.clone()].iter_mut().flat_map(|it| &mut it.name);
        for name in frames
            .chain(clips.iter_mut().map(|it| &mut it.name))
            .chain(grids.iter_mut().map(|it| &mut it.name))
        {
            *name = shortened(file, name);
        }
        file.clips = clips;
        file.groups.grids = grids;
        file.stem = shortened(file, &file.stem);
    }
}

/// What `name` would be if its file had the shorter name.
fn shortened(file: &File, name: &str) -> String {
    match (&file.short_name, name.strip_prefix(&file.stem)) {
        (Some(short), Some(rest)) => format!("{short}{rest}"),
        _ => name.into(),
    }
}
