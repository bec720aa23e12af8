//! One reader for each format.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "cocos")]
mod cocos;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "libgdx")]
mod libgdx;
mod png;
#[cfg(feature = "starling")]
mod starling;

pub(super) use png::check_grids_are_used;

use super::detect::Kind;
use super::file::{Import, Role};
use super::{Context, Source};
use crate::support::error::{Error, ErrorKind, Result, Warning};

pub(super) fn read<'a>(source: &Source, kind: Kind, context: Context<'a>) -> Result<Import<'a>> {
    let mut import = Import::new(source, context);
    match (kind, &source.folder) {
        (Kind::Unknown, Some(_)) => import.role = Role::Skipped,
        (Kind::OtherImage(format), Some(_)) => {
            import.role = Role::Skipped;
            let message = format!("skipped, because it is a {format} image: convert it to PNG");
            import.art.warnings.push(Warning::new(&source.path, message));
        }
        (Kind::Unknown, None) => {
            // Broken JSON is better described by its own reader.
            #[cfg(feature = "json")]
            if source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
                let bytes = import.read(&source.path)?;
                json::read(&mut import, &bytes)?;
                return Ok(import.finish());
            }
            let help = "give a folder, a PNG, an Aseprite file, or a JSON, XML, .atlas or plist descriptor";
            return Err(Error::new("it is not art in any format that is read", help)
                .of_kind(ErrorKind::Unsupported));
        }
        (Kind::Png | Kind::OtherImage(_), _) => png::read(&mut import)?,
        _ => {
            let bytes = import.read(&source.path)?;
            importer(kind)?(&mut import, &bytes)?;
        }
    }
    Ok(import.finish())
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
        _ => {
            let help = format!(
                "enable the `{}` feature of tiny-atlas-build",
                format!("{kind:?}").to_lowercase()
            );
            Err(Error::new("its importer is not compiled in", help).of_kind(ErrorKind::Unsupported))
        }
    }
}
