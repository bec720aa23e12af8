//! The sheet's pages, packed again where a reader could not use them as they are.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use tiny_atlas_format::MAX_PAGES;

use super::atlas::{Atlas, Region, Sequence};
use crate::model::Picture;
use crate::pack::{Turn, fit_one_page, place};
use crate::settings::{DEFAULT_MAX_SIZE, MAX_SPACING, Packing, Settings};
use crate::support::error::{Error, Result};
use crate::support::limits::{MAX_SIDE, check_size};
use crate::{Image, Sheet};

/// What a reader needs of the pages.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    /// The way of turning that it undoes, if any.
    pub(super) turn: Option<Turn>,
    /// Whether it draws nine-slices, which it then wants untrimmed.
    pub(super) whole_panels: bool,
    /// Whether each animation has to be on one page.
    pub(super) whole_animations: bool,
    /// Whether it divides by a region's size, so that a frame without pixels needs a clear one.
    pub(super) no_empty_regions: bool,
}

impl Sequence<'_> {
    fn is_on_one_page(&self, regions: &[Region]) -> bool {
        self.frames
            .windows(2)
            .all(|it| regions[it[0].region].frame.page == regions[it[1].region].frame.page)
    }
}

/// Pages that meet `needs`, to which the regions are moved.
pub(super) fn pages(sheet: &Sheet, atlas: &mut Atlas<'_>, needs: Needs) -> Result<Vec<Image>> {
    let pages = sheet.images()?;
    let is_turned = atlas.regions.iter().any(|it| it.frame.rotated);
    let is_turned_wrongly = is_turned && needs.turn != Some(Turn::CounterClockwise);
    let is_split = needs.whole_animations
        && !atlas.sequences.iter().all(|it| it.is_on_one_page(&atlas.regions));
    if !(is_turned_wrongly
        || is_split
        || atlas.regions.iter().any(|it| needs.untrims(it) || needs.fills(it)))
    {
        return Ok(pages);
    }
    let pictures = cut_out(sheet, &pages, &mut atlas.regions, needs)?;
    let packing =
        Packing { rotate: is_turned && needs.turn.is_some(), ..packing_of(sheet, &pictures) };
    let batches = if needs.whole_animations {
        // An animation may outgrow the sheet's pages only where no size was asked for.
        let largest = sheet.document.max_size.or(packing.max_size.max(Some(DEFAULT_MAX_SIZE)));
        batches(&groups(atlas), &pictures, packing, Packing { max_size: largest, ..packing })
    } else {
        vec![(Vec::from_iter(0..pictures.len()), packing)]
    };
    let mut pages = Vec::new();
    for (members, packing) in batches {
        let turn = needs.turn.unwrap_or(Turn::Clockwise);
        let (places, mut more) = place(&chosen(&pictures, &members), &packing, turn)?;
        for (index, place) in members.into_iter().zip(places) {
            let frame = &mut atlas.regions[index].frame;
            frame.page = u8::try_from(pages.len() + place.page).map_err(|_| {
                Error::limit(
                    format!("the export is over the limit of {MAX_PAGES} pages"),
                    "pack with a larger `max_size`",
                )
            })?;
            frame.position = place.position.map(|at| at as u16);
            frame.rotated = place.is_rotated;
        }
        pages.append(&mut more);
    }
    let mut split = atlas
        .sequences
        .iter()
        .filter(|it| needs.whole_animations && !it.is_on_one_page(&atlas.regions));
    if let Some(sequence) = split.next() {
        let cause = format!(
            "the engine needs the animation {:?} on one page, and none can hold it",
            sequence.animation.name
        );
        return Err(Error::limit(cause, "pack with a larger `max_size`, or split the animation"));
    }
    Ok(pages)
}

impl Needs {
    fn untrims(self, region: &Region) -> bool {
        self.whole_panels && region.border.is_some() && region.is_trimmed()
    }

    fn fills(self, region: &Region) -> bool {
        self.no_empty_regions && region.frame.size.contains(&0)
    }
}

/// Each region's upright pixels.
fn cut_out(
    sheet: &Sheet,
    pages: &[Image],
    regions: &mut [Region],
    needs: Needs,
) -> Result<Vec<Picture>> {
    let mut budget = sheet.budget();
    let mut images = HashMap::<_, Arc<Image>>::new();
    let source = Arc::<Path>::from(sheet.path());
    let mut pictures = Vec::new();
    for region in regions {
        let frame = &region.frame;
        let mut image = match images.entry((frame.page, frame.position, frame.size, frame.rotated))
        {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                budget.spend_on(frame.size)?;
                let mut image = pages[usize::from(frame.page)].frame_pixels(frame);
                image.erase_hidden_colors();
                new.insert(Arc::new(image)).clone()
            }
        };
        if needs.untrims(region) {
            budget.spend_on(check_size("a frame's canvas", frame.canvas.map(i64::from))?)?;
            image = Arc::new(image.untrimmed(frame.local, frame.canvas));
            region.frame.local = [0, 0];
            region.frame.size = image.size();
        }
        if needs.fills(region) {
            image = Arc::new(Image::new([1, 1]));
            region.frame.local = [0, 0];
            region.frame.size = [1, 1];
            region.frame.canvas = region.frame.canvas.map(|side| side.max(1));
        }
        let picture =
            Picture::trimmed(image, region.frame.local, region.frame.canvas, source.clone());
        pictures.push(Picture { name: Some(region.name.clone()), ..picture });
    }
    Ok(pictures)
}

/// How the sheet was packed: what it records, and what its pages show.
fn packing_of(sheet: &Sheet, pictures: &[Picture]) -> Packing {
    let document = &sheet.document;
    let sides = || document.pages.iter().flat_map(|it| it.size);
    let stored = document.frames.iter().filter(|it| !it.size.contains(&0));
    let extrude = stored.flat_map(|it| it.position).min().filter(|it| (2..=16).contains(it));
    let power_of_two = sides().all(u16::is_power_of_two);
    // A sheet of several pages that records no size was packed for about the size that those have.
    let shown_size = (sheet.pages.len() > 1).then(|| {
        let largest = pictures.iter().flat_map(|it| it.image.size()).max().unwrap_or(0);
        let longest =
            sides().chain([largest + 2 * extrude.unwrap_or(0)]).max().unwrap_or(0).min(MAX_SIDE);
        if power_of_two { longest.next_power_of_two() } else { longest }
    });
    Packing {
        max_size: document.max_size.map(|it| it.min(MAX_SIDE)).or(shown_size),
        extrude,
        padding: document.padding.min(MAX_SPACING),
        power_of_two,
        ..Settings::default().packing()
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

/// As many whole groups as fit each page. One that fits none gets a page of the `largest` kind.
fn batches(
    mut groups: &[Vec<usize>],
    pictures: &[Picture],
    packing: Packing,
    largest: Packing,
) -> Vec<(Vec<usize>, Packing)> {
    let mut batches = Vec::new();
    while !groups.is_empty() {
        let fit =
            |&count: &usize| fit_one_page(&chosen(pictures, &groups[..count].concat()), &packing);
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
        let (batch, rest) = groups.split_at(count.max(1));
        batches.push((batch.concat(), if count == 0 { largest } else { packing }));
        groups = rest;
    }
    batches
}

fn chosen(pictures: &[Picture], indices: &[usize]) -> Vec<Picture> {
    indices.iter().map(|&at| pictures[at].clone()).collect()
}
