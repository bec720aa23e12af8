//! The settings of one frame.

use tiny_atlas_format::{Rect, Slice};

use super::work::Work;
use crate::model::Picture;
use crate::settings::{Bounds, FrameSettings, check_fractions};
use crate::support::error::{Error, Result};
use crate::support::limits::check_name;

pub(super) fn apply_to_frame(
    settings: &FrameSettings,
    picture: &mut Picture,
    work: &mut Work,
) -> Result<()> {
    let added = settings.slices.len() + settings.events.len();
    work.touch(added)?;
    work.step(added.saturating_mul(added + picture.marks()))?;
    set_pivot(picture, settings.pivot, settings.pivot_pixels)?;
    picture.duration_ms =
        settings.duration.map(check_duration).transpose()?.or(picture.duration_ms);
    picture.border = settings.border.or(picture.border);
    picture.most_colors = settings.colors.or(picture.most_colors);
    let [width, height] = picture.stated_size();
    if settings.border.is_some_and(|[left, top, right, bottom]| {
        left.saturating_add(right) > width || top.saturating_add(bottom) > height
    }) {
        return Err(Error::new(
            format!("its borders overlap on a {width}×{height} frame"),
            "give the left, top, right and bottom insets",
        ));
    }
    settings.slices.iter().try_for_each(|(name, &bounds)| set_slice(picture, name, bounds))?;
    settings.events.iter().try_for_each(|event| add_event(picture, event))
}

pub(super) fn set_pivot(
    picture: &mut Picture,
    fractions: Option<[f32; 2]>,
    pixels: Option<[f32; 2]>,
) -> Result<()> {
    match (fractions, pixels) {
        (Some(_), Some(_)) => return Err(both("pivot", "pivot_pixels")),
        (Some(fractions), None) => picture.set_relative_pivot(check_fractions(fractions)?),
        (None, pixels) => picture.pivot = pixels.or(picture.pivot),
    }
    Ok(())
}

pub(super) fn set_slice(
    picture: &mut Picture,
    name: &str,
    (x, y, width, height): Bounds,
) -> Result<()> {
    check_name(name)?;
    picture.slices.retain(|slice| slice.name != name);
    picture
        .slices
        .push(Slice::new(name.into(), Rect::new(x.into(), y.into(), width.into(), height.into())));
    Ok(())
}

pub(super) fn add_event(picture: &mut Picture, event: &str) -> Result<()> {
    check_name(event)?;
    if !picture.events.iter().any(|known| known == event) {
        picture.events.push(event.into());
    }
    Ok(())
}

pub(super) fn check_duration(ms: u16) -> Result<u16> {
    if ms == 0 {
        Err(Error::new("a frame cannot last 0 ms", "use from 1 to 65535"))
    } else {
        Ok(ms)
    }
}

pub(super) fn both(one: &str, other: &str) -> Error {
    Error::new(format!("it has both `{one}` and `{other}`"), "keep one")
}
