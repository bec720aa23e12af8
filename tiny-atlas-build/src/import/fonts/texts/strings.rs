//! The strings that a game shows of JSON, TOML and Fluent: not their keys, nor their comments.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::Collector;
use crate::support::error::{Error, Result};

/// How many brackets may be open at once.
const MAX_NESTING: usize = 64;

pub(super) fn malformed(format: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("it is not {format}: {cause}"), "mend it, or take it out of `texts`")
}

fn too_deep() -> Error {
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

pub(super) fn of_fluent(collector: &mut Collector<'_>) -> Result<()> {
    // The parser calls itself for each bracket. An entry starts at the start of a line, with none open.
    let mut depth = 0_usize;
    for line in collector.text.lines() {
        let key = line.split_once('=').map_or("", |(key, _)| key.trim_end());
        if key.starts_with(char::is_alphabetic)
            && key.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_'))
        {
            depth = 0;
        }
        for byte in line.bytes() {
            depth = (depth + usize::from(matches!(byte, b'{' | b'(')))
                .saturating_sub(matches!(byte, b'}' | b')').into());
            if depth > MAX_NESTING {
                return Err(too_deep());
            }
        }
    }
    let resource = fluent_syntax::parser::parse(collector.text).map_err(|(_, errors)| {
        malformed("Fluent", &errors[0])
            .at(format_args!("line {}", collector.line_of(errors[0].pos.start)))
    })?;
    for entry in &resource.body {
        match entry {
            Entry::Message(message) => {
                let attributes = message.attributes.iter().map(|it| &it.value);
                message.value.iter().chain(attributes).for_each(|it| add_pattern(it, collector));
            }
            // A term's attributes only choose among variants.
            Entry::Term(term) => add_pattern(&term.value, collector),
            _ => {}
        }
    }
    Ok(())
}

fn add_pattern(pattern: &Pattern<&str>, collector: &mut Collector<'_>) {
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { value } => {
                collector.add(value, collector.offset_of(value))
            }
            PatternElement::Placeable { expression } => add_expression(expression, collector),
        }
    }
}

fn add_expression(expression: &Expression<&str>, collector: &mut Collector<'_>) {
    match expression {
        Expression::Select { variants, .. } => {
            variants.iter().for_each(|it| add_pattern(&it.value, collector))
        }
        Expression::Inline(
            InlineExpression::StringLiteral { value } | InlineExpression::NumberLiteral { value },
        ) => {
            collector.add(
                &fluent_syntax::unicode::unescape_unicode_to_string(value),
                collector.offset_of(value),
            );
        }
        Expression::Inline(InlineExpression::Placeable { expression }) => {
            add_expression(expression, collector)
        }
        Expression::Inline(_) => {}
    }
}
