//! The palette file that the settings name.

mod binary;
mod swatches;
mod text;

use std::collections::HashMap;
use std::path::Path;

use super::FileArt;
use crate::image::color::opaque;
use crate::image::format::is_aseprite;
use crate::image::{Format, Pixel};
use crate::model::Palette;
use crate::support::error::{Error, Result};
use crate::support::files;
use crate::support::identity::is_same_file;
use crate::support::limits::{Limits, check_colors};
use crate::support::paths::folded;

pub(super) fn read(path: &Path, limits: Limits) -> Result<Palette> {
    let colors = colors(&files::read(path)?, path, limits).and_then(|colors| {
        check_colors(colors.len())?;
        match colors.iter().any(|&it| opaque(it).is_some()) {
            true => Ok(colors),
            false => Err(Error::new("the palette has no colours", "add some, and save it again")),
        }
    });
    let entries = colors.map_err(|error| error.in_file(path))?.into_iter().map(opaque).collect();
    Ok(Palette { entries, source: path.into() })
}

fn colors(bytes: &[u8], path: &Path, limits: Limits) -> Result<Vec<Pixel>> {
    if is_aseprite(bytes) {
        #[cfg(feature = "aseprite")]
        return super::formats::aseprite_palette(bytes, &mut limits.budget(bytes.len()));
        #[cfg(not(feature = "aseprite"))]
        return Err(Error::not_compiled_in("its reader", "aseprite"));
    }
    if let Some(format) = Format::of(bytes, path) {
        let image = format.decode(bytes, &mut limits.budget(bytes.len()))?;
        return Ok(format.palette(bytes)?.unwrap_or_else(|| swatches::colors(&image)));
    }
    if bytes.starts_with(b"RIFF") {
        return binary::riff(bytes);
    }
    let is_pal = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pal"));
    text::parse(bytes).or_else(|error| binary::triplets(bytes).filter(|_| is_pal).ok_or(error))
}

/// Whether a file is the palette's own and only shows its colours, each alike, so that it is no art.
pub(super) fn is_swatch(file: &FileArt, palette: &Palette) -> bool {
    let [picture] = &file.art.pictures[..] else { return false };
    if file.source.path.file_name().map(folded) != palette.source.file_name().map(folded)
        || !is_same_file(&file.source.path, &palette.source)
    {
        return false;
    }
    let mut entries = HashMap::<_, usize>::new();
    let mut areas = HashMap::<_, usize>::new();
    palette.entries.iter().flatten().for_each(|color| *entries.entry(*color).or_default() += 1);
    for color in picture.image.pixels().iter().filter_map(|&it| opaque(it)) {
        *areas.entry(color).or_default() += 1;
    }
    let share = areas.values().sum::<usize>() / entries.values().sum::<usize>();
    areas.is_empty()
        || entries.len() > 1
            && entries.iter().all(|(color, count)| areas.get(color) == Some(&(count * share)))
}
