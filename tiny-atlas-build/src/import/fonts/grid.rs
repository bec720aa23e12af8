//! A font from the cells of a grid.

use super::raw_font::RawFont;
use super::repertoire::Repertoire;
use crate::import::naming::without_image_extension;
use crate::model::Art;
use crate::settings::FontSettings;
use crate::support::error::{Error, Result};
use crate::support::hint::nearest;
use crate::support::pattern::Pattern;

pub(super) fn read(
    name: &str,
    repertoire: &Repertoire<'_>,
    settings: &FontSettings,
    art: &Art,
) -> Result<RawFont> {
    let grids = &art.groups.grids;
    let pattern = Pattern::of_path(without_image_extension(name));
    let Some(grid) = grids.iter().find(|it| pattern.matches(&it.name)) else {
        let cut = format!("cut its image with `[grids.{name:?}]`");
        let help = nearest(name, grids.iter().map(|it| &*it.name))
            .map(|it| format!("the nearest is {it:?}; or {cut}"));
        return Err(Error::setting(format!("there is no grid {name:?}"), help.unwrap_or(cut)));
    };
    let characters = Vec::from_iter(repertoire.in_order());
    if !(1..=grid.pictures.len()).contains(&characters.len()) {
        let cause =
            format!("it has {} `chars` for {} cells", characters.len(), grid.pictures.len());
        return Err(Error::setting(cause, "list what each cell shows, row by row"));
    }
    let [width, height] = art.pictures[grid.pictures[0]].canvas;
    let is_proportional = settings.proportional == Some(true);
    let mut raw = RawFont::new(height, height as i16);
    raw.space = if is_proportional { width / 2 } else { width } as i16;
    // The first of two cells wins, since a space often stands for the unused ones.
    for (&character, &cell) in characters.iter().zip(&grid.pictures).rev() {
        let picture = &art.pictures[cell];
        let (left, advance) = match picture.image.size()[0] {
            _ if character == ' ' => {
                raw.add(' ', &picture.part(Default::default()), [0, 0], raw.space)?;
                continue;
            }
            own @ 1.. if is_proportional => (-i32::from(picture.offset[0]), own as i16),
            _ => (0, raw.space),
        };
        raw.add(character, picture, [left, 0], advance)?;
    }
    Ok(raw)
}
