//! Levels as the Game Boy Advance's backgrounds, with the proof that they fit wherever the camera is.

mod backdrop;
mod map;
mod painter;
mod planes;
mod proof;
mod raster;
mod rows;
mod scene;
mod tiles;

use std::collections::HashSet;

use painter::Painter;
use planes::Flattening;
pub use rows::Backgrounds;
use scene::Scene;

use super::Decoded;
use crate::Sheet;
use crate::level::{Level, Schema, Value};
use crate::support::error::{Error, Result};

/// A sheet's backgrounds, without its generated code.
///
/// # Errors
/// If a level does not fit the hardware.
pub fn gba_backgrounds(sheet: &Sheet) -> Result<Backgrounds> {
    convert(&Decoded::new(sheet)?, sheet.levels(), &sheet.schema())
}

pub(crate) fn convert(
    sheet: &Decoded<'_>,
    levels: &[Level],
    schema: &Schema,
) -> Result<Backgrounds> {
    if levels.is_empty() {
        return Ok(Backgrounds::default());
    }
    let mut painter = Painter::new(sheet);
    let mut writer = rows::Writer::new(schema);
    let mut errors = Vec::new();
    for level in levels {
        let level = &*backdrop::with_backdrop_layer(level);
        match best_scene(level, &mut painter).and_then(|scene| writer.add(level, &scene)) {
            Ok(()) => {}
            Err(error) => errors.push(error.in_level(&level.name)),
        }
    }
    Error::check_all(errors)?;
    Ok(writer.finish())
}

/// Flattening layers saves maps and can multiply tiles and colours, so both extremes are tried.
fn best_scene(level: &Level, painter: &mut Painter<'_>) -> Result<Scene> {
    let most = planes::choose(level, painter, Flattening::Most)?;
    let least = planes::choose(level, painter, Flattening::Least)?;
    let is_choice = least.len() > most.len();
    let flattened = Scene::new(level, most, painter);
    if !is_choice {
        return flattened;
    }
    match (flattened, Scene::new(level, least, painter)) {
        (Ok(flattened), Ok(apart)) if flattened.bytes() <= apart.bytes() => Ok(flattened),
        (Ok(flattened), Err(_)) => Ok(flattened),
        (_, apart) => apart,
    }
}

/// The frames that only backgrounds show, and so need not be objects too.
pub(crate) fn frames_of_backgrounds(sheet: &Decoded<'_>, levels: &[Level]) -> HashSet<usize> {
    let mut frames = HashSet::new();
    let mut sprites = HashSet::new();
    for level in levels {
        frames.extend(level.looks.iter().flat_map(|it| &it.steps).map(|&(frame, _)| frame));
        frames.extend(level.backdrop.iter().map(|it| it.picture));
        let placed = level.layers.iter().filter(|it| it.has_sprites).flat_map(|it| &it.placed);
        sprites.extend(
            placed.flat_map(|it| &level.looks[it.piece.look].steps).map(|&(frame, _)| frame),
        );
        // Only its values are visited, and none is changed.
        let mut fields = Level {
            objects: level.objects.clone(),
            tiles: level.tiles.clone(),
            fields: level.fields.clone(),
            ..Level::default()
        };
        fields.for_each_value(&mut |value| {
            if let Value::Picture(frame) = value {
                sprites.insert(*frame);
            }
        });
    }
    let document = sheet.document;
    sprites.extend(document.animations.iter().flat_map(|it| it.frames()));
    sprites.extend(document.grids.iter().flat_map(|it| &it.cells).map(|&it| usize::from(it)));
    frames.retain(|frame| sheet.document.frames[*frame].name.is_none() && !sprites.contains(frame));
    frames
}
