//! One of our own sheets, taken apart to be packed again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use tiny_atlas_format::{Frame, Reader, Record};

use crate::Sheet;
use crate::import::Reading;
use crate::import::file_art::{ArtKind, FileArt};
use crate::model::{Groups, Palette, Picture};
use crate::settings::MAX_SPACING;
use crate::support::error::Result;
use crate::support::limits::{MAX_SIDE, check_size};

pub(super) fn read(reading: &mut Reading<'_>, sheet: Sheet) -> Result<FileArt> {
    let mut file = FileArt::new(&reading.source, ArtKind::Sheet);
    let path = reading.source.path.clone();
    for page in &sheet.pages {
        reading.refer_to(&page.path);
    }
    let records = sheet.pages.iter().flat_map(|page| Reader::new(&page.text).flatten());
    let unknown = records.filter_map(|record| match record {
        Record::Extension(extension) if !extension.is_known() => Some(extension.key()),
        _ => None,
    });
    file.warn_of("extensions that this version does not know are not kept", unknown);

    let pages = sheet.decode(&mut reading.budget)?;
    let document = sheet.document;
    let mut cut = HashMap::<_, Picture>::new();
    for frame in document.frames {
        let Frame { page, position, size, rotated, local, canvas, .. } = frame;
        let key = (page, position, size, rotated, local, canvas);
        if let Entry::Vacant(entry) = cut.entry(key) {
            check_size("a frame's canvas", canvas.map(i64::from))?;
            reading.budget.spend_on(size)?;
            let image = pages[usize::from(page)].frame_pixels(&frame);
            entry.insert(Picture::unclipped(image, local.map(i32::from), canvas, path.clone())?);
        }
        let Frame { name, pivot, duration_ms, border, slices, events, .. } = frame;
        file.add_picture(
            name,
            Picture { pivot, duration_ms, border, slices, events, ..cut[&key].clone() },
        )?;
    }
    for animation in document.animations {
        let clip = file.add_clip(&animation.name, animation.frames().collect())?;
        clip.direction = animation.direction;
        clip.repeat = animation.repeat;
        clip.fps = animation.fps;
        clip.note = animation.note;
    }
    if !document.palette.is_empty() {
        file.art.palettes.push(Palette { entries: document.palette, source: path });
    }
    file.art.slice_notes = document.slice_notes;
    file.art.casts = document.casts;
    file.art.scale = document.scale;
    file.art.max_size = document.max_size.map(|it| it.min(MAX_SIDE));
    file.art.padding = Some(document.padding.min(MAX_SPACING)).filter(|&it| it > 0);
    file.art.groups = Groups::of_sheet(document.grids, document.fonts, sheet.levels.to_vec());
    Ok(file)
}
