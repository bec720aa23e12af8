//! Opening the sheet that a command is given.

use tiny_atlas_build::{Error, OpenOptions, Sheet};
use tiny_atlas_format::Page;

use crate::arguments::Source;
use crate::output;

impl Source {
    pub(crate) fn open(&self) -> Result<Sheet, Error> {
        let sheet = self.options().open(&self.path)?;
        output::warn(sheet.warnings());
        output::warn(later_page_warning(&sheet));
        Ok(sheet)
    }

    pub(crate) fn options(&self) -> OpenOptions {
        let options = OpenOptions::new().allow_large(self.allow_large);
        match (&self.metadata, self.cells.grid()) {
            (Some(path), _) => options.metadata(path),
            (None, Some(grid)) => options.grid(grid),
            (None, None) => options,
        }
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
