//! One of our own sheets, taken apart to be packed again.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use tiny_atlas_format::{Frame, Reader, Record};

use crate::Sheet;
use crate::import::file::{Import, Role};
use crate::model::{Groups, Palette, Picture};
use crate::support::error::Result;
use crate::support::limits::check_size;

pub(super) fn read(import: &mut Import<'_>, sheet: Sheet) -> Result<()> {
    import.role = Role::Sheet;
    for page in &sheet.pages[1..] {
        import.note_file(&page.path, page.png.len());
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
    (import.art.slice_notes, import.art.casts) = (sheet.document.slice_notes, sheet.document.casts);
    if !sheet.document.palette.is_empty() {
        import
            .art
            .palettes
            .push(Palette { entries: sheet.document.palette, source: import.path.clone() });
    }
    import.art.scale = sheet.document.scale;
    import.art.groups = Groups::of_sheet(sheet.document.grids, sheet.document.fonts);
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
