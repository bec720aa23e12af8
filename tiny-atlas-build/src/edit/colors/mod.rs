//! Keeps the art to a fixed palette, or to a number of colours.

mod choose;
mod dither;
mod nearest;

use std::collections::{BTreeMap, HashMap, HashSet};

pub(super) use nearest::Nearest;

use crate::image::Image;
use crate::image::color::{Opacity, Rgb, describe_faint, hex, opaque};
use crate::model::{Art, Palette, Picture};
use crate::settings::{Dither, Settings};
use crate::support::error::{Error, Result, Warning};
use crate::support::parallel;

pub(super) fn fit_colors(options: &Settings, art: &mut Art) -> Result<()> {
    let palette = take_palette(art)?;
    let dither = options.dither.unwrap_or_default();
    if palette.is_none() && options.colors.is_none() {
        return match dither {
            Dither::None => Ok(()),
            _ if art.pictures.iter().any(|it| it.most_colors.is_some()) => Ok(()),
            _ => Err(Error::setting(
                "`dither` has no colours to mix",
                "set `colors` or `palette` too",
            )),
        };
    }
    warn_of_faint(art, if palette.is_some() { "a palette" } else { "`colors`" });
    redraw(art, |picture| hardened(&picture.image))?;
    if options.colors.is_some() || options.dither.is_some() {
        let fixed = palette.as_ref().map(|it| Vec::from_iter(it.entries.iter().flatten().copied()));
        let colors =
            choose::colors(&histogram(distinct(art).map(|(_, it)| it)), fixed, options.colors)?;
        if let Some(nearest) = Nearest::new(colors) {
            redraw(art, |picture| dither::apply(picture, &nearest, dither))?;
        }
    }
    if let Some(mut palette) = palette {
        check_art_is_in(&palette, art)?;
        if !palette.entries.contains(&None) && distinct(art).any(|(_, it)| has_clear_pixel(it)) {
            // Last, so that the colours keep their numbers.
            palette.entries.push(None);
        }
        art.palettes.push(palette);
    }
    Ok(())
}

/// Reduces each picture that has more colours than its own settings allow.
pub(crate) fn reduce_singly(options: &Settings, art: &mut Art) -> Result<()> {
    let limited = Vec::from_iter(art.pictures.iter_mut().filter(|it| it.most_colors.is_some()));
    let fixed = art.palettes.first().map(|it| Vec::from_iter(it.entries.iter().flatten().copied()));
    let reduce = |picture: &mut Picture| {
        let count = picture.most_colors.unwrap_or_default();
        if count == 0 {
            return Err(Error::setting(
                format!("{} cannot be reduced to 0 colours", picture.describe()),
                "`colors` is from 1",
            )
            .in_file(&picture.source));
        }
        let histogram = histogram([&*picture].into_iter());
        if histogram.len() > count.into()
            && let Some(nearest) =
                Nearest::new(choose::colors(&histogram, fixed.clone(), Some(count))?)
        {
            picture.repaint(dither::apply(picture, &nearest, options.dither.unwrap_or_default()));
        }
        Ok(())
    };
    parallel::try_map(limited, reduce).map(drop)
}

/// The one palette of the settings or the input sheets, of which one may have gained a clear entry.
fn take_palette(art: &mut Art) -> Result<Option<Palette>> {
    let mut palettes = std::mem::take(&mut art.palettes);
    palettes.sort_by_key(|it| it.entries.len());
    let Some(longest) = palettes.pop() else { return Ok(None) };
    let is_same = |it: &Palette| {
        let without_clear =
            [longest.entries.strip_suffix(&[None]), longest.entries.strip_prefix(&[None])];
        longest.entries == it.entries || without_clear.contains(&Some(&it.entries))
    };
    match palettes.iter().find(|it| !is_same(it)) {
        Some(other) => {
            let cause = format!("its palette is not that of {}", longest.source.display());
            Err(Error::setting(cause, "set `palette` to one that has the colours of both")
                .in_file(&other.source))
        }
        None => Ok(Some(longest)),
    }
}

/// The pictures and their indices, without those that share an earlier one's pixels.
fn distinct(art: &Art) -> impl Iterator<Item = (usize, &Picture)> {
    let mut seen = HashSet::new();
    art.pictures.iter().enumerate().filter(move |(_, it)| seen.insert(it.key()))
}

/// Gives each picture the pixels that `draw` makes of it, trimmed again.
fn redraw(art: &mut Art, draw: impl Fn(&Picture) -> Image + Sync) -> Result<()> {
    let drawn = parallel::try_map(distinct(art).collect(), |(_, old)| {
        let new =
            Picture::new(draw(old), old.offset.map(i32::from), old.canvas, old.source.clone());
        Ok((old.key(), new))
    })?;
    let drawn = HashMap::<_, _>::from_iter(drawn);
    for picture in &mut art.pictures {
        let new = &drawn[&picture.key()];
        picture.image = new.image.clone();
        picture.offset = new.offset;
    }
    Ok(())
}

fn hardened(image: &Image) -> Image {
    let mut image = image.clone();
    for pixel in image.pixels_mut() {
        pixel[3] = if opaque(*pixel).is_some() { 255 } else { 0 };
    }
    image
}

fn has_clear_pixel(picture: &Picture) -> bool {
    let is_trimmed = picture.image.size() != picture.canvas && !picture.canvas.contains(&0);
    is_trimmed || picture.image.pixels().iter().any(|pixel| pixel[3] == 0)
}

/// How many pixels have each colour.
fn histogram<'a>(pictures: impl Iterator<Item = &'a Picture>) -> BTreeMap<Rgb, u64> {
    let mut counts = HashMap::<_, u64>::new();
    for run in pictures.flat_map(|it| it.image.pixels().chunk_by(|a, b| a == b)) {
        if let Some(color) = opaque(run[0]) {
            *counts.entry(color).or_default() += run.len() as u64;
        }
    }
    counts.into_iter().collect()
}

/// A warning for each file whose pictures are mostly under half opaque.
fn warn_of_faint(art: &mut Art, because: &str) {
    let mut faint = BTreeMap::<_, Vec<_>>::new();
    for (_, picture) in
        distinct(art).filter(|(_, it)| Opacity::of([it.image.pixels()]).is_mostly_lost())
    {
        faint.entry(picture.source.clone()).or_default().push(picture.describe());
    }
    for (path, frames) in faint {
        art.warnings.extend(describe_faint(&frames, because).map(|it| Warning::new(&path, it)));
    }
}

fn check_art_is_in(palette: &Palette, art: &Art) -> Result<()> {
    let allowed = HashSet::<_>::from_iter(palette.entries.iter().flatten().copied());
    let mut errors = BTreeMap::new();
    for (index, picture) in distinct(art) {
        if errors.contains_key(&picture.source) {
            continue;
        }
        let mut colors = picture.image.pixels().iter().map(|&it| opaque(it)).enumerate();
        let Some((at, Some(color))) =
            colors.find(|(_, it)| it.is_some_and(|it| !allowed.contains(&it)))
        else {
            continue;
        };
        let width = usize::from(picture.image.size()[0]);
        let [left, top] = picture.offset.map(usize::from);
        let nearest = Nearest::new(palette.entries.iter().flatten().copied().collect())
            .map(|it| hex(it.to(color.map(i32::from))));
        let cause = format!(
            "{}: the pixel at {},{} is {}, which is not in the palette of {}{}",
            describe(art, index),
            left + at % width,
            top + at / width,
            hex(color),
            palette.source.display(),
            nearest.map(|it| format!("; the nearest is {it}")).unwrap_or_default(),
        );
        let help = "repaint it, or set `colors` or `dither` to have the art reduced to the palette";
        errors.insert(&picture.source, Error::new(cause, help).in_file(&picture.source));
    }
    Error::check_all(errors.into_values().collect())
}

/// A picture by its name, or else by its place in an animation.
fn describe(art: &Art, index: usize) -> String {
    let mut places = art
        .clips
        .iter()
        .filter_map(|clip| Some((clip, clip.pictures.iter().position(|&it| it == index)?)));
    match places.next().filter(|_| art.pictures[index].name.is_none()) {
        Some((clip, place)) => format!("frame {place} of {:?}", clip.name),
        None => art.pictures[index].describe(),
    }
}
