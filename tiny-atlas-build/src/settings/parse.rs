//! Reads TOML, with errors that say where and how to mend it.

use super::Settings;
use crate::support::error::{Error, Result};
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
    } else if let Some(c) = line.chars().find(is_lookalike) {
        let cause =
            format!("{}; the line has the character U+{:04X}", error.message(), u32::from(c));
        Error::new(cause, "type plain spaces and quotes")
    } else {
        Error::new(error.message().replace('\n', "; "), HELP)
    };
    error.at(format_args!("line {number}, column {column}"))
}
