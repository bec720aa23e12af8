//! A sheet's levels, as `inspect` lists them.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tiny_atlas_build::__private::{Fields, Level, Type, field_names, level_variants};
use tiny_atlas_build::Sheet;

/// Each level, with its variant.
pub(crate) fn with_variants(sheet: &Sheet) -> impl Iterator<Item = (&Level, String)> {
    let names = Vec::from_iter(sheet.levels().iter().map(|it| it.name.as_str()));
    sheet.levels().iter().zip(level_variants(&names))
}

/// For each level: its name, its variant, its size, its layers from the lowest, and its objects.
pub(crate) fn rows(sheet: &Sheet) -> Vec<Vec<String>> {
    let row = |(level, variant): (&Level, String)| {
        let mut counts = BTreeMap::<&str, usize>::new();
        level.objects.iter().for_each(|it| *counts.entry(&it.kind).or_default() += 1);
        vec![
            level.name.escape_debug().to_string(),
            format!("Level::{variant}"),
            format!("{}×{}", level.size[0], level.size[1]),
            listed(level.layers.iter().map(|it| it.name.clone())),
            listed(counts.iter().map(|(kind, count)| format!("{count} {kind}"))),
        ]
    };
    with_variants(sheet).map(row).collect()
}

/// For each kind of object, for tiles and for levels: its name, its name in Rust, and its fields there.
pub(crate) fn type_rows(sheet: &Sheet) -> Vec<Vec<String>> {
    let schema = sheet.schema();
    let variants = level_variants(&Vec::from_iter(schema.kinds.keys().map(String::as_str)));
    let kinds = schema
        .kinds
        .iter()
        .zip(variants)
        .map(|((name, fields), variant)| (name.as_str(), format!("Kind::{variant}"), fields));
    let others =
        [("a tile", "Tile".into(), &schema.tile), ("a level", "Fields".into(), &schema.level)];
    let rows = kinds.chain(others.into_iter().filter(|(_, _, fields)| !fields.is_empty())).map(
        |(name, in_rust, fields)| {
            let names = field_names(&Vec::from_iter(fields.keys().map(String::as_str)));
            let fields = names
                .iter()
                .zip(fields.values())
                .map(|(name, of)| format!("{name}: {}", type_name(of)));
            vec![name.escape_debug().to_string(), in_rust, listed(fields)]
        },
    );
    rows.collect()
}

/// For each enum of layers, of classes of tiles, or of an editor: its name, and its variants in Rust.
pub(crate) fn enum_rows(sheet: &Sheet) -> Vec<Vec<String>> {
    let row = |(of, names): (Type, Vec<String>)| {
        let name = match of {
            Type::Layer | Type::TileClass => format!("{of:?}"),
            Type::Enum(name) => name.escape_debug().to_string(),
            _ => return None,
        };
        let variants = level_variants(&Vec::from_iter(names.iter().map(String::as_str)));
        (!names.is_empty()).then(|| vec![name, variants.join(", ")])
    };
    sheet.schema().variants.into_iter().filter_map(row).collect()
}

/// Each level as JSON.
pub(crate) fn described(sheet: &Sheet) -> Vec<Value> {
    let describe = |(level, variant): (&Level, String)| {
        let objects = level.objects.iter().map(|it| {
            json!({
                "kind": it.kind,
                "name": it.name,
                "layer": level.layers[it.layer].name,
                "x": it.rect.x,
                "y": it.rect.y,
                "width": it.rect.width,
                "height": it.rect.height,
                "fields": fields(&it.fields),
            })
        });
        json!({
            "name": level.name,
            "variant": variant,
            "size": level.size,
            "layers": Value::from_iter(level.layers.iter().map(|it| it.name.as_str())),
            "objects": Value::from_iter(objects),
        })
    };
    with_variants(sheet).map(describe).collect()
}

pub(crate) fn fields(fields: &Fields) -> Value {
    fields.iter().map(|(name, value)| (name.clone(), field(value))).collect()
}

fn field(value: &tiny_atlas_build::__private::Value) -> Value {
    use tiny_atlas_build::__private::Value as Field;
    match value {
        Field::Null(_) => Value::Null,
        Field::Bool(flag) => json!(flag),
        Field::Int(number) => json!(number),
        // Widened as it is, 0.1 would gain digits.
        Field::Float(number) => json!(number.to_string().parse::<f64>().ok()),
        Field::Point(point) => json!(point),
        Field::Picture(frame) => json!(frame),
        Field::Object(level, number) => json!({ "level": level, "number": number }),
        Field::List(_, items) => items.iter().map(field).collect(),
        Field::Class(_, members) => fields(members),
        Field::Text(_) | Field::Color(_) | Field::Variant(..) => json!(value.to_string()),
    }
}

/// As `[objects]` spells it, where that can ask for it.
fn type_name(of: &Type) -> String {
    match of {
        Type::Option(inner) => type_name(inner) + "?",
        Type::List(item) => format!("[{}]", type_name(item)),
        Type::Actor(cast) => format!("casts.{cast}"),
        Type::Enum(name) | Type::Class(name) => name.clone(),
        Type::Unknown => "text".into(),
        plain => format!("{plain:?}").to_lowercase(),
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ").escape_debug().to_string()
}
