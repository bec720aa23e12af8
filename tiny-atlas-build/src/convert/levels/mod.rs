//! Levels as the words that the runtime reads. `tiny_atlas_format::level_rows` describes them.

mod layers;
mod values;

use std::collections::HashMap;

use layers::Layers;
use tiny_atlas_format::level_rows::{BackdropRow, LevelRow, ObjectRow};
use values::Values;

use crate::level::{Level, Schema, Type};
use crate::support::error::{Error, Result};

/// The words of `levels`, for a program that was compiled with `schema`.
///
/// # Errors
/// If they have something that the schema lacks, as when they have been edited since.
pub fn level_words(levels: &[Level], schema: &Schema) -> Result<Vec<u32>> {
    let mut values = Values::new(schema);
    let by_name = HashMap::<_, _>::from_iter(levels.iter().map(|it| (&it.name, it)));
    for level in levels {
        values.variant(&Type::Level, &level.name)?;
    }
    let mut rows = Vec::new();
    for name in schema.variants_of(&Type::Level) {
        let gone = || {
            Error::new(
                format!("the level {name:?} has gone, but the program was compiled with it"),
                "put it back, or rebuild the program",
            )
        };
        let row = level_row(by_name.get(name).ok_or_else(gone)?, &mut values);
        let row = row.map_err(|error| error.at(format_args!("level {name:?}")))?;
        rows.push(values.words.add(&row.words()));
    }
    let list = values.words.list(&rows);
    Ok(values.words.finish(list))
}

fn level_row(level: &Level, values: &mut Values<'_>) -> Result<LevelRow> {
    let mut layers = Layers::new(level);
    let layer_rows = Vec::from_iter(level.layers.iter().map(|layer| layers.add(layer, values)));
    let tiles = layers
        .tiles
        .iter()
        .map(|&index| values.tile(&level.tiles[index]))
        .collect::<Result<Vec<_>>>()?;
    let objects = objects(level, values)?;
    let mut neighbors = Vec::new();
    for (name, side) in &level.neighbors {
        let pair = [values.variant(&Type::Level, name)?, u32::from(*side)];
        neighbors.push(values.words.add(&pair));
    }
    let fields = values.fields(&level.fields, &values.schema.level)?;

    let words = &mut values.words;
    let backdrop = level.backdrop.as_ref().map(|it| {
        let row = BackdropRow {
            frame: it.picture as u32,
            x: it.rect.x as u32,
            y: it.rect.y as u32,
            width: it.rect.width,
            height: it.rect.height,
            repeats: it.repeats.into(),
        };
        words.add(&row.words())
    });
    Ok(LevelRow {
        width: level.size[0],
        height: level.size[1],
        x: level.position[0] as u32,
        y: level.position[1] as u32,
        depth: level.depth as u32,
        world: words.text(&level.world),
        background: words.option(level.background.map(u32::from_le_bytes)),
        backdrop: words.option(backdrop),
        parallax_x: level.parallax_origin[0] as u32,
        parallax_y: level.parallax_origin[1] as u32,
        fields: words.add(&fields),
        neighbors: words.list(&neighbors),
        layers: words.list(&layer_rows),
        objects: words.list(&objects),
        tiles: words.list(&tiles),
        animations: words.list(&layers.animations),
    })
}

/// The place of each object's row.
fn objects(level: &Level, values: &mut Values<'_>) -> Result<Vec<u32>> {
    let placed = level.layers.iter().flat_map(|it| &it.placed);
    let pieces = HashMap::<_, _>::from_iter(placed.map(|it| (it.object, &it.piece)));
    let mut places = Vec::new();
    for object in &level.objects {
        let row = ObjectRow {
            number: object.number,
            name: values.words.text(&object.name),
            kind: values.kind(object)?,
            layer: values.variant(&Type::Layer, &level.layers[object.layer].name)?,
            x: object.rect.x as u32,
            y: object.rect.y as u32,
            width: object.rect.width,
            height: object.rect.height,
            position_x: object.position[0] as u32,
            position_y: object.position[1] as u32,
            shape: values.shape(&object.shape),
            rotation: object.rotation.to_radians().to_bits(),
            is_visible: object.is_visible.into(),
            look: pieces.get(&object.number).map_or(0, |piece| layers::still_look(level, piece)),
        };
        places.push(values.words.append(&row.words()));
    }
    Ok(places)
}
