//! Casts, grids and fonts that two files give one name.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::clashes::Clash;
use super::pool::{File, Pool};
use crate::Cast;
use crate::settings::Settings;

/// A font of the settings takes the place of an input sheet's.
pub(super) fn drop_replaced_fonts(pool: &mut Pool, settings: &Settings) {
    for file in &mut pool.files {
        for font in
            file.groups.fonts.extract_if(.., |it| settings.fonts.contains_key(&it.info.name))
        {
            for &glyph in font.pictures.values().filter(|&&it| pool.art.pictures[it].name.is_none())
            {
                pool.kept_as[glyph] = None;
            }
        }
    }
}

/// A level from its editor's file takes the place of an input sheet's, with the frames that only that one has.
pub(super) fn drop_replaced_levels(pool: &mut Pool, names: &HashSet<&str>) {
    for file in &mut pool.files {
        let mut unused = HashSet::new();
        for mut level in file.groups.levels.extract_if(.., |it| names.contains(&*it.name)) {
            level.for_each_picture(&mut |picture| _ = unused.insert(*picture));
        }
        for level in &mut file.groups.levels {
            level.for_each_picture(&mut |picture| _ = unused.remove(picture));
        }
        unused.into_iter().for_each(|picture| pool.kept_as[picture] = None);
    }
}

/// Merges those that are the same, and names the others after their files. Returns the clashes that remain.
pub(super) fn settle(pool: &mut Pool) -> Vec<Clash> {
    join_casts(pool);
    // An image and its packed sheet have the same grid.
    let mut seen = HashSet::new();
    for file in &mut pool.files {
        file.groups.renumber(|index| pool.kept_as[index]);
        file.groups.grids.retain(|grid| seen.insert(grid.clone()));
    }
    let mut clashes =
        rename(pool, "cast", |file| file.casts.iter_mut().map(|it| &mut it.name).collect());
    clashes.extend(rename(pool, "grid", |file| {
        file.groups.grids.iter_mut().map(|it| &mut it.name).collect()
    }));
    clashes.extend(rename(pool, "font", |file| {
        file.groups.fonts.iter_mut().map(|it| &mut it.info.name).collect()
    }));
    clashes
}

/// Makes one cast of those that differ only in their actors.
fn join_casts(pool: &mut Pool) {
    let mut firsts = HashMap::new();
    for file in 0..pool.files.len() {
        for cast in std::mem::take(&mut pool.files[file].casts) {
            let Cast { name, pattern, states, facings, mirrors, unfaced, fallbacks, .. } =
                cast.clone();
            let key = (name, pattern, states, facings, mirrors, unfaced, fallbacks);
            let own_place = (file, pool.files[file].casts.len());
            let place = *firsts.entry(key).or_insert(own_place);
            if place == own_place || !add_actors(&mut pool.files[place.0].casts[place.1], &cast) {
                pool.files[file].casts.push(cast);
            }
        }
    }
}

/// Gives `cast` the actors of `other`, unless the two take one actor from different art.
fn add_actors(cast: &mut Cast, other: &Cast) -> bool {
    let known = HashSet::<String>::from_iter(cast.actors.iter().cloned());
    let (shared, new): (Vec<_>, Vec<_>) = other.actors.iter().partition(|it| known.contains(*it));
    if shared.into_iter().any(|actor| cast.art_names.get(actor) != other.art_names.get(actor)) {
        return false;
    }
    cast.actors.extend(new.into_iter().cloned());
    cast.art_names.extend(other.art_names.clone());
    true
}

/// Gives things of one name in several files a name each.
fn rename(
    pool: &mut Pool,
    what: &'static str,
    names_in: fn(&mut File) -> Vec<&mut String>,
) -> Vec<Clash> {
    let mut holders = BTreeMap::<String, Vec<usize>>::new();
    for (index, file) in pool.files.iter_mut().enumerate() {
        for name in names_in(file) {
            holders.entry(name.clone()).or_default().push(index);
        }
    }
    let mut taken = HashSet::<String>::from_iter(holders.keys().cloned());
    let mut clashes = Vec::new();
    for (name, files) in holders.into_iter().filter(|(_, files)| files.len() > 1) {
        let clash = Clash { what, name, files };
        let Some(new_names) = clash
            .distinct_names(pool)
            .filter(|it| it.iter().all(|name| taken.insert(name.clone())))
        else {
            clashes.push(clash);
            continue;
        };
        for (&file, new_name) in clash.files.iter().zip(new_names) {
            clash.warn_of_renaming(pool, file, &new_name);
            if let Some(name) =
                names_in(&mut pool.files[file]).into_iter().find(|it| **it == clash.name)
            {
                *name = new_name;
            }
        }
    }
    clashes
}
