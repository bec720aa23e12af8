//! Scenes as words. `tiny_atlas_format::background_rows` describes them.

use std::collections::HashMap;

use tiny_atlas_format::background_rows::{
    BackgroundsRow, ClockRow, EditedRow, LayerUseRow, PlaneRow, SceneRow,
};
use tiny_atlas_format::color::to_rgb555;

use super::backdrop::added_layers;
use super::map::{Map, travel};
use super::planes::priority;
use super::scene::Scene;
use super::tiles::{Indices, Stored};
use crate::convert::words::Words;
use crate::level::{Level, Schema, Type};
use crate::support::error::{Error, Result};

/// Tiles and blocks are numbered in 16 bits.
const MOST: usize = 65_535;

/// The words of a sheet's backgrounds.
#[derive(Default)]
pub struct Backgrounds {
    /// What a program holds.
    pub words: Vec<u32>,
    /// For each level: its layers, the most tiles that it has at once, and its banks.
    pub needs: Vec<[usize; 3]>,
    /// How many of their bytes are tiles.
    pub(crate) tile_bytes: usize,
}

pub(super) struct Writer<'a> {
    layer_names: &'a [String],
    words: Words,
    scenes: Vec<u32>,
    needs: Vec<[usize; 3]>,
    /// Those of all the levels.
    tiles: Vec<Indices>,
    known: HashMap<Indices, u16>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(schema: &'a Schema) -> Self {
        Self {
            layer_names: schema.variants_of(&Type::Layer),
            words: Words::new(),
            scenes: Vec::new(),
            needs: Vec::new(),
            tiles: Vec::new(),
            known: HashMap::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        level: &Level,
        Scene { maps, tileset, most_tiles }: &Scene,
    ) -> Result<()> {
        let first_steps = Vec::from_iter(tileset.tiles.iter().map(|it| self.shared(&it.steps[0])));
        let animated = &tileset.tiles[..tileset.tiles.partition_point(|it| !it.clock.is_empty())];
        let clocks = self.clocks(animated);
        if self.tiles.len().max(tileset.tiles.len()) >= MOST
            || maps.iter().any(|it| it.blocks.len() > MOST)
        {
            return Err(Error::limit(
                format!("the backgrounds are over the limit of {MOST} tiles, or blocks of a layer"),
                "pack the levels as several sheets",
            ));
        }
        let planes = Vec::from_iter(maps.iter().map(|map| self.plane(level, map)));
        let layers = Vec::from_iter(
            (added_layers(level)..level.layers.len())
                .map(|index| self.layer_use(level, maps, index)),
        );
        let placed = level.layers.iter().filter(|it| !it.has_sprites).flat_map(|it| &it.placed);
        let mut objects = Vec::from_iter(placed.map(|it| it.object).filter(|&it| it != 0));
        objects.sort_unstable();
        let colors = tileset
            .banks
            .as_flattened()
            .chunks(2)
            .map(|pair| u32::from(pair[0]) | u32::from(pair[1]) << 16);

        let words = &mut self.words;
        let [travel_x, travel_y] = travel(level);
        let row = SceneRow {
            width: level.size[0],
            height: level.size[1],
            travel_x,
            travel_y,
            planes: words.list(&planes),
            tiles: words.packed(&first_steps, 4),
            tile_count: tileset.tiles.len() as u32,
            animated_count: animated.len() as u32,
            most_tiles: *most_tiles,
            clocks: words.list(&clocks),
            colors: words.list(&Vec::from_iter(colors)),
            backdrop: words
                .option(level.background.map(|[r, g, b, _]| to_rgb555([r, g, b]).into())),
            kept_layers: level.kept.layers.into(),
            kept_tiles: level.kept.tiles.into(),
            kept_banks: level.kept.banks.into(),
            layers: words.list(&layers),
            objects: words.list(&objects),
        };
        self.needs.push([maps.len(), *most_tiles as usize, tileset.banks.len()]);
        self.scenes.push(words.add(&row.words()));
        Ok(())
    }

    pub(super) fn finish(mut self) -> Backgrounds {
        let row = BackgroundsRow {
            scenes: self.words.list(&self.scenes),
            tiles: self.words.append(self.tiles.as_flattened()),
            tile_count: self.tiles.len() as u32,
        };
        let place = self.words.append(&row.words());
        Backgrounds {
            words: self.words.finish(place),
            needs: self.needs,
            tile_bytes: size_of_val(&*self.tiles),
        }
    }

    fn shared(&mut self, tile: &Indices) -> u16 {
        *self.known.entry(*tile).or_insert_with(|| {
            self.tiles.push(*tile);
            (self.tiles.len() - 1) as u16
        })
    }

    fn variant(&self, layer: &str) -> u32 {
        self.layer_names.iter().position(|it| it == layer).unwrap_or(0) as u32
    }

    fn layer_use(&mut self, level: &Level, maps: &[Map], index: usize) -> u32 {
        let layer = &level.layers[index];
        // Sprites can go in front of everything without being announced.
        let is_top = maps.iter().flat_map(|it| &it.plane.layers).all(|&it| it <= index);
        let is_fixed = |map: &Map| map.edited.is_none() && map.plane.layers.contains(&index);
        let row = LayerUseRow {
            name: self.variant(&layer.name),
            priority: self
                .words
                .option((layer.has_sprites || is_top).then(|| priority(level, index))),
            is_fixed: maps.iter().any(is_fixed).into(),
        };
        self.words.add(&row.words())
    }

    fn clocks(&mut self, animated: &[Stored]) -> Vec<u32> {
        let mut first_tile = 1;
        let mut places = Vec::new();
        for tiles in animated.chunk_by(|a, b| a.clock == b.clock) {
            let ends = &tiles[0].clock;
            let by_step =
                (0..ends.len()).flat_map(|step| tiles.iter().map(move |tile| &tile.steps[step]));
            let shared = Vec::from_iter(by_step.map(|it| self.shared(it)));
            let row = ClockRow {
                ends: self.words.list(ends),
                first_tile,
                tile_count: tiles.len() as u32,
                tiles: self.words.packed(&shared, 4),
            };
            places.push(self.words.add(&row.words()));
            first_tile += row.tile_count;
        }
        places
    }

    fn plane(&mut self, level: &Level, map: &Map) -> u32 {
        let edited = map.edited.map(|it| EditedRow {
            layer: self.variant(&level.layers[map.plane.layers[0]].name),
            ..it
        });
        let entries = map.blocks.as_flattened();
        let words = &mut self.words;
        let mut high_bytes = |bytes: Vec<u16>| {
            if bytes.iter().any(|&it| it != 0) { words.packed(&bytes, 3) } else { 0 }
        };
        let map_high = if map.blocks.len() > 256 {
            high_bytes(map.indices.iter().map(|it| (it >> 8) as u16).collect())
        } else {
            0
        };
        let blocks_high =
            high_bytes(entries.iter().map(|(number, _)| (number >> 10) as u16).collect());
        let row = PlaneRow {
            layers: words.list(&Vec::from_iter(
                map.plane
                    .group
                    .iter()
                    .filter_map(|&it| (it as u32).checked_sub(added_layers(level) as u32)),
            )),
            x: map.corner[0] as u32,
            y: map.corner[1] as u32,
            lag_x: map.lag[0],
            lag_y: map.lag[1],
            priority: map.plane.priority,
            columns: map.shape[0],
            rows: map.shape[1],
            repeats: u32::from(map.repeats[0]) | u32::from(map.repeats[1]) << 1,
            map: words.packed(&Vec::from_iter(map.indices.iter().map(|it| (it & 0xff) as u16)), 3),
            map_high,
            block_count: map.blocks.len() as u32,
            blocks: words.packed(
                &Vec::from_iter(
                    entries.iter().map(|&(number, rest)| (number & 0x3ff) as u16 | rest),
                ),
                4,
            ),
            blocks_high,
            edited: edited.map_or(0, |it| words.add(&it.words())),
        };
        words.add(&row.words())
    }
}
