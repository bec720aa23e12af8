//! The sheet's pages, packed again where a reader could not use them as they are.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::atlas::{Atlas, Region, Sequence};
use crate::export::exported::Exported;
use crate::model::Picture;
use crate::pack::{Turn, fit_one_page, place};
use crate::settings::Settings;
use crate::support::error::{Error, Result};
use crate::support::limits::{MAX_SIDE, check_size};
use crate::{Image, Sheet};

/// What any browser can load, and so how far a page may grow to hold one animation.
const MAX_BROWSER_SIDE: u16 = 4096;
/// No device has a lower limit on textures.
const SAFE_SIDE: u16 = 1024;

/// What a reader needs of the pages.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// The way of turning that it undoes, if any.
    pub(super) turn: Option<Turn>,
    /// Whether it draws nine-slices, which it then wants untrimmed.
    pub(super) whole_panels: bool,
    /// Whether each animation has to be on one page.
    pub(super) whole_animations: bool,
}

impl Sequence<'_> {
    pub(super) fn is_on_one_page(&self, regions: &[Region]) -> bool {
        self.frames
            .windows(2)
            .all(|it| regions[it[0].region].frame.page == regions[it[1].region].frame.page)
    }
}

/// Pages that meet `needs`, to which the regions are moved.
pub(super) fn pages(
    sheet: &Sheet,
    atlas: &mut Atlas<'_>,
    needs: Needs,
    out: &mut Exported,
) -> Result<Vec<Image>> {
    let pages = sheet.images()?;
    let is_turned = atlas.regions.iter().any(|it| it.frame.rotated);
    let is_split = needs.whole_animations
        && !atlas.sequences.iter().all(|it| it.is_on_one_page(&atlas.regions));
    let must_untrim = |it: &Region| needs.whole_panels && it.border.is_some() && it.is_trimmed();
    if !(is_turned && needs.turn != Some(Turn::CounterClockwise)
        || is_split
        || atlas.regions.iter().any(must_untrim))
    {
        return Ok(pages);
    }
    let pictures = cut_out(sheet, &pages, &mut atlas.regions, must_untrim)?;
    let settings = Settings {
        rotate: Some(is_turned && needs.turn.is_some()),
        ..settings_like(sheet, &pictures)
    };
    let batches = match needs.whole_animations {
        true => batches(&groups(atlas), &pictures, &settings),
        false => vec![(Vec::from_iter(0..pictures.len()), settings)],
    };
    let mut pages = Vec::new();
    for (members, settings) in batches {
        let (places, mut more) =
            place(&chosen(&pictures, &members), &settings, needs.turn.unwrap_or(Turn::Clockwise))?;
        for (index, place) in members.into_iter().zip(places) {
            let too_many = |_| {
                Error::limit(
                    format!(
                        "the export is over the limit of {} pages",
                        tiny_atlas_format::MAX_PAGES
                    ),
                    "pack with a larger `max_size`",
                )
            };
            let frame = &mut atlas.regions[index].frame;
            frame.page = u8::try_from(pages.len() + place.page).map_err(too_many)?;
            (frame.position, frame.rotated) =
                (place.position.map(|at| at as u16), place.is_rotated);
        }
        pages.append(&mut more);
    }
    let before = sheet
        .document
        .pages
        .iter()
        .flat_map(|it| it.size)
        .fold(SAFE_SIDE, u16::max)
        .next_power_of_two();
    if let Some(side) = pages.iter().flat_map(Image::size).max().filter(|&it| it > before) {
        out.warn(format!(
            "packed again for `{}`, a page is {side} px long, where the sheet's fit {before}",
            out.format
        ));
    }
    Ok(pages)
}

/// Each region's upright pixels.
fn cut_out(
    sheet: &Sheet,
    pages: &[Image],
    regions: &mut [Region],
    must_untrim: impl Fn(&Region) -> bool,
) -> Result<Vec<Picture>> {
    let (mut budget, mut images) = (sheet.budget(), HashMap::<_, Arc<Image>>::new());
    let blank = Picture::whole(Image::default(), sheet.path().into());
    let cut = |region: &mut Region| {
        let (is_untrimmed, frame) = (must_untrim(region), &mut region.frame);
        let key = (frame.page, frame.position, frame.size, frame.rotated);
        let mut image = match images.get(&key) {
            Some(image) => image.clone(),
            None => {
                budget.spend_on(frame.size)?;
                let mut image = pages[usize::from(frame.page)].frame_pixels(frame);
                image.erase_hidden_colors();
                images.entry(key).or_insert(Arc::new(image)).clone()
            }
        };
        if is_untrimmed {
            budget.spend_on(check_size("a frame's canvas", frame.canvas.map(i64::from))?)?;
            image = Arc::new(image.untrimmed(frame.local, frame.canvas));
            (frame.size, frame.local) = (frame.canvas, [0, 0]);
        }
        Ok(Picture {
            name: Some(region.name.clone()),
            image,
            offset: frame.local,
            canvas: frame.canvas,
            ..blank.clone()
        })
    };
    regions.iter_mut().map(cut).collect()
}

/// A sheet does not record how it was packed, but its pages show most of it.
fn settings_like(sheet: &Sheet, pictures: &[Picture]) -> Settings {
    let sides = || sheet.document.pages.iter().flat_map(|it| it.size);
    let stored = sheet.document.frames.iter().filter(|it| !it.size.contains(&0));
    let extrude = stored.flat_map(|it| it.position).min().filter(|it| (2..=16).contains(it));
    let needed = pictures.iter().flat_map(|it| it.image.size()).max().unwrap_or(0)
        + 2 * extrude.unwrap_or(0);
    let power_of_two = sides().all(u16::is_power_of_two);
    let longest = sides().fold(needed, u16::max).min(MAX_SIDE);
    // What fitted one page should still, though it may need more room when it is not turned.
    let max_size = match sheet.pages.len() {
        1 => longest.next_power_of_two().max(MAX_BROWSER_SIDE),
        _ if power_of_two => longest.next_power_of_two(),
        _ => longest,
    };
    Settings {
        extrude,
        power_of_two: Some(power_of_two),
        max_size: Some(max_size),
        ..Settings::default()
    }
}

/// The regions, with those together that animations join.
fn groups(atlas: &Atlas<'_>) -> Vec<Vec<usize>> {
    fn leader(leaders: &mut [usize], mut at: usize) -> usize {
        while leaders[at] != at {
            leaders[at] = leaders[leaders[at]];
            at = leaders[at];
        }
        at
    }
    let mut leaders = Vec::from_iter(0..atlas.regions.len());
    for pair in atlas.sequences.iter().flat_map(|it| it.frames.windows(2)) {
        let [a, b] = [pair[0], pair[1]].map(|it| leader(&mut leaders, it.region));
        leaders[a.max(b)] = a.min(b);
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    (0..leaders.len()).for_each(|at| groups.entry(leader(&mut leaders, at)).or_default().push(at));
    groups.into_values().collect()
}

/// As many whole groups as fit each page. One that fits none gets a larger page, or else several.
fn batches(
    mut groups: &[Vec<usize>],
    pictures: &[Picture],
    settings: &Settings,
) -> Vec<(Vec<usize>, Settings)> {
    let mut batches = Vec::new();
    while !groups.is_empty() {
        let fit =
            |&count: &usize| fit_one_page(&chosen(pictures, &groups[..count].concat()), settings);
        let too_many = (0..)
            .map(|power| 1 << power)
            .find(|count| *count > groups.len() || !fit(count))
            .unwrap_or(1);
        let between = Vec::from_iter(too_many / 2 + 1..too_many.min(groups.len() + 1));
        let count = between[..between.partition_point(fit)]
            .last()
            .copied()
            .filter(fit)
            .unwrap_or(too_many / 2);
        let max_size = settings.max_size.max((count == 0).then_some(MAX_BROWSER_SIDE));
        let (batch, rest) = groups.split_at(count.max(1));
        batches.push((batch.concat(), Settings { max_size, ..settings.clone() }));
        groups = rest;
    }
    batches
}

fn chosen(pictures: &[Picture], indices: &[usize]) -> Vec<Picture> {
    indices.iter().map(|&at| pictures[at].clone()).collect()
}
