//! The characters of the game's own texts.

#[cfg(feature = "texts")]
mod fluent;
#[cfg(feature = "texts")]
mod gettext;
#[cfg(feature = "texts")]
mod strings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::import::exclusions::Exclusions;
use crate::import::{Source, scan};
use crate::settings::{FILE_NAME, FontSettings, Settings};
use crate::support::error::{Error, Result};
use crate::support::identity::RealPath;
use crate::support::paths::composed;
use crate::support::{files, text};

/// Where a character is first used.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) file: Arc<Path>,
    pub(super) line: usize,
}

/// The files of every font's `texts`, as far as they can be listed.
pub(crate) fn text_files(settings: &Settings) -> Vec<Source> {
    settings.fonts.values().flat_map(|font| list(font, settings).unwrap_or_default()).collect()
}

/// The files of one font's, less those in its folders that the sheet's `settings` exclude.
pub(super) fn list(font: &FontSettings, settings: &Settings) -> Result<Vec<Source>> {
    let mut all = Vec::new();
    let mut exclusions = Exclusions::new(&settings.exclude)?;
    for path in &font.texts {
        let mut found = scan(std::slice::from_ref(path), &[], &[], None)?.art;
        let has_catalog = found.iter().any(|it| extension(&it.path) == "po");
        // A folder of a language may have its flag, its fonts and its compiled catalogue too.
        let is_text = |source: &Source| match extension(&source.path).as_str() {
            "mo" => !has_catalog,
            "ttf" | "otf" | "ttc" | "fnt" => false,
            _ => !source.may_be_image() && !source.path.ends_with(FILE_NAME),
        };
        // An entry of `exclude` starts below this folder, or below an input that holds it.
        let real = RealPath::of(path);
        let ways = settings.inputs.iter().filter_map(|input| real.below(&RealPath::of(input)));
        let ways = ways.map(|it| composed(it).replace('\\', "/") + "/");
        let ways = Vec::from_iter(ways.chain([String::new()]));
        let mut is_excluded = |below: &str| {
            let ends = below.match_indices('/').map(|(at, _)| at).chain([below.len()]);
            ends.flat_map(|end| ways.iter().map(move |way| format!("{way}{}", &below[..end])))
                .any(|it| exclusions.excludes(&it))
        };
        found.retain(|it| {
            it.path_in_folder.as_ref().is_none_or(|below| is_text(it) && !is_excluded(below))
        });
        if found.is_empty() {
            return Err(Error::new("it has no texts", "correct `texts`").in_file(path));
        }
        all.append(&mut found);
    }
    Ok(all)
}

/// Each different character of some `files`, with its first place.
pub(super) fn characters(files: &[PathBuf]) -> Result<Vec<(char, Place)>> {
    let mut found = Found { is_known: Vec::new(), places: Vec::new() };
    let errors =
        files.iter().filter_map(|path| read(path, &mut found).err().map(|it| it.in_file(path)));
    Error::check_all(errors.collect())?;
    Ok(found.places)
}

struct Found {
    /// By code point.
    is_known: Vec<bool>,
    places: Vec<(char, Place)>,
}

/// Takes the strings of one file.
struct Collector<'a> {
    found: &'a mut Found,
    file: Arc<Path>,
    /// The whole file.
    text: &'a str,
    /// Where each of its lines starts.
    line_starts: Vec<usize>,
}

impl Collector<'_> {
    /// Takes a `string` that the file spells from the byte `start` on, perhaps with escapes.
    fn add(&mut self, string: &str, start: usize) {
        self.found.is_known.resize(char::MAX as usize + 1, false);
        let is_known = self.found.is_known.as_mut_slice();
        let mut new = Vec::new();
        for (at, character) in string.char_indices() {
            if !is_known[character as usize] {
                is_known[character as usize] = true;
                new.push((at, character));
            }
        }
        let spelling = self.text.get(start..).unwrap_or_default();
        let is_literal = !new.is_empty() && spelling.starts_with(string);
        for (at, character) in new {
            // An escape is at most six times as long as its character.
            let near =
                || spelling[..spelling.floor_char_boundary(6 * string.len() + 64)].find(character);
            let offset = start + if is_literal { at } else { near().unwrap_or(0) };
            self.found
                .places
                .push((character, Place { file: self.file.clone(), line: self.line_of(offset) }));
        }
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }
}

fn read(path: &Path, found: &mut Found) -> Result<()> {
    let bytes = files::read(path)?;
    let extension = extension(path);
    if extension == "mo" {
        return Err(Error::new("it is a compiled catalogue", "give its `.po` file"));
    }
    let is_catalog = matches!(&*extension, "po" | "pot");
    let text = text::decode_labelled(&bytes, if is_catalog { charset(&bytes) } else { b"utf-8" })?;
    let line_starts =
        [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let collector = &mut Collector { found, file: path.into(), text: &text, line_starts };
    let first_new = collector.found.places.len();
    match &*extension {
        #[cfg(feature = "texts")]
        "json" | "arb" => strings::of_json(collector)?,
        #[cfg(feature = "texts")]
        "toml" => strings::of_toml(collector)?,
        #[cfg(feature = "texts")]
        "po" | "pot" => gettext::collect(collector)?,
        #[cfg(feature = "texts")]
        "ftl" => fluent::collect(collector)?,
        #[cfg(not(feature = "texts"))]
        "json" | "arb" | "toml" | "po" | "pot" | "ftl" => {
            return Err(Error::not_compiled_in("its reader", "texts"));
        }
        "txt" => collector.add(&text, 0),
        _ => {
            collector.add(&text, 0);
            for (at, character) in escapes(&text) {
                collector.add(character.encode_utf8(&mut [0; 4]), at);
            }
        }
    }
    for (character, Place { line, .. }) in &collector.found.places[first_new..] {
        if text::check_decoded(character.encode_utf8(&mut [0; 4])).is_err() {
            let words = text.lines().nth(line - 1).unwrap_or_default();
            text::check_decoded(words).map_err(|error| error.at(format_args!("line {line}")))?;
        }
    }
    Ok(())
}

/// The characters that are spelt as in YAML and Java's properties, or as in XML, each with its offset.
fn escapes(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.match_indices(['\\', '&']).filter_map(|(at, _)| {
        let rest = &text[at..text.floor_char_boundary(at + 12)];
        let (digits, radix) = match rest.strip_prefix("\\u") {
            Some(rest) => (rest.get(..4)?, 16),
            None => {
                let number = rest.strip_prefix("&#")?.split_once(';')?.0;
                number.strip_prefix('x').map_or((number, 10), |it| (it, 16))
            }
        };
        Some((at, char::from_u32(u32::from_str_radix(digits, radix).ok()?)?))
    })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The encoding that a gettext catalogue's header names.
fn charset(bytes: &[u8]) -> &[u8] {
    const KEY: &[u8] = b"charset=";
    let start =
        bytes.windows(KEY.len()).position(|it| it == KEY).map_or(bytes.len(), |at| at + KEY.len());
    bytes[start..].split(|byte| matches!(byte, b'\\' | b'"')).next().unwrap_or_default()
}
