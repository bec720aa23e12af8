//! A packed sheet: its PNG files, and what their atlases say.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tiny_atlas_format::{Document, Frame, Page, PageInfo, Reader, Record, Value, Writer};

use crate::error::{Error, PACK_IT, Result};
use crate::limits::{Budget, MAX_TEXT_BYTES, check_size, too_large};
use crate::png::{self, Outline};
use crate::{Grid, Image, files, text};

/// A sheet in memory, checked against its images but with their pixels not yet decoded.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) document: Document,
    pub(crate) pages: Vec<SheetPage>,
    pub(crate) origin: Origin,
    pub(crate) is_large: bool,
}

/// Where a sheet's atlas came from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Embedded,
    Metadata(PathBuf),
    Grid { grid: Grid, shape: [usize; 2] },
}

/// One PNG file of a sheet.
#[derive(Clone)]
#[non_exhaustive]
pub struct SheetPage {
    /// Where it is, or is to be written.
    pub path: PathBuf,
    /// The whole file.
    pub png: Vec<u8>,
    /// Its atlas text, which is empty for a grid.
    pub text: String,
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
        let size = Outline::read(&png).map_err(|error| error.in_file(path))?.size;
        let shape = grid.shape(size).map_err(|error| error.in_file(path))?;
        let mut document = Document::default();
        document.pages.push(PageInfo::new(String::new(), size));
        for cell in grid.cells(shape) {
            let mut frame = Frame::new(None, grid.cell);
            frame.position = [cell.x as u16, cell.y as u16];
            document.frames.push(frame);
        }
        let pages = vec![SheetPage { path: path.into(), png, text: String::new() }];
        Ok(Self { document, pages, origin: Origin::Grid { grid, shape }, is_large: false })
    }

    /// Opens whichever form the options of the macro or the command ask for.
    #[doc(hidden)]
    pub fn open_any(path: &Path, grid: Option<Grid>, metadata: Option<&Path>) -> Result<Self> {
        match grid {
            Some(grid) => Self::open_grid(path, grid),
            None => Self::from_first_page(path, files::read(path)?, metadata),
        }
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
        let document = Document::join(parsed).map_err(|error| Error::from(error).in_file(path))?;
        Ok(Self {
            document,
            pages,
            origin: metadata.map_or(Origin::Embedded, |path| Origin::Metadata(path.into())),
            is_large: false,
        })
    }

    /// Lets it decode to far more pixels than the size of its files accounts for.
    #[must_use]
    pub fn allow_large(self, is_allowed: bool) -> Self {
        Self { is_large: is_allowed, ..self }
    }

    /// What its atlas says.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Its files, the first page first.
    pub fn pages(&self) -> &[SheetPage] {
        &self.pages
    }

    /// The share of the pages that frames cover, from 0 to 1.
    pub fn occupancy(&self) -> f64 {
        let area = |[width, height]: [u16; 2]| f64::from(width) * f64::from(height);
        let (document, mut seen) = (&self.document, HashSet::new());
        let stored =
            document.frames.iter().filter(|it| seen.insert((it.page, it.position, it.size)));
        stored.map(|it| area(it.size)).sum::<f64>()
            / document.pages.iter().map(|it| area(it.size)).sum::<f64>()
    }

    /// Decodes every page.
    pub fn images(&self) -> Result<Vec<Image>> {
        let mut budget = self.budget();
        let decode = |page: &SheetPage| {
            png::decode(&page.png, &mut budget).map_err(|error| error.in_file(&page.path))
        };
        self.pages.iter().map(decode).collect()
    }

    /// Each frame in turn, upright and on its untrimmed canvas. Clear pixels are all zeros.
    pub fn frame_images(&self) -> Result<impl Iterator<Item = Image>> {
        let mut work = self.budget().for_work();
        for frame in &self.document.frames {
            let size = check_size("a frame's canvas", frame.canvas.map(i64::from));
            let allowed = size.and_then(|size| self.budget().spend_on(size));
            let spent = allowed.and_then(|()| {
                work.spend_on([0, 1].map(|axis| frame.canvas[axis].max(frame.size[axis])))
            });
            spent.map_err(|error| error.in_file(self.path()))?;
        }
        let pages = self.images()?;
        Ok(self.document.frames.iter().map(move |frame| {
            let mut pixels = pages[usize::from(frame.page)].frame_pixels(frame);
            pixels.erase_hidden_colors();
            if frame.size == frame.canvas && frame.local == [0, 0] {
                return pixels;
            }
            let mut canvas = Image::new(frame.canvas);
            canvas.paste(&pixels, frame.local.map(i32::from));
            canvas
        }))
    }

    /// The first page with its atlas inside it, and its pixel data byte for byte.
    ///
    /// The text is respelt so that the format's original reader can read it, and gains the
    /// image's size if it lacks that.
    pub fn embedded(&self) -> Result<Vec<u8>> {
        let (first, size) = (&self.pages[0], self.document.pages[0].size);
        let text = match self.origin {
            Origin::Grid { .. } => self.document.write().remove(0),
            _ => respelt(&first.text, size).expect("the text has been read once already"),
        };
        png::with_atlas(&first.png, &text).map_err(|error| error.in_file(&first.path))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.pages[0].path
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.pages.iter().map(|page| page.png.len()).sum()).lifted_if(self.is_large)
    }
}

impl std::fmt::Debug for SheetPage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("SheetPage").field(&self.path).finish()
    }
}

pub(crate) fn read_page(
    path: PathBuf,
    png: Vec<u8>,
    metadata: Option<&Path>,
) -> Result<(SheetPage, Page)> {
    let outline = Outline::read(&png).map_err(|error| error.in_file(&path))?;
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

fn no_atlas() -> Error {
    let help = "make a sheet with `tiny-atlas pack`, or give the macro `grid = (width, height)` or \
                `metadata = \"atlas.txt\"`. If it had one, an image editor or an optimiser's \
                `--strip` has removed it";
    Error::new("this PNG has no atlas in it", help)
}

fn respelt(text: &str, size: [u16; 2]) -> Result<String, std::fmt::Error> {
    let (mut writer, mut has_size) = (Writer::new(String::new())?, false);
    for record in Reader::new(text).flatten() {
        match record {
            Record::Frame(frame) => writer.frame(&frame)?,
            Record::Animation(animation) => writer.animation(&animation)?,
            Record::Extension(extension) => {
                has_size |= extension.key() == "size";
                writer.extension(extension.key(), extension.values())?;
            }
            _ => {}
        }
    }
    if !has_size {
        writer.extension("size", size.map(|side| Value::<&str>::Integer(side.into())))?;
    }
    writer.finish()
}
