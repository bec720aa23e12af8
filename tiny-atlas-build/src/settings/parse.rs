//! Reads TOML, with errors that say where and how to mend it.

use std::path::Path;
use std::sync::Arc;

use toml::de::DeTable;

use super::Settings;
use crate::support::error::{Error, Line, Result};
use crate::support::hint::nearest;
use crate::support::text::check_decoded;

const HELP: &str = "write settings like `padding = 2`, and under `[animations.run]` like `fps = 12`; \
    quote names such as `[frames.\"ui/coin\"]`";

pub(super) fn parse(text: &str) -> Result<Settings> {
    let settings = toml::from_str(text).map_err(|error| explain(&error, text))?;
    // Stray bytes do no harm in a comment, and a table has no comments.
    if check_decoded(text).is_err() {
        check_decoded(&text.parse::<toml::Table>().unwrap_or_default().to_string())?;
    }
    Ok(settings)
}

fn explain(error: &toml::de::Error, text: &str) -> Error {
    let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
    let number = before.split('\n').count();
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    let line = text.split('\n').nth(number - 1).unwrap_or_default();
    // Word processors and web pages put these in, and they look like the real thing.
    let is_lookalike = |c: &char| !c.is_ascii() && c.is_whitespace() || "“”‘’\u{200b}".contains(*c);
    let error = if let Err(stray) = check_decoded(line.split('#').next().unwrap_or(line)) {
        stray
    } else if let Some(unknown) = explain_unknown(error.message()) {
        unknown
    } else if let Some(c) = line.chars().find(is_lookalike) {
        let cause =
            format!("{}; the line has the character U+{:04X}", error.message(), u32::from(c));
        Error::new(cause, "type plain spaces and quotes")
    } else {
        Error::new(error.message().replace('\n', "; "), HELP)
    };
    error.at(format_args!("line {number}, column {column}"))
}

/// From serde's "unknown field `a`, expected one of `b`, `c`", or the same of a variant.
fn explain_unknown(message: &str) -> Option<Error> {
    let (what, rest) = message.strip_prefix("unknown ")?.split_once(" `")?;
    let (name, expected) = rest.rsplit_once("`, expected ")?;
    let known = Vec::from_iter(expected.split('`').skip(1).step_by(2));
    // A setting that takes an empty table is a table of tables, and no value of the sheet's.
    let is_of_sheet = |name: &str| {
        toml::from_str::<Settings>(&format!("{name:?} = {{}}"))
            .is_err_and(|it| !it.message().starts_with("unknown field"))
    };
    let help = match nearest(name, known.iter().copied()) {
        _ if what == "field" && is_of_sheet(name) => {
            "that is a setting of the whole sheet: move it above the first table".into()
        }
        Some(near) => format!("the nearest is `{near}`"),
        None => format!("it takes {expected}"),
    };
    let what = if what == "field" { "setting" } else { "choice" };
    Some(Error::new(format!("`{name}` is no {what} here"), help))
}

/// Finds the lines on which a file's keys stand.
pub(super) struct Lines<'a> {
    table: DeTable<'a>,
    /// The offset of each line break.
    breaks: Vec<usize>,
    file: Arc<Path>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str, file: &Path) -> Self {
        let table = DeTable::parse(text).map(toml::Spanned::into_inner).unwrap_or_default();
        Self {
            table,
            breaks: text.match_indices('\n').map(|(at, _)| at).collect(),
            file: file.into(),
        }
    }

    /// That of the last of some `keys`, each of which is in the table of the one before.
    pub(super) fn of(&self, keys: &[&str]) -> Option<Line> {
        let (&last, tables) = keys.split_last()?;
        let table = tables
            .iter()
            .try_fold(&self.table, |table, &key| table.get(key)?.get_ref().as_table())?;
        let start = table.get_key_value(last)?.0.span().start;
        Some(Line {
            file: self.file.clone(),
            number: 1 + self.breaks.partition_point(|&it| it < start),
        })
    }

    /// Gives each of the `tables` its line. They are in one that has any of some `spellings`.
    pub(super) fn note<'t>(
        &self,
        spellings: &[&str],
        tables: impl Iterator<Item = (&'t String, &'t mut Option<Line>)>,
    ) {
        for (key, line) in tables {
            *line = spellings.iter().find_map(|it| self.of(&[it, key]).or_else(|| self.of(&[it])));
        }
    }
}
