//! The text of a header. The art's names reach it only as identifiers and escaped strings.

use std::collections::HashMap;
use std::fmt::{Display, Write};

use heck::{ToShoutySnakeCase, ToSnakeCase};

use crate::export::losses::check_names;
use crate::support::error::{Error, Result};

const NUMBERS_ON_A_LINE: usize = 16;

pub(super) struct Header {
    text: String,
    prefix: String,
}

impl Header {
    pub(super) fn new(stem: &str) -> Self {
        let name = identifier(stem).to_snake_case();
        let prefix =
            if name.starts_with(char::is_alphabetic) { name } else { format!("sheet_{name}") };
        Self { text: String::new(), prefix }
    }

    pub(super) fn finish(self) -> String {
        self.text
    }

    /// Adds code of our own, in which `@sheet_` and `@SHEET_` stand for the prefix.
    pub(super) fn code(&mut self, code: &str) {
        let lower = format!("{}_", self.prefix);
        let upper = format!("{}_", self.prefix.to_uppercase());
        self.text += &code.replace("@sheet_", &lower).replace("@SHEET_", &upper);
    }

    pub(super) fn define(&mut self, name: &str, value: impl Display) {
        self.code(&format!("#define @SHEET_{name} {value}\n"));
    }

    /// An array of structs, and its count. C has no empty arrays, so one without rows has only the count.
    pub(super) fn table<const N: usize>(
        &mut self,
        kind: &str,
        name: &str,
        rows: impl Iterator<Item = [i64; N]>,
    ) {
        let rows = Vec::from_iter(
            rows.map(|row| format!("{{{}}}", row.map(|it| it.to_string()).join(", "))),
        );
        self.code("\n");
        self.define(&format!("NUM_{}", name.to_uppercase()), rows.len());
        if !rows.is_empty() {
            self.array(&format!("@sheet_{kind}"), name, rows, 1);
        }
    }

    /// An array of numbers, which has a 0 if it would be empty.
    pub(super) fn numbers<T: Display + Default>(
        &mut self,
        kind: &str,
        name: &str,
        numbers: impl IntoIterator<Item = T>,
    ) {
        let mut numbers = numbers.into_iter();
        let first = numbers.next().unwrap_or_default();
        self.array(kind, name, [first].into_iter().chain(numbers), NUMBERS_ON_A_LINE);
    }

    /// An array `name_0`, `name_1` for each page, and `name` of pointers to those.
    pub(super) fn pages<T: Display + Default>(
        &mut self,
        kind: &str,
        name: &str,
        pages: impl IntoIterator<Item = Vec<T>>,
    ) {
        let mut names = Vec::new();
        for (index, page) in pages.into_iter().enumerate() {
            self.numbers(kind, &format!("{name}_{index}"), page);
            names.push(format!("{}_{name}_{index}", self.prefix));
        }
        self.array(&format!("{kind} *const"), name, names, 1);
    }

    /// An enum of the names that there are, each as its index, and an array of them all.
    pub(super) fn names(&mut self, what: &str, names: &[Option<&str>]) -> Result<()> {
        if names.iter().all(Option::is_none) {
            return Ok(());
        }
        self.code(&format!("\nenum @sheet_{what}_id {{\n"));
        for (index, constant) in constants(names)? {
            self.code(&format!("    @SHEET_{}_{constant} = {index},\n", what.to_uppercase()));
        }
        self.code("};\n");
        let strings = names.iter().map(|name| name.map_or("NULL".into(), string));
        self.array("char *const", &format!("{what}_names"), strings, 1);
        Ok(())
    }

    fn array(
        &mut self,
        kind: &str,
        name: &str,
        items: impl IntoIterator<Item: Display>,
        on_a_line: usize,
    ) {
        self.code(&format!("@SHEET_TABLE {kind} @sheet_{name}[] = {{"));
        for (at, item) in items.into_iter().enumerate() {
            let _ = write!(self.text, "{} {item},", if at % on_a_line == 0 { "\n   " } else { "" });
        }
        self.text += "\n};\n";
    }
}

/// `ui/coin` is `UI_COIN`. Names that would be the same have their symbols spelt by code point.
fn constants(names: &[Option<&str>]) -> Result<Vec<(usize, String)>> {
    let named = || names.iter().enumerate().filter_map(|(index, name)| Some((index, (*name)?)));
    check_names("c", named().map(|it| it.1), |name| name.contains('\0').then_some("has a null"))?;
    let mut counts = HashMap::<_, usize>::new();
    named().for_each(|(_, name)| *counts.entry(identifier(name)).or_default() += 1);
    let mut owners = HashMap::new();
    let constant = |(index, name): (usize, &'_ str)| {
        let plain = identifier(name);
        let constant = if counts[&plain] == 1 && !plain.is_empty() {
            plain
        } else {
            spelt(name, |c| !c.is_ascii_alphanumeric())
        };
        match owners.insert(constant.clone(), name.to_owned()) {
            Some(other) => Err(Error::new(
                format!("in C, {other:?} and {name:?} would both be {constant}"),
                "rename one in the art",
            )),
            None => Ok((index, constant)),
        }
    };
    named().map(constant).collect()
}

/// Only ASCII, which every compiler takes.
fn identifier(name: &str) -> String {
    spelt(name, |c| !c.is_ascii() && c.is_alphanumeric())
}

fn spelt(name: &str, is_spelt: impl Fn(char) -> bool) -> String {
    let piece = |c: char| match c {
        _ if is_spelt(c) => format!("_u{:x}_", u32::from(c)),
        _ if c.is_ascii() => c.into(),
        _ => "_".into(),
    };
    String::from_iter(name.chars().map(piece)).to_shouty_snake_case()
}

/// Octal escapes end by themselves, and a `?` could start a trigraph.
fn string(name: &str) -> String {
    let bytes = name.bytes().map(|byte| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", String::from_iter(bytes))
}
