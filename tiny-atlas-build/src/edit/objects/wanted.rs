//! What `[objects]` says that a field holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use tiny_atlas_format::FontInfo;

use super::hint;
use crate::level::{Type, Value};
use crate::model::Art;
use crate::support::hint::spelt_as_in;
use crate::support::paths::{folded, resolved};
use crate::support::scripts::why_undrawable;

const PLAIN: [(&str, Type); 7] = [
    ("int", Type::Int),
    ("float", Type::Float),
    ("bool", Type::Bool),
    ("text", Type::Text),
    ("level", Type::Level),
    ("anim", Type::Anim),
    ("frame", Type::Frame),
];

pub(super) struct Wanted<'a> {
    of: Type,
    pub(super) is_optional: bool,
    level_files: &'a BTreeMap<String, Vec<Arc<Path>>>,
    /// The variants, if it is an enum.
    names: BTreeSet<&'a String>,
    /// The font that must cover it.
    font: Option<&'a FontInfo>,
}

/// Why a value is not what is wanted.
pub(super) enum Fault {
    Unset,
    Other(String),
    Uncovered(BTreeSet<char>),
    Undrawable(char, String),
}

impl<'a> Wanted<'a> {
    /// What `text` asks for, or why it cannot.
    pub(super) fn new(text: &str, art: &'a Art, levels: &'a [String]) -> Result<Self, String> {
        let name = text.trim_end_matches('?');
        let mut wanted = Self {
            of: Type::Text,
            is_optional: name != text,
            level_files: &art.level_files,
            names: BTreeSet::new(),
            font: None,
        };
        let fonts = || art.groups.fonts.iter().map(|it| &it.info);
        if let Some(cast) =
            art.casts.iter().find(|it| name.strip_prefix("casts.") == Some(&it.name))
        {
            wanted.of = Type::Actor(cast.name.clone());
            wanted.names.extend(&cast.actors);
        } else if let Some(font) = fonts().find(|it| name.strip_prefix("fonts.") == Some(&it.name))
        {
            wanted.font = Some(font);
        } else if let Some((_, of)) = PLAIN.into_iter().find(|(own, _)| *own == name) {
            match of {
                Type::Level => wanted.names.extend(levels),
                Type::Anim => wanted.names.extend(art.clips.iter().map(|it| &it.name)),
                Type::Frame => wanted.names.extend(art.pictures.iter().flat_map(|it| &it.name)),
                _ => {}
            }
            wanted.of = of;
        } else {
            let casts = art.casts.iter().map(|it| format!("casts.{}", it.name));
            let known = PLAIN
                .iter()
                .map(|(name, _)| (*name).into())
                .chain(casts)
                .chain(fonts().map(|it| format!("fonts.{}", it.name)));
            let known = Vec::from_iter(known);
            return Err(format!(
                "cannot hold {name:?}, which is none of {}{}",
                known.join(", "),
                hint(name, &known)
            ));
        }
        Ok(wanted)
    }

    /// The `value` of an object in the file `map`, in the wanted type. Each item of a list is checked by itself.
    pub(super) fn convert(&self, value: &Value, map: Option<&Path>) -> Result<Value, Fault> {
        let text = value.to_string();
        let other = || Fault::Other(text.clone());
        Ok(match (value, &self.of) {
            (Value::List(_, items), of) => Value::List(
                of.clone(),
                items.iter().map(|it| self.convert(it, map)).collect::<Result<_, _>>()?,
            ),
            (Value::Text(_), Type::Text) => self.covered(text)?,
            _ if text.is_empty() && self.is_optional => Value::Null(self.of.clone()),
            _ if text.is_empty() => return Err(Fault::Unset),
            (_, Type::Text) => self.covered(text)?,
            (Value::Object(level, _), Type::Level) => Value::Variant(Type::Level, level.clone()),
            (Value::Object(..) | Value::Picture(_), _) => return Err(other()),
            (_, Type::Int) => Value::Int(text.trim().parse().map_err(|_| other())?),
            (_, Type::Float) => Value::Float(
                text.trim().parse().ok().filter(|it: &f32| it.is_finite()).ok_or_else(other)?,
            ),
            (_, Type::Bool) => Value::Bool(text.trim().parse().map_err(|_| other())?),
            (_, of) => Value::Variant(
                of.clone(),
                self.variant(value, &text, map).ok_or_else(other)?.clone(),
            ),
        })
    }

    /// What a fault says after the field's name.
    pub(super) fn describe(&self, fault: Fault) -> String {
        let what = match &self.of {
            Type::Int => "whole number".into(),
            Type::Float => "number".into(),
            Type::Bool => "bool".into(),
            Type::Level => "level".into(),
            Type::Anim => "animation".into(),
            Type::Actor(cast) => format!("actor of the cast {cast:?}"),
            _ => "frame".into(),
        };
        match fault {
            Fault::Unset => "is not set".into(),
            Fault::Other(text) => format!(
                "is {text:?}, which is no {what}{}",
                hint(&text, self.names.iter().copied())
            ),
            Fault::Undrawable(character, why) => format!("has {character:?}, {why}"),
            Fault::Uncovered(characters) => {
                format!(
                    "has {:?}, which the font {:?} lacks",
                    String::from_iter(characters),
                    self.font.map_or("", |it| &it.name)
                )
            }
        }
    }

    fn variant(&self, value: &Value, text: &String, map: Option<&Path>) -> Option<&'a String> {
        let names = self.names.iter().copied();
        self.names.get(text).copied().or_else(|| match value {
            Value::Variant(..) => spelt_as_in(text, names),
            _ if self.of == Type::Level => {
                // Tiled's properties of the type `file` are paths from the map, which may name its export.
                let path = resolved(&map?.with_file_name("").join(text.replace('\\', "/")))
                    .with_extension("");
                let is_there = |file: &Arc<Path>| {
                    file.file_stem().map(folded) == path.file_name().map(folded)
                        && folded(resolved(file).with_extension("")) == folded(&path)
                };
                let mut found =
                    self.level_files.iter().filter(|(_, files)| files.iter().any(is_there));
                found
                    .next()
                    .filter(|_| text.contains('.') && found.next().is_none())
                    .map(|(name, _)| name)
            }
            _ => None,
        })
    }

    fn covered(&self, text: String) -> Result<Value, Fault> {
        let Some(font) = self.font else { return Ok(Value::Text(text)) };
        let is_icon = |it: &char| font.glyphs.get(it).is_some_and(|glyph| glyph.is_icon);
        if let Some((character, why)) =
            text.chars().filter(|it| !is_icon(it)).find_map(|it| Some((it, why_undrawable(it)?)))
        {
            return Err(Fault::Undrawable(character, why));
        }
        let lacking = BTreeSet::from_iter(text.chars().filter(|&it| !font.has(it)));
        if lacking.is_empty() { Ok(Value::Text(text)) } else { Err(Fault::Uncovered(lacking)) }
    }
}
