//! PNG files: a single picture, a grid of them, or one of our own sheets.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use tiny_atlas_format::{Frame, Reader, Record};

use crate::image::png::{self, Outline};
use crate::import::file::{Import, Role};
use crate::model::Picture;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::limits::check_size;
use crate::support::pattern::Pattern;
use crate::{Grid, Sheet};

pub(super) fn read(import: &mut Import<'_>) -> Result<()> {
    let (path, grids) = (import.path.clone(), &import.context.settings.grids);
    let bytes = import.read(&path)?;
    let outline = Outline::read(&bytes)?;
    if outline.has(b"acTL") {
        import.warn("only the first picture of an animated PNG is kept");
    }
    let has_atlas = outline.atlas()?.is_some();
    if let Some((key, grid)) =
        grid_for(import, grids).filter(|(key, _)| !(has_atlas && key.contains('*')))
    {
        import.role = Role::Grid(key.clone());
        return read_grid(import, &bytes, grid);
    }
    if has_atlas {
        return read_sheet(import, Sheet::from_first_page(&path, bytes, None)?);
    }
    import.role = Role::LoosePicture;
    let picture = Picture::whole(png::decode(&bytes, &mut import.budget)?, path);
    import.add_picture(Some(import.name.clone()), picture).map(drop)
}

/// The grid that names the file most exactly: by its frame name, or by the end of its path.
fn grid_for<'a>(
    import: &Import<'_>,
    grids: &'a BTreeMap<String, Grid>,
) -> Option<(&'a String, &'a Grid)> {
    let names_file = |key: &str| {
        let key = key.replace('\\', "/");
        let key = key.trim_start_matches("./");
        import.path.ends_with(key)
            || Pattern::new(crate::import::naming::without_image_extension(key))
                .matches(&import.name)
    };
    grids
        .iter()
        .filter(|(key, _)| names_file(key))
        .max_by_key(|(key, _)| (!key.contains('*'), key.len()))
}

pub(in crate::import) fn check_grids_are_used(
    grids: &BTreeMap<String, Grid>,
    imports: &[Import<'_>],
) -> Result<()> {
    let is_used =
        |key: &&String| imports.iter().any(|it| matches!(&it.role, Role::Grid(own) if own == *key));
    match grids.keys().find(|key| !is_used(key)) {
        None => Ok(()),
        Some(key) => {
            let cause = format!("the grid {key:?} matches no PNG among the inputs");
            Err(Error::new(cause, "name the image by its path below its input folder")
                .of_kind(ErrorKind::Settings))
        }
    }
}

fn read_grid(import: &mut Import<'_>, bytes: &[u8], grid: &Grid) -> Result<()> {
    let image = png::decode(bytes, &mut import.budget)?;
    let shape @ [columns, rows] = grid.shape(image.size())?;
    import.budget.spend_on(image.size())?;
    for (index, cell) in grid.cells(shape).enumerate() {
        let picture = Picture::whole(image.cut(cell), import.path.clone());
        import.add_picture(Some(format!("{}_{index}", import.name)), picture)?;
    }
    for (name, cells) in &grid.animations {
        if let Some(cell) = cells.iter().find(|&cell| usize::from(cell) >= columns * rows) {
            let cause =
                format!("animation {name:?} names cell {cell}, but the grid is {columns}×{rows}");
            return Err(Error::new(cause, "cells count from 0, row by row"));
        }
        import.add_clip(name, cells.iter().map(usize::from).collect())?;
    }
    if grid.animations.is_empty() && (columns == 1) != (rows == 1) {
        import.add_clip(&import.name.clone(), (0..columns * rows).collect())?;
    }
    Ok(())
}

fn read_sheet(import: &mut Import<'_>, sheet: Sheet) -> Result<()> {
    for page in &sheet.pages[1..] {
        import.budget.add_file(page.png.len());
        import.further_files.push(page.path.clone());
    }
    warn_of_losses(import, &sheet);
    let (pages, mut cut) = (sheet.decode(&mut import.budget)?, HashMap::<_, Picture>::new());
    for frame in sheet.document.frames {
        let Frame { page, position, size, rotated, local, canvas, .. } = frame;
        let key = (page, position, size, rotated, local, canvas);
        if let Entry::Vacant(entry) = cut.entry(key) {
            check_size("a frame's canvas", canvas.map(i64::from))?;
            import.budget.spend_on(size)?;
            let image = pages[usize::from(page)].frame_pixels(&frame);
            entry.insert(Picture::new(image, local.map(i32::from), canvas, import.path.clone()));
        }
        let Frame { name, pivot, duration_ms, border, slices, events, .. } = frame;
        import.add_picture(
            name,
            Picture { pivot, duration_ms, border, slices, events, ..cut[&key].clone() },
        )?;
    }
    for animation in sheet.document.animations {
        let clip = import.add_clip(&animation.name, animation.frames().collect())?;
        (clip.direction, clip.repeat) = (animation.direction, animation.repeat);
        (clip.fps, clip.note) = (animation.fps, animation.note);
    }
    import.art.slice_notes = sheet.document.slice_notes;
    Ok(())
}

fn warn_of_losses(import: &mut Import<'_>, sheet: &Sheet) {
    let records = sheet.pages.iter().flat_map(|page| Reader::new(&page.text).flatten());
    let unknown = records.filter_map(|record| match record {
        Record::Extension(extension) if !extension.is_known() => Some(extension.key()),
        _ => None,
    });
    import.warn_of(
        "extensions that this version does not know are not kept",
        &Vec::from_iter(unknown),
    );

    let overhangs = |it: &Frame| {
        (0..2).any(|axis| it.size[axis] > it.canvas[axis].saturating_sub(it.local[axis]))
    };
    let frames = sheet.document.frames.iter().enumerate().filter(|(_, it)| overhangs(it));
    import.warn_of(
        "pixels beyond the canvas are not kept, in the frames",
        &Vec::from_iter(frames.map(|it| it.0)),
    );
}
