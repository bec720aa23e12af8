//! Finds and decodes a descriptor's pages, and adds their frames to the art.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use tiny_atlas_format::color::unpremultiply;
use tiny_atlas_format::{MAX_FRAMES, SCALE_RANGE};

use super::frame::FrameSpec;
use crate::image::{Format, Image};
use crate::import::file::Import;
use crate::import::naming::without_image_extension;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::files;
use crate::support::limits::check_pages;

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

/// Adds every frame, and returns the index of each one's picture. A broken frame among good ones
/// has none, and is left out with a warning.
pub(in crate::import) fn add_pages(
    import: &mut Import<'_>,
    pages: Vec<PageSpec>,
) -> Result<Vec<Option<usize>>> {
    let files = find_pages(import, &pages)?;
    let frames = || pages.iter().flat_map(|page| &page.frames);
    // Where as many are unreadable as not, the fault is the whole file's.
    if let Some(error) = frames().find_map(|it| it.as_ref().err())
        && 2 * frames().filter(|it| it.is_err()).count() >= frames().count()
    {
        return Err(error.clone());
    }
    let scales = Vec::from_iter(
        pages.iter().map(|it| it.scale.filter(|&it| it > 0.0).map_or(1.0, |it| it as f32)),
    );
    match scales.iter().find(|&&it| it != 1.0) {
        Some(scale) if SCALE_RANGE.contains(scale) && scales.iter().all(|it| it == scale) => {
            import.art.scale = Some(*scale)
        }
        Some(scale) => import.warn(format_args!(
            "its scale of {scale} is not kept: its pages differ, or it is out of range"
        )),
        None => {}
    }
    let (mut outcomes, mut clipped, mut work) = (Vec::new(), Vec::new(), import.budget.for_work());
    for (page, (path, format)) in pages.into_iter().zip(files) {
        let (image, mut known) = (decode(import, &page, &path, format)?, HashMap::new());
        for frame in page.frames {
            outcomes.push(frame.and_then(|frame| {
                let shared =
                    known.get(&frame.region).filter(|_| frame.triangles.is_empty()).cloned();
                let cut = || {
                    frame.cut(&image, &path, import.path.clone(), [&mut import.budget, &mut work])
                };
                let (picture, is_clipped) =
                    shared.map_or_else(cut, Ok).map_err(|error| error.at(&frame.place))?;
                if frame.triangles.is_empty() {
                    known.entry(frame.region).or_insert_with(|| (picture.clone(), is_clipped));
                }
                let name = without_image_extension(&frame.name);
                clipped.extend(is_clipped.then(|| name.to_owned()));
                frame.describe(import.add_picture(Some(name.into()), picture)?);
                Ok(import.art.pictures.len() - 1)
            }));
            if let Some(Err(error)) = outcomes.last()
                && error.kind() == ErrorKind::Limit
            {
                return Err(error.clone());
            }
        }
    }
    import.warn_of("pixels beyond the canvas are not kept, in", &clipped);
    let broken = Vec::from_iter(outcomes.iter().filter_map(|it| it.as_ref().err()));
    if let Some(&error) = broken.first()
        && import.art.pictures.is_empty()
    {
        return Err(error.clone());
    }
    for error in broken {
        import.warn(format_args!("a frame is left out: {}", error.message()));
    }
    Ok(outcomes.into_iter().map(Result::ok).collect())
}

/// Each page's file. Too many pixels are refused from the headers, before any is decoded.
fn find_pages(import: &mut Import<'_>, pages: &[PageSpec]) -> Result<Vec<(PathBuf, Format)>> {
    // Frames are packed afresh, so each may come from a page of its own.
    check_pages(pages.len(), MAX_FRAMES)?;
    let mut page_counts = HashMap::<_, usize>::new();
    pages.iter().for_each(|page| *page_counts.entry(&page.descriptor).or_default() += 1);
    let mut found = Vec::new();
    for page in pages {
        let is_only_page = page_counts[&page.descriptor] == 1;
        let path = find_page(import, page, is_only_page)?;
        import.note_file(&path, path.metadata().map_or(0, |it| it.len() as usize));
        let format = Format::of(&files::read_head(&path, 32)?, &path).unwrap_or(Format::Png);
        found.push((path, format));
    }
    let mut trial = import.budget.clone();
    for (path, format) in &found {
        let [width, height] = format
            .claimed_size(path, &files::read_head(path, 24).unwrap_or_default())
            .unwrap_or_default()
            .map(u64::from);
        trial.spend(width * height).map_err(|error| error.in_file(path))?;
    }
    Ok(found)
}

fn find_page(import: &mut Import<'_>, page: &PageSpec, is_only_page: bool) -> Result<PathBuf> {
    let (folders, descriptor) = (
        &import.context.folders,
        page.descriptor.clone().unwrap_or_else(|| import.path.to_path_buf()),
    );
    let name = page.name.as_deref().filter(|name| !name.is_empty());
    let named = |name| {
        folders
            .beside(&descriptor, name)
            .or_else(|| folders.beside(&descriptor, &format!("{name}.png")))
    };
    if let Some(path) = name.and_then(named) {
        return Ok(path);
    }
    // The descriptor's namesake would be the wrong picture for all but one of several pages.
    let Some(stand_in) = folders.namesake(&descriptor).filter(|_| is_only_page) else {
        let stem = descriptor.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.map_or(format!("{stem}.png"), String::from);
        let error = Error::new(
            format!("its image {name:?} is missing"),
            "put the image beside the descriptor",
        );
        return Err(error.in_file(descriptor));
    };
    if let Some(name) = name {
        import.warn(format_args!(
            "its image {name:?} is missing, so {} stands in",
            stand_in.display()
        ));
    }
    Ok(stand_in)
}

fn decode(import: &mut Import<'_>, page: &PageSpec, path: &Path, format: Format) -> Result<Image> {
    let mut image = import
        .decode_untrimmed(format, &files::read(path)?)
        .map_err(|error| error.in_file(path))?;
    let size @ [width, height] = image.size().map(i64::from);
    if let Some([stated_width, stated_height]) = page.size.filter(|&it| it != size && it != [0, 0])
    {
        let page = path.display();
        import.warn(format_args!(
            "it describes a {stated_width}×{stated_height} image, but {page} is {width}×{height}"
        ));
    }
    if page.is_premultiplied {
        image.pixels_mut().iter_mut().for_each(|pixel| *pixel = unpremultiply(*pixel));
    }
    Ok(image)
}
