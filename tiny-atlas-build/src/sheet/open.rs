//! Opening a sheet, wherever its atlas is.

use std::path::{Path, PathBuf};

use tiny_atlas_format::{Document, Frame, Page, PageInfo};

use super::{Sheet, SheetPage};
use crate::image::Grid;
use crate::image::format::is_aseprite;
use crate::image::png::Outline;
use crate::support::error::{Error, PACK_IT, Result};
use crate::support::limits::{Limits, MAX_TEXT_BYTES, too_large};
use crate::support::{files, text};

/// Where a sheet's atlas comes from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The PNG carries it.
    Embedded,
    /// This text file has it.
    Metadata(PathBuf),
    /// The frames are the cells of this grid.
    Grid(Grid),
    /// The file is art, which was packed in memory.
    Aseprite {
        /// What packing it had to say.
        warnings: Vec<String>,
    },
}

impl Origin {
    /// The origin that the options `grid` and `metadata` choose, of which one at most is given.
    pub fn new(grid: Option<Grid>, metadata: Option<PathBuf>) -> Self {
        grid.map(Self::Grid).or(metadata.map(Self::Metadata)).unwrap_or(Self::Embedded)
    }

    /// Opens the sheet at `path`, for the macro, the command and hot reload alike.
    pub fn open(&self, path: &Path) -> Result<Sheet> {
        match self {
            Self::Metadata(_) | Self::Grid(_) if Self::Embedded.is_art(path) => {
                let option = if let Self::Grid(_) = self { "grid" } else { "metadata" };
                let cause = format!(
                    "an Aseprite file says itself where its frames are, so takes no `{option}`"
                );
                Err(Error::new(cause, "remove the option").of_option(option).in_file(path))
            }
            _ if self.is_art(path) => {
                let help = "add `features = [\"aseprite\"]` to the dependency on tiny-atlas, or pack it \
                            with `tiny-atlas pack` or from build.rs";
                let cause = "an Aseprite file needs the feature `aseprite`";
                Err(Error::unsupported(cause, help).in_file(path))
            }
            Self::Embedded | Self::Aseprite { .. } => Sheet::open(path),
            Self::Metadata(text) => Sheet::open_with_metadata(path, text),
            Self::Grid(grid) => Sheet::open_grid(path, grid.clone()),
        }
    }

    /// Whether `path` is an Aseprite file, which has to be packed first.
    pub(crate) fn is_art(&self, path: &Path) -> bool {
        // Looking into a pipe would use up its first bytes.
        matches!(self, Self::Embedded | Self::Aseprite { .. })
            && path.is_file()
            && files::read_head(path, 6).is_ok_and(|head| is_aseprite(&head))
    }
}

impl Sheet {
    /// Opens a PNG that carries its atlas, and any further pages beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_first_page(path, files::read(path)?, None)
    }

    /// Opens a PNG whose atlas is in a text file.
    pub fn open_with_metadata(path: impl AsRef<Path>, metadata: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_first_page(path, files::read(path)?, Some(metadata.as_ref()))
    }

    /// Opens a plain PNG as a frame for each cell of `grid`.
    pub fn open_grid(path: impl AsRef<Path>, grid: Grid) -> Result<Self> {
        let path = path.as_ref();
        let png = files::read(path)?;
        let size = outline(path, &png)?.size;
        let grid = grid.with_cell_for(size);
        let shape = grid.shape(size).map_err(|error| error.in_file(path))?;
        let mut document = Document::default();
        document.pages.push(PageInfo::new(String::new(), size));
        for cell in grid.cells(shape) {
            let mut frame = Frame::new(None, grid.cell);
            frame.position = [cell.x as u16, cell.y as u16];
            document.frames.push(frame);
        }
        let pages = vec![SheetPage { path: path.into(), png, text: String::new() }];
        Ok(Self { document, pages, origin: Origin::Grid(grid), limits: Limits::default() })
    }

    pub(crate) fn from_first_page(
        path: &Path,
        png: Vec<u8>,
        metadata: Option<&Path>,
    ) -> Result<Self> {
        let mut pages = vec![read_page(path.into(), png, metadata)?];
        for file in pages[0].1.further_files().to_vec() {
            let page_path = path.with_file_name(&file);
            if !page_path.exists() {
                let help =
                    "keep a sheet's pages together, under the names that they were packed with";
                return Err(Error::new(format!("its page {file:?} is missing"), help).in_file(path));
            }
            let png = files::read(&page_path)?;
            pages.push(read_page(page_path, png, None)?);
            if pages.iter().map(|(page, _)| page.text.len() as u64).sum::<u64>() > MAX_TEXT_BYTES {
                return Err(too_large("the text of its pages", MAX_TEXT_BYTES).in_file(path));
            }
            if pages[pages.len() - 1].1.index() != pages.len() - 1 {
                let cause = format!("{file:?} is not its page {}", pages.len());
                return Err(Error::new(cause, "pack the sheet again").in_file(path));
            }
        }
        let (pages, parsed) = pages.into_iter().unzip();
        let document = Document::join(parsed)
            .map_err(|error| Error::from(error).in_file(metadata.unwrap_or(path)))?;
        Ok(Self {
            document,
            pages,
            origin: metadata.map_or(Origin::Embedded, |path| Origin::Metadata(path.into())),
            limits: Limits::default(),
        })
    }
}

pub(super) fn read_page(
    path: PathBuf,
    png: Vec<u8>,
    metadata: Option<&Path>,
) -> Result<(SheetPage, Page)> {
    let outline = outline(&path, &png)?;
    let text = match metadata {
        Some(metadata) => text::read(metadata)?,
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
