//! A packed sheet: its PNG files, and what their atlases say.

mod levels;
#[cfg(feature = "pack")]
mod pages;
mod read;
#[cfg(feature = "pack")]
mod write;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use levels::compiled_levels;
#[cfg(feature = "pack")]
pub(crate) use pages::{existing_pages, page_paths};
use tiny_atlas_format::{Document, Frame, Reader, Record, Value, Writer};
#[cfg(feature = "pack")]
pub use write::is_plain_png;

use crate::image::{Cutting, Image, png};
use crate::level::Level;
use crate::support::error::{Result, Warning};
use crate::support::limits::{Budget, Limits, check_size};
use crate::support::stamp::Stamp;

/// A sheet in memory, checked against its images but with their pixels not yet decoded.
///
/// ```no_run
/// let sheet = tiny_atlas_build::Sheet::open("sheet.png")?;
/// for (frame, image) in sheet.document().frames.iter().zip(sheet.frame_images()?) {
///     println!("{:?} is {:?}", frame.name, image.size());
/// }
/// # Ok::<(), tiny_atlas_build::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) document: Document,
    pub(crate) pages: Vec<SheetPage>,
    pub(crate) levels: Arc<[Level]>,
    pub(crate) origin: Origin,
    pub(crate) limits: Limits,
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) warnings: Vec<Warning>,
}

/// Where a sheet's atlas comes from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// The PNG carries it.
    Embedded,
    /// This text file has it.
    Metadata(PathBuf),
    /// The frames are the cells of this grid.
    Grid(Cutting),
    /// The file is art, which was packed in memory.
    Aseprite,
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
    pub(crate) fn new(document: Document, pages: Vec<SheetPage>, origin: Origin) -> Self {
        let mut sources = Vec::from_iter(pages.iter().map(|page| page.path.clone()));
        if let Origin::Metadata(path) = &origin {
            sources.push(path.clone());
        }
        Self {
            document,
            pages,
            levels: Arc::default(),
            origin,
            limits: Limits::default(),
            sources,
            warnings: Vec::new(),
        }
    }

    /// Lets it decode to far more pixels than the size of its files accounts for.
    #[must_use]
    pub fn allow_large(self, is_allowed: bool) -> Self {
        Self { limits: Limits::new(is_allowed), ..self }
    }

    /// What its atlas says.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Its files, the first page first.
    pub fn pages(&self) -> &[SheetPage] {
        &self.pages
    }

    /// Every file that it was read or packed from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// What was changed or left out, if it has just been packed.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The share of the pages that frames cover, from 0 to 1.
    pub fn occupancy(&self) -> f64 {
        let area = |[width, height]: [u16; 2]| f64::from(width) * f64::from(height);
        let document = &self.document;
        let mut seen = HashSet::new();
        let stored =
            document.frames.iter().filter(|it| seen.insert((it.page, it.position, it.size)));
        stored.map(|it| area(it.size)).sum::<f64>()
            / document.pages.iter().map(|it| area(it.size)).sum::<f64>()
    }

    /// Decodes every page.
    ///
    /// # Errors
    /// If a page is damaged, or they are over the limit on pixels.
    pub fn images(&self) -> Result<Vec<Image>> {
        self.decode(&mut self.budget())
    }

    pub(crate) fn decode(&self, budget: &mut Budget) -> Result<Vec<Image>> {
        // Too many pixels are refused before any page is decoded.
        let mut trial = budget.clone();
        for (page, file) in self.document.pages.iter().zip(&self.pages) {
            trial.spend_on(page.size).map_err(|error| error.in_file(&file.path))?;
        }
        let decode = |page: &SheetPage| {
            png::decode(&page.png, budget).map_err(|error| error.in_file(&page.path))
        };
        self.pages.iter().map(decode).collect()
    }

    /// Each frame in turn, upright and on its untrimmed canvas, which grows to hold any pixels beyond it.
    /// Clear pixels are all zeros.
    ///
    /// # Errors
    /// If a page is damaged, or the pages or the canvases are over the limit on pixels.
    pub fn frame_images(&self) -> Result<impl Iterator<Item = Image>> {
        let mut work = self.budget().for_work();
        for frame in &self.document.frames {
            let size = check_size("a frame's canvas", grown_canvas(frame).map(i64::from));
            let allowed = size.and_then(|size| self.budget().spend_on(size));
            let spent = allowed.and_then(|()| work.spend_on(grown_canvas(frame)));
            spent.map_err(|error| error.in_file(self.path()))?;
        }
        let pages = self.images()?;
        Ok(self.document.frames.iter().map(move |frame| {
            let mut pixels = pages[usize::from(frame.page)].frame_pixels(frame);
            pixels.erase_hidden_colors();
            if frame.size == frame.canvas && frame.local == [0, 0] {
                return pixels;
            }
            pixels.untrimmed(frame.local, grown_canvas(frame))
        }))
    }

    /// The first page with its atlas inside it, and its pixel data byte for byte.
    ///
    /// The text is respelt so that the format's original reader can read it, and gains the
    /// image's size if it lacks that.
    ///
    /// # Errors
    /// If the text is over the limit on its size.
    pub fn embedded(&self) -> Result<Vec<u8>> {
        let first = &self.pages[0];
        let size = self.document.pages[0].size;
        let text = match self.origin {
            Origin::Grid(_) => self.document.write().remove(0),
            _ => respelt(&first.text, size).expect("the text has been read once already"),
        };
        let png = png::with_atlas(&first.png, &text).map_err(|error| error.in_file(&first.path))?;
        Ok(png::stamped(&png, embedded_stamp()))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.pages[0].path
    }

    pub(crate) fn budget(&self) -> Budget {
        self.limits.budget(self.file_bytes())
    }

    pub(crate) fn file_bytes(&self) -> usize {
        self.pages.iter().map(|page| page.png.len()).sum()
    }
}

impl std::fmt::Debug for SheetPage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("SheetPage").field(&self.path).finish()
    }
}

/// Marks a page that the packer made, and so can make again.
pub(crate) fn packed_stamp() -> Stamp {
    Stamp::of_command("pack")
}

/// Marks a drawing that was given an atlas, which is not the packer's to replace.
fn embedded_stamp() -> Stamp {
    Stamp::of_command("embed")
}

/// A frame's canvas, or more if its pixels reach beyond that.
fn grown_canvas(frame: &Frame) -> [u16; 2] {
    if frame.size.contains(&0) {
        return frame.canvas;
    }
    [0, 1].map(|axis| frame.canvas[axis].max(frame.local[axis].saturating_add(frame.size[axis])))
}

fn respelt(text: &str, size: [u16; 2]) -> Result<String, std::fmt::Error> {
    let mut writer = Writer::new(String::new())?;
    let mut has_size = false;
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
