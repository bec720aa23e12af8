//! Orthogonal Tiled maps, in XML and in JSON.

mod data;
mod objects;
mod project;
mod properties;
mod shapes;
mod tiles;
mod tileset;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use data::{Chunk, Gid};
pub(super) use project::Projects;
use properties::Properties;
use tileset::Tileset;
use tiny_atlas_format::Rect;

use super::Shared;
use super::grid::{self, CellCount};
use super::keys::{damaged, round};
use super::numbers::ObjectNumbers;
use super::pictures::{Cutout, Looks, NO_TINT, Tint};
use crate::import::descriptor::Tree;
use crate::level::{Layer, Level, MAX_LAYERS, Placed, UNNAMED};
use crate::support::error::{Error, Result};

/// An image that repeats is made at least this long, so that a screen of it is not thousands of sprites.
const SHORTEST_REPEAT: u16 = 32;

/// The most tiles of which the tilesets of one map say something.
const MAX_DESCRIBED_TILES: usize = 1 << 18;

/// A map while it is read.
struct Map<'m, 'a> {
    path: &'m Path,
    root: &'m Tree,
    shared: &'m mut Shared<'a>,
    properties: Properties<'m>,
    /// In the order of their first numbers.
    tilesets: Vec<Rc<Tileset>>,
    templates: HashMap<String, (Rc<Tree>, Option<Rc<Tileset>>)>,
    /// A cell's width and height.
    cell: [u16; 2],
    /// The map's columns and rows that the level has.
    extent: Rect,
    tile_indices: HashMap<Gid, usize>,
    numbers: ObjectNumbers,
    looks: Looks,
    level: Level,
}

/// A layer, with what it and the groups round it say together.
#[derive(Clone, Copy)]
struct Placing<'t> {
    node: &'t Tree,
    /// The name of the group that it is in, which may be empty.
    group: &'t str,
    offset: [f64; 2],
    parallax: [f64; 2],
    tint: Tint,
    is_visible: bool,
}

pub(super) fn read(path: &Path, name: &str, shared: &mut Shared<'_>) -> Result<Level> {
    let root = Rc::new(shared.files.parse(path)?);
    match root.text("orientation") {
        Some("orthogonal") => {}
        Some(other) => {
            return Err(Error::new(
                format!("the map is {other}, and only orthogonal ones are read"),
                "leave it out",
            ));
        }
        None => {
            return Err(Error::new(
                "it is not a Tiled map or an LDtk project",
                "give a .tmx, a .tmj or an .ldtk, or a folder of them",
            ));
        }
    }
    let mut tilesets = Vec::new();
    let mut described = 0;
    for index in 0..root.list("tilesets").len() {
        let tileset = Tileset::of_map(&root, index, path, &mut shared.files)?;
        described += 1 + tileset.ids().count();
        if described > MAX_DESCRIBED_TILES {
            return Err(Error::limit(
                format!("its tilesets are over the limit of {MAX_DESCRIBED_TILES} described tiles"),
                "remove those that it does not use",
            ));
        }
        tilesets.push(Rc::new(tileset));
    }
    tilesets.sort_by_key(|it| it.first);

    let mut layers = Vec::new();
    flatten(
        &Placing {
            node: &root,
            group: "",
            offset: [0.0; 2],
            parallax: [1.0; 2],
            tint: NO_TINT,
            is_visible: true,
        },
        &mut layers,
    )?;
    let is_infinite = root.is("infinite", false);
    let mut stored_cells = CellCount::default();
    let chunks = layers.iter().map(|layer| match layer.node.string("type") {
        "tilelayer" => data::chunks(layer.node, is_infinite, &mut stored_cells)
            .map_err(|error| in_layer(error, layer.node)),
        _ => Ok(Vec::new()),
    });
    let chunks = chunks.collect::<Result<Vec<_>>>()?;
    let mut extent = Rect::new(0, 0, root.count("width", None)?, root.count("height", None)?);
    if is_infinite {
        let filled =
            grid::bounds(chunks.iter().flat_map(|it| data::filled(it)).map(|(cell, _)| cell));
        extent = if filled.is_empty() { extent } else { filled };
    }

    let project = shared.projects.of(path, &mut shared.files)?;
    let ids = layers
        .iter()
        .flat_map(|it| it.node.list("objects"))
        .filter_map(|it| it.get("id")?.as_count());
    let map = Map {
        path,
        root: &root,
        shared,
        properties: Properties::new(name, project.as_deref()),
        tilesets,
        templates: HashMap::new(),
        cell: [root.side("tilewidth")?, root.side("tileheight")?],
        extent,

        tile_indices: HashMap::new(),
        numbers: ObjectNumbers::new(ids),
        looks: Looks::default(),
        level: Level { name: name.into(), ..Level::default() },
    };
    map.into_level(&layers, &chunks)
}

/// Adds the layers inside a map or a group, the lowest first.
fn flatten<'t>(parent: &Placing<'t>, layers: &mut Vec<Placing<'t>>) -> Result<()> {
    for node in parent.node.list("layers") {
        let placing = parent.child(node).map_err(|error| in_layer(error, node))?;
        if node.string("type") == "group" {
            flatten(&placing, layers)?;
        } else if layers.len() == MAX_LAYERS {
            return Err(Error::limit(
                format!("it is over the limit of {MAX_LAYERS} layers"),
                "merge some",
            ));
        } else {
            layers.push(placing);
        }
    }
    Ok(())
}

fn in_layer(error: Error, layer: &Tree) -> Error {
    error.at(format_args!("layer {:?}", layer.string("name")))
}

impl<'t> Placing<'t> {
    fn child(&self, node: &'t Tree) -> Result<Self> {
        let offset = node.floats(["offsetx", "offsety"], 0.0)?;
        let parallax = node.floats(["parallaxx", "parallaxy"], 1.0)?;
        let mut tint = node.color("tintcolor")?.unwrap_or([255; 4]).map(|it| f64::from(it) / 255.0);
        tint[3] *= node.float("opacity", 1.0)?;
        let is_visible = self.is_visible && node.is("visible", true);
        if let Some(mode) = node.text("mode").filter(|&mode| is_visible && mode != "normal") {
            return Err(Error::new(
                format!("it has the blend mode {mode:?}, which is not drawn"),
                "set its mode to normal, or hide it",
            ));
        }
        Ok(Self {
            node,
            group: self.node.string("name"),
            offset: [0, 1].map(|axis| self.offset[axis] + offset[axis]),
            parallax: [0, 1].map(|axis| self.parallax[axis] * parallax[axis]),
            tint: [0, 1, 2, 3].map(|channel| self.tint[channel] * tint[channel]),
            is_visible,
        })
    }
}

impl Map<'_, '_> {
    fn into_level(mut self, layers: &[Placing<'_>], chunks: &[Vec<Chunk>]) -> Result<Level> {
        for (placing, chunks) in layers.iter().zip(chunks) {
            let mut layer =
                self.layer(placing, chunks).map_err(|error| in_layer(error, placing.node))?;
            let has_namesake = layers
                .iter()
                .any(|it| it.node.string("name") == layer.name && it.group != placing.group);
            if has_namesake && !placing.group.is_empty() {
                layer.name = format!("{}/{}", placing.group, layer.name);
            }
            self.level.layers.push(layer);
        }
        self.declare_tiles()?;
        let [x, y] = self.root.floats(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
        let [left, top] = self.origin();
        Ok(Level {
            size: [
                self.extent.width.saturating_mul(self.cell[0].into()),
                self.extent.height.saturating_mul(self.cell[1].into()),
            ],
            background: self.root.color("backgroundcolor")?,
            parallax_origin: [x - left, y - top].map(round),
            fields: self.properties.of(self.root.string("class"), [self.root])?,
            enums: self.properties.enums.into_iter().collect(),
            looks: self.looks.all,
            ..self.level
        })
    }

    fn layer(&mut self, placing: &Placing<'_>, chunks: &[Chunk]) -> Result<Layer> {
        let node = placing.node;
        let mut layer = Layer {
            name: node.text("name").filter(|it| !it.is_empty()).unwrap_or(UNNAMED).into(),
            offset: placing.offset.map(round),
            parallax: placing.parallax.map(|it| it as f32),
            ..Layer::default()
        };
        match node.string("type") {
            "tilelayer" => layer.cells = Some(self.cells(chunks, placing)?),
            "objectgroup" => layer.placed = self.objects(placing)?,
            "imagelayer" => self.add_image(placing, &mut layer)?,
            other => {
                return Err(damaged(format!("it is of the type {other:?}, which is not read")));
            }
        }
        Ok(layer)
    }

    fn add_image(&mut self, placing: &Placing<'_>, layer: &mut Layer) -> Result<()> {
        let node = placing.node;
        self.shared.files.note_tileset(self.path, node.string("image"));
        if !placing.is_visible || node.string("image").is_empty() {
            return Ok(());
        }
        let cutout = Cutout::whole(tileset::image_of(node, self.path, self.shared)?)
            .tinted(placing.tint, 1.0);
        layer.repeats = [node.is("repeatx", false), node.is("repeaty", false)];
        let times = [0, 1].map(|axis| {
            if layer.repeats[axis] { SHORTEST_REPEAT.div_ceil(cutout.size()[axis]) } else { 1 }
        });
        let corner = self.in_level(placing, node.floats(["x", "y"], 0.0)?);
        let offset = [0, 1].map(|axis| round(corner[axis]).saturating_sub(layer.offset[axis]));
        let piece = self.shared.pictures.repeated(cutout, times, offset, &mut self.looks)?;
        layer.placed.extend(piece.map(|piece| Placed { piece, object: 0 }));
        Ok(())
    }

    /// The level's top left, in the map's pixels.
    fn origin(&self) -> [f64; 2] {
        [
            f64::from(self.extent.x) * f64::from(self.cell[0]),
            f64::from(self.extent.y) * f64::from(self.cell[1]),
        ]
    }

    /// Where a point of a layer is in the level.
    fn in_level(&self, placing: &Placing<'_>, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| point[axis] + placing.offset[axis] - self.origin()[axis])
    }

    fn tileset_of(&self, gid: Gid) -> Result<Rc<Tileset>> {
        let after = self.tilesets.partition_point(|it| it.first <= gid.number());
        let found = self.tilesets[..after].last().cloned();
        found.ok_or_else(|| damaged(format!("no tileset has the tile {}", gid.number())))
    }
}
