//! The fonts that the settings name: one reader for each source, and what they all need done.

#[cfg(feature = "bmfont")]
mod bmfont;
mod draft;
mod grid;
#[cfg(feature = "truetype")]
mod truetype;

use std::path::{Path, PathBuf};

use draft::Draft;

use super::{Context, Reading, Source};
use crate::model::Art;
use crate::settings::FontSettings;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::limits::check_name;

/// A font whose file has been read, so that its pages are known before the other art is.
pub(super) struct Font<'a> {
    name: &'a str,
    settings: &'a FontSettings,
    reading: Reading<'a>,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Grid(&'a str),
    #[cfg(feature = "bmfont")]
    Bitmap(bmfont::BitmapFont),
    #[cfg(feature = "truetype")]
    Outlines(Vec<u8>),
}

pub(super) fn open<'a>(context: &'a Context<'a>) -> Result<Vec<Font<'a>>> {
    let fonts = context.settings.fonts.iter().map(|(name, settings)| {
        let path = settings.file.as_ref().or(settings.declared_in.as_ref()).cloned();
        let source = Source::named(&path.unwrap_or_else(|| name.into()), name);
        let mut reading = Reading::new(&source, context);
        let kind = check_name(name).and_then(|()| read(settings, &mut reading));
        Ok(Font {
            name,
            settings,
            kind: kind.map_err(|error| blame(error, name, settings))?,
            reading,
        })
    });
    fonts.collect()
}

fn read<'a>(settings: &'a FontSettings, reading: &mut Reading<'_>) -> Result<Kind<'a>> {
    let only_for = |key: &str, is_set: bool, source: &str| match is_set {
        true => Err(Error::setting(format!("`{key}` is only for {source}"), "remove it")),
        false => Ok(()),
    };
    only_for("proportional", settings.proportional.is_some() && settings.grid.is_none(), "a grid")?;
    let bytes = match (&settings.file, &settings.grid) {
        (Some(_), None) => reading.bytes()?,
        (None, Some(_)) => Vec::new(),
        _ => {
            return Err(Error::setting(
                "it needs either a `file` or a `grid`",
                "give one of the two",
            ));
        }
    };
    let has_outlines =
        matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf"));
    only_for(
        "size",
        settings.size.is_some() && !has_outlines && !is_named_ttf(settings),
        "a TTF or OTF",
    )?;
    only_for(
        "smooth",
        settings.smooth.is_some() && !has_outlines && !is_named_ttf(settings),
        "a TTF or OTF",
    )?;
    match &settings.grid {
        Some(grid) => Ok(Kind::Grid(grid)),
        None if bytes.starts_with(b"wOF") => {
            Err(Error::unsupported("it is a web font", "use its TTF or OTF"))
        }
        #[cfg(feature = "truetype")]
        None if has_outlines || is_named_ttf(settings) => Ok(Kind::Outlines(bytes)),
        #[cfg(feature = "bmfont")]
        None if !has_outlines => bmfont::open(reading, &bytes).map(Kind::Bitmap),
        None => {
            let feature = if has_outlines { "truetype" } else { "bmfont" };
            Err(Error::not_compiled_in("its reader", feature))
        }
    }
}

/// A damaged one is best described by its own reader.
fn is_named_ttf(settings: &FontSettings) -> bool {
    let extension = settings.file.as_deref().and_then(Path::extension).unwrap_or_default();
    extension.eq_ignore_ascii_case("ttf") || extension.eq_ignore_ascii_case("otf")
}

impl Font<'_> {
    /// Its own file and its pages, which are no art besides.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.settings.file.iter().chain(self.reading.further_files())
    }

    /// Adds its glyphs to `art`, and what it was made from to `files`.
    #[allow(unused_mut, reason = "only a font from a file decodes anything")]
    pub(super) fn add_to(mut self, art: &mut Art, files: &mut Vec<PathBuf>) -> Result<()> {
        let settings = self.settings;
        let draft = match &self.kind {
            Kind::Grid(grid) => grid::read(grid, settings, art),
            #[cfg(feature = "bmfont")]
            Kind::Bitmap(font) => font.read(&mut self.reading, settings, art),
            #[cfg(feature = "truetype")]
            Kind::Outlines(bytes) => truetype::read(&mut self.reading, settings, bytes),
        };
        let added = draft.and_then(|draft: Draft| draft.add_to(art, self.name, settings));
        added.map_err(|error| blame(error, self.name, settings))?;
        files.extend(self.files().cloned());
        Ok(())
    }
}

/// A fault is the settings' or the font file's.
fn blame(error: Error, name: &str, settings: &FontSettings) -> Error {
    match settings.file.as_ref().filter(|_| error.kind() != ErrorKind::Settings) {
        Some(file) => error.in_file(file),
        None => error.at(format_args!("font {name:?}")).in_any_file(settings.declared_in.as_ref()),
    }
}
