//! Reading a sheet's pages and their atlas.

use std::path::{Path, PathBuf};

use tiny_atlas_format::{Document, Frame, GridInfo, Page, PageInfo, Rect};

use super::{Origin, Sheet, SheetPage};
use crate::image::png::Outline;
use crate::image::{Cutting, Grid};
use crate::support::error::{Error, PACK_IT, Result};
use crate::support::limits::{MAX_TEXT_BYTES, too_large};
use crate::support::paths;
use crate::support::{files, text};

impl Sheet {
    /// A plain PNG as a frame for each cell of a grid, which is named after the file.
    pub(crate) fn from_grid(path: &Path, png: Vec<u8>, grid: &Grid) -> Result<Self> {
        let size = outline(path, &png)?.size;
        let cutting = Cutting::new(grid, size).map_err(|error| error.in_file(path))?;
        // The pixels are not decoded, so any of them may be painted.
        let whole = Rect::new(0, 0, size[0].into(), size[1].into());
        cutting.check_left_over(whole).map_err(|error| error.in_file(path))?;
        let mut document = Document::default();
        document.pages.push(PageInfo::new(String::new(), size));
        for cell in cutting.cells() {
            let mut frame = Frame::new(None, cutting.cell);
            frame.position = [cell.x as u16, cell.y as u16];
            document.frames.push(frame);
        }
        let name = paths::stem(path);
        let cells = (0..document.frames.len() as u16).collect();
        document.grids.push(GridInfo::new(name, cutting.shape[0] as u16, cells));
        let pages = vec![SheetPage { path: path.into(), png, text: String::new() }];
        Ok(Self::new(document, pages, Origin::Grid(cutting)))
    }

    /// The sheet that starts with `png`. Its atlas is in there, or else in the file `metadata`.
    pub(crate) fn from_first_page(
        path: &Path,
        png: Vec<u8>,
        metadata: Option<&Path>,
    ) -> Result<Self> {
        let (file, first) = read_page(path.into(), png, metadata)?;
        let further_files = first.further_files().to_vec();
        let mut text_bytes = file.text.len() as u64;
        let mut files = vec![file];
        let mut pages = vec![first];
        for name in further_files {
            let page_path = paths::beside(path, &name);
            if !page_path.exists() {
                let help =
                    "keep a sheet's pages together, under the names that they were packed with";
                return Err(Error::new(format!("its page {name:?} is missing"), help).in_file(path));
            }
            let png = files::read(&page_path)?;
            let (file, page) = read_page(page_path, png, None)?;
            text_bytes += file.text.len() as u64;
            if text_bytes > MAX_TEXT_BYTES {
                return Err(too_large("the text of its pages", MAX_TEXT_BYTES).in_file(path));
            }
            if page.index() != pages.len() {
                let cause = format!("{name:?} is not its page {}", pages.len() + 1);
                return Err(Error::new(cause, "pack the sheet again").in_file(path));
            }
            files.push(file);
            pages.push(page);
        }
        let document = Document::join(pages)
            .map_err(|error| Error::from(error).in_file(metadata.unwrap_or(path)))?;
        let origin = metadata.map_or(Origin::Embedded, |path| Origin::Metadata(path.into()));
        let levels = super::levels::announced(&document, &files[0].png)
            .map_err(|error| error.in_file(path))?;
        Ok(Self { levels: levels.into(), ..Self::new(document, files, origin) })
    }
}

pub(super) fn read_page(
    path: PathBuf,
    png: Vec<u8>,
    metadata: Option<&Path>,
) -> Result<(SheetPage, Page)> {
    let outline = outline(&path, &png)?;
    let text = match metadata {
        Some(metadata) => {
            let text = text::read(metadata)?;
            text::check_decoded(&text).map_err(|error| error.in_file(metadata))?;
            text
        }
        None => outline
            .atlas()
            .and_then(|text| text.ok_or_else(no_atlas))
            .map_err(|error| error.in_file(&path))?,
    };
    if let Some(metadata) = metadata.filter(|_| text.trim_start().starts_with(['{', '<'])) {
        return Err(Error::new("it is not Tiny Atlas text, but another packer's", PACK_IT)
            .in_file(metadata));
    }
    let page = Page::parse(&text, outline.size);
    let page = page.map_err(|error| Error::from(error).in_file(metadata.unwrap_or(&path)))?;
    Ok((SheetPage { path, png, text }, page))
}

fn outline<'a>(path: &Path, png: &'a [u8]) -> Result<Outline<'a>> {
    Outline::read(png)
        .and_then(|it| it.check_whole().map(|()| it))
        .map_err(|error| error.in_file(path))
}

fn no_atlas() -> Error {
    let help = "make a sheet with `tiny-atlas pack`, or give the macro `grid = (width, height)` or \
                `metadata = \"atlas.txt\"`, or the command `--grid` or `--metadata`. If it had one, an image \
                editor or an optimiser's `--strip` has removed it";
    Error::new("this PNG has no atlas in it", help)
}
