//! One reader for each format. Each returns its file's art, or the file's error.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "cocos")]
mod cocos;
mod image;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "libgdx")]
mod libgdx;
mod sheet;
#[cfg(feature = "starling")]
mod starling;

#[cfg(feature = "aseprite")]
pub(super) use self::aseprite::palette as aseprite_palette;

use super::detect::{Kind, detect};
use super::{FileArt, Reading};
use crate::image::{Format, Image};
use crate::support::error::{Error, Result};

/// Reads a file whose content is of this `kind`.
pub(super) fn read(reading: &mut Reading<'_>, mut kind: Kind) -> Result<FileArt> {
    let path = &reading.source.path.clone();
    let has_image_beside = |reading: &Reading<'_>| reading.context.folders.namesake(path).is_some();
    let looks_like_descriptor = kind.is_descriptor();
    // A descriptor that is too broken to recognise is best described by its own reader.
    if kind == Kind::Unknown
        && Kind::of_extension(path).is_descriptor()
        && (reading.source.is_named_itself() || has_image_beside(reading))
    {
        kind = Kind::of_extension(path);
    }
    let file = match kind {
        Kind::Image(format) => image::read(reading, format),
        #[cfg(feature = "aseprite")]
        Kind::Aseprite => aseprite::read(reading),
        #[cfg(feature = "cocos")]
        Kind::Cocos => cocos::read(reading),
        #[cfg(feature = "json")]
        Kind::Json => json::read(reading),
        #[cfg(feature = "libgdx")]
        Kind::Libgdx => libgdx::read(reading),
        #[cfg(feature = "starling")]
        Kind::Starling => starling::read(reading),
        Kind::Unknown => Err(not_art(reading)),
        #[allow(unreachable_patterns, reason = "it is reached where a feature is off")]
        _ => Err(Error::not_compiled_in("its importer", &format!("{kind:?}").to_lowercase())),
    };
    match file {
        Ok(file) => FileArt { animates: reading.animates, ..file }.finish(),
        // This is probably a descriptor, in a dialect that is not read.
        Err(error) if looks_like_descriptor && has_image_beside(reading) => {
            Err(error.with_is_not_art(false))
        }
        Err(error) => Err(error),
    }
}

/// The first picture of an image or an Aseprite file, whole, with its colour key and its choice of layers.
pub(super) fn first_image(reading: &mut Reading<'_>) -> Result<Image> {
    let source = reading.source.clone();
    match detect(&source.path)?.kind {
        Kind::Image(format @ Format::Other(_)) => Err(format.unsupported()),
        Kind::Image(format) => {
            let bytes = reading.bytes()?;
            let pictures = reading.decode_keyed(&source, format, &bytes, |reading, bytes| {
                Ok(vec![reading.decode(format, bytes)?])
            })?;
            Ok(pictures[0].untrimmed())
        }
        #[cfg(feature = "aseprite")]
        Kind::Aseprite => aseprite::first_image(reading),
        #[cfg(not(feature = "aseprite"))]
        Kind::Aseprite => Err(Error::not_compiled_in("its importer", "aseprite")),
        _ => Err(Error::new("it is not an image in any format that is read", "save it as a PNG")),
    }
}

fn not_art(reading: &Reading<'_>) -> Error {
    let extension = reading.source.path.extension().unwrap_or_default();
    let help = if ["fnt", "ttf", "otf"].iter().any(|it| extension.eq_ignore_ascii_case(it)) {
        "name a font in the settings: `file` in a table such as `[fonts.small]`"
    } else {
        "give a folder, an image, an Aseprite file, or a JSON, XML, .atlas or plist descriptor"
    };
    Error::not_art("it is not art in any format that is read", help)
}
