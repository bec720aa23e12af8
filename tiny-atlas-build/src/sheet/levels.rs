//! The levels of a sheet, which are in a chunk of their own in its first page.

use tiny_atlas_format::Document;

use super::Sheet;
use crate::image::png::Outline;
use crate::level::{self, Level, Schema, Type};
use crate::support::error::{Error, Result};

impl Sheet {
    /// Its levels.
    #[doc(hidden)]
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The types that its levels have in Rust.
    #[doc(hidden)]
    pub fn schema(&self) -> Schema {
        let Document { animations, frames, casts, .. } = &self.document;
        let own = [
            (Type::Anim, animations.iter().map(|it| it.name.clone()).collect()),
            (Type::Frame, frames.iter().filter_map(|it| it.name.clone()).collect()),
        ];
        let actors = casts.iter().map(|it| (Type::Actor(it.name.clone()), it.actors.clone()));
        Schema::new(&self.levels, own.into_iter().chain(actors))
    }
}

/// The levels that `document` announces, from its first page.
pub(super) fn announced(document: &Document, png: &[u8]) -> Result<Vec<Level>> {
    let Some(checksum) = document.levels_checksum else { return Ok(Vec::new()) };
    let text = Outline::read(png)?.levels()?.ok_or_else(|| {
        Error::new(
            "its levels are missing: an image editor or an optimiser has removed their chunk",
            "pack the sheet again",
        )
    })?;
    if crc32fast::hash(text.as_bytes()) != checksum {
        return Err(Error::new(
            "its levels are not those that its atlas was written with",
            "pack the sheet again",
        ));
    }
    let mut levels = level::read(&text)?;
    level::check_all(&mut levels, document)?;
    Ok(levels)
}

/// The levels in the first page of a sheet that a program was compiled with.
///
/// # Errors
/// If it is not such a page.
pub fn compiled_levels(png: &[u8]) -> Result<Vec<Level>> {
    Outline::read(png)?.levels()?.map_or(Ok(Vec::new()), |text| level::read(&text))
}
