//! Composed pages and their document into PNG files.

use std::path::Path;

use tiny_atlas_format::{Document, Page};

use crate::image::{Image, png};
use crate::level::{self, Level};
use crate::sheet::{Origin, Sheet, SheetPage, packed_stamp, page_paths};
use crate::support::error::Result;
use crate::support::parallel;
use crate::support::paths::composed;

/// What is done for the pages' files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Smallest,
    /// They are compressed lightly.
    Quick,
    /// They are left empty.
    Skipped,
}

/// The sheet that belongs at `output`.
pub(crate) fn encode(
    mut document: Document,
    levels: Vec<Level>,
    images: &[Image],
    output: &Path,
    encoding: Encoding,
) -> Result<Sheet> {
    let paths = page_paths(output, images.len());
    for (page, path) in document.pages.iter_mut().zip(&paths).skip(1) {
        page.file = composed(path.file_name().unwrap_or_default());
    }
    document.check_groups()?;
    let levels_text = (!levels.is_empty()).then(|| level::write(&levels));
    document.levels_checksum = levels_text.as_ref().map(|it| crc32fast::hash(it.as_bytes()));
    let texts = document.write();
    // Reading the text back refuses any sheet that could not be opened, before it is written.
    let parsed = texts.iter().zip(images).map(|(text, image)| Page::parse(text, image.size()));
    let document = Document::join(parsed.collect::<Result<_, _>>()?)?;
    let canvas_pixels =
        document.frames.iter().map(|it| u64::from(it.canvas[0]) * u64::from(it.canvas[1])).sum();
    let effort = png::Effort::for_sheet(images, canvas_pixels, encoding == Encoding::Quick);
    let pages = parallel::try_map(
        texts.into_iter().zip(images).zip(paths).enumerate().collect(),
        |(index, ((text, image), path))| {
            if encoding == Encoding::Skipped {
                return Ok(SheetPage { path, png: Vec::new(), text });
            }
            let mut png = png::encode(image, effort);
            if let Some(levels_text) = levels_text.as_ref().filter(|_| index == 0) {
                png = png::with_levels(&png, levels_text)?;
            }
            let png = png::with_atlas(&png, &text)?;
            Ok(SheetPage { path, png: png::stamped(&png, packed_stamp()), text })
        },
    )?;
    Ok(Sheet { levels: levels.into(), ..Sheet::new(document, pages, Origin::Embedded) })
}
