//! Custom properties, over the defaults that the project gives their classes.

use std::collections::{BTreeMap, HashMap};

use crate::import::descriptor::Tree;
use crate::import::levels::keys;
use crate::level::{Fields, Type, Value};
use crate::support::error::{Error, Result};
use crate::support::limits::{MAX_TEXT_BYTES, too_large};

/// How deep classes and lists may be inside each other.
const MAX_DEPTH: usize = 16;

/// Reads the properties of one map.
pub(super) struct Properties<'a> {
    level: &'a str,
    /// The project's classes and enums.
    types: HashMap<&'a str, &'a Tree>,
    /// The variants of the enums that have been met.
    pub(super) enums: BTreeMap<String, Vec<String>>,
    depth: usize,
    /// Classes and templates can multiply a few bytes without end.
    bytes: usize,
}

/// One property as it is saved.
#[derive(Clone, Copy)]
struct Saved<'t> {
    /// `int`, `class` and so on. It is empty for a member of a class in JSON that no project describes.
    kind: &'t str,
    /// The name of its class or its enum.
    custom: &'t str,
    value: &'t Tree,
    /// What has its members or its items, in XML.
    node: &'t Tree,
}

impl<'t> Saved<'t> {
    fn of(node: &'t Tree) -> Self {
        let custom = node.text("propertytype").or(node.text("propertyType")).unwrap_or_default();
        let value = node.get("value").unwrap_or(&Tree::Nothing);
        Self { kind: node.text("type").unwrap_or("string"), custom, value, node }
    }
}

/// The class of an object, a tile or a template, which some versions of Tiled call its type.
pub(super) fn class_of(node: &Tree) -> Option<&str> {
    ["type", "class"].iter().find_map(|key| node.text(key).filter(|it| !it.is_empty()))
}

impl<'a> Properties<'a> {
    pub(super) fn new(level: &'a str, project: Option<&'a Tree>) -> Self {
        let types = project.into_iter().flat_map(|it| it.list("propertyTypes"));
        Self {
            level,
            types: types.map(|it| (it.string("name"), it)).collect(),
            enums: BTreeMap::new(),
            depth: 0,
            bytes: 0,
        }
    }

    /// The defaults of a `class`, under the properties of each of `nodes` in turn.
    pub(super) fn of<'t>(
        &mut self,
        class: &str,
        nodes: impl IntoIterator<Item = &'t Tree>,
    ) -> Result<Fields> {
        let mut fields = Fields::new();
        for member in self.members(class) {
            self.set(&mut fields, member.string("name"), Saved::of(member))?;
        }
        nodes.into_iter().try_for_each(|node| self.overlay(&mut fields, node)).map(|()| fields)
    }

    /// Counts bytes that a level will hold.
    pub(super) fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes as u64 > 2 * MAX_TEXT_BYTES {
            return Err(too_large("what its objects and tiles hold", 2 * MAX_TEXT_BYTES));
        }
        Ok(())
    }

    fn members(&self, class: &str) -> &'a [Tree] {
        self.types.get(class).map_or(&[], |it| it.list("members"))
    }

    fn overlay(&mut self, fields: &mut Fields, node: &Tree) -> Result<()> {
        for property in node.list("properties") {
            self.set(fields, property.string("name"), Saved::of(property))?;
        }
        // Before version 1.2, JSON had the values and their types apart.
        for (name, value) in node.get("properties").map_or(&[][..], Tree::entries) {
            let kind = node.get("propertytypes").map_or("", |types| types.string(name));
            self.set(fields, name, Saved { kind, custom: "", value, node: &Tree::Nothing })?;
        }
        Ok(())
    }

    fn set(&mut self, fields: &mut Fields, name: &str, saved: Saved<'_>) -> Result<()> {
        let value = self.value(name, saved, fields.remove(name));
        fields.insert(
            name.into(),
            value.map_err(|error| error.at(format_args!("property {name:?}")))?,
        );
        Ok(())
    }

    /// A class keeps those members of the `earlier` value that it does not set.
    fn value(&mut self, name: &str, saved: Saved<'_>, earlier: Option<Value>) -> Result<Value> {
        let Saved { kind, custom, value, .. } = saved;
        let text = value.as_text().unwrap_or_default();
        self.spend(size_of::<Value>() + name.len() + custom.len() + text.len())?;
        if let Some(definition) = self.types.get(custom).filter(|it| it.string("type") == "enum") {
            return self.enum_value(custom, definition, saved);
        }
        let is_blank = matches!(value, Tree::Nothing) || value.as_text() == Some("");
        Ok(match (kind, value) {
            ("class", _) | ("", Tree::Map(_)) => {
                self.nested(|this| this.class(name, saved, earlier))?
            }
            ("list", _) | ("", Tree::List(_)) => self.nested(|this| this.list(name, saved))?,
            ("bool", _) | ("", Tree::Flag(_)) => Value::Bool(value.as_flag()),
            ("int", _) if is_blank => Value::Int(0),
            ("int", _) => Value::Int(keys::int(value)?),
            ("float", _) if is_blank => Value::Float(0.0),
            ("float", _) => Value::Float(keys::float(value)?),
            ("", Tree::Number(_)) => keys::int(value)
                .map(Value::Int)
                .or_else(|_| keys::float(value).map(Value::Float))?,
            ("color", _) if is_blank => Value::Null(Type::Color),
            ("color", _) => Value::Color(keys::color(text)?),
            ("object", _) => Value::Object(self.level.into(), value.as_count().unwrap_or(0)),
            (_, Tree::Number(number)) => Value::Text(number.to_string()),
            (_, Tree::Flag(flag)) => Value::Text(flag.to_string()),
            _ => Value::Text(text.into()),
        })
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        if self.depth == MAX_DEPTH {
            return Err(Error::limit(
                format!("it is over the limit of {MAX_DEPTH} nested classes and lists"),
                "nest fewer",
            ));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn class(&mut self, name: &str, saved: Saved<'_>, earlier: Option<Value>) -> Result<Value> {
        let class = if saved.custom.is_empty() { name } else { saved.custom };
        let mut fields = match earlier {
            Some(Value::Class(own, fields)) if own == class => fields,
            _ => self.of(class, [])?,
        };
        self.overlay(&mut fields, saved.node)?;
        for (member, value) in saved.value.entries() {
            let described =
                self.members(class).iter().find(|it| it.string("name") == member).map(Saved::of);
            let (kind, custom) = described.map_or(("", ""), |it| (it.kind, it.custom));
            self.set(&mut fields, member, Saved { kind, custom, value, node: &Tree::Nothing })?;
        }
        Ok(Value::Class(class.into(), fields))
    }

    fn list(&mut self, name: &str, saved: Saved<'_>) -> Result<Value> {
        let items =
            if let Tree::List(items) = saved.value { items } else { saved.node.list("items") };
        let items = items.iter().map(|item| self.value(name, Saved::of(item), None));
        Ok(Value::List(Type::Unknown, items.collect::<Result<_>>()?))
    }

    /// A variant, or for an enum of flags a class with a bool for each.
    fn enum_value(&mut self, name: &str, definition: &Tree, saved: Saved<'_>) -> Result<Value> {
        let variants = Vec::from_iter(definition.list("values").iter().filter_map(Tree::as_text));
        let number = saved.value.as_count().filter(|_| saved.kind == "int");
        let text = saved.value.as_text().unwrap_or_default();
        if definition.is("valuesAsFlags", false) {
            self.spend(variants.iter().map(|it| size_of::<Value>() + it.len()).sum())?;
            let is_set = |bit: u32, flag: &str| match number {
                Some(bits) => bits.checked_shr(bit).is_some_and(|it| it & 1 != 0),
                None => text.split(',').any(|it| it == flag),
            };
            let flags = (0..)
                .zip(variants)
                .map(|(bit, flag)| (flag.into(), Value::Bool(is_set(bit, flag))));
            return Ok(Value::Class(name.into(), flags.collect()));
        }
        let variant = match number {
            // A number whose value has been deleted says nothing any more.
            Some(index) => variants.get(index as usize).copied().unwrap_or_default(),
            None => text,
        };
        let known = self
            .enums
            .entry(name.into())
            .or_insert_with(|| variants.iter().map(|&it| it.into()).collect());
        if variant.is_empty() {
            return Ok(Value::Null(Type::Enum(name.into())));
        }
        Ok(Value::Variant(Type::Enum(name.into()), keys::variant(variant, known)))
    }
}
