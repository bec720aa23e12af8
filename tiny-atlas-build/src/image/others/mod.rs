//! JPEG, WebP, GIF, BMP, TGA and QOI.

mod alpha;
mod gif;
mod webp;

use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::{Format, Image, Timed};
use crate::support::error::{Error, Result};
use crate::support::limits::{Budget, MAX_SIDE, check_size};

pub(super) fn decode(format: Format, bytes: &[u8], budget: &mut Budget) -> Result<Image> {
    // The decoder would paint what is missing grey.
    if format == Format::Jpeg && bytes.starts_with(&[0xff, 0xd8]) && !has_jpeg_end(bytes) {
        return Err(damaged(format, "it ends inside its pixels"));
    }
    let mut image = decode_as_stored(format, bytes, budget)?;
    match format {
        Format::Tga => alpha::mend_tga(&mut image, bytes, budget)?,
        Format::Bmp => alpha::mend_bmp(&mut image, bytes),
        _ => {}
    }
    Ok(image)
}

/// What the library makes of a file.
fn decode_as_stored(format: Format, bytes: &[u8], budget: &mut Budget) -> Result<Image> {
    let failed = |error| failed(format, error);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), library_format(format)?);
    reader.limits(limits());
    let mut decoder = reader.into_decoder().map_err(failed)?;
    budget.spend_on(size(&decoder)?)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    Ok(converted(image.into_rgba8()))
}

pub(super) fn decode_animation(
    format: Format,
    bytes: &[u8],
    budget: &mut Budget,
    add: &mut dyn FnMut(Timed) -> Result<()>,
) -> Result<u32> {
    if format == Format::Gif {
        gif::decode_animation(bytes, budget, add)
    } else {
        webp::decode_animation(bytes, budget, add)
    }
}

pub(super) fn claimed_size(format: Format, path: &Path) -> Option<[u32; 2]> {
    let file = BufReader::new(File::open(path).ok()?);
    Some(
        ImageReader::with_format(file, library_format(format).ok()?).into_dimensions().ok()?.into(),
    )
}

fn library_format(format: Format) -> Result<ImageFormat> {
    Ok(match format {
        Format::Qoi => ImageFormat::Qoi,
        Format::Tga => ImageFormat::Tga,
        Format::Bmp => ImageFormat::Bmp,
        Format::WebP => ImageFormat::WebP,
        Format::Gif => ImageFormat::Gif,
        Format::Jpeg => ImageFormat::Jpeg,
        Format::Png | Format::Other(_) => return Err(format.unsupported()),
    })
}

/// The budget decides what may be decoded. This only has to let the largest image through.
fn limits() -> image::Limits {
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(u64::from(MAX_SIDE).pow(2) * 4 * 3);
    limits
}

fn size(decoder: &impl ImageDecoder) -> Result<[u16; 2]> {
    check_size("the image", <[u32; 2]>::from(decoder.dimensions()).map(i64::from))
}

fn converted(image: RgbaImage) -> Image {
    Image { size: [image.width() as u16, image.height() as u16], bytes: image.into_raw() }
}

/// Whether the end marker follows the first scan. A thumbnail has markers of its own, so the
/// segments before that are stepped over.
fn has_jpeg_end(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(2..).unwrap_or_default();
    loop {
        rest = match *rest {
            [0xff, 0xda, ..] => return rest.windows(2).any(|pair| pair == [0xff, 0xd9]),
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}

fn failed(format: Format, error: ImageError) -> Error {
    match error {
        ImageError::Limits(why) => {
            Error::limit(format!("it is over the limit: {why}"), "scale it down or split it")
        }
        other => damaged(format, other),
    }
}

fn damaged(format: Format, why: impl std::fmt::Display) -> Error {
    Error::new(format!("the {} cannot be read: {why}", format.name()), "export or copy it again")
}
