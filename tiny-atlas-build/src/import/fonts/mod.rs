//! The fonts that the settings name: one reader for each source, and what they all need done.

#[cfg(feature = "bmfont")]
mod bmfont;
mod grid;
#[cfg(feature = "truetype")]
mod kerning;
mod raw_font;
mod repertoire;
mod texts;
#[cfg(feature = "truetype")]
mod truetype;

use std::path::{Path, PathBuf};

use raw_font::{RawFont, Wanted};
use repertoire::Repertoire;
pub(crate) use texts::text_files;

use super::{Context, Reading, Source};
use crate::model::Art;
use crate::settings::FontSettings;
use crate::support::error::{Error, ErrorKind, Result};
use crate::support::limits::check_name;

/// A font whose files have been read, so that its pages are known before the other art is.
pub(super) struct Font<'a> {
    name: &'a str,
    settings: &'a FontSettings,
    /// None for a grid.
    files: Vec<(Reading<'a>, Kind)>,
    texts: Vec<PathBuf>,
}

enum Kind {
    #[cfg(feature = "bmfont")]
    Bitmap(bmfont::BitmapFont),
    #[cfg(feature = "truetype")]
    Outlines(Vec<u8>),
}

pub(super) fn open<'a>(context: &'a Context<'a>) -> Result<Vec<Font<'a>>> {
    let fonts = context.settings.fonts.iter();
    fonts
        .map(|(name, settings)| {
            Font::open(name, settings, context).map_err(|error| in_settings(error, name, settings))
        })
        .collect()
}

impl<'a> Font<'a> {
    fn open(name: &'a str, settings: &'a FontSettings, context: &'a Context<'a>) -> Result<Self> {
        check_name(name)?;
        if settings.file.is_empty() == settings.grid.is_none() {
            return Err(Error::setting(
                "it needs either a `file` or a `grid`",
                "give one of the two",
            ));
        }
        let mut files = Vec::new();
        let mut has_outlines = false;
        for path in &settings.file {
            let mut reading = Reading::new(&Source::named(path, name), context);
            let bytes = reading.bytes()?;
            let is_outlines = is_outlines(path, &bytes);
            has_outlines |= is_outlines;
            let kind =
                open_file(&mut reading, bytes, is_outlines).map_err(|error| error.in_file(path))?;
            files.push((reading, kind));
        }
        let misplaced = [
            ("proportional", settings.proportional.is_some() && settings.grid.is_none(), "a grid"),
            ("size", settings.size.is_some() && !has_outlines, "a TTF or OTF"),
            ("smooth", settings.smooth.is_some() && !has_outlines, "a TTF or OTF"),
            ("weight", settings.weight.is_some() && !has_outlines, "a TTF or OTF"),
        ];
        if let Some((key, _, source)) = misplaced.into_iter().find(|it| it.1) {
            return Err(Error::setting(format!("`{key}` is only for {source}"), "remove it"));
        }
        let texts = texts::list(settings, context.settings)?
            .into_iter()
            .map(|it| it.path.to_path_buf())
            .collect();
        Ok(Self { name, settings, files, texts })
    }

    /// Its own files, their pages and its texts, which are no art besides.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let pages = self.files.iter().flat_map(|(reading, _)| reading.further_files());
        self.settings.file.iter().chain(pages).chain(&self.texts)
    }

    /// Adds its glyphs to `art`, and what it was made from to `files`.
    pub(super) fn add_to(mut self, art: &mut Art, files: &mut Vec<PathBuf>) -> Result<()> {
        self.read(art).map_err(|error| in_settings(error, self.name, self.settings))?;
        files.extend(self.files().cloned());
        Ok(())
    }

    #[cfg_attr(
        not(any(feature = "bmfont", feature = "truetype")),
        allow(unreachable_code, unused, clippy::never_loop, reason = "no file can be read")
    )]
    fn read(&mut self, art: &mut Art) -> Result<()> {
        let settings = self.settings;
        let repertoire = Repertoire::new(settings, &self.texts)?;
        let chosen = repertoire.chosen();
        let mut whole = settings
            .grid
            .as_ref()
            .map(|grid| grid::read(grid, &repertoire, settings, art))
            .transpose()?;
        for (reading, kind) in &mut self.files {
            let wanted = Wanted { chosen: chosen.as_ref(), earlier: whole.as_ref() };
            let raw: Result<RawFont> = match *kind {
                #[cfg(feature = "bmfont")]
                Kind::Bitmap(ref font) => font.read(reading, wanted, art),
                #[cfg(feature = "truetype")]
                Kind::Outlines(ref bytes) => truetype::read(reading, settings, wanted, bytes),
            };
            let is_the_files = |error: &Error| error.kind() != ErrorKind::Settings;
            let raw = raw.map_err(|error| {
                if is_the_files(&error) { error.in_file(&reading.source.path) } else { error }
            })?;
            match &mut whole {
                Some(whole) => whole.extend(raw),
                None => whole = Some(raw),
            }
        }
        whole.map_or(Ok(()), |it| it.add_to(art, self.name, settings, &repertoire))
    }
}

#[allow(unused_variables, reason = "only a BMFont refers to other files")]
fn open_file(reading: &mut Reading<'_>, bytes: Vec<u8>, is_outlines: bool) -> Result<Kind> {
    let web_format = match bytes.first_chunk() {
        Some(b"wOFF") => Some("WOFF"),
        Some(b"wOF2") => Some("WOFF2"),
        _ => (bytes.get(34..36) == Some(b"LP")
            && bytes.get(8..12).is_some_and(|it| it[1] == 0 && it[3] == 0)
            && !is_sfnt(&bytes)
            && !bytes.starts_with(b"BMF"))
        .then_some("EOT"),
    };
    match web_format {
        Some(format) => Err(Error::unsupported(
            format!("it is a web font, in the format {format}"),
            "use its TTF or OTF",
        )),
        #[cfg(feature = "truetype")]
        None if is_outlines => Ok(Kind::Outlines(bytes)),
        #[cfg(feature = "bmfont")]
        None if !is_outlines => bmfont::open(reading, &bytes).map(Kind::Bitmap),
        None => Err(Error::not_compiled_in(
            "its reader",
            if is_outlines { "truetype" } else { "bmfont" },
        )),
    }
}

/// A damaged one is best described by its own reader.
fn is_outlines(path: &Path, bytes: &[u8]) -> bool {
    let extension = path.extension().unwrap_or_default();
    is_sfnt(bytes) || extension.eq_ignore_ascii_case("ttf") || extension.eq_ignore_ascii_case("otf")
}

fn is_sfnt(bytes: &[u8]) -> bool {
    matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf"))
}

/// A fault that is in no file of its own is in the settings.
fn in_settings(error: Error, name: &str, settings: &FontSettings) -> Error {
    error.at(format_args!("font {name:?}")).on_line(settings.line.as_ref())
}
