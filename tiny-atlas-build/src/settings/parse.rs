//! Reads TOML, with errors that say where and how to mend it.

use super::Settings;
use crate::support::error::{Error, Result};

pub(super) fn parse(text: &str) -> Result<Settings> {
    toml::from_str(text).map_err(|error| {
        let help =
            "write settings like `padding = 2`, and under `[animations.run]` like `fps = 12`; quote names such as `[frames.\"ui/coin\"]`";
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        let (line, column) = (
            before.split('\n').count(),
            before.chars().rev().take_while(|&c| c != '\n').count() + 1,
        );
        // Word processors and web pages put these in, and they look like the real thing.
        let is_lookalike =
            |c: &char| !c.is_ascii() && c.is_whitespace() || "“”‘’\u{200b}".contains(*c);
        match text.split('\n').nth(line - 1).unwrap_or_default().chars().find(is_lookalike) {
            Some(c) => Error::new(
                format!("{}; the line has the character U+{:04X}", error.message(), u32::from(c)),
                "type plain spaces and quotes",
            ),
            None => Error::new(error.message().replace('\n', "; "), help),
        }
        .at(format_args!("line {line}, column {column}"))
    })
}
