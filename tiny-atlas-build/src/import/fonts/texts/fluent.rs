//! The strings that a game shows of a Fluent file.

use std::ops::Range;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use fluent_syntax::parser::{self, Slice};
use fluent_syntax::unicode::unescape_unicode_to_string;

use super::Collector;
use super::strings::{MAX_NESTING, malformed, too_deep};
use crate::support::error::Result;

/// A part of the file, which is cut only between characters. To quote a faulty escape, the parser
/// asks for the first byte of the character that ends it, and a `&str` would panic.
#[derive(Clone, PartialEq)]
struct Part<'a>(&'a str);

impl AsRef<str> for Part<'_> {
    fn as_ref(&self) -> &str {
        self.0
    }
}

impl<'a> Slice<'a> for Part<'a> {
    fn slice(&self, range: Range<usize>) -> Self {
        Self(&self.0[self.0.floor_char_boundary(range.start)..self.0.ceil_char_boundary(range.end)])
    }

    fn trim(&mut self) {
        Slice::trim(&mut self.0);
    }
}

pub(super) fn collect(collector: &mut Collector<'_>) -> Result<()> {
    check_nesting(collector.text)?;
    let resource = parser::parse(Part(collector.text)).map_err(|(_, errors)| {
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

/// What an open bracket holds.
#[derive(PartialEq)]
enum Inside {
    Expression,
    /// Text again, in which only braces count.
    Variants,
}

/// The parser calls itself for each bracket, so too many at once would overflow the stack.
fn check_nesting(text: &str) -> Result<()> {
    let mut open = Vec::new();
    for line in text.lines().filter(|it| !it.starts_with('#')) {
        if starts_entry(line) {
            open.clear();
        }
        let mut bytes = line.bytes().peekable();
        while let Some(byte) = bytes.next() {
            let in_expression = open.last() == Some(&Inside::Expression);
            match byte {
                b'{' => open.push(Inside::Expression),
                b'}' => _ = open.pop(),
                b'(' if in_expression => open.push(Inside::Expression),
                b')' if in_expression => _ = open.pop(),
                b'"' if in_expression => skip_literal(&mut bytes),
                b'-' if in_expression && bytes.peek() == Some(&b'>') => {
                    open.pop();
                    open.push(Inside::Variants);
                }
                _ => {}
            }
            if open.len() > MAX_NESTING {
                return Err(too_deep());
            }
        }
    }
    Ok(())
}

/// Whether a line starts with the name of a message or a term, and `=`.
fn starts_entry(line: &str) -> bool {
    let name = line.split_once('=').map_or("", |(name, _)| name.trim_end());
    !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_'))
}

/// Goes past the quote that ends a string literal.
fn skip_literal(bytes: &mut impl Iterator<Item = u8>) {
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => return,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
}

fn add_pattern(pattern: &Pattern<Part<'_>>, collector: &mut Collector<'_>) {
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { value: Part(text) } => {
                collector.add(text, collector.offset_of(text))
            }
            PatternElement::Placeable { expression } => add_expression(expression, collector),
        }
    }
}

fn add_expression(expression: &Expression<Part<'_>>, collector: &mut Collector<'_>) {
    match expression {
        Expression::Select { variants, .. } => {
            variants.iter().for_each(|it| add_pattern(&it.value, collector))
        }
        Expression::Inline(
            InlineExpression::StringLiteral { value: Part(literal) }
            | InlineExpression::NumberLiteral { value: Part(literal) },
        ) => collector.add(&unescape_unicode_to_string(literal), collector.offset_of(literal)),
        Expression::Inline(InlineExpression::Placeable { expression }) => {
            add_expression(expression, collector)
        }
        Expression::Inline(_) => {}
    }
}
