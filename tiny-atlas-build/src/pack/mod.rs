//! Art into pages of pixels and a document that describes them.

mod compose;
pub(crate) mod layout;
mod order;

use std::collections::HashMap;
use std::sync::Arc;

use layout::{Constraints, lay_out};
use tiny_atlas_format::{Document, Frame, MAX_PAGES, PageInfo, Rect};

use crate::Image;
use crate::art::{Art, Picture};
use crate::error::{Error, Result};
use crate::limits::{Budget, MAX_SIDE, check_name};
use crate::settings::Settings;

/// What every WebGL2 device and phone of the last ten years can load.
const DEFAULT_MAX_SIZE: u16 = 4096;

/// Places `art`, which came from `file_bytes` of files. The pages' file names are left empty.
pub(crate) fn pack(
    art: Art,
    settings: &Settings,
    file_bytes: usize,
) -> Result<(Document, Vec<Image>)> {
    let mut document = Document::default();
    let (mut pictures, animations) = order::in_runs(art.pictures, art.clips)?;
    (document.animations, document.slice_notes) = (animations, art.slice_notes);
    pictures.iter_mut().try_for_each(|it| {
        check(it).map_err(|error| error.at(it.describe()).in_file(&it.source))
    })?;
    if settings.trim == Some(false) {
        untrim(&mut pictures, &mut Budget::for_work(file_bytes))?;
    }

    let (stored, stored_of_picture) = distinct(&pictures);
    let (extrude, constraints) = constraints(settings, &stored)?;
    let sizes = Vec::from_iter(
        stored.iter().map(|it| it.picture.frame.size.map(|side| u32::from(side + 2 * extrude))),
    );
    let layout = lay_out(&sizes, &constraints);
    if layout.pages.len() > MAX_PAGES {
        return Err(Error::new(
            format!("the art needs {} pages, over the limit of {MAX_PAGES}", layout.pages.len()),
            "raise the maximum size",
        ));
    }
    let mut pages =
        Vec::from_iter(layout.pages.iter().map(|size| Image::new(size.map(|side| side as u16))));
    for (stored, place) in stored.iter().zip(&layout.placements) {
        compose::paste(
            &mut pages[place.page],
            stored,
            place,
            extrude,
            settings.bleed != Some(false),
        );
    }
    document.pages = pages.iter().map(|page| PageInfo::new(String::new(), page.size())).collect();

    let mut page = 0;
    for (Picture { mut frame, .. }, stored) in pictures.into_iter().zip(stored_of_picture) {
        let place = stored.map(|index| layout.placements[index]);
        // An empty frame stays on its neighbour's page, so that it splits no animation.
        page = place.map_or(page, |place| place.page as u8);
        frame.page = page;
        frame.position = place.map_or([0, 0], |place| place.position.map(|at| at as u16 + extrude));
        frame.rotated = place.is_some_and(|place| place.is_rotated);
        document.frames.push(frame);
    }
    Ok((document, pages))
}

/// Pixels that are stored once for all the frames that have them.
struct Stored<'a> {
    picture: &'a Picture,
    /// Whether the left, top, right and bottom of the pixels are those of each such frame's canvas.
    at_edge: [bool; 4],
}

/// The distinct images, and which of them each picture has.
fn distinct(pictures: &[Picture]) -> (Vec<Stored<'_>>, Vec<Option<usize>>) {
    let (mut stored, mut by_address, mut by_checksum) =
        (Vec::<Stored<'_>>::new(), HashMap::new(), HashMap::<_, Vec<usize>>::new());
    let indices = pictures.iter().map(|picture| {
        let (image, Frame { local, size, canvas, .. }) = (&picture.image, &picture.frame);
        if image.pixels().is_empty() {
            return None;
        }
        let index = *by_address.entry(Arc::as_ptr(image)).or_insert_with(|| {
            let alike = by_checksum
                .entry((image.size(), crc32fast::hash(image.pixels().as_flattened())))
                .or_default();
            alike
                .iter()
                .copied()
                .find(|&index| stored[index].picture.image == *image)
                .unwrap_or_else(|| {
                    stored.push(Stored { picture, at_edge: [true; 4] });
                    alike.push(stored.len() - 1);
                    stored.len() - 1
                })
        });
        let at_edge = [
            local[0] == 0,
            local[1] == 0,
            local[0] + size[0] == canvas[0],
            local[1] + size[1] == canvas[1],
        ];
        stored[index].at_edge.iter_mut().zip(at_edge).for_each(|(all, this)| *all &= this);
        Some(index)
    });
    let indices = indices.collect();
    (stored, indices)
}

fn untrim(pictures: &mut [Picture], budget: &mut Budget) -> Result<()> {
    for Picture { frame, image, source } in
        pictures.iter_mut().filter(|it| it.frame.size != it.frame.canvas)
    {
        budget.spend_on(frame.canvas).map_err(|error| error.in_file(&source))?;
        let mut whole = Image::new(frame.canvas);
        whole.paste(image, frame.local.map(i32::from));
        (frame.local, frame.size, *image) = ([0, 0], frame.canvas, Arc::new(whole));
    }
    Ok(())
}

/// The extrusion, and the rules of the layout, once every frame is known to fit a page.
fn constraints(settings: &Settings, stored: &[Stored<'_>]) -> Result<(u16, Constraints)> {
    // One of the two keeps neighbours out of reach of a linear filter.
    let extrude = settings.extrude.unwrap_or(1);
    let padding = settings.padding.unwrap_or(if extrude == 0 { 2 } else { 0 });
    let largest = stored.iter().max_by_key(|it| longest_side(it.picture));
    let needed = largest.map_or(1, |it| longest_side(it.picture) + 2 * extrude);
    let power_of_two = settings.power_of_two == Some(true);
    let max_size =
        settings.max_size.unwrap_or(needed.next_power_of_two().clamp(DEFAULT_MAX_SIZE, MAX_SIDE));
    let max_size = if power_of_two { 1 << max_size.ilog2() } else { max_size };
    match largest.filter(|_| needed > max_size) {
        // The default gives way to a frame that fills its page, whose edges a GPU repeats anyway.
        Some(largest)
            if settings.extrude.is_none() && longest_side(largest.picture) <= max_size =>
        {
            constraints(&Settings { extrude: Some(0), ..settings.clone() }, stored)
        }
        Some(Stored { picture, .. }) => {
            let ([width, height], what) = (picture.frame.size, picture.describe());
            let extrusion = if longest_side(picture) > max_size {
                String::new()
            } else {
                format!(" with {extrude} px of extrusion")
            };
            let cause = format!(
                "{what} is {width}×{height}, which{extrusion} is larger than a page of {max_size}×{max_size}"
            );
            Err(Error::new(cause, "raise the maximum size, or split the frame")
                .in_file(&picture.source))
        }
        None => {
            let rotate = settings.rotate == Some(true);
            Ok((
                extrude,
                Constraints {
                    max_size: max_size.into(),
                    padding: padding.into(),
                    rotate,
                    power_of_two,
                },
            ))
        }
    }
}

fn longest_side(picture: &Picture) -> u16 {
    picture.frame.size[0].max(picture.frame.size[1])
}

/// Refuses what the format cannot hold, and rounds the pivot to what a table does.
fn check(Picture { frame, .. }: &mut Picture) -> Result<()> {
    frame.name.as_deref().map_or(Ok(()), check_name)?;
    if !frame.is_pivot_in_reach() {
        let cause = format!(
            "its pivot is over the limit of {} px from its centre",
            tiny_atlas_format::MAX_PIVOT_DISTANCE
        );
        return Err(Error::new(cause, "move the pivot"));
    }
    frame.pivot = frame.pivot.map(|pivot| pivot.map(|at| (at * 8.0).round() / 8.0 + 0.0));
    let fits = |rect: Rect| {
        [rect.x, rect.y].iter().all(|&at| i16::try_from(at).is_ok())
            && rect.width.max(rect.height) <= 65_535
    };
    match frame.slices.iter().find(|slice| !(fits(slice.bounds) && slice.center.is_none_or(fits))) {
        Some(slice) => Err(Error::new(
            format!("slice {:?} is over the limit of 32767 px away", slice.name),
            "move it",
        )),
        None => Ok(()),
    }
}
