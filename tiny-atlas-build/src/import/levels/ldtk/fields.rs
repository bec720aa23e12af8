//! Entities, and the fields that they and levels have.

use tiny_atlas_format::Rect;

use super::Reader;
use crate::import::descriptor::Tree;
use crate::import::levels::keys::{self, damaged, round};
use crate::import::levels::pictures::Cutout;
use crate::level::{Fields, Object, Type, UNNAMED, Value};
use crate::support::error::Result;

/// The grid that a field's points are cells of.
#[derive(Clone, Copy)]
pub(super) struct PointGrid {
    side: f64,
    offset: [f64; 2],
}

impl PointGrid {
    pub(super) fn of(layer: Option<&Tree>) -> Result<Self> {
        let layer = layer.unwrap_or(&Tree::Nothing);
        Ok(Self {
            side: layer.float("__gridSize", 1.0)?,
            offset: layer.floats(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?,
        })
    }
}

impl Reader<'_, '_> {
    /// Adds the entities of the `layer` that will be at `index`, with the next of the `numbers`.
    pub(super) fn add_entities(
        &mut self,
        layer: &Tree,
        index: usize,
        numbers: &mut impl Iterator<Item = u32>,
    ) -> Result<()> {
        let grid = PointGrid::of(Some(layer))?;
        for (entity, number) in layer.list("entityInstances").iter().zip(numbers) {
            let kind = entity.text("__identifier").filter(|it| !it.is_empty()).unwrap_or(UNNAMED);
            let mut read = || {
                let size = entity.floats(["width", "height"], 0.0)?;
                let pivot = entity.pair("__pivot")?;
                let [x, y] = entity.pair("px")?;
                let position = [x + grid.offset[0], y + grid.offset[1]];
                let [left, top] =
                    [0, 1].map(|axis| round(position[axis] - pivot[axis] * size[axis]));
                let [width, height] = size.map(|side| round(side).max(0) as u32);
                Ok(Object {
                    number,
                    kind: kind.into(),
                    layer: index,
                    rect: Rect::new(left, top, width, height),
                    position: position.map(round),
                    is_visible: layer.is("visible", true),
                    fields: self.fields(entity, grid)?,
                    ..Object::default()
                })
            };
            let object =
                read().map_err(|error: crate::Error| error.at(format_args!("entity {kind:?}")))?;
            self.level.objects.push(object);
        }
        Ok(())
    }

    pub(super) fn fields(&mut self, owner: &Tree, grid: PointGrid) -> Result<Fields> {
        let mut fields = Fields::new();
        for field in owner.list("fieldInstances") {
            let name = field.string("__identifier");
            let saved = field.get("__value").unwrap_or(&Tree::Nothing);
            let type_name = field.string("__type");
            let value = match type_name.strip_prefix("Array<").and_then(|it| it.strip_suffix('>')) {
                Some(item) => {
                    let of = self.type_named(item);
                    let items = field.list("__value").iter().map(|it| self.value(it, &of, grid));
                    items.collect::<Result<_>>().map(|items| Value::List(of, items))
                }
                None => {
                    let of = self.type_named(type_name);
                    self.value(saved, &of, grid)
                }
            };
            fields.insert(
                name.into(),
                value.map_err(|error| error.at(format_args!("field {name:?}")))?,
            );
        }
        Ok(fields)
    }

    /// Notes the variants of an enum.
    fn type_named(&mut self, name: &str) -> Type {
        match name.split_once('.') {
            Some(("LocalEnum" | "ExternEnum", name)) => {
                let values = self.project.enums.get(name).map_or(&[][..], |it| it.list("values"));
                self.enums
                    .entry(name.into())
                    .or_insert_with(|| values.iter().map(|it| it.string("id").into()).collect());
                Type::Enum(name.into())
            }
            _ => match name {
                "Int" => Type::Int,
                "Float" => Type::Float,
                "Bool" => Type::Bool,
                "Color" => Type::Color,
                "Point" => Type::Point,
                "EntityRef" => Type::Object,
                "Tile" => Type::Picture,
                _ => Type::Text,
            },
        }
    }

    fn value(&mut self, saved: &Tree, of: &Type, grid: PointGrid) -> Result<Value> {
        let text = || saved.as_text().ok_or_else(|| damaged("it is not text"));
        let unset = Value::Null(of.clone());
        Ok(match of {
            _ if matches!(saved, Tree::Nothing) => unset,
            Type::Int => Value::Int(keys::int(saved)?),
            Type::Float => Value::Float(keys::float(saved)?),
            Type::Bool => Value::Bool(saved.as_flag()),
            Type::Color => Value::Color(keys::color(text()?)?),
            Type::Point => {
                let cell = saved.floats(["cx", "cy"], 0.0)?;
                Value::Point(
                    [0, 1].map(|axis| round((cell[axis] + 0.5) * grid.side + grid.offset[axis])),
                )
            }
            Type::Object => {
                let level = saved.string("levelIid");
                let found = self
                    .project
                    .level_names
                    .get(level)
                    .zip(self.project.entities.get(&[level, saved.string("entityIid")]));
                found.map_or(unset, |(&level, &number)| Value::Object(level.into(), number))
            }
            Type::Picture => {
                // The editor's own icons are no part of the project.
                let Some(name) =
                    self.project.definition(saved, "tilesetUid").and_then(|it| it.text("relPath"))
                else {
                    return Ok(unset);
                };
                let [x, y] = saved.floats(["x", "y"], 0.0)?.map(round);
                let part = Rect::new(x, y, saved.side("w")?.into(), saved.side("h")?.into());
                let image = self.image(name)?;
                Value::Picture(self.shared.pictures.cut(Cutout::new(image, part))?)
            }
            Type::Enum(name) => Value::Variant(
                of.clone(),
                keys::variant(text()?, self.enums.entry(name.clone()).or_default()),
            ),
            _ => Value::Text(text()?.into()),
        })
    }
}
