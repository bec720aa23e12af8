//! Brings the art to another size, each frame on its own canvas.

mod glyphs;
mod marks;
mod pixels;

use std::collections::HashMap;

use tiny_atlas_format::SCALE_RANGE;

use super::colors::fit_colors;
use crate::model::{Art, Picture};
use crate::settings::{Dither, Resample, Settings};
use crate::support::error::{Error, Result};
use crate::support::limits::{Budget, check_size};
use crate::support::parallel;

/// Scales the art and then fits its colours. The canvases at the new size may take `budget`.
pub(crate) fn scale_and_fit_colors(
    options: &Settings,
    art: &mut Art,
    budget: Budget,
) -> Result<()> {
    let Some(factor) = options.scale.filter(|&it| it != 1.0) else {
        return fit_colors(options, art);
    };
    if !art.groups.levels.is_empty() {
        return Err(Error::setting(
            "levels cannot be scaled",
            "pack them without `scale`, and zoom the batch that draws them",
        ));
    }
    let resample = options.resample.unwrap_or_default();
    let is_strict =
        !art.palettes.is_empty() && options.colors.is_none() && options.dither.is_none();
    if is_strict {
        // The artist's colours must be in the palette, and those that scaling mixes take the nearest.
        fit_colors(options, art)?;
    }
    scale(art, factor, resample, budget)?;
    fit_colors(
        &Settings {
            dither: options.dither.or(is_strict.then_some(Dither::None)),
            ..options.clone()
        },
        art,
    )
}

fn scale(art: &mut Art, factor: f32, resample: Resample, mut budget: Budget) -> Result<()> {
    let total = art.scale.unwrap_or(1.0) * factor;
    if !SCALE_RANGE.contains(&total) {
        let cause = format!("the art is scaled already, and would end at a scale of {total}");
        let help = format!("keep that from {} to {}", SCALE_RANGE.start(), SCALE_RANGE.end());
        return Err(Error::setting(cause, help));
    }
    art.scale = Some(total);
    glyphs::align(art, factor);
    let mut jobs = Vec::new();
    let mut job_of = HashMap::new();
    let mut work = budget.for_work();
    let fresh = budget.clone();
    for picture in &art.pictures {
        if *job_of.entry(picture.key()).or_insert(jobs.len()) == jobs.len() {
            // Its whole canvas is held while it is scaled, however little of that is painted.
            let size = (fresh.clone().spend_on(picture.canvas))
                .and_then(|()| scaled_canvas(picture, factor, [&mut budget, &mut work]));
            jobs.push((
                picture,
                size.map_err(|it| it.at(picture.describe()).in_file(&picture.source))?,
            ));
        }
    }
    let scaled = parallel::try_map(jobs, |(old, size)| {
        let image = pixels::resized(&old.untrimmed(), size, resample)?;
        Ok(Picture::whole(image, old.source.clone()))
    })?;
    for picture in &mut art.pictures {
        let new = &scaled[job_of[&picture.key()]];
        marks::follow(picture, new.canvas);
        picture.image = new.image.clone();
        picture.offset = new.offset;
        picture.canvas = new.canvas;
    }
    glyphs::finish(art, factor);
    Ok(())
}

fn scaled_canvas(
    picture: &Picture,
    factor: f32,
    [memory, work]: [&mut Budget; 2],
) -> Result<[u16; 2]> {
    let side = |old: u16| ((f32::from(old) * factor).round() as i64).max(old.min(1).into());
    let size = check_size("once scaled, it", picture.canvas.map(side))?;
    work.spend_on(picture.canvas)?;
    memory.spend_on(size).map(|()| size)
}
