//! One level as maps and tiles.

use std::collections::HashMap;

use tiny_atlas_format::background_rows::EditedRow;

use super::map::Map;
use super::painter::{Painter, clock};
use super::planes::Plane;
use super::proof;
use super::raster::Raster;
use super::tiles::{Painted, Tileset};
use crate::level::Level;
use crate::support::error::{Error, Result};

pub(super) struct Scene {
    /// The lowest first.
    pub(super) maps: Vec<Map>,
    pub(super) tileset: Tileset,
    /// The most tiles that it needs at once.
    pub(super) most_tiles: u32,
}

/// For each stack of pieces that a block has, the indices of its four painted tiles.
type Stacks = Vec<Option<[Option<usize>; 4]>>;

impl Scene {
    pub(super) fn new(
        level: &Level,
        planes: Vec<Plane>,
        painter: &mut Painter<'_>,
    ) -> Result<Self> {
        let mut painted = Painted::default();
        let mut rasters = Vec::new();
        for (height, plane) in planes.into_iter().enumerate() {
            let raster = Raster::new(level, &plane)?;
            let backdrop = level.background.filter(|_| height == 0);
            let names = Vec::from_iter(
                plane.layers.iter().map(|&it| format!("{:?}", level.layers[it].name)),
            )
            .join(" with ");
            let in_plane = |error: Error| error.at(format_args!("layer {names}"));
            let stacks =
                paint(level, &raster, backdrop, painter, &mut painted).map_err(in_plane)?;
            let edited = edited(level, &plane, &raster).map_err(in_plane)?;
            rasters.push((plane, raster, stacks, edited));
        }
        let tileset = painted.into_tileset(level, &painter.sheet.document.palette)?;
        let maps = Vec::from_iter(rasters.into_iter().map(|(plane, raster, stacks, edited)| Map {
            edited,
            ..map(level, plane, &raster, &stacks, &tileset)
        }));
        let most_tiles = proof::most_tiles(level, &maps, &tileset)?;
        Ok(Self { maps, tileset, most_tiles })
    }

    /// About how many it takes.
    pub(super) fn bytes(&self) -> usize {
        let of_map = |map: &Map| {
            map.indices.len() * if map.blocks.len() > 256 { 2 } else { 1 } + 8 * map.blocks.len()
        };
        let of_tiles: usize = self.tileset.tiles.iter().map(|it| 34 * it.steps.len()).sum();
        self.maps.iter().map(of_map).sum::<usize>() + of_tiles + 32 * self.tileset.banks.len()
    }
}

fn paint(
    level: &Level,
    raster: &Raster,
    backdrop: Option<[u8; 4]>,
    painter: &mut Painter<'_>,
    painted: &mut Painted,
) -> Result<Stacks> {
    let mut stacks = vec![None; raster.stack_count()];
    for (index, &stack) in raster.blocks.iter().enumerate() {
        if stacks[stack as usize].is_some() {
            continue;
        }
        let [x, y] = raster.place_of(index);
        let pieces = raster.pieces(stack);
        let mut tiles = [None; 4];
        let mut block = (Vec::new(), Vec::new());
        for (tile, corner @ [left, top]) in tiles.iter_mut().zip([[0, 0], [8, 0], [0, 8], [8, 8]]) {
            let place @ [x, y] = [x + left as i32, y + top as i32];
            let at_place = |error: Error| {
                error
                    .at(format_args!("at {x},{y}"))
                    .in_area(tiny_atlas_format::Rect::new(x, y, 8, 8))
            };
            let area = tiny_atlas_format::Rect::new(left as i32, top as i32, 8, 8);
            let touching =
                pieces.iter().filter(|it| level.bounds_of(it).intersection(area).is_some());
            let clock = clock(level, touching).map_err(at_place)?;
            // Neighbours mostly have one clock, and then share the painting.
            if clock != block.0 {
                let starts = [0].into_iter().chain(clock[..clock.len() - 1].iter().copied());
                block.1 = Vec::from_iter(starts.map(|time| painter.paint(level, &pieces, time)));
                block.0 = clock;
            }
            *tile = painted.add(&block.1, &block.0, corner, backdrop, place).map_err(at_place)?;
        }
        stacks[stack as usize] = Some(tiles);
    }
    Ok(stacks)
}

fn map(level: &Level, plane: Plane, raster: &Raster, stacks: &Stacks, tileset: &Tileset) -> Map {
    let mut blocks = Vec::new();
    let mut known = HashMap::new();
    let block_of_stack = Vec::from_iter(stacks.iter().map(|tiles| {
        let Some(tiles) = tiles else { return 0 };
        let block = tiles.map(|tile| tile.map_or((0, 0), |it| tileset.entries[it]));
        *known.entry(block).or_insert_with(|| {
            blocks.push(block);
            blocks.len() as u32 - 1
        })
    }));
    let first = &level.layers[plane.layers[0]];
    Map {
        corner: raster.corner,
        shape: raster.shape,
        lag: first.lag(),
        repeats: first.repeats,
        indices: raster.blocks.iter().map(|&stack| block_of_stack[stack as usize]).collect(),
        blocks,
        edited: None,
        plane,
    }
}

/// Where the cells of a plane are among its tiles, if the game edits them.
fn edited(level: &Level, plane: &Plane, raster: &Raster) -> Result<Option<EditedRow>> {
    let layer = &level.layers[plane.layers[0]];
    let Some(cells) = layer.cells.as_ref().filter(|_| layer.is_edited) else { return Ok(None) };
    let [width, height] = cells.size.map(u32::from);
    let cell = tiny_atlas_format::Rect::new(0, 0, width, height);
    let mut bounds =
        cells.entries.iter().flat_map(|it| &it.pieces).map(|(piece, _)| level.bounds_of(piece));
    if width % 8 != 0
        || height % 8 != 0
        || !layer.placed.is_empty()
        || bounds.any(|it| it.intersection(cell) != Some(it))
    {
        let help = "give it cells of a multiple of 8 pixels and tiles that stay inside them, or take it out of `edited`";
        return Err(Error::new(
            "it is edited, but its cells do not consist of whole hardware tiles",
            help,
        ));
    }
    let [column, row] = [0, 1].map(|axis| ((layer.offset[axis] - raster.corner[axis]) / 8) as u32);
    Ok(Some(EditedRow { layer: 0, cell_columns: width / 8, cell_rows: height / 8, column, row }))
}
