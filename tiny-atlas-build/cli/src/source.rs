//! Opening the sheet that a command is given.

use std::path::PathBuf;

use tiny_atlas_build::__private::{Origin, open};
use tiny_atlas_build::{Error, Sheet};
use tiny_atlas_format::Page;

use crate::arguments::Source;
use crate::output;

impl Source {
    pub(crate) fn open(&self) -> Result<Sheet, Error> {
        self.open_quietly().inspect(|sheet| output::warn(later_page_warning(sheet)))
    }

    pub(crate) fn open_quietly(&self) -> Result<Sheet, Error> {
        open(&Origin::new(self.cells.grid(), self.metadata.clone()), &self.path, self.allow_large)
    }

    /// The files that `sheet` was read from.
    pub(crate) fn files_of(&self, sheet: &Sheet) -> Vec<PathBuf> {
        sheet.pages().iter().map(|page| page.path.clone()).chain(self.metadata.clone()).collect()
    }
}

/// A later page opens as a sheet of its own, which is not the one that a game has.
pub(crate) fn later_page_warning(sheet: &Sheet) -> Option<String> {
    let file = &sheet.pages()[0];
    let index = Page::parse(&file.text, sheet.document().pages[0].size).ok()?.index();
    (index > 0).then(|| {
        format!(
            "{}: this is page {} of a larger sheet, whose Rust names and numbers of frames differ: \
             open its first page for those",
            file.path.display(),
            index + 1
        )
    })
}
