//! Image files: a single picture, a grid of them, an animation, or one of our own sheets.

use crate::image::png::Outline;
use crate::image::{Cutting, Format, Grid, Timed};
use crate::import::Reading;
use crate::import::file_art::{ArtKind, FileArt};
use crate::model::{Picture, Tileset};
use crate::settings::Merge;
use crate::sheet::Sheet;
use crate::support::error::{Error, Result};

pub(super) fn read(reading: &mut Reading<'_>, format: Format) -> Result<FileArt> {
    if let Format::Other(_) = format {
        return Err(format.unsupported());
    }
    let bytes = reading.bytes()?;
    let tables = reading.context.grids.of(&reading.source);
    // A pattern such as `*` is not meant for a sheet, which says itself where its frames are.
    let is_cut_by_name = tables.iter().any(|table| !table.is_pattern());
    if format == Format::Png && Outline::read(&bytes)?.atlas()?.is_some() && !is_cut_by_name {
        let sheet = Sheet::from_first_page(&reading.source.path, bytes, None)?;
        return super::sheet::read(reading, sheet);
    }
    let (pictures, plays) = decode_all(reading, format, &bytes)?;
    if !tables.is_empty() {
        return cut_into_cells(reading, &pictures, &Grid::merged(tables));
    }
    let name = &reading.source.name;
    if let [only] = &pictures[..] {
        let mut file = FileArt::new(&reading.source, ArtKind::LoosePicture);
        file.add_picture(Some(name.clone()), only.clone())?.duration_ms = None;
        file.unwrap_nine_patches()?;
        return Ok(file);
    }
    let mut file = FileArt::new(&reading.source, ArtKind::AnimatedImage);
    for (index, picture) in pictures.into_iter().enumerate() {
        file.add_picture(Some(format!("{name}_{index}")), picture)?;
    }
    file.add_clip(name, (0..file.art.pictures.len()).collect())?.repeat = plays;
    Ok(file)
}

/// A file's pictures, of which there is at least one, and how many times they play, or 0 for ever.
fn decode_all(
    reading: &mut Reading<'_>,
    format: Format,
    bytes: &[u8],
) -> Result<(Vec<Picture>, u16)> {
    if !format.is_animated(bytes) {
        return Ok((vec![reading.decode(format, bytes)?], 0));
    }
    let mut pictures = Vec::new();
    let mut add = |Timed { image, duration_ms }| {
        crate::support::limits::check_frames(pictures.len() + 1)?;
        pictures
            .push(Picture { duration_ms, ..Picture::whole(image, reading.source.path.clone()) });
        Ok(())
    };
    let plays = format.decode_animation(bytes, &mut reading.budget, &mut add)?;
    if pictures.is_empty() {
        return Err(Error::new("it has no picture", "export it again"));
    }
    Ok((pictures, plays.try_into().unwrap_or(0)))
}

/// Cuts each picture of a file. Those of an animated one count as lying one below the other.
fn cut_into_cells(reading: &mut Reading<'_>, pictures: &[Picture], grid: &Grid) -> Result<FileArt> {
    let mut file = FileArt::new(&reading.source, ArtKind::Grid);
    let name = &reading.source.name;
    let cutting = Cutting::new(grid, pictures[0].canvas)?;
    let columns = cutting.shape[0];
    for picture in pictures {
        reading.budget.spend_on(picture.canvas)?;
        if let Some(left_over) = cutting.check_left_over(picture.painted_bounds())?
            && file.art.pictures.is_empty()
        {
            file.warn(format_args!("{left_over}; those are clear, and are left out"));
        }
        for cell in cutting.cells() {
            let cell_name = format!("{name}_{}", file.art.pictures.len());
            let added = file.add_picture(Some(cell_name), picture.part(cell))?;
            added.duration_ms = picture.duration_ms.filter(|_| pictures.len() > 1);
        }
    }
    let count = file.art.pictures.len();
    let rows = count / columns;
    file.art.groups.grids.push(Tileset {
        name: name.clone(),
        columns: columns as u16,
        pictures: (0..count).collect(),
    });
    for (animation, cells) in &grid.animations {
        if let Some(cell) = cells.iter().find(|&cell| usize::from(cell) >= count) {
            let cause = format!(
                "animation {animation:?} names cell {cell}, but the grid is {columns}×{rows}"
            );
            return Err(Error::new(cause, "cells count from 0, row by row"));
        }
        file.add_clip(animation, cells.iter().map(usize::from).collect())?;
    }
    if grid.animations.is_empty() && (columns == 1) != (rows == 1) {
        file.add_clip(name, (0..count).collect())?;
    }
    Ok(file)
}
