//! Image files: a single picture, a grid of them, an animation, or one of our own sheets.

use crate::image::png::Outline;
use crate::image::{Format, Timed};
use crate::import::file_art::{ArtKind, FileArt};
use crate::import::{Reading, cells};
use crate::model::Picture;
use crate::sheet::Sheet;
use crate::support::error::{Error, Result};
use crate::support::limits::check_frames;

pub(super) fn read(reading: &mut Reading<'_>, format: Format) -> Result<FileArt> {
    if let Format::Other(_) = format {
        return Err(format.unsupported());
    }
    let bytes = reading.bytes()?;
    let source = reading.source.clone();
    // A pattern such as `*` is not meant for a sheet, which says itself where its frames are.
    let is_cut_by_name = reading.context.grids.of(&source).iter().any(|table| !table.is_pattern());
    if format == Format::Png && Outline::read(&bytes)?.atlas()?.is_some() && !is_cut_by_name {
        let sheet = Sheet::from_first_page(&source.path, bytes, None)?;
        return super::sheet::read(reading, sheet);
    }
    let mut plays = 0;
    let pictures = reading.decode_keyed(&source, format, &bytes, |reading, bytes| {
        let (pictures, stated_plays) = decode_all(reading, format, bytes)?;
        plays = stated_plays;
        Ok(pictures)
    })?;

    let name = &source.name;
    let count = pictures.len();
    let mut file = FileArt::new(
        &source,
        if count == 1 { ArtKind::LoosePicture } else { ArtKind::AnimatedImage },
    );
    for (index, picture) in pictures.into_iter().enumerate() {
        if count == 1 {
            file.add_picture(Some(name.clone()), picture)?.duration_ms = None;
        } else {
            file.add_picture(Some(format!("{name}_{index}")), picture)?;
        }
    }
    if count > 1 && reading.animates {
        file.add_clip(name, (0..count).collect())?.repeat = plays;
    }
    let mut file = cells::cut(reading, file, &[(name.clone(), 0..count)])?;
    if file.kind == ArtKind::LoosePicture {
        file.unwrap_nine_patches()?;
    }
    Ok(file)
}

/// A file's pictures, of which there is at least one, and how many times they play, or 0 for ever.
fn decode_all(
    reading: &mut Reading<'_>,
    format: Format,
    bytes: &[u8],
) -> Result<(Vec<Picture>, u16)> {
    if !format.is_animated(bytes) {
        return Ok((vec![reading.decode(format, bytes)?], 0));
    }
    let mut pictures = Vec::new();
    let mut add = |Timed { image, duration_ms }| {
        check_frames(pictures.len() + 1)?;
        pictures
            .push(Picture { duration_ms, ..Picture::whole(image, reading.source.path.clone()) });
        Ok(())
    };
    let plays = format.decode_animation(bytes, &mut reading.budget, &mut add)?;
    if pictures.is_empty() {
        return Err(Error::new("it has no picture", "export it again"));
    }
    Ok((pictures, plays.try_into().unwrap_or(0)))
}
