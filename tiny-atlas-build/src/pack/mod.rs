//! Art into a sheet: order the frames, share equal ones, lay them out, compose and encode the pages.

mod compose;
mod encode;
pub(crate) mod layout;
mod order;
mod share;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use compose::Turn;
pub(crate) use encode::{Encoding, encode};
use layout::{Constraints, Layout, Placement, lay_out};
use share::{Stored, distinct};
use tiny_atlas_format::{Document, Frame, MAX_PAGES, PageInfo, Rect};

use crate::Image;
use crate::level::Level;
use crate::model::{Art, Picture};
use crate::settings::{DEFAULT_EXTRUDE, DEFAULT_MAX_SIZE, Packing, Settings};
use crate::support::error::{Error, Result};
use crate::support::limits::{Budget, MAX_SIDE, check_name, check_page_area};

/// Places `art`, of which untrimming may take `budget`. The pages' file names are left empty.
pub(crate) fn pack(
    mut art: Art,
    settings: &Settings,
    mut budget: Budget,
) -> Result<(Document, Vec<Level>, Vec<Image>)> {
    let packing = Settings {
        max_size: settings.max_size.or(art.max_size),
        padding: settings.padding.or(art.padding),
        ..settings.clone()
    }
    .packing();
    let (mut pictures, animations) = order::in_runs(art.pictures, art.clips, &mut art.groups)?;
    let mut document = Document::default();
    document.animations = animations;
    document.slice_notes = art.slice_notes;
    document.casts = art.casts;
    let levels = std::mem::take(&mut art.groups.levels);
    (document.grids, document.fonts) = art.groups.into_sheet();
    document.palette = art.palettes.pop().map(|it| it.entries).unwrap_or_default();
    document.scale = art.scale;
    document.max_size = packing.max_size;
    document.padding = packing.padding;
    for picture in &mut pictures {
        check(picture).map_err(|error| error.at(picture.describe()).in_file(&picture.source))?;
    }
    if !packing.trim {
        untrim(&mut pictures, &mut budget)?;
    }

    let (places, pages) = place(&pictures, &packing, Turn::CounterClockwise)?;
    document.pages = pages.iter().map(|page| PageInfo::new(String::new(), page.size())).collect();
    document.frames =
        pictures.into_iter().zip(places).map(|(picture, place)| frame(picture, place)).collect();
    Ok((document, levels, pages))
}

/// Where each picture's pixels go, and the pages with them on.
pub(crate) fn place(
    pictures: &[Picture],
    packing: &Packing,
    turn: Turn,
) -> Result<(Vec<Placement>, Vec<Image>)> {
    let (mut stored, stored_of_picture) = distinct(pictures, packing.extrude != Some(0));
    let layout = arrange(&mut stored, packing)?;
    if layout.pages.len() > MAX_PAGES {
        return Err(Error::limit(
            format!("the art needs {} pages, over the limit of {MAX_PAGES}", layout.pages.len()),
            "raise the maximum size",
        ));
    }
    check_page_area(&layout.pages, stored.iter().map(|it| it.picture.image.size()))?;
    let mut pages =
        Vec::from_iter(layout.pages.iter().map(|size| Image::new(size.map(|side| side as u16))));
    for (stored, place) in stored.iter().zip(&layout.placements) {
        compose::paste(&mut pages[place.page], stored, place, turn, packing.bleed);
    }
    // An empty frame stays on its neighbour's page, so that it splits no animation.
    let mut page = 0;
    let places = stored_of_picture.into_iter().map(|index| {
        let Some(index) = index else { return Placement { page, ..Placement::default() } };
        let place = layout.placements[index];
        let [x, y] = stored[index].extrusion_on_page(&place).map(u32::from);
        page = place.page;
        Placement { position: [place.position[0] + x, place.position[1] + y], ..place }
    });
    Ok((places.collect(), pages))
}

/// Whether [`place`] would put them all on one page.
pub(crate) fn fit_one_page(pictures: &[Picture], packing: &Packing) -> bool {
    let (mut stored, _) = distinct(pictures, packing.extrude != Some(0));
    arrange(&mut stored, packing).is_ok_and(|layout| layout.pages.len() == 1)
}

/// Chooses each image's extrusion, and lays them out.
fn arrange(stored: &mut [Stored<'_>], packing: &Packing) -> Result<Layout> {
    let constraints = constraints(packing, stored);
    let mut errors = BTreeMap::new();
    for stored in &mut *stored {
        match extrusion(packing, stored.picture, constraints.max_size as u16) {
            Ok(extrude) => stored.extrude = extrude,
            Err(error) => _ = errors.entry(&stored.picture.source).or_insert(error),
        }
    }
    Error::check_all(errors.into_values().collect())?;
    let sizes = Vec::from_iter(stored.iter().map(|it| {
        [0, 1].map(|axis| u32::from(it.picture.image.size()[axis] + 2 * it.extrude[axis]))
    }));
    Ok(lay_out(&sizes, &constraints))
}

fn frame(picture: Picture, place: Placement) -> Frame {
    let mut frame = Frame::new(picture.name, picture.image.size());
    frame.page = place.page as u8;
    frame.rotated = place.is_rotated;
    frame.position = place.position.map(|at| at as u16);
    frame.local = picture.offset;
    frame.canvas = picture.canvas;
    frame.pivot = picture.pivot;
    frame.duration_ms = picture.duration_ms;
    frame.border = picture.border;
    frame.slices = picture.slices;
    frame.events = picture.events;
    frame
}

fn untrim(pictures: &mut [Picture], budget: &mut Budget) -> Result<()> {
    for picture in pictures.iter_mut().filter(|it| it.image.size() != it.canvas) {
        budget.spend_on(picture.canvas).map_err(|error| error.in_file(&picture.source))?;
        picture.image = Arc::new(picture.untrimmed());
        picture.offset = [0, 0];
    }
    Ok(())
}

fn constraints(packing: &Packing, stored: &[Stored<'_>]) -> Constraints {
    let Packing { padding, rotate, power_of_two, .. } = *packing;
    let largest = stored.iter().flat_map(|it| it.picture.image.size()).max().unwrap_or(0);
    let needed = largest + 2 * packing.extrude.unwrap_or(DEFAULT_EXTRUDE);
    let max_size =
        packing.max_size.unwrap_or(needed.next_power_of_two().clamp(DEFAULT_MAX_SIZE, MAX_SIDE));
    let max_size = if power_of_two { 1 << max_size.ilog2() } else { max_size };
    Constraints { max_size: max_size.into(), padding: padding.into(), rotate, power_of_two }
}

/// A picture's extrusion across and down, if it fits a page with that.
fn extrusion(packing: &Packing, picture: &Picture, max_size: u16) -> Result<[u16; 2]> {
    let size @ [width, height] = picture.image.size();
    // The default shrinks where a frame fills its page, whose edges a GPU repeats anyway.
    let default = |side: u16| DEFAULT_EXTRUDE.min(max_size.saturating_sub(side) / 2);
    let extrude = size.map(|side| packing.extrude.unwrap_or(default(side)));
    if (0..2).all(|axis| size[axis] + 2 * extrude[axis] <= max_size) {
        return Ok(extrude);
    }
    let with = if width.max(height) > max_size {
        String::new()
    } else {
        format!(" with {} px of extrusion", extrude[0])
    };
    let what = picture.describe();
    let cause = format!(
        "{what} is {width}×{height}, which{with} is larger than a page of {max_size}×{max_size}"
    );
    Err(Error::new(cause, "raise the maximum size, or split the frame").in_file(&picture.source))
}

/// Refuses what the format cannot hold, and rounds the pivot to what a table does.
fn check(picture: &mut Picture) -> Result<()> {
    picture.name.as_deref().map_or(Ok(()), check_name)?;
    if picture.pivot.is_some_and(|pivot| !Frame::is_in_reach(pivot, picture.canvas)) {
        let cause = format!(
            "its pivot is over the limit of {} px from its centre",
            tiny_atlas_format::MAX_PIVOT_DISTANCE
        );
        return Err(Error::limit(cause, "move the pivot"));
    }
    picture.pivot = picture.pivot.map(|pivot| pivot.map(|at| (at * 8.0).round() / 8.0 + 0.0));
    let fits = |rect: Rect| {
        [rect.x, rect.y].iter().all(|&at| i16::try_from(at).is_ok())
            && rect.width.max(rect.height) <= 65_535
    };
    match picture.slices.iter().find(|slice| !(fits(slice.bounds) && slice.center.is_none_or(fits)))
    {
        Some(slice) => Err(Error::limit(
            format!("slice {:?} is over the limit of 32767 px away", slice.name),
            "move it",
        )),
        None => Ok(()),
    }
}
