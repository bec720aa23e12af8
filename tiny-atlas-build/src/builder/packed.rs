//! A finished sheet, with what packing it had to say.

use std::path::PathBuf;

use crate::support::error::Result;
use crate::{Image, Sheet, Warning};

/// A sheet that has been packed, but not yet written.
///
/// ```
/// let packed = tiny_atlas_build::Builder::new("hero").input("../tiny-atlas/assets/hero.png").pack("sheet.png")?;
/// assert!(packed.warnings().is_empty());
/// assert_eq!(packed.sheet().document().frames.len(), 14);
/// # Ok::<(), tiny_atlas_build::Error>(())
/// ```
#[derive(Debug)]
pub struct Packed {
    pub(super) sheet: Sheet,
    pub(super) images: Vec<Image>,
}

impl Packed {
    /// The sheet.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// What was changed or left out on the way.
    pub fn warnings(&self) -> &[Warning] {
        &self.sheet.warnings
    }

    /// Every file that the sheet was made from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sheet.sources
    }

    /// The sheet, and what its pages decode to.
    #[doc(hidden)]
    pub fn into_parts(self) -> (Sheet, Vec<Image>) {
        (self.sheet, self.images)
    }

    /// Writes every page, and removes those that an earlier, larger sheet left.
    ///
    /// A file in the way that is not an earlier sheet is kept under another name, as each of the
    /// returned warnings says. Pages that another sheet needs are left alone.
    ///
    /// # Errors
    /// If a file cannot be written, or is one that the sheet was made from. The old sheet then
    /// stays as it was.
    pub fn write(&self) -> Result<Vec<Warning>> {
        self.sheet.write()
    }
}
