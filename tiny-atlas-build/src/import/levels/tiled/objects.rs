//! A layer of objects, each over its template and its tile.

use std::rc::Rc;

use super::data::Gid;
use super::properties::class_of;
use super::shapes::{self, SHAPE_KEYS};
use super::tileset::Tileset;
use super::{Map, Placing};
use crate::import::descriptor::Tree;
use crate::import::levels::keys::{damaged, round};
use crate::import::levels::pictures::Step;
use crate::import::levels::resample::Placement;
use crate::level::{MAX_PER_LEVEL, Object, Piece, Placed, UNNAMED};
use crate::support::error::{Error, Result};

/// An object as the map has it, and as its template does.
#[derive(Clone, Copy)]
struct Nodes<'t> {
    own: &'t Tree,
    template: &'t Tree,
}

impl<'t> Nodes<'t> {
    /// The one that says what `key` is.
    fn with(self, key: &str) -> &'t Tree {
        if self.own.get(key).is_some() { self.own } else { self.template }
    }

    fn float(self, key: &str, default: f64) -> Result<f64> {
        self.with(key).float(key, default)
    }

    /// The one that says what shape it has.
    fn shaped(self) -> &'t Tree {
        if SHAPE_KEYS.iter().any(|key| self.own.get(key).is_some()) {
            self.own
        } else {
            self.template
        }
    }
}

impl Map<'_, '_> {
    /// Adds the objects of a layer to the level, and returns what they draw.
    pub(super) fn objects(&mut self, placing: &Placing<'_>) -> Result<Vec<Placed>> {
        let mut drawn = Vec::new();
        for own in placing.node.list("objects") {
            if self.level.objects.len() == MAX_PER_LEVEL {
                return Err(Error::limit(
                    format!("the level is over the limit of {MAX_PER_LEVEL} objects"),
                    "split it up",
                ));
            }
            let id = own.count("id", Some(0))?;
            let (object, piece) = self
                .object(own, id, placing)
                .map_err(|error| error.at(format_args!("object {id}")))?;
            let y = own.float("y", 0.0)?;
            drawn.extend(piece.map(|piece| (y, Placed { piece, object: object.number })));
            self.level.objects.push(object);
        }
        if placing.node.string("draworder") != "index" {
            drawn.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(drawn.into_iter().map(|(_, placed)| placed).collect())
    }

    fn object(
        &mut self,
        own: &Tree,
        id: u32,
        placing: &Placing<'_>,
    ) -> Result<(Object, Option<Piece>)> {
        let (template, template_tileset) = match own.text("template") {
            Some(name) => self.template(name)?,
            None => (Rc::new(Tree::Nothing), None),
        };
        let nodes = Nodes { own, template: template.get("object").unwrap_or(&Tree::Nothing) };
        let gid = Gid(nodes.with("gid").count("gid", Some(0))?);
        let tileset = match gid.number() {
            0 => None,
            _ if own.get("gid").is_some() => Some(self.tileset_of(gid)?),
            _ => Some(
                template_tileset
                    .ok_or_else(|| damaged("its template has a tile, but no tileset"))?,
            ),
        };
        let pin = self.in_level(placing, [nodes.float("x", 0.0)?, nodes.float("y", 0.0)?]);
        let size = [nodes.float("width", 0.0)?, nodes.float("height", 0.0)?];
        let mut placement =
            Placement { pin, corner: [0.0; 2], size, degrees: nodes.float("rotation", 0.0)? };
        let is_visible = placing.is_visible && nodes.with("visible").is("visible", true);
        let points = shapes::points(nodes.shaped())?;
        let mut piece = None;
        if let Some(tileset) = &tileset {
            if size.contains(&0.0) {
                let own_size = tileset.size(gid, self.shared)?;
                placement.size = [0, 1]
                    .map(|axis| if size[axis] == 0.0 { own_size[axis].into() } else { size[axis] });
            }
            placement.corner =
                [0, 1].map(|axis| -placement.size[axis] * tileset.object_anchor()[axis]);
            if is_visible && placement.size.iter().all(|&side| side > 0.0) {
                piece = self.tile_object(
                    tileset,
                    gid,
                    placement,
                    placing,
                    nodes.float("opacity", 1.0)?,
                )?;
            }
        } else if let Some(bounds) = shapes::box_round(&points) {
            [placement.corner, placement.size] = bounds;
        }

        let tile = tileset.as_ref().map_or(&Tree::Nothing, |it| it.tile(it.id(gid)));
        let class = [own, nodes.template, tile].into_iter().find_map(class_of).unwrap_or_default();
        let name = nodes.with("name").string("name");
        let shape = shapes::shape(nodes.shaped(), |point| placement.turned(point))?;
        let text = nodes.shaped().get("text").map_or("", |it| it.string("text"));
        self.properties.spend(name.len() + class.len() + text.len() + size_of_val(&*points))?;
        let object = Object {
            number: self.numbers.take(id),
            name: name.into(),
            kind: [class, name].into_iter().find(|it| !it.is_empty()).unwrap_or(UNNAMED).into(),
            layer: self.level.layers.len(),
            rect: shapes::rounded([
                [0, 1].map(|axis| pin[axis] + placement.corner[axis]),
                placement.size,
            ]),
            position: pin.map(round),
            shape,
            rotation: placement.degrees as f32,
            is_visible,
            fields: match &tileset {
                Some(tileset) => {
                    self.tile_fields(tileset, tileset.id(gid), class, [nodes.template, own])?
                }
                None => self.properties.of(class, [nodes.template, own])?,
            },
        };
        Ok((object, piece))
    }

    /// What draws a tile that fills the box of an object, from the top left of its layer.
    fn tile_object(
        &mut self,
        tileset: &Tileset,
        gid: Gid,
        object: Placement,
        placing: &Placing<'_>,
        opacity: f64,
    ) -> Result<Option<Piece>> {
        let mut steps = Vec::new();
        for (cutout, milliseconds) in tileset.cutouts(gid, self.shared)? {
            let [inset, size] = tileset.fit(cutout.size(), object.size)?;
            let placement = Placement {
                corner: [0, 1].map(|axis| object.corner[axis] + inset[axis]),
                size,
                ..object
            };
            steps.push(Step {
                cutout: cutout.tinted(placing.tint, opacity),
                placement,
                milliseconds,
            });
        }
        let piece = self.shared.pictures.piece(&steps, gid.flips(), &mut self.looks)?;
        let from_layer = |it: Piece| {
            [0, 1].map(|axis| it.offset[axis].saturating_sub(round(placing.offset[axis])))
        };
        Ok(piece.map(|it| Piece { offset: from_layer(it), ..it }))
    }

    /// A template's file, and the tileset that its tile is of.
    fn template(&mut self, name: &str) -> Result<(Rc<Tree>, Option<Rc<Tileset>>)> {
        if let Some(known) = self.templates.get(name) {
            return Ok(known.clone());
        }
        let files = &mut self.shared.files;
        let path = files.locate("template", self.path, name)?;
        let template = files.parse_shared(&path)?;
        if template.get("object").is_none() {
            return Err(damaged("it is not a template").in_used_file(&path));
        }
        let tileset =
            template.get("tileset").map(|entry| Tileset::external(entry, &path, files)).transpose();
        let read =
            (template.clone(), tileset.map_err(|error| error.in_used_file(&path))?.map(Rc::new));
        self.templates.insert(name.into(), read.clone());
        Ok(read)
    }
}
