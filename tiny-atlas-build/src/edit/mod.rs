//! Changes the art as the settings say.

mod animations;
mod casts;
mod colors;
mod frames;
mod scale;
mod select;
mod work;

use animations::{Use, define, listed_pictures, set_frames, set_playback};
pub(crate) use casts::{add_casts, animate_lone_frames};
use frames::apply_to_frame;
pub(crate) use scale::scale_and_fit_colors;
use select::{Names, patterns_first};
use work::Work;

use crate::model::{Art, Clip, Picture};
use crate::settings::{AnimationSettings, Settings};
use crate::support::error::{Error, Result};

/// Applies one file's settings: first those of frames, then of animations, patterns before names.
pub(crate) fn apply(settings: &Settings, art: &mut Art) -> Result<()> {
    if settings.frames.is_empty() && settings.animations.is_empty() {
        return Ok(());
    }
    let (work, mut uses) = (&mut Work::default(), vec![Use::default(); art.pictures.len()]);
    let frame_names = Names::new("frame", art.pictures.iter().map(|it| it.name.clone()));
    let clip_names =
        |art: &Art| Names::new("animation", art.clips.iter().map(|it| Some(it.name.clone())));
    for (key, frame) in patterns_first(&settings.frames) {
        for index in frame_names.matching(key, work)? {
            apply_to_frame(frame, &mut art.pictures[index], work).map_err(|error| {
                error.at(named("frame", key, art.pictures[index].name.as_deref()))
            })?;
            uses[index].own = Some(frame).filter(|_| !key.contains('*'));
        }
    }
    let defined = clip_names(art);
    for (key, animation) in &settings.animations {
        if let Some(frames) = &animation.frames {
            listed_pictures(&frame_names, frames, work)
                .map(|pictures| define(art, key, defined.get(key), pictures))
                .map_err(|error| error.at(format_args!("animation {key:?}")))?;
        }
    }
    art.clips.iter().flat_map(|clip| &clip.pictures).for_each(|&index| uses[index].count += 1);
    let clip_names = clip_names(art);
    for (key, animation) in patterns_first(&settings.animations) {
        for index in clip_names.matching(key, work)? {
            let name = named("animation", key, Some(&art.clips[index].name));
            let place = |error: Error| error.at(&name);
            set_playback(animation, &mut art.clips[index]).map_err(place)?;
            set_frames(animation, art, index, &mut uses, work).map_err(place)?;
        }
    }

    // A rate would override a frame's own duration, so it becomes the other frames' durations.
    for index in 0..art.clips.len() {
        let Clip { fps, pictures, .. } = &mut art.clips[index];
        if let Some(fps) = fps.take_if(|_| pictures.iter().any(|&it| uses[it].duration().is_some()))
        {
            let even = AnimationSettings::new().durations(pictures.iter().map(|_| frame_ms(fps)));
            set_frames(&even, art, index, &mut uses, work)?;
        }
    }
    Ok(())
}

/// What a table's key stood for, in a message.
fn named(what: &str, key: &str, name: Option<&str>) -> String {
    match name.filter(|_| key.contains('*')) {
        Some(name) => format!("{what} {name:?}, as one of {key:?}"),
        None => format!("{what} {key:?}"),
    }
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
