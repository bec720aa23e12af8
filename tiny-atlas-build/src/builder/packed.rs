//! A finished sheet, with what packing it had to say.

use std::path::PathBuf;

use crate::support::error::Result;
use crate::{Sheet, Warning};

/// A sheet that has been packed, but not yet written.
#[derive(Debug)]
pub struct Packed {
    pub(super) sheet: Sheet,
    pub(super) warnings: Vec<Warning>,
    pub(super) sources: Vec<PathBuf>,
}

impl Packed {
    /// The sheet.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// What was changed or left out on the way.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every file that the sheet was made from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Writes every page, and removes those that an earlier, larger sheet left.
    ///
    /// A failure leaves the old sheet as it was, and no file that it was made from is replaced.
    pub fn write(&self) -> Result<()> {
        self.sheet.write(&self.sources)
    }
}
