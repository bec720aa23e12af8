//! Image files: a single picture, a grid of them, an animation, or one of our own sheets.

use crate::image::png::Outline;
use crate::image::{Format, Grid, Image, Timed};
use crate::import::file::{Import, Role};
use crate::model::{Picture, Tileset};
use crate::sheet::Sheet;
use crate::support::error::{Error, Result};

pub(super) fn read(import: &mut Import<'_>, format: Format) -> Result<()> {
    let path = import.path.clone();
    let grid = import.context.grids.of(&path, &import.name).first().copied();
    let is_named = import.folder.is_none() || grid.is_some_and(|(key, _)| !key.contains('*'));
    import.gives_way = format != Format::Png && !is_named;
    if let Format::Other(_) = format {
        return Err(format.unsupported());
    }
    let bytes = import.read(&path)?;
    let has_atlas = format == Format::Png && Outline::read(&bytes)?.atlas()?.is_some();
    if let Some((key, grid)) = grid.filter(|(key, _)| !(has_atlas && key.contains('*'))) {
        import.used_settings.push((key, None));
        if has_second_picture(import, format, &bytes) {
            import.warn("only the first picture of an animated image is cut into cells");
        }
        let image = import.decode_untrimmed(format, &bytes)?;
        return read_grid(import, &image, grid);
    }
    if has_atlas {
        return super::sheet::read(import, Sheet::from_first_page(&path, bytes, None)?);
    }
    if format != Format::Png && format.is_animated(&bytes) {
        read_animation(import, format, &bytes)?;
    } else {
        import.role = Role::LoosePicture;
        let picture = import.decode(format, &bytes)?;
        import.add_picture(Some(import.name.clone()), picture)?;
        import.unwrap_nine_patches();
        import.has_animation = format.is_animated(&bytes);
    }
    check_fits_a_page(import)
}

fn has_second_picture(import: &Import<'_>, format: Format, bytes: &[u8]) -> bool {
    let mut count = 0;
    let mut stop_at_two = |_| {
        count += 1;
        if count < 2 { Ok(()) } else { Err(Error::new("", "")) }
    };
    if format.is_animated(bytes) {
        let _ = format.decode_animation(bytes, &mut import.budget.clone(), &mut stop_at_two);
    }
    count > 1
}

/// An animated PNG's frames, which stand beside the still picture that the file also is.
pub(in crate::import) fn read_beside_still<'a>(still: &Import<'a>) -> Option<Import<'a>> {
    let mut import = still.newcomer();
    let read =
        import.read(&still.path).and_then(|bytes| read_animation(&mut import, Format::Png, &bytes));
    match read {
        Err(error) => import.leave_out(error.at("its animation")),
        Ok(()) if import.role == Role::LoosePicture => return None,
        Ok(()) => {}
    }
    Some(import)
}

fn read_animation(import: &mut Import<'_>, format: Format, bytes: &[u8]) -> Result<()> {
    let mut budget = import.budget.clone();
    let plays =
        format.decode_animation(bytes, &mut budget, &mut |Timed { image, duration_ms }| {
            let name = format!("{}_{}", import.name, import.art.pictures.len());
            import
                .add_picture(Some(name), Picture::whole(image, import.path.clone()))?
                .duration_ms = duration_ms;
            Ok(())
        })?;
    match &mut import.art.pictures[..] {
        [] => return Err(Error::new("it has no picture", "export it again")),
        [only] => {
            (import.role, only.name, only.duration_ms) =
                (Role::LoosePicture, Some(import.name.clone()), None)
        }
        several => {
            let pictures = (0..several.len()).collect();
            import.add_clip(&import.name.clone(), pictures)?.repeat = plays.try_into().unwrap_or(0);
            import.role = Role::Frames;
        }
    }
    Ok(())
}

/// A photo that lies among the art should not stop a folder whose pages are small.
fn check_fits_a_page(import: &Import<'_>) -> Result<()> {
    let settings = import.context.settings;
    let Some(max_size) = settings.max_size.filter(|_| import.gives_way) else { return Ok(()) };
    let room = max_size.saturating_sub(2 * settings.extrude.unwrap_or(0));
    let scaled = |side: u16| (f32::from(side) * settings.scale.unwrap_or(1.0)).round() as u32;
    let mut sizes = import.art.pictures.iter().map(|it| it.image.size().map(scaled));
    match sizes.find(|size| size.iter().any(|&it| it > room.into())) {
        Some([width, height]) => Err(Error::new(
            format!("at {width}×{height} it does not fit a page"),
            "raise the maximum size",
        )),
        None => Ok(()),
    }
}

fn read_grid(import: &mut Import<'_>, image: &Image, grid: &Grid) -> Result<()> {
    let grid = grid.clone().with_cell_for(image.size());
    let (shape @ [columns, rows], left_over) = grid.shape_in(image)?;
    if let Some(left_over) = left_over {
        import.warn(format_args!("{left_over}; those are clear, and are left out"));
    }
    import.role = Role::Frames;
    import.budget.spend_on(image.size())?;
    for (index, cell) in grid.cells(shape).enumerate() {
        let picture = Picture::whole(image.cut(cell), import.path.clone());
        import.add_picture(Some(format!("{}_{index}", import.name)), picture)?;
    }
    let (name, pictures) = (import.name.clone(), (0..columns * rows).collect());
    import.art.groups.grids.push(Tileset { name, columns: columns as u16, pictures });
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
