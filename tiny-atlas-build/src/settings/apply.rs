//! Changes the art as the settings say.

use std::collections::BTreeMap;

use tiny_atlas_format::{MAX_FRAMES, Rect, Slice};

use super::work::Work;
use super::{AnimationSettings, FrameSettings, Pattern, Settings};
use crate::art::{Art, Clip, Picture};
use crate::error::{Error, Result};
use crate::generate::check_fps;
use crate::limits::check_name;

/// Applies one file's settings: first those of frames, then of animations, patterns before names.
pub(crate) fn apply(settings: &Settings, art: &mut Art) -> Result<()> {
    let (work, mut uses) = (&mut Work::default(), vec![Use::default(); art.pictures.len()]);
    for (key, frame) in patterns_first(&settings.frames) {
        let names = art.pictures.iter().map(|it| it.frame.name.as_deref());
        for index in matching("frame", key, names, work)? {
            apply_to_frame(frame, &mut art.pictures[index], work)
                .map_err(|error| error.at(format_args!("frame {key:?}")))?;
            uses[index].own = Some(frame).filter(|_| !key.contains('*'));
        }
    }
    for (key, animation) in &settings.animations {
        if let Some(frames) = &animation.frames {
            define(art, key, frames, work)
                .map_err(|error| error.at(format_args!("animation {key:?}")))?;
        }
    }
    art.clips.iter().flat_map(|clip| &clip.pictures).for_each(|&index| uses[index].count += 1);
    for (key, animation) in patterns_first(&settings.animations) {
        let names = art.clips.iter().map(|it| Some(it.animation.name.as_str()));
        for index in matching("animation", key, names, work)? {
            let place = |error: Error| error.at(format_args!("animation {key:?}"));
            set_playback(animation, &mut art.clips[index]).map_err(place)?;
            set_frames(animation, art, index, &mut uses, work).map_err(place)?;
        }
    }

    // A rate would override a frame's own duration, so it becomes the other frames' durations.
    for index in 0..art.clips.len() {
        let Clip { animation, pictures, .. } = &mut art.clips[index];
        if let Some(fps) =
            animation.fps.take_if(|_| pictures.iter().any(|&it| uses[it].duration().is_some()))
        {
            let even = AnimationSettings::new().durations(pictures.iter().map(|_| frame_ms(fps)));
            set_frames(&even, art, index, &mut uses, work)?;
        }
    }
    Ok(())
}

/// How many times animations show a picture, and the settings that name it alone, which win.
#[derive(Clone, Copy, Default)]
struct Use<'a> {
    count: usize,
    own: Option<&'a FrameSettings>,
}

impl Use<'_> {
    fn duration(self) -> Option<u16> {
        self.own?.duration
    }
}

fn frame_ms(fps: f32) -> u16 {
    (1000.0 / fps).round() as u16
}

impl Settings {
    /// Fills in what neither the art nor any other setting has said.
    pub(crate) fn apply_defaults(&self, art: &mut Art) {
        if let Some(pivot) = self.pivot {
            art.pictures
                .iter_mut()
                .filter(|it| it.frame.pivot.is_none())
                .for_each(|it| it.set_relative_pivot(pivot));
        }
        let Some(fps) = self.fps else { return };
        let is_timed = |index: &usize| art.pictures[*index].frame.duration_ms.is_some();
        let (timed, untimed): (Vec<_>, Vec<_>) =
            art.clips.iter_mut().partition(|clip| clip.pictures.iter().any(is_timed));
        for clip in untimed {
            clip.animation.fps.get_or_insert(fps);
        }
        for &index in timed.iter().flat_map(|clip| &clip.pictures) {
            art.pictures[index].frame.duration_ms.get_or_insert(frame_ms(fps));
        }
    }
}

fn patterns_first<T>(items: &BTreeMap<String, T>) -> impl Iterator<Item = (&String, &T)> {
    let mut items = Vec::from_iter(items);
    items.sort_by_key(|(key, _)| (!key.contains('*'), key.len()));
    items.into_iter()
}

/// The indices of the names that `key` matches, of which there must be one.
fn matching<'a>(
    what: &str,
    key: &str,
    names: impl Iterator<Item = Option<&'a str>> + Clone,
    work: &mut Work,
) -> Result<Vec<usize>> {
    work.step(names.size_hint().0)?;
    let pattern = Pattern::new(key);
    let matches = names
        .clone()
        .enumerate()
        .filter(|(_, name)| name.is_some_and(|name| pattern.matches(name)));
    let indices = Vec::from_iter(matches.map(|(index, _)| index));
    if !indices.is_empty() {
        return Ok(indices);
    }
    let shared = |name: &str| {
        name.to_lowercase()
            .chars()
            .zip(key.to_lowercase().chars())
            .take_while(|(a, b)| a == b)
            .count()
    };
    let help = match names
        .flatten()
        .max_by_key(|name| (name.ends_with(key), shared(name), usize::MAX - name.len()))
    {
        Some(nearest) => format!("the nearest is {nearest:?}"),
        None => format!("the art has no {what} with a name"),
    };
    Err(Error::new(format!("there is no {what} {key:?}"), help))
}

fn define(art: &mut Art, name: &str, frames: &[String], work: &mut Work) -> Result<()> {
    let mut pictures = Vec::new();
    for frame in frames {
        pictures.extend(matching(
            "frame",
            frame,
            art.pictures.iter().map(|it| it.frame.name.as_deref()),
            work,
        )?);
        if pictures.len() > MAX_FRAMES {
            return Err(Error::new("it is over the limit on frames", "split it up"));
        }
    }
    work.touch(pictures.len())?;
    let first =
        pictures.first().ok_or_else(|| Error::new("it has no frames", "list at least one"))?;
    match art.clips.iter_mut().find(|clip| clip.animation.name == name) {
        Some(clip) => clip.pictures = pictures,
        None => {
            art.clips.push(Clip::new(name, pictures.clone(), art.pictures[*first].source.clone()))
        }
    }
    Ok(())
}

fn apply_to_frame(settings: &FrameSettings, picture: &mut Picture, work: &mut Work) -> Result<()> {
    let added = settings.slices.len() + settings.events.len();
    work.touch(added)?;
    work.step(added.saturating_mul(added + picture.marks()))?;
    set_pivot(picture, settings.pivot, settings.pivot_pixels)?;
    let frame = &mut picture.frame;
    frame.duration_ms = settings.duration.map(check_duration).transpose()?.or(frame.duration_ms);
    frame.border = settings.border.or(frame.border);
    let [width, height] = frame.canvas;
    if settings.border.is_some_and(|[left, top, right, bottom]| {
        left.saturating_add(right) > width || top.saturating_add(bottom) > height
    }) {
        return Err(Error::new(
            format!("its borders overlap on a {width}×{height} frame"),
            "give the left, top, right and bottom insets",
        ));
    }
    for (name, &(x, y, width, height)) in &settings.slices {
        check_name(name)?;
        frame.slices.retain(|slice| slice.name != *name);
        frame.slices.push(Slice::new(
            name.clone(),
            Rect::new(x.into(), y.into(), width.into(), height.into()),
        ));
    }
    settings.events.iter().try_for_each(|event| add_event(picture, event))
}

fn set_playback(settings: &AnimationSettings, clip: &mut Clip) -> Result<()> {
    let animation = &mut clip.animation;
    match (settings.fps, &settings.durations) {
        (Some(_), Some(_)) => return Err(both("fps", "durations")),
        (Some(fps), None) => animation.fps = Some(check_fps(fps).map(|()| fps)?),
        (None, Some(_)) => animation.fps = None,
        (None, None) => {}
    }
    animation.direction = settings.direction.map_or(animation.direction, |it| it.0);
    animation.repeat = match (settings.repeat, settings.loops) {
        (Some(_), Some(_)) => return Err(both("repeat", "loop")),
        (Some(passes), None) => passes,
        (None, Some(true)) => 0,
        (None, Some(false)) => 1 + u16::from(animation.direction.is_ping_pong()),
        (None, None) => animation.repeat,
    };
    Ok(())
}

fn set_frames(
    settings: &AnimationSettings,
    art: &mut Art,
    clip: usize,
    uses: &mut Vec<Use<'_>>,
    work: &mut Work,
) -> Result<()> {
    let (pictures, slots) = (&mut art.pictures, &mut art.clips[clip].pictures);
    let len = slots.len();
    let listed = settings.durations.as_ref().map_or(len, Vec::len);
    if listed != len {
        return Err(Error::new(
            format!("it has {len} frames, but {listed} durations"),
            "give one for each frame",
        ));
    }
    if let Some(past) = settings.events.values().flatten().find(|&&at| usize::from(at) >= len) {
        return Err(Error::new(
            format!("an event is on frame {past}, but it has {len} frames"),
            "frames count from 0",
        ));
    }
    let listed_events: usize = settings.events.values().map(|frames| frames.len() + 1).sum();
    for (position, slot) in slots.iter_mut().enumerate() {
        work.touch(1 + pictures[*slot].marks())?;
        work.step(listed_events.saturating_mul(1 + pictures[*slot].marks()))?;
        let mut picture = pictures[*slot].clone();
        set_pivot(&mut picture, settings.pivot, settings.pivot_pixels)?;
        let used = uses[*slot];
        used.own.map_or(Ok(()), |own| set_pivot(&mut picture, own.pivot, own.pivot_pixels))?;
        if let Some(durations) = &settings.durations {
            picture.frame.duration_ms =
                Some(used.duration().unwrap_or(check_duration(durations[position])?));
        }
        for (event, _) in
            settings.events.iter().filter(|(_, frames)| frames.contains(&(position as u16)))
        {
            work.touch(1)?;
            add_event(&mut picture, event)?;
        }
        if used.count == 1 {
            if settings.fps.is_some() {
                picture.frame.duration_ms = None;
            }
            pictures[*slot] = picture;
        } else if picture.frame != pictures[*slot].frame && pictures.len() <= MAX_FRAMES {
            // The frame shows elsewhere too, where it has to stay as it is.
            picture.frame.name = None;
            uses[*slot].count -= 1;
            *slot = pictures.len();
            pictures.push(picture);
            uses.push(Use { count: 1, ..used });
        }
    }
    Ok(())
}

fn set_pivot(
    picture: &mut Picture,
    fractions: Option<[f32; 2]>,
    pixels: Option<[f32; 2]>,
) -> Result<()> {
    match (fractions, pixels) {
        (Some(_), Some(_)) => return Err(both("pivot", "pivot_pixels")),
        (Some(fractions), None) => picture.set_relative_pivot(check_fractions(fractions)?),
        (None, pixels) => picture.frame.pivot = pixels.or(picture.frame.pivot),
    }
    Ok(())
}

/// Pixels given by mistake as fractions would put a sprite far from where it belongs.
pub(super) fn check_fractions(pivot @ [x, y]: [f32; 2]) -> Result<[f32; 2]> {
    if pivot.iter().all(|at| (-2.0..=3.0).contains(at)) {
        return Ok(pivot);
    }
    Err(Error::new(
        format!("the pivot {x}, {y} is far outside the frame"),
        "`pivot` is in fractions of it, such as [0.5, 1.0]; for pixels use `pivot_pixels`",
    ))
}

fn add_event(picture: &mut Picture, event: &str) -> Result<()> {
    check_name(event)?;
    if !picture.frame.events.iter().any(|known| known == event) {
        picture.frame.events.push(event.into());
    }
    Ok(())
}

fn check_duration(ms: u16) -> Result<u16> {
    if ms == 0 {
        Err(Error::new("a frame cannot last 0 ms", "use from 1 to 65535"))
    } else {
        Ok(ms)
    }
}

fn both(one: &str, other: &str) -> Error {
    Error::new(format!("it has both `{one}` and `{other}`"), "keep one")
}
