//! Finds and decodes a descriptor's pages, and cuts their frames out.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tiny_atlas_format::color::unpremultiply;
use tiny_atlas_format::{MAX_FRAMES, SCALE_RANGE};

use super::frame::FrameSpec;
use super::resized::check_not_resized;
use crate::image::{Format, Image};
use crate::import::Reading;
use crate::import::file_art::{ArtKind, FileArt};
use crate::import::naming::without_image_extension;
use crate::model::Picture;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::files;
use crate::support::limits::check_pages;
use crate::support::text::check_decoded;

/// The most broken frames that one file's error lists.
const MAX_LISTED_FAULTS: usize = 10;

/// What a descriptor says about a page.
#[derive(Debug, Default)]
pub(in crate::import) struct PageSpec {
    /// The descriptor that has it, if that is not the file being read.
    pub(in crate::import) descriptor: Option<PathBuf>,
    pub(in crate::import) name: Option<String>,
    pub(in crate::import) size: Option<[i64; 2]>,
    pub(in crate::import) scale: Option<f64>,
    pub(in crate::import) is_premultiplied: bool,
    /// Each frame, or why it could not be read.
    pub(in crate::import) frames: Vec<Result<FrameSpec>>,
}

struct PageFile {
    path: PathBuf,
    format: Format,
    /// The name of the missing image whose place it takes.
    replaces: Option<String>,
}

/// A picture for every frame of `pages`, in order.
pub(in crate::import) fn cut_pages(
    reading: &mut Reading<'_>,
    pages: Vec<PageSpec>,
) -> Result<FileArt> {
    let page_files = find_pages(reading, &pages)?;
    let faults = pages.iter().flat_map(|page| &page.frames).filter_map(|it| it.as_ref().err());
    Error::check_all(faults.take(MAX_LISTED_FAULTS).cloned().collect())?;

    let mut file = FileArt::new(&reading.source, ArtKind::Descriptor);
    file.art.scale = shared_scale(&pages)?;
    let mut work = reading.budget.for_work();
    let mut faults = Vec::new();
    for (page, page_file) in pages.into_iter().zip(page_files) {
        let image = decode(reading, &page, &page_file)?;
        if let Some(name) = &page_file.replaces {
            file.warn(format_args!(
                "its image {name:?} is missing, so {} is used in its place",
                page_file.path.display()
            ));
        }
        // Aliases and repeated frames share their pixels.
        let mut known = HashMap::<_, Picture>::new();
        for frame in page.frames.into_iter().flatten() {
            let is_rectangle = frame.triangles.is_empty();
            let cut = match known.get(&frame.region).filter(|_| is_rectangle) {
                Some(picture) => Ok(picture.clone()),
                None => frame.cut(
                    &image,
                    &page_file.path,
                    file.source.path.clone(),
                    [&mut reading.budget, &mut work],
                ),
            };
            match cut.map_err(|error| error.at(&frame.place)) {
                Ok(picture) => {
                    if is_rectangle {
                        known.insert(frame.region, picture.clone());
                    }
                    let name = without_image_extension(&frame.name);
                    frame.describe(file.add_picture(Some(name.into()), picture)?);
                }
                Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
                Err(error) if faults.len() < MAX_LISTED_FAULTS => faults.push(error),
                Err(_) => break,
            }
        }
    }
    Error::check_all(faults)?;
    Ok(FileArt { animates: reading.animates, ..file })
}

/// The one scale of all the pages, unless that is 1.
fn shared_scale(pages: &[PageSpec]) -> Result<Option<f32>> {
    let mut scales =
        pages.iter().map(|page| page.scale.filter(|&it| it > 0.0).map_or(1.0, |it| it as f32));
    let first = scales.next().unwrap_or(1.0);
    if let Some(other) = scales.find(|&it| it != first) {
        let cause = format!("one of its pages has a scale of {first}, and another of {other}");
        return Err(Error::new(cause, "export all of them at one scale"));
    }
    if !SCALE_RANGE.contains(&first) {
        let help =
            format!("export it at a scale from {} to {}", SCALE_RANGE.start(), SCALE_RANGE.end());
        return Err(Error::limit(format!("its scale of {first} is over the limit"), help));
    }
    Ok((first != 1.0).then_some(first))
}

/// Each page's file. Too many pixels are refused from the headers, before any is decoded.
fn find_pages(reading: &mut Reading<'_>, pages: &[PageSpec]) -> Result<Vec<PageFile>> {
    // Frames are packed afresh, so each may come from a page of its own.
    check_pages(pages.len(), MAX_FRAMES)?;
    let mut page_counts = HashMap::<_, usize>::new();
    for page in pages {
        *page_counts.entry(&page.descriptor).or_default() += 1;
    }
    let mut found = Vec::new();
    for page in pages {
        let file = find_page(reading, page, page_counts[&page.descriptor] == 1)?;
        reading.refer_to(&file.path);
        found.push(file);
    }
    let mut trial = reading.budget.clone();
    for PageFile { path, format, .. } in &found {
        let head = files::read_head(path, 24)?;
        let [width, height] = format.claimed_size(path, &head).unwrap_or_default().map(u64::from);
        trial.spend(width * height).map_err(|error| error.in_file(path))?;
    }
    Ok(found)
}

fn find_page(reading: &Reading<'_>, page: &PageSpec, is_only_page: bool) -> Result<PageFile> {
    let folders = &reading.context.folders;
    let descriptor: &Path = page.descriptor.as_deref().unwrap_or(&reading.source.path);
    let open = |path: PathBuf, replaces| {
        let format = Format::of(&files::read_head(&path, 32)?, &path).unwrap_or(Format::Png);
        Ok(PageFile { path, format, replaces })
    };
    let name = page.name.clone().filter(|name| !name.is_empty());
    if let Some(name) = &name {
        let named = folders
            .beside(descriptor, name)
            .or_else(|| folders.beside(descriptor, &format!("{name}.png")));
        if let Some(path) = named {
            return open(path, None);
        }
        check_decoded(name)?;
    }
    // The descriptor's namesake would be the wrong picture for all but one of several pages.
    if is_only_page && let Some(path) = folders.namesake(descriptor) {
        return open(path, name);
    }
    let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
    let cause = format!("its image {:?} is missing", name.unwrap_or(format!("{stem}.png")));
    Err(Error::new(cause, "put the image beside the descriptor").in_file(descriptor))
}

fn decode(reading: &mut Reading<'_>, page: &PageSpec, file: &PageFile) -> Result<Image> {
    let PageFile { path, format, replaces } = file;
    let bytes = files::read(path)?;
    let mut image =
        reading.decode_page(path, *format, &bytes).map_err(|error| error.in_file(path))?;
    let size @ [width, height] = image.size().map(i64::from);
    if let Some(stated) = page.size.filter(|&it| it != size && !it.contains(&0)) {
        if let Some(name) = replaces {
            let cause = format!(
                "its image {name:?} of {}×{} is missing, and {} is {width}×{height}",
                stated[0],
                stated[1],
                path.display()
            );
            return Err(Error::new(cause, "put the image beside the descriptor"));
        }
        let corners = page.frames.iter().flatten().map(|frame| frame.region.far_corner());
        check_not_resized(&image, path, stated, corners)?;
    }
    if page.is_premultiplied {
        for pixel in image.pixels_mut() {
            *pixel = unpremultiply(*pixel);
        }
    }
    Ok(image)
}
