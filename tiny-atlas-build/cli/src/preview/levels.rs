//! A sheet's levels, with all that it takes to draw them, as `web/level-data.js` types them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tiny_atlas_build::__private::{Level, Piece, Shape};
use tiny_atlas_build::Sheet;

use crate::json::rect;
use crate::levels::{fields, with_variants};

pub(super) fn drawn(sheet: &Sheet, module: Option<&str>) -> Value {
    let rust = |variant| module.map(|module| format!("{module}::levels::Level::{variant}"));
    with_variants(sheet).map(|(it, variant)| level(it, rust(variant))).collect()
}

fn level(level: &Level, rust: Option<String>) -> Value {
    let layers = level.layers.iter().map(|layer| {
        let cells = layer.cells.as_ref().map(|cells| {
            let entries = cells.entries.iter().map(|it| {
                json!({ "tile": it.tile, "pieces": Value::from_iter(it.pieces.iter().map(|(it, pass)| piece(it, *pass))) })
            });
            json!({
                "size": cells.size,
                "filled": rect(cells.filled),
                "is_backward": cells.is_backward,
                "entries": Value::from_iter(entries),
                "indices": BASE64_STANDARD.encode(Vec::from_iter(cells.indices.iter().flat_map(|it| it.to_le_bytes()))),
            })
        });
        json!({
            "name": layer.name,
            "offset": layer.offset,
            "parallax": layer.parallax,
            "repeats": layer.repeats,
            "cells": cells,
            "placed": Value::from_iter(layer.placed.iter().map(|it| piece(&it.piece, 0))),
        })
    });
    let objects = level.objects.iter().map(|it| {
        let (shape, points) = match &it.shape {
            Shape::Polygon(points) => ("polygon", &points[..]),
            Shape::Path(points) => ("path", &points[..]),
            Shape::Ellipse => ("ellipse", &[][..]),
            Shape::Point => ("point", &[][..]),
            Shape::Rect | Shape::Capsule | Shape::Text(_) => ("rect", &[][..]),
        };
        json!({
            "kind": it.kind,
            "name": it.name,
            "layer": it.layer,
            "rect": rect(it.rect),
            "position": it.position,
            "rotation": it.rotation,
            "shape": shape,
            "points": points,
            "fields": fields(&it.fields),
        })
    });
    let tiles = level
        .tiles
        .iter()
        .map(|it| json!({ "class": it.class, "value": it.value, "fields": fields(&it.fields) }));
    let is_for_gba = level.kept != Default::default()
        || level.layers.iter().any(|it| it.has_sprites || it.is_edited);
    json!({
        "name": level.name,
        "rust": rust,
        "size": level.size,
        "background": level.background,
        "backdrop": level.backdrop.as_ref().map(|it| json!({ "frame": it.picture, "rect": rect(it.rect), "repeats": it.repeats })),
        "fields": fields(&level.fields),
        "is_for_gba": is_for_gba,
        "looks": Value::from_iter(level.looks.iter().map(|it| json!({ "size": it.size, "steps": it.steps }))),
        "tiles": Value::from_iter(tiles),
        "layers": Value::from_iter(layers),
        "objects": Value::from_iter(objects),
    })
}

fn piece(piece: &Piece, pass: u8) -> Value {
    json!([
        piece.look,
        piece.offset[0],
        piece.offset[1],
        u8::from(piece.flips[0]) | u8::from(piece.flips[1]) << 1,
        pass
    ])
}
