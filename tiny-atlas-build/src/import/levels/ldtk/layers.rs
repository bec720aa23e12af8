//! The tiles and the IntGrid values of a layer.

use std::collections::BTreeMap;

use tiny_atlas_format::Rect;

use super::placing::Placing;
use super::{Reader, passes};
use crate::import::descriptor::Tree;
use crate::import::levels::grid::{self, CellCount, Grid};
use crate::import::levels::keys::{damaged, round};
use crate::import::levels::pictures::{Cutout, NO_TINT, Step};
use crate::level::{Cells, Entry, Fields, Layer, Piece, Placed, Tile, Type, UNNAMED, Value};
use crate::support::error::{Error, Result};

/// The property that has the text which a tileset gives a tile.
const CUSTOM_DATA: &str = "custom_data";

/// What each cell that is not empty holds, by its row and its column.
type Entries = BTreeMap<[i32; 2], Entry>;

impl Reader<'_, '_> {
    pub(super) fn layer(&mut self, node: &Tree, parallax_origin: [i32; 2]) -> Result<Layer> {
        let definition = self.project.definition(node, "layerDefUid").unwrap_or(&Tree::Nothing);
        let mut layer = Layer {
            name: node.text("__identifier").filter(|it| !it.is_empty()).unwrap_or(UNNAMED).into(),
            offset: node.floats(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?.map(round),
            parallax: definition
                .floats(["parallaxFactorX", "parallaxFactorY"], 0.0)?
                .map(|lag| 1.0 - lag as f32),
            ..Layer::default()
        };
        if node.string("__type") == "Entities" {
            return Ok(layer);
        }
        let side = node.side("__gridSize")?;
        let shape = [node.count("__cWid", None)?, node.count("__cHei", None)?];
        let cell_count = CellCount::default().add(shape)?;

        let mut entries = Entries::new();
        let is_int_grid = node.string("__type") == "IntGrid";
        if is_int_grid {
            self.add_values(node, definition, shape, cell_count, &mut entries)?;
        }
        let placing = Placing::new(node, definition, parallax_origin)?;
        let pieces = self.tiles(node, side, &placing, (!is_int_grid).then_some(&mut entries))?;
        let bounds = Vec::from_iter(pieces.iter().map(|piece| {
            let [width, height] = self.looks.all[piece.look].size;
            Rect::new(piece.offset[0], piece.offset[1], width.into(), height.into())
        }));
        match passes::assign(&bounds, side) {
            Some(passes) => {
                for (piece, pass) in pieces.into_iter().zip(passes) {
                    let [column, row] = passes::cell_of(piece.offset, side);
                    let offset = piece.offset.map(|it| it.rem_euclid(side.into()));
                    entries
                        .entry([row, column])
                        .or_default()
                        .pieces
                        .push((Piece { offset, ..piece }, pass));
                }
            }
            None => {
                layer.placed = pieces.into_iter().map(|piece| Placed { piece, object: 0 }).collect()
            }
        }

        let filled = grid::bounds(entries.keys().map(|&[row, column]| [column, row]));
        let mut grid = Grid::new(
            Cells { size: [side; 2], shape, filled, ..Cells::default() },
            &mut self.shared.cell_count,
        )?;
        for ([row, column], entry) in entries {
            let index = grid.index_of(entry)?;
            grid.set([column, row], index);
        }
        layer.cells = Some(grid.finish());
        Ok(layer)
    }

    fn add_values(
        &mut self,
        node: &Tree,
        definition: &Tree,
        [columns, rows]: [u32; 2],
        cell_count: usize,
        entries: &mut Entries,
    ) -> Result<()> {
        let uid = node.count("layerDefUid", Some(0))?;
        // Every value is declared, so that a program can name one that no cell has yet.
        for (place, value) in (1..).zip(definition.list("intGridValues")) {
            let number = value.count("value", Some(place))?;
            self.tile_index([uid, number], || Tile {
                class: value.string("identifier").into(),
                value: number,
                ..Tile::default()
            });
        }
        let values = node.list("intGridCsv");
        if values.len() != cell_count {
            return Err(damaged(format!(
                "it should have {columns}×{rows} values, but has {}",
                values.len()
            )));
        }
        for (at, value) in (0..).zip(values) {
            let value =
                value.as_count().ok_or_else(|| damaged("a value is not a whole number from 0"))?;
            if value != 0 {
                let tile = self.tile_index([uid, value], || Tile { value, ..Tile::default() });
                entries.entry([(at / columns) as i32, (at % columns) as i32]).or_default().tile =
                    Some(tile);
            }
        }
        Ok(())
    }

    /// What a layer draws, in order. Each cell of any `entries` gets the highest tile in it.
    fn tiles(
        &mut self,
        node: &Tree,
        side: u16,
        placing: &Placing,
        mut entries: Option<&mut Entries>,
    ) -> Result<Vec<Piece>> {
        let tiles = || node.list("gridTiles").iter().chain(node.list("autoLayerTiles"));
        let tileset = self.project.definition(node, "__tilesetDefUid");
        if let Some(name) = tileset.and_then(|it| it.text("relPath")) {
            self.shared.files.note_tileset(self.project.path, name);
        }
        if tiles().next().is_none() {
            return Ok(Vec::new());
        }
        let tileset = tileset.ok_or_else(|| damaged("its tileset is not in the project"))?;
        let uid = tileset.count("uid", None)?;
        let said = if entries.is_some() { self.said_of_tiles(tileset) } else { BTreeMap::new() };
        let image = match tileset.text("relPath") {
            _ if !node.is("visible", true) => None,
            Some(name) => Some(self.image(name)?),
            None => {
                return Err(Error::new(
                    "its tiles are the editor's own icons, which are no part of the project",
                    "give it a tileset of yours, or hide it",
                ));
            }
        };
        let tile_side = tileset.side("tileGridSize")?;
        let opacity = node.float("__opacity", 1.0)?;
        let mut pieces = Vec::new();
        let drawn_by_hand = node.list("gridTiles").len();
        for (index, tile) in tiles().enumerate() {
            let position = tile.pair("px")?;
            if let Some(entries) = &mut entries {
                let id = tile.count("t", Some(0))?;
                let index = self.tile_index([uid, id], || Tile {
                    value: id,
                    fields: said.get(&id).cloned().unwrap_or_default(),
                    ..Tile::default()
                });
                let [column, row] = passes::cell_of(position.map(round), side);
                entries.entry([row, column]).or_default().tile = Some(index);
            }
            let Some(image) = image else { continue };
            let [x, y] = tile.pair("src")?.map(round);
            let cutout = Cutout::new(image, Rect::new(x, y, tile_side.into(), tile_side.into()));
            let cutout = cutout.tinted(NO_TINT, opacity * tile.float("a", 1.0)?);
            let flips = tile.count("f", Some(0))?;
            let flips = [flips & 1 != 0, flips & 2 != 0];
            let placement = placing.of_tile(position, tile_side, flips, index < drawn_by_hand);
            let step = Step { cutout, placement, milliseconds: 0 };
            pieces.extend(self.shared.pictures.piece(&[step], flips, &mut self.looks)?);
        }
        Ok(pieces)
    }

    /// The properties of a tileset's tiles by their ids: a bool for each of its tags, and any custom data.
    /// It declares them too.
    fn said_of_tiles(&mut self, tileset: &Tree) -> BTreeMap<u32, Fields> {
        let mut said = BTreeMap::<_, Fields>::new();
        let mut declared = Fields::new();
        for tag in tileset.list("enumTags") {
            let name = tag.string("enumValueId");
            declared.insert(name.into(), Value::Null(Type::Bool));
            for id in tag.list("tileIds").iter().filter_map(Tree::as_count) {
                said.entry(id).or_default().insert(name.into(), Value::Bool(true));
            }
        }
        for data in tileset.list("customData") {
            declared.insert(CUSTOM_DATA.into(), Value::Null(Type::Text));
            if let Some(id) = data.get("tileId").and_then(Tree::as_count) {
                said.entry(id)
                    .or_default()
                    .insert(CUSTOM_DATA.into(), Value::Text(data.string("data").into()));
            }
        }
        let tile = Tile { fields: declared, ..Tile::default() };
        if !tile.fields.is_empty() && !self.level.tiles.contains(&tile) {
            self.level.tiles.push(tile);
        }
        said
    }

    fn tile_index(&mut self, key: [u32; 2], tile: impl FnOnce() -> Tile) -> usize {
        *self.tile_indices.entry(key).or_insert_with(|| {
            self.level.tiles.push(tile());
            self.level.tiles.len() - 1
        })
    }
}
