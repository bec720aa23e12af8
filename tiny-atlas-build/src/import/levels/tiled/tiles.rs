//! A layer of tiles, and what is said of each tile.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::data::{Chunk, Gid, filled};
use super::properties::class_of;
use super::tileset::Tileset;
use super::{Map, Placing, shapes};
use crate::import::descriptor::Tree;
use crate::import::levels::grid::{self, Grid};
use crate::import::levels::keys::round;
use crate::import::levels::pictures::Step;
use crate::import::levels::resample::Placement;
use crate::level::{Cells, Entry, Fields, Tile, Value};
use crate::support::error::Result;

impl Map<'_, '_> {
    pub(super) fn cells(&mut self, chunks: &[Chunk], placing: &Placing<'_>) -> Result<Cells> {
        let [left, top] = [self.extent.x, self.extent.y];
        let cells = || filled(chunks).map(|([column, row], gid)| ([column - left, row - top], gid));
        let order = self.root.string("renderorder");
        let empty = Cells {
            size: self.cell,
            shape: [self.extent.width, self.extent.height],
            filled: grid::bounds(cells().map(|(cell, _)| cell)),
            is_backward: [order.contains("left"), order.contains("up")],
            ..Cells::default()
        };
        let mut grid = Grid::new(empty, &mut self.shared.cell_count)?;
        let mut indices = HashMap::new();
        // Neighbours are often the same, which saves looking them up.
        let mut last = (Gid(0), 0);
        for (cell, gid) in cells() {
            if gid != last.0 {
                let known = indices.get(&gid).copied();
                let index = known.map_or_else(|| grid.index_of(self.entry(gid, placing)?), Ok);
                last = (
                    gid,
                    index.map_err(|error| {
                        error.at(format_args!("cell {},{}", cell[0] + left, cell[1] + top))
                    })?,
                );
                indices.insert(gid, last.1);
            }
            grid.set(cell, last.1);
        }
        Ok(grid.finish())
    }

    fn entry(&mut self, gid: Gid, placing: &Placing<'_>) -> Result<Entry> {
        let tileset = self.tileset_of(gid)?;
        let mut entry = Entry { tile: Some(self.tile(&tileset, gid)?), pieces: Vec::new() };
        if placing.is_visible {
            // The layer has the whole pixels of its offset.
            let [x, y] = placing.offset.map(|it| it - f64::from(round(it)));
            let pin = [x, y + f64::from(self.cell[1])];
            let mut steps = Vec::new();
            for (cutout, milliseconds) in tileset.cutouts(gid, self.shared)? {
                let [corner, size] = tileset.fit_in_cell(cutout.size(), self.cell)?;
                let placement = Placement { pin, corner, size, degrees: 0.0 };
                steps.push(Step {
                    cutout: cutout.tinted(placing.tint, 1.0),
                    placement,
                    milliseconds,
                });
            }
            entry.pieces.extend(
                self.shared
                    .pictures
                    .piece(&steps, gid.flips(), &mut self.looks)?
                    .map(|piece| (piece, 0)),
            );
        }
        Ok(entry)
    }

    /// The index in the level of what is said of a tile.
    fn tile(&mut self, tileset: &Tileset, gid: Gid) -> Result<usize> {
        let id = tileset.id(gid);
        let node = tileset.tile(id);
        let has_shapes = node.get("objectgroup").is_some();
        // Flipping changes only its shapes.
        let key = if has_shapes { gid } else { Gid(gid.number()) };
        if let Some(&index) = self.tile_indices.get(&key) {
            return Ok(index);
        }
        let mut colliders = Vec::new();
        if has_shapes {
            let size = tileset.size(gid, self.shared)?;
            let [[x, y], drawn] = tileset.fit_in_cell(size, self.cell)?;
            colliders =
                shapes::colliders(node, gid, size, [[x, y + f64::from(self.cell[1])], drawn])?;
        }
        let class = class_of(node).unwrap_or_default();
        let fields = self.tile_fields(tileset, id, class, [])?;
        self.level.tiles.push(Tile { class: class.into(), value: id, fields, colliders });
        self.tile_indices.insert(key, self.level.tiles.len() - 1);
        Ok(self.level.tiles.len() - 1)
    }

    /// The defaults of `class`, under a tile's properties, under those of some `objects`.
    pub(super) fn tile_fields<const N: usize>(
        &mut self,
        tileset: &Tileset,
        id: u32,
        class: &str,
        objects: [&Tree; N],
    ) -> Result<Fields> {
        let old_style = tileset.old_style_properties(id);
        self.properties.of(class, [&old_style, tileset.tile(id)].into_iter().chain(objects))
    }

    /// Adds the classes and the properties of all the tilesets' tiles, so that a program can name one that
    /// no cell has yet.
    pub(super) fn declare_tiles(&mut self) -> Result<()> {
        let mut declared = BTreeMap::new();
        for tileset in self.tilesets.clone() {
            for id in tileset.ids() {
                let class = class_of(tileset.tile(id)).unwrap_or_default();
                let fields = self.tile_fields(&tileset, id, class, []).map_err(|error| {
                    error.at(format_args!("tile {id} of {:?}", tileset.node().string("name")))
                })?;
                let types = Vec::from_iter(
                    fields.into_iter().map(|(name, value)| (name, value.own_type().required())),
                );
                declared.entry(class.to_owned()).or_insert_with(BTreeSet::new).insert(types);
            }
        }
        for (class, all) in declared {
            for types in all {
                let fields = types.into_iter().map(|(name, of)| (name, Value::Null(of))).collect();
                self.level.tiles.push(Tile { class: class.clone(), fields, ..Tile::default() });
            }
        }
        Ok(())
    }
}
