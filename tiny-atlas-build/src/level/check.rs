//! The limits of a level, and that its indices lead somewhere. docs/limits.md lists the same numbers.

use std::collections::HashSet;

use tiny_atlas_format::{Document, Rect};

use super::{Cells, Level, Piece, Schema, Type};
use crate::support::error::{Error, Result};
use crate::support::limits::check_name;

/// The most layers of a level.
pub(crate) const MAX_LAYERS: usize = 256;
/// The most cells in all the layers of a sheet.
pub(crate) const MAX_CELLS: usize = 1 << 24;
/// The most objects, different tiles and different looks of a level, and different cells of a layer.
pub(crate) const MAX_PER_LEVEL: usize = 65_535;
/// How far anything may be from a level's top left.
pub(crate) const MAX_COORDINATE: i32 = 1 << 22;
/// The most times that a layer's cells are walked to draw it.
pub(crate) const MAX_PASSES: u8 = 16;
/// The fastest that a layer may scroll.
const MAX_PARALLAX: f32 = 1000.0;

/// Checks the levels that a sheet has stored.
pub(crate) fn check_all(levels: &mut [Level], document: &Document) -> Result<()> {
    let mut names = HashSet::new();
    for level in &mut *levels {
        check_sound(names.insert(level.name.clone()) && names.len() <= MAX_PER_LEVEL)?;
        check(level, document.frames.len())
            .map_err(|error| error.at(format_args!("level {:?}", level.name)))?;
    }
    let is_there = |of: &Type| match of.innermost() {
        Type::Actor(cast) => document.casts.iter().any(|it| it.name == *cast),
        _ => true,
    };
    check_sound(Schema::new(levels, []).types().all(is_there))
}

/// Checks a level of a sheet that has so many `frames`.
pub(crate) fn check(level: &mut Level, frames: usize) -> Result<()> {
    check_name(&level.name)?;
    let counts = [
        ("layers", level.layers.len(), MAX_LAYERS),
        ("objects", level.objects.len(), MAX_PER_LEVEL),
        ("different tiles", level.tiles.len().max(level.looks.len()), MAX_PER_LEVEL),
        (
            "cells",
            level.layers.iter().flat_map(|it| &it.cells).map(|it| it.indices.len()).sum(),
            MAX_CELLS,
        ),
    ];
    if let Some((what, _, limit)) = counts.into_iter().find(|(_, count, limit)| count > limit) {
        return Err(Error::limit(format!("it is over the limit of {limit} {what}"), "split it up"));
    }
    check_reach(level.size.into_iter().map(i64::from).chain(level.parallax_origin.map(i64::from)))?;

    let mut is_sound = level.objects.iter().all(|it| it.layer < level.layers.len());
    is_sound &= level.looks.iter().all(|it| !it.steps.is_empty());
    level.for_each_picture(&mut |picture| is_sound &= *picture < frames);
    check_sound(is_sound)?;
    for layer in &level.layers {
        let checked = || {
            check_reach(layer.offset.map(i64::from))?;
            if !layer.parallax.iter().all(|it| it.abs() <= MAX_PARALLAX) {
                return Err(Error::limit(
                    format!("its parallax is over the limit of {MAX_PARALLAX}"),
                    "use less",
                ));
            }
            layer.placed.iter().try_for_each(|it| check_piece(level, &it.piece))?;
            layer.cells.iter().try_for_each(|cells| check_cells(level, cells))
        };
        checked().map_err(|error| error.at(format_args!("layer {:?}", layer.name)))?;
    }
    Ok(())
}

fn check_cells(level: &Level, cells: &Cells) -> Result<()> {
    let Rect { x, y, width, height } = cells.filled;
    let [across, down] = cells.size.map(i64::from);
    let [x, y, width, height] = [x.into(), y.into(), width.into(), i64::from(height)];
    check_reach([x * across, y * down, (x + width) * across, (y + height) * down])?;
    check_sound(across > 0 && down > 0 && cells.indices.len() as i64 == width * height)?;
    let highest = cells.indices.iter().max().copied().unwrap_or(0);
    check_sound(
        usize::from(highest) < cells.entries.len() && cells.entries[0] == Default::default(),
    )?;
    for entry in &cells.entries {
        check_sound(entry.tile.is_none_or(|it| it < level.tiles.len()))?;
        for (piece, pass) in &entry.pieces {
            check_sound(*pass < MAX_PASSES)?;
            check_piece(level, piece)?;
            let bounds = level.bounds_of(piece);
            if [bounds.x, bounds.y, bounds.right(), bounds.bottom()]
                .iter()
                .any(|&it| i16::try_from(it).is_err())
            {
                return Err(Error::limit(
                    "a tile is over the limit of 32767 px from its cell",
                    "give its tileset a smaller offset",
                ));
            }
        }
    }
    Ok(())
}

fn check_piece(level: &Level, piece: &Piece) -> Result<()> {
    check_sound(piece.look < level.looks.len())?;
    check_reach(piece.offset.map(i64::from))
}

fn check_reach(coordinates: impl IntoIterator<Item = i64>) -> Result<()> {
    if coordinates.into_iter().all(|it| it.abs() <= MAX_COORDINATE.into()) {
        return Ok(());
    }
    let cause = format!("something is over the limit of {MAX_COORDINATE} px from the top left");
    Err(Error::limit(cause, "move it, or split the level up"))
}

fn check_sound(is_sound: bool) -> Result<()> {
    if is_sound {
        Ok(())
    } else {
        Err(Error::new("it refers to something that is not there", "pack the sheet again"))
    }
}
