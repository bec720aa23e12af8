//! One reader for each format.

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
pub(super) use self::image::read_beside_still;

use super::detect::{Detected, Kind};
use super::file::{Import, Role};
use super::{Context, Source};
use crate::image::Format;
use crate::support::error::{Error, ErrorKind, Result};

/// Reads a file. One that was only found in a folder is left out if it fails, unless it is a PNG
/// or an Aseprite file, which are surely the user's art, or is over a limit.
pub(super) fn read<'a>(
    source: &Source,
    detected: Result<Detected>,
    context: &'a Context<'a>,
) -> Result<Import<'a>> {
    let mut import = Import::new(source, context);
    let kind = detected.as_ref().map_or(Kind::Unknown, |it| it.kind);
    let Err(error) = detected.and_then(|detected| read_as(&mut import, detected)) else {
        return Ok(import.finish());
    };
    let is_sure = match kind {
        Kind::Image(format) => {
            format == Format::Png
                || claims_to_be_png(source)
                || error.kind() == ErrorKind::Settings && !import.gives_way
        }
        Kind::Aseprite => true,
        Kind::Unknown => claims_to_be_png(source),
        _ => error.kind() == ErrorKind::Limit && !import.gives_way,
    };
    if is_sure || source.is_named_itself() {
        return Err(error);
    }
    // Well-formed text of another sort is no art, unless its name says that it goes with an image.
    let is_other_text = error.kind() == ErrorKind::Unsupported
        && !matches!(kind, Kind::Image(_))
        && import.further_files.is_empty()
        && importer(kind).is_ok();
    let is_other_text = is_other_text && context.folders.namesake(&source.path).is_none();
    if is_other_text || kind == Kind::Unknown && error.kind() == ErrorKind::Unsupported {
        import.role = Role::Skipped;
    } else {
        import.leave_out(error);
    }
    Ok(import)
}

fn claims_to_be_png(source: &Source) -> bool {
    source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"))
}

fn read_as(import: &mut Import<'_>, Detected { kind, is_late, .. }: Detected) -> Result<()> {
    let (path, is_found) = (import.path.clone(), import.folder.is_some());
    import.gives_way = is_found && (is_late || kind == Kind::Unknown);
    let kind = match kind {
        Kind::Image(format) => return image::read(import, format),
        // A descriptor that is too broken to recognise is better described by its own reader.
        Kind::Unknown => {
            let suspected = Kind::of_extension(&path)
                .filter(|_| !is_found || import.context.folders.namesake(&path).is_some());
            let is_font = ["fnt", "ttf", "otf"]
                .iter()
                .any(|it| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(it)));
            let help = match is_font {
                true => "name a font in the settings: `file` in a table such as `[fonts.small]`",
                false => {
                    "give a folder, an image, an Aseprite file, or a JSON, XML, .atlas or plist descriptor"
                }
            };
            suspected.ok_or_else(|| {
                Error::unsupported("it is not art in any format that is read", help)
            })?
        }
        known => known,
    };
    let (importer, bytes) = (importer(kind)?, import.read(&path)?);
    importer(import, &bytes)
}

type Importer = fn(&mut Import<'_>, &[u8]) -> Result<()>;

fn importer(kind: Kind) -> Result<Importer> {
    match kind {
        #[cfg(feature = "aseprite")]
        Kind::Aseprite => Ok(aseprite::read),
        #[cfg(feature = "cocos")]
        Kind::Cocos => Ok(cocos::read),
        #[cfg(feature = "json")]
        Kind::Json => Ok(json::read),
        #[cfg(feature = "libgdx")]
        Kind::Libgdx => Ok(libgdx::read),
        #[cfg(feature = "starling")]
        Kind::Starling => Ok(starling::read),
        _ => Err(Error::not_compiled_in("its importer", &format!("{kind:?}").to_lowercase())),
    }
}
