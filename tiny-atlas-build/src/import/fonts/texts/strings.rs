//! The strings that a game shows of JSON and TOML: not their keys, nor their comments.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::Collector;
use crate::support::error::{Error, Result};

/// How many brackets may be open at once.
pub(super) const MAX_NESTING: usize = 64;

pub(super) fn malformed(format: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("it is not {format}: {cause}"), "mend it, or take it out of `texts`")
}

pub(super) fn too_deep() -> Error {
    Error::limit(
        format!("it is over the limit of {MAX_NESTING} brackets inside each other"),
        "flatten it",
    )
}

impl Collector<'_> {
    /// Where a part of the file starts.
    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr())
    }
}

pub(super) fn of_json(collector: &mut Collector<'_>) -> Result<()> {
    let whole: &RawValue =
        serde_json::from_str(collector.text).map_err(|error| malformed("JSON", error))?;
    let mut values = vec![(whole, 0)];
    while let Some((value, depth)) = values.pop() {
        let spelling = value.get();
        let start = collector.offset_of(spelling);
        let line = collector.line_of(start);
        let malformed =
            |error| malformed("JSON", format_args!("in the value at line {line}, {error}"));
        let mut inner: Vec<&RawValue> = match spelling.as_bytes()[0] {
            b'[' | b'{' if depth == MAX_NESTING => return Err(too_deep()),
            b'[' => serde_json::from_str(spelling).map_err(malformed)?,
            b'{' => serde_json::from_str::<BTreeMap<String, _>>(spelling)
                .map_err(malformed)?
                .into_values()
                .collect(),
            b'"' => {
                collector
                    .add(&serde_json::from_str::<String>(spelling).map_err(malformed)?, start + 1);
                continue;
            }
            _ => continue,
        };
        inner.sort_by_key(|it| std::cmp::Reverse(it.get().as_ptr()));
        values.extend(inner.into_iter().map(|it| (it, depth + 1)));
    }
    Ok(())
}

pub(super) fn of_toml(collector: &mut Collector<'_>) -> Result<()> {
    let table = DeTable::parse(collector.text).map_err(|error| {
        let line = collector.line_of(error.span().map_or(0, |it| it.start));
        malformed("TOML", error.message()).at(format_args!("line {line}"))
    })?;
    let mut values = Vec::from_iter(table.get_ref().values());
    let mut strings = Vec::new();
    while let Some(value) = values.pop() {
        match value.get_ref() {
            DeValue::String(string) => strings.push((value.span().start + 1, string)),
            DeValue::Array(items) => values.extend(items.iter()),
            DeValue::Table(table) => values.extend(table.values()),
            _ => {}
        }
    }
    strings.sort();
    strings.into_iter().for_each(|(start, string)| collector.add(string, start));
    Ok(())
}
