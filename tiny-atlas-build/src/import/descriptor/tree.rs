//! JSON and property lists as one tree that keeps the order of keys, and keys that repeat.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::number;
use super::polygon::{Triangle, triangles};
use crate::support::error::{Error, Result};

const MAX_DEPTH: usize = 64;
/// A binary property list can refer to one value many times over, so its size proves nothing.
const MAX_BYTES: usize = 192 << 20;

#[derive(Clone, Debug)]
pub(in crate::import) enum Tree {
    Nothing,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Tree>),
    Map(Vec<(String, Tree)>),
}

impl Tree {
    pub(in crate::import) fn get(&self, key: &str) -> Option<&Self> {
        let found = self.entries().iter().find(|(own, _)| own == key);
        found.map(|(_, value)| value).filter(|value| !matches!(value, Self::Nothing))
    }

    pub(in crate::import) fn require(&self, key: &str) -> Result<&Self> {
        self.get(key)
            .ok_or_else(|| Error::new(format!("`{key}` is missing"), "export the descriptor again"))
    }

    pub(in crate::import) fn entries(&self) -> &[(String, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    /// The items of the list at `key`; none if there is no such list.
    pub(in crate::import) fn list(&self, key: &str) -> &[Self] {
        if let Some(Self::List(items)) = self.get(key) { items } else { &[] }
    }

    pub(in crate::import) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(in crate::import) fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    pub(in crate::import) fn flag(&self, key: &str) -> Result<Option<bool>> {
        Ok(Some(match self.get(key) {
            None => return Ok(None),
            Some(&Self::Flag(flag)) => flag,
            Some(&Self::Number(number)) => number != 0.0,
            Some(Self::Text(text)) if text.trim().eq_ignore_ascii_case("true") => true,
            Some(Self::Text(text)) if text.trim().eq_ignore_ascii_case("false") => false,
            Some(_) => {
                return Err(Error::new(format!("`{key}` is neither true nor false"), "correct it"));
            }
        }))
    }

    /// The number at `key`, which some tools write in quotes.
    pub(in crate::import) fn number(&self, key: &str) -> Result<f64> {
        match self.require(key)? {
            &Self::Number(number) if number.is_finite() => Ok(number),
            Self::Text(text) => number(key, text),
            _ => Err(Error::new(format!("`{key}` is not a number"), "export the descriptor again")),
        }
    }

    pub(in crate::import) fn optional_number(&self, key: &str) -> Result<Option<f64>> {
        self.get(key).map(|_| self.number(key)).transpose()
    }

    /// All the numbers at `key`, in lists of lists or between spaces.
    fn flat_numbers(&self, key: &str) -> Result<Vec<f64>> {
        fn add(tree: &Tree, key: &str, numbers: &mut Vec<f64>) -> Result<()> {
            match tree {
                Tree::List(items) => return items.iter().try_for_each(|it| add(it, key, numbers)),
                Tree::Text(text) => {
                    for word in text.split_whitespace() {
                        numbers.push(number(key, word)?);
                    }
                }
                &Tree::Number(number) if number.is_finite() => numbers.push(number),
                _ => {
                    return Err(Error::new(
                        format!("`{key}` is not numbers"),
                        "export the descriptor again",
                    ));
                }
            }
            Ok(())
        }
        let mut numbers = Vec::new();
        add(self.require(key)?, key, &mut numbers).map(|()| numbers)
    }

    /// The triangles of a polygon sprite on its page, and none for any other frame.
    pub(in crate::import) fn triangles(&self) -> Result<Vec<Triangle>> {
        match self.get("triangles").and(self.get("verticesUV")) {
            Some(_) => {
                triangles(&self.flat_numbers("verticesUV")?, &self.flat_numbers("triangles")?)
            }
            None => Ok(Vec::new()),
        }
    }

    pub(in crate::import) fn numbers<const N: usize>(&self, keys: [&str; N]) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        for (number, key) in numbers.iter_mut().zip(keys) {
            *number = self.number(key)?;
        }
        Ok(numbers)
    }
}

thread_local! {
    /// A parser passes our refusal on as a message alone, so this tells it from the parser's own errors.
    static IS_OVER_LIMIT: Cell<bool> = const { Cell::new(false) };
}

impl Tree {
    /// What `parser` makes of a text, or the error for one that is over the limits.
    pub(in crate::import) fn parse(parser: impl FnOnce() -> Result<Self>) -> Result<Self> {
        let parsed = parser();
        if IS_OVER_LIMIT.take() {
            let cause = format!(
                "it is over the limit of {MAX_DEPTH} nested levels or {} MB of values",
                MAX_BYTES >> 20
            );
            return Err(Error::limit(cause, "split it up"));
        }
        parsed
    }
}

impl<'de> de::Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Limited { depth: 0, bytes: &Cell::new(0) }.deserialize(deserializer)
    }
}

#[derive(Clone, Copy)]
struct Limited<'a> {
    depth: usize,
    bytes: &'a Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for Limited<'_> {
    type Value = Tree;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Tree, D::Error> {
        self.bytes.set(self.bytes.get() + size_of::<Tree>());
        if self.depth > MAX_DEPTH || self.bytes.get() > MAX_BYTES {
            IS_OVER_LIMIT.set(true);
            return Err(de::Error::custom("over the limit"));
        }
        deserializer.deserialize_any(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> Visitor<'de> for Limited<'_> {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Nothing)
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Tree, E> {
        self.bytes.set(self.bytes.get() + bytes.len());
        Ok(Tree::Nothing)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Tree, E> {
        Ok(Tree::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Tree, E> {
        Ok(Tree::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Tree, E> {
        Ok(Tree::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Tree, E> {
        Ok(Tree::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Tree, E> {
        self.bytes.set(self.bytes.get() + text.len());
        Ok(Tree::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Tree, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Tree::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Tree, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = access.next_key_seed(self)? {
            let Tree::Text(key) = key else {
                return Err(de::Error::custom("a key is not a string"));
            };
            entries.push((key, access.next_value_seed(self)?));
        }
        entries.shrink_to_fit();
        Ok(Tree::Map(entries))
    }
}
