//! An Aseprite file where a sheet is expected.

use std::path::Path;

use crate::sheet::Origin;
use crate::support::error::Result;
use crate::{Builder, Sheet};

/// Like [`Origin::open`], but packs an Aseprite file in memory, with the default settings.
pub fn open(origin: &Origin, path: &Path, allow_large: bool) -> Result<Sheet> {
    if !origin.is_art(path) {
        return Ok(origin.open(path)?.allow_large(allow_large));
    }
    let packed = Builder::new("").input(path).allow_large(allow_large).pack(path)?;
    let warnings = packed.warnings.iter().map(|warning| warning.message(path).into());
    Ok(Sheet { origin: Origin::Aseprite { warnings: warnings.collect() }, ..packed.sheet })
}
