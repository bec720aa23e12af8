//! Changes the art as the settings say.

mod animations;
mod casts;
mod colors;
mod frames;
mod gba;
mod objects;
mod recolors;
mod scale;
mod select;
mod work;

use std::collections::BTreeMap;

use animations::{Use, define, listed_pictures, set_frames, set_playback};
pub(crate) use casts::add_casts;
use casts::animate_lone_frames;
pub(crate) use colors::reduce_singly;
use frames::apply_to_frame;
pub(crate) use gba::apply_gba;
pub(crate) use objects::check_objects;
pub(crate) use scale::scale_and_fit_colors;
use select::Names;
use work::Work;

use crate::model::{Art, Clip, Picture};
use crate::settings::{AnimationSettings, FrameSettings, Merge, Settings, Table, Tables};
use crate::support::error::{Error, ErrorKind, Result};

/// One pattern can be wrong for every frame, and each hint takes a search.
const MAX_LISTED_FAULTS: usize = 50;

/// Makes the animations and copies that the settings ask for, and applies the tables of frames and of animations.
pub(crate) fn apply(settings: &Settings, art: &mut Art) -> Result<()> {
    let work = &mut Work::default();
    let mut errors = Vec::new();
    // An animation is copied with its frames, unless it is made of copies itself.
    let is_copy = |frame: &String| {
        settings.recolors.keys().any(|name| recolors::after(name, frame).is_some())
    };
    let lists_copies =
        |table: &Table<AnimationSettings>| table.settings.frames.iter().flatten().any(is_copy);
    animate_lone_frames(settings, art)?;
    define_animations(&settings.animations, |table| !lists_copies(table), art, work, &mut errors)?;
    let copies = recolors::add_copies(&settings.recolors, art)?;
    if !settings.recolors.is_empty() {
        animate_lone_frames(settings, art)?;
        define_animations(&settings.animations, lists_copies, art, work, &mut errors)?;
    }
    if settings.frames.is_empty() && settings.animations.is_empty() {
        return Ok(());
    }

    // An animation that could not be made would be missed by its other tables too.
    let are_all_made = errors.is_empty();
    let mut of_frames =
        tables_of_each(&settings.frames, &Names::of_frames(art), work, &mut errors)?;
    let mut of_clips = BTreeMap::new();
    if are_all_made {
        of_clips =
            tables_of_each(&settings.animations, &Names::of_animations(art), work, &mut errors)?;
    }
    inherit(&mut of_frames, &copies.pictures);
    inherit(&mut of_clips, &copies.clips);

    let mut own_settings = BTreeMap::new();
    for (&index, tables) in &of_frames {
        let picture = &mut art.pictures[index];
        let applied = apply_to_frame(&FrameSettings::merged(tables.iter().copied()), picture, work);
        gather(
            applied.map_err(|error| blame(error, "frame", picture.name.as_deref(), tables)),
            &mut errors,
        )?;
        own_settings.insert(
            index,
            FrameSettings::merged(tables.iter().copied().filter(|it| !it.is_pattern())),
        );
    }
    let mut uses = Vec::from_iter(
        (0..art.pictures.len()).map(|index| Use { count: 0, own: own_settings.get(&index) }),
    );
    for &index in art.clips.iter().flat_map(|clip| &clip.pictures) {
        uses[index].count += 1;
    }
    for (&index, tables) in &of_clips {
        let merged = AnimationSettings::merged(tables.iter().copied());
        let marks = Vec::from_iter(tables.iter().map(|it| &it.settings));
        let applied = set_playback(&merged, &mut art.clips[index])
            .and_then(|()| set_frames(&merged, &marks, art, index, &mut uses, work));
        gather(
            applied
                .map_err(|error| blame(error, "animation", Some(&art.clips[index].name), tables)),
            &mut errors,
        )?;
    }
    Error::check_all(errors)?;

    // A rate would override a frame's own duration, so it becomes the other frames' durations.
    for index in 0..art.clips.len() {
        let Clip { fps, pictures, .. } = &mut art.clips[index];
        if let Some(fps) = fps.take_if(|_| pictures.iter().any(|&it| uses[it].duration().is_some()))
        {
            let even = AnimationSettings::new().durations(pictures.iter().map(|_| frame_ms(fps)));
            set_frames(&even, &[], art, index, &mut uses, work)?;
        }
    }
    Ok(())
}

/// For each frame or animation that some tables name, those tables, the one that wins last.
fn tables_of_each<'a, T>(
    tables: &'a Tables<T>,
    names: &Names,
    work: &mut Work,
    errors: &mut Vec<Error>,
) -> Result<BTreeMap<usize, Vec<&'a Table<T>>>> {
    let mut of_each = BTreeMap::<_, Vec<_>>::new();
    for table in tables.by_priority() {
        let matching = names
            .matching(&table.key, table, work)
            .map_err(|error| error.on_line(table.line.as_ref()));
        for index in gather(matching, errors)?.unwrap_or_default() {
            work.touch(1)?;
            of_each.entry(index).or_default().push(table);
        }
    }
    Ok(of_each)
}

/// Gives each copy the tables of its original, and after those the ones that name only the copy.
fn inherit<T>(of_each: &mut BTreeMap<usize, Vec<&Table<T>>>, copies: &[(usize, usize)]) {
    for (copy, original) in copies {
        let Some(mut tables) = of_each.get(original).cloned() else { continue };
        let mut own = of_each.remove(copy).unwrap_or_default();
        own.retain(|&table| !tables.iter().any(|&it| std::ptr::eq(it, table)));
        tables.append(&mut own);
        of_each.insert(*copy, tables);
    }
}

/// Makes the animations of the chosen tables that list their `frames`.
fn define_animations(
    tables: &Tables<AnimationSettings>,
    is_chosen: impl Fn(&Table<AnimationSettings>) -> bool,
    art: &mut Art,
    work: &mut Work,
    errors: &mut Vec<Error>,
) -> Result<()> {
    let listing = tables.by_priority().filter(|it| it.settings.frames.is_some());
    let mut listing = BTreeMap::from_iter(listing.map(|table| (&table.key, table)));
    listing.retain(|_, table| is_chosen(table));
    if listing.is_empty() {
        return Ok(());
    }
    let frame_names = Names::of_frames(art);
    let existing = Names::of_animations(art);
    for (key, table) in listing {
        let listed = listed_pictures(&frame_names, table, work)
            .map_err(|error| blame(error, "animation", None, &[table]));
        let Some(Some(pictures)) = gather(listed, errors)? else { continue };
        let replaced = match &table.only_for {
            Some(_) => existing.matching(key, table, work)?.first().copied(),
            None => None,
        };
        define(art, key, replaced.or(existing.get(key)), pictures);
    }
    Ok(())
}

/// Keeps an error for later, so that one message lists them all. Only a limit stops the work.
fn gather<T>(result: Result<T>, errors: &mut Vec<Error>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::Limit => Err(error),
        Err(error) => {
            errors.push(error.of_kind(ErrorKind::Settings));
            if errors.len() == MAX_LISTED_FAULTS {
                Error::check_all(std::mem::take(errors))?;
            }
            Ok(None)
        }
    }
}

/// Says which frame or animation an error is about, and names the table that had the last word on it.
fn blame<T>(error: Error, what: &str, name: Option<&str>, tables: &[&Table<T>]) -> Error {
    let Some(table @ Table { key, line, .. }) = tables.last() else { return error };
    let place = match name.filter(|_| table.is_pattern()) {
        Some(name) => format!("{what} {name:?}, as one of {key:?}"),
        None => format!("{what} {key:?}"),
    };
    error.at(place).on_line(line.as_ref())
}

/// Fills in what neither the art nor any other setting has said.
pub(crate) fn apply_defaults(options: &Settings, art: &mut Art) {
    if let Some(pivot) = options.pivot {
        art.pictures
            .iter_mut()
            .filter(|it| it.pivot.is_none())
            .for_each(|it| it.set_relative_pivot(pivot));
    }
    art.pictures.iter_mut().for_each(Picture::settle_growth);
    let Some(fps) = options.fps else { return };
    let is_timed = |index: &usize| art.pictures[*index].duration_ms.is_some();
    let (timed, untimed): (Vec<_>, Vec<_>) =
        art.clips.iter_mut().partition(|clip| clip.pictures.iter().any(is_timed));
    for clip in untimed {
        clip.fps.get_or_insert(fps);
    }
    for &index in timed.iter().flat_map(|clip| &clip.pictures) {
        art.pictures[index].duration_ms.get_or_insert(frame_ms(fps));
    }
}

fn frame_ms(fps: f32) -> u16 {
    (1000.0 / fps).round() as u16
}
