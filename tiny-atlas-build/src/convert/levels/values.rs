//! The words of fields, each in the type that the schema gives it.

use std::collections::HashMap;

use tiny_atlas_format::level_rows::{ColliderRow, ShapeTag, TileRow};

use crate::convert::words::Words;
use crate::level::{Collider, Fields, Members, Object, Schema, Shape, Tile, Type, Value};
use crate::support::error::{Error, Result};

pub(super) struct Values<'a> {
    pub(super) words: Words,
    pub(super) schema: &'a Schema,
    /// The index of each variant, for the enums that have been asked for.
    indices: HashMap<Type, HashMap<&'a str, u32>>,
    kinds: HashMap<&'a str, (u32, &'a Members)>,
}

impl<'a> Values<'a> {
    pub(super) fn new(schema: &'a Schema) -> Self {
        let kinds = (0..)
            .zip(&schema.kinds)
            .map(|(index, (name, members))| (name.as_str(), (index, members)));
        Self { words: Words::new(), schema, indices: HashMap::new(), kinds: kinds.collect() }
    }

    pub(super) fn variant(&mut self, of: &Type, name: &str) -> Result<u32> {
        let names = self.schema.variants_of(of).iter().map(String::as_str);
        let indices = self.indices.entry(of.clone()).or_insert_with(|| names.zip(0..).collect());
        let what = match of {
            Type::Level => "level",
            Type::Layer => "layer",
            Type::TileClass => "class",
            _ => "value",
        };
        indices
            .get(name)
            .copied()
            .ok_or_else(|| needs_rebuild(format!("the {what} {name:?} is new")))
    }

    /// The place of an object's variant and fields.
    pub(super) fn kind(&mut self, object: &Object) -> Result<u32> {
        let kind = &object.kind;
        let &(index, members) = self
            .kinds
            .get(kind.as_str())
            .ok_or_else(|| needs_rebuild(format!("the kind {kind:?} is new")))?;
        let mut run = self
            .fields(&object.fields, members)
            .map_err(|error| error.at(format_args!("kind {kind:?}")))?;
        run.insert(0, index);
        Ok(self.words.add(&run))
    }

    /// The place of a tile's row.
    pub(super) fn tile(&mut self, tile: &Tile) -> Result<u32> {
        let class = (!tile.class.is_empty())
            .then(|| self.variant(&Type::TileClass, &tile.class))
            .transpose()?;
        let shapes = Vec::from_iter(tile.colliders.iter().map(|it| self.collider(it)));
        let members = &self.schema.tile;
        check_none_is_new(&tile.fields, members)?;
        let mut fields = Vec::new();
        for (name, of) in members {
            let value = tile.fields.get(name).filter(|it| !matches!(it, Value::Null(_)));
            fields.push(value.map_or(Ok(0), |value| self.field(name, value, of))?);
        }
        let words = &mut self.words;
        let row = TileRow {
            class: words.option(class),
            value: tile.value,
            shapes: words.list(&shapes),
            fields: words.add(&fields),
        };
        Ok(words.add(&row.words()))
    }

    pub(super) fn shape(&mut self, shape: &Shape) -> u32 {
        let words = &mut self.words;
        let mut list = |points: &[[i32; 2]]| {
            let places = Vec::from_iter(points.iter().map(|&it| words.point(it)));
            words.list(&places)
        };
        let (tag, value) = match shape {
            Shape::Rect => return 0,
            Shape::Ellipse => (ShapeTag::Ellipse, 0),
            Shape::Capsule => (ShapeTag::Capsule, 0),
            Shape::Point => (ShapeTag::Point, 0),
            Shape::Polygon(points) => (ShapeTag::Polygon, list(points)),
            Shape::Path(points) => (ShapeTag::Path, list(points)),
            Shape::Text(text) => (ShapeTag::Text, words.text(text)),
        };
        words.add(&[tag as u32, value])
    }

    /// A word for each of `members`.
    pub(super) fn fields(&mut self, fields: &Fields, members: &Members) -> Result<Vec<u32>> {
        check_none_is_new(fields, members)?;
        let unset = Value::Null(Type::Unknown);
        members
            .iter()
            .map(|(name, of)| self.field(name, fields.get(name).unwrap_or(&unset), of))
            .collect()
    }

    fn collider(&mut self, Collider { name, rect, shape }: &Collider) -> u32 {
        let row = ColliderRow {
            name: self.words.text(name),
            x: rect.x as u32,
            y: rect.y as u32,
            width: rect.width,
            height: rect.height,
            shape: self.shape(shape),
        };
        self.words.add(&row.words())
    }

    fn field(&mut self, name: &str, value: &Value, of: &Type) -> Result<u32> {
        self.value(value, of).map_err(|error| error.at(format_args!("field {name:?}")))
    }

    fn value(&mut self, value: &Value, of: &Type) -> Result<u32> {
        Ok(match (value, of) {
            (Value::Null(_), Type::Option(_)) => 0,
            (Value::Null(_), _) => return Err(needs_rebuild("it is no longer always set".into())),
            (_, Type::Option(inner)) => {
                let word = self.value(value, inner)?;
                self.words.option(Some(word))
            }
            (Value::Text(text), Type::Text | Type::Unknown) => self.words.text(text),
            (_, Type::Text) => self.words.text(&value.to_string()),
            (&Value::Bool(flag), Type::Bool) => flag.into(),
            (&Value::Int(number), Type::Int) => number as u32,
            (&Value::Int(number), Type::Float) => (number as f32).to_bits(),
            (&Value::Float(number), Type::Float) => number.to_bits(),
            (&Value::Color(rgba), Type::Color) => u32::from_le_bytes(rgba),
            (&Value::Point(point), Type::Point) => self.words.point(point),
            (&Value::Picture(frame), Type::Picture) => frame as u32,
            (Value::Variant(own, name), _) if own == of => self.variant(of, name)?,
            (Value::Object(level, number), Type::Object) => {
                let level = self.variant(&Type::Level, level)?;
                self.words.add(&[level, *number])
            }
            (Value::List(_, items), Type::List(of)) => {
                let items =
                    items.iter().map(|item| self.value(item, of)).collect::<Result<Vec<_>>>()?;
                self.words.list(&items)
            }
            (Value::Class(own, fields), Type::Class(name)) if own == name => {
                let members = self.fields(fields, &self.schema.classes[name])?;
                self.words.add(&members)
            }
            _ => return Err(needs_rebuild("it has another type".into())),
        })
    }
}

fn check_none_is_new(fields: &Fields, members: &Members) -> Result<()> {
    match fields.keys().find(|&name| !members.contains_key(name)) {
        Some(name) => Err(needs_rebuild(format!("the field {name:?} is new"))),
        None => Ok(()),
    }
}

fn needs_rebuild(change: String) -> Error {
    Error::new(format!("{change}, which needs a rebuild"), "rebuild the program")
}
