//! Native `.aseprite` files: `parse` reads the chunks, and `render` flattens each frame.

mod blend;
mod bytes;
mod model;
mod parse;
mod render;

use crate::import::file::Import;
use crate::import::timeline::{add_events, add_slices};
use crate::support::error::Result;

pub(super) fn read(import: &mut Import<'_>, bytes: &[u8]) -> Result<()> {
    let mut sprite = parse::parse(bytes, &mut import.budget)?;
    let (title, count) = (import.name.clone(), sprite.frames.len());
    let mut renderer = render::Renderer::new(&sprite, import.budget.for_work());
    for (index, frame) in sprite.frames.iter().enumerate() {
        let picture = renderer
            .picture(index, import)
            .map_err(|error| error.at(format_args!("frame {index}")))?;
        let name = if count == 1 { title.clone() } else { format!("{title}_{index}") };
        import.add_picture(Some(name), picture)?.duration_ms =
            Some(frame.duration_ms).filter(|&ms| ms > 0);
    }
    for tag in &sprite.tags {
        tag.check(count)?;
        tag.add(import, &tag.name, (tag.from..=tag.to).collect())?;
    }
    if sprite.tags.is_empty() && count > 1 {
        import.add_clip(&title, (0..count).collect())?;
    }
    add_slices(
        import,
        std::mem::take(&mut sprite.slices),
        &Vec::from_iter((0..count).zip(0..count)),
    )?;
    let cels = sprite
        .frames
        .iter()
        .enumerate()
        .flat_map(|(at, frame)| frame.cels.values().map(move |cel| (at, cel)));
    add_events(
        import,
        cels.filter_map(|(at, cel)| Some((at, sprite.contents[cel.content].note.as_deref()?))),
    )?;
    for loss in sprite.losses {
        import.warn(loss);
    }
    Ok(())
}
