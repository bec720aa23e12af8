//! The settings of one animation, and of its frames.

use tiny_atlas_format::MAX_FRAMES;

use super::frames::{add_event, both, check_duration, set_pivot, set_slice};
use super::select::Names;
use super::work::Work;
use crate::model::{Art, Clip};
use crate::settings::{AnimationSettings, Bounds, FrameSettings, SliceKeys, Table, ranges};
use crate::support::error::{Error, Result};
use crate::support::limits::check_fps;

/// How many times animations show a picture, and the settings that name it alone, which win.
#[derive(Clone, Copy, Default)]
pub(super) struct Use<'a> {
    pub(super) count: usize,
    pub(super) own: Option<&'a FrameSettings>,
}

impl Use<'_> {
    pub(super) fn duration(self) -> Option<u16> {
        self.own?.duration
    }
}

/// The pictures that an animation's `frames` name, of which there is at least one. There are none at all if
/// its table was found beside a file, and names frames of others.
pub(super) fn listed_pictures(
    names: &Names,
    table: &Table<AnimationSettings>,
    work: &mut Work,
) -> Result<Option<Vec<usize>>> {
    let mut pictures = Vec::new();
    for frame in table.settings.frames.iter().flatten() {
        let matching = names.matching(frame, table, work)?;
        if matching.is_empty() {
            return Ok(None);
        }
        pictures.extend(matching);
        if pictures.len() > MAX_FRAMES {
            return Err(Error::limit("it is over the limit on frames", "split it up"));
        }
    }
    work.touch(pictures.len())?;
    if pictures.is_empty() {
        Err(Error::new("it has no frames", "list at least one"))
    } else {
        Ok(Some(pictures))
    }
}

/// Makes the animation `name` of `pictures`, in place of the `existing` one's.
pub(super) fn define(art: &mut Art, name: &str, existing: Option<usize>, pictures: Vec<usize>) {
    let source = art.pictures[pictures[0]].source.clone();
    match existing {
        Some(index) => art.clips[index].pictures = pictures,
        None => art.clips.push(Clip::new(name, pictures, source)),
    }
}

pub(super) fn set_playback(settings: &AnimationSettings, clip: &mut Clip) -> Result<()> {
    match (settings.fps, &settings.durations) {
        (Some(_), Some(_)) => return Err(both("fps", "durations")),
        (Some(fps), None) => clip.fps = Some(check_fps(fps).map(|()| fps)?),
        (None, Some(_)) => clip.fps = None,
        (None, None) => {}
    }
    clip.direction = settings.direction.map_or(clip.direction, |it| it.0);
    clip.repeat = match (settings.repeat, settings.loops) {
        (Some(_), Some(_)) => return Err(both("repeat", "loop")),
        (Some(passes), None) => passes,
        (None, Some(true)) => 0,
        (None, Some(false)) => 1 + u16::from(clip.direction.is_ping_pong()),
        (None, None) => clip.repeat,
    };
    Ok(())
}

/// Applies `settings`, and the events and slices of each of `marks`.
pub(super) fn set_frames(
    settings: &AnimationSettings,
    marks: &[&AnimationSettings],
    art: &mut Art,
    clip: usize,
    uses: &mut Vec<Use<'_>>,
    work: &mut Work,
) -> Result<()> {
    let pictures = &mut art.pictures;
    let slots = &mut art.clips[clip].pictures;
    let len = slots.len();
    let listed = settings.durations.as_ref().map_or(len, Vec::len);
    if listed != len {
        return Err(Error::new(
            format!("it has {len} frames, but {listed} durations"),
            "give one for each frame",
        ));
    }
    if let Some(past) =
        marks.iter().flat_map(|it| it.events.values()).flatten().find(|&&at| usize::from(at) >= len)
    {
        return Err(Error::new(
            format!("an event is on frame {past}, but it has {len} frames"),
            "frames count from 0",
        ));
    }
    let slices = slices_by_place(marks, len, work)?;
    let mut events = vec![Vec::new(); len];
    for (event, places) in marks.iter().flat_map(|it| &it.events) {
        work.step(1 + places.len())?;
        places.iter().for_each(|&place| events[usize::from(place)].push(event));
    }
    for (position, slot) in slots.iter_mut().enumerate() {
        work.touch(1 + pictures[*slot].marks())?;
        events[position].dedup();
        let mut picture = pictures[*slot].clone();
        set_pivot(&mut picture, settings.pivot, settings.pivot_pixels)?;
        let used = uses[*slot];
        used.own.map_or(Ok(()), |own| set_pivot(&mut picture, own.pivot, own.pivot_pixels))?;
        if let Some(durations) = &settings.durations {
            picture.duration_ms =
                Some(used.duration().unwrap_or(check_duration(durations[position])?));
        }
        for event in &events[position] {
            work.touch(1)?;
            work.step(picture.marks())?;
            add_event(&mut picture, event)?;
        }
        for &(name, bounds) in &slices[position] {
            work.step(picture.marks())?;
            if used.own.is_none_or(|own| !own.slices.contains_key(name)) {
                set_slice(&mut picture, name, bounds)?;
            }
        }
        if used.count == 1 {
            if settings.fps.is_some() {
                picture.duration_ms = None;
            }
            pictures[*slot] = picture;
        } else if picture != pictures[*slot] && pictures.len() <= MAX_FRAMES {
            // The frame shows elsewhere too, where it has to stay as it is.
            picture.name = None;
            uses[*slot].count -= 1;
            *slot = pictures.len();
            pictures.push(picture);
            uses.push(Use { count: 1, ..used });
        }
    }
    Ok(())
}

/// The slices that `tables` give to each of an animation's `len` frames.
fn slices_by_place<'a>(
    tables: &[&'a AnimationSettings],
    len: usize,
    work: &mut Work,
) -> Result<Vec<Vec<(&'a str, Bounds)>>> {
    let mut slices = vec![Vec::new(); len];
    let mut add = |place: usize, name: &'a str, bounds: Bounds| {
        let past = || {
            Error::new(
                format!("slice {name:?} is on frame {place}, but it has {len} frames"),
                "frames count from 0",
            )
        };
        slices.get_mut(place).ok_or_else(past)?.push((name, bounds));
        work.touch(1)
    };
    for (name, keys) in tables.iter().flat_map(|it| &it.slices) {
        match keys {
            SliceKeys::Always(bounds) => {
                (0..len).try_for_each(|place| add(place, name, *bounds))?
            }
            SliceKeys::ByPlace(keys) => {
                for (key, &bounds) in keys {
                    let not_a_place = || {
                        Error::new(
                            format!("slice {name:?} is at {key:?}, which is no place"),
                            "write one such as 1, or \"2-4\"",
                        )
                    };
                    ranges(key)
                        .ok_or_else(not_a_place)?
                        .iter()
                        .try_for_each(|place| add(place.into(), name, bounds))?;
                }
            }
        }
    }
    Ok(slices)
}
