//! LDtk projects, from version 0.9. The editor saves the results of its rules, so none is evaluated.

mod fields;
mod layers;
mod passes;
mod placing;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use tiny_atlas_format::Rect;

use super::Shared;
use super::keys::{damaged, round};
use super::numbers::ObjectNumbers;
use super::pictures::{Cutout, ImageId, Looks};
use crate::import::descriptor::Tree;
use crate::level::{Backdrop, Level, MAX_LAYERS, MAX_PER_LEVEL};
use crate::support::error::{Error, Result};
use crate::support::limits::check_size;

/// What LDtk calls the sides of a level, in the order of the runtime's `Side`.
const SIDES: [&str; 11] = ["n", "ne", "e", "se", "s", "sw", "w", "nw", "<", ">", "o"];

/// What a project's levels share.
struct Project<'p> {
    path: &'p Path,
    /// The definitions of tilesets and layers, by their `uid`s.
    definitions: HashMap<u32, &'p Tree>,
    enums: HashMap<&'p str, &'p Tree>,
    /// The name of each level by its `iid`, and by its `uid` as text.
    level_names: HashMap<String, &'p str>,
    /// The number of each entity, by the `iid`s of its level and of itself.
    entities: HashMap<[&'p str; 2], u32>,
}

/// A level as the project lists it.
struct Listed<'p> {
    name: String,
    world: &'p str,
    position: [i32; 2],
    node: &'p Tree,
    /// Its own file, if it has one.
    external: Option<(PathBuf, Tree)>,
}

/// A level while it is read.
struct Reader<'r, 'a> {
    project: &'r Project<'r>,
    shared: &'r mut Shared<'a>,
    /// The index in the level of each tile, by the `uid` of its layer or tileset, and its value or id.
    tile_indices: HashMap<[u32; 2], usize>,
    enums: BTreeMap<String, Vec<String>>,
    looks: Looks,
    level: Level,
}

pub(super) fn read(path: &Path, shared: &mut Shared<'_>) -> Result<Vec<Level>> {
    let root = shared.files.parse(path)?;
    let definitions = root.get("defs").ok_or_else(|| damaged("it is not an LDtk project"))?;
    let version = root.string("jsonVersion");
    let mut parts = version.split('.').map(|part| part.parse::<u32>().unwrap_or(0));
    if [parts.next(), parts.next()] < [Some(0), Some(9)] {
        return Err(Error::new(
            format!("it was saved by LDtk {version:?}, and only 0.9 and later are read"),
            "open it in LDtk, and save it again",
        ));
    }
    let listed = list_levels(&root, path, shared)?;
    let numbers = Vec::from_iter(listed.iter().map(|it| entity_numbers(it.contents())));

    let with_uids = definitions.list("tilesets").iter().chain(definitions.list("layers"));
    let enums = definitions.list("enums").iter().chain(definitions.list("externalEnums"));
    let mut project = Project {
        path,
        definitions: with_uids.filter_map(|it| Some((it.get("uid")?.as_count()?, it))).collect(),
        enums: enums.map(|it| (it.string("identifier"), it)).collect(),
        level_names: HashMap::new(),
        entities: HashMap::new(),
    };
    for (level, numbers) in listed.iter().zip(&numbers) {
        let iid = level.node.string("iid");
        project.level_names.extend(
            [iid.into(), level.node.count("uid", Some(0))?.to_string()]
                .map(|id| (id, &*level.name)),
        );
        project.entities.extend(
            entities(level.contents())
                .zip(numbers)
                .map(|(entity, &number)| ([iid, entity.string("iid")], number)),
        );
    }
    let read_level = |(level, numbers): (&Listed<'_>, &Vec<u32>)| {
        let reader = Reader {
            project: &project,
            shared,

            tile_indices: HashMap::new(),
            enums: BTreeMap::new(),
            looks: Looks::default(),
            level: Level {
                name: level.name.clone(),
                world: level.world.into(),
                position: level.position,
                ..Level::default()
            },
        };
        let file = level.external.as_ref().map(|(path, _)| path);
        reader
            .into_level(level, numbers)
            .map_err(|error| error.at(format_args!("level {:?}", level.name)).in_any_file(file))
    };
    listed.iter().zip(&numbers).map(read_level).collect()
}

/// The levels of all worlds. Where two worlds have a level of one name, all are named after their worlds.
fn list_levels<'p>(
    root: &'p Tree,
    path: &Path,
    shared: &mut Shared<'_>,
) -> Result<Vec<Listed<'p>>> {
    let mut listed = Vec::new();
    for world in [root].into_iter().chain(root.list("worlds")) {
        // In a linear layout the editor puts each level after the last, and saves no position.
        let linear_axis = ["LinearHorizontal", "LinearVertical"]
            .iter()
            .position(|&it| it == world.string("worldLayout"));
        let mut next = [0_i32; 2];
        for node in world.list("levels") {
            let name = node.string("identifier");
            let mut read = || {
                let mut position = node.floats(["worldX", "worldY"], 0.0)?.map(round);
                if let Some(axis) = linear_axis {
                    position = next;
                    next[axis] = next[axis]
                        .saturating_add(round(node.floats(["pxWid", "pxHei"], 0.0)?[axis]));
                }
                let mut external = None;
                if node.get("layerInstances").is_none() {
                    let own_path = shared.files.locate(
                        "level's own file",
                        path,
                        node.string("externalRelPath"),
                    )?;
                    let contents = shared
                        .files
                        .parse(&own_path)
                        .map_err(|error| error.in_used_file(&own_path))?;
                    external = Some((own_path, contents));
                }
                Ok(Listed {
                    name: name.into(),
                    world: world.string("identifier"),
                    position,
                    node,
                    external,
                })
            };
            listed.push(read().map_err(|error: Error| error.at(format_args!("level {name:?}")))?);
        }
    }
    if listed.len()
        > std::collections::HashSet::<_>::from_iter(listed.iter().map(|it| &it.name)).len()
    {
        listed
            .iter_mut()
            .filter(|it| !it.world.is_empty())
            .for_each(|it| it.name = format!("{}/{}", it.world, it.name));
    }
    Ok(listed)
}

fn entities(level: &Tree) -> impl Iterator<Item = &Tree> {
    level.list("layerInstances").iter().flat_map(|layer| layer.list("entityInstances"))
}

/// A number for each entity of a level, in the file's order.
fn entity_numbers(level: &Tree) -> Vec<u32> {
    let wanted = || entities(level).map(|entity| crc32fast::hash(entity.string("iid").as_bytes()));
    let mut numbers = ObjectNumbers::new(wanted());
    wanted().map(|number| numbers.take(number)).collect()
}

impl Listed<'_> {
    fn contents(&self) -> &Tree {
        self.external.as_ref().map_or(self.node, |(_, tree)| tree)
    }
}

impl Reader<'_, '_> {
    fn into_level(mut self, listed: &Listed<'_>, numbers: &[u32]) -> Result<Level> {
        let node = listed.contents();
        let Some(Tree::List(layers)) = node.get("layerInstances") else {
            return Err(damaged("it has no `layerInstances`"));
        };
        if layers.len() > MAX_LAYERS || numbers.len() > MAX_PER_LEVEL {
            return Err(Error::limit(
                format!("it is over the limit of {MAX_LAYERS} layers or {MAX_PER_LEVEL} entities"),
                "split it up",
            ));
        }
        let size = [node.count("pxWid", None)?, node.count("pxHei", None)?];
        let parallax_origin = size.map(|side| (side / 2) as i32);
        // The highest layer comes first.
        let mut numbers = numbers.iter().copied();
        for (index, layer) in layers.iter().enumerate() {
            let read = self
                .add_entities(layer, layers.len() - 1 - index, &mut numbers)
                .and_then(|()| self.layer(layer, parallax_origin));
            let layer = read.map_err(|error| {
                error.at(format_args!("layer {:?}", layer.string("__identifier")))
            })?;
            self.level.layers.insert(0, layer);
        }
        let default_grid = fields::PointGrid::of(layers.first())?;
        Ok(Level {
            size,
            depth: round(node.float("worldDepth", 0.0)?),
            background: node.color("__bgColor")?,
            backdrop: self.backdrop(node).map_err(|error| error.at("its background"))?,
            parallax_origin,
            fields: self.fields(node, default_grid)?,
            // The project is saved whenever a level moves, but that level's neighbours need not be.
            neighbors: listed
                .node
                .list("__neighbours")
                .iter()
                .filter_map(|it| self.neighbor(it))
                .collect(),
            enums: self.enums.into_iter().collect(),
            looks: self.looks.all,
            ..self.level
        })
    }

    fn neighbor(&self, node: &Tree) -> Option<(String, u8)> {
        let id = node
            .text("levelIid")
            .map(String::from)
            .or_else(|| Some(node.get("levelUid")?.as_count()?.to_string()))?;
        let side = SIDES.iter().position(|&it| it == node.string("dir"))?;
        Some(((*self.project.level_names.get(&id)?).into(), side as u8))
    }

    fn backdrop(&mut self, level: &Tree) -> Result<Option<Backdrop>> {
        let Some(name) = level.text("bgRelPath") else { return Ok(None) };
        let image = self.image(name)?;
        self.shared.files.note_tileset(self.project.path, name);
        let mut part = [0.0, 0.0, image.size[0].into(), image.size[1].into()];
        let mut corner = [0.0; 2];
        let mut scale = [1.0; 2];
        if let Some(place) = level.get("__bgPos") {
            part.iter_mut()
                .zip(place.list("cropRect"))
                .for_each(|(edge, saved)| *edge = saved.as_number().unwrap_or(*edge));
            corner = place.pair("topLeftPx")?;
            scale = place.pair("scale")?;
        }
        let [width, height] =
            check_size("its image", [part[2], part[3]].map(|side| round(side).max(1).into()))?;
        let [left, top] = [0, 1].map(|axis| {
            round(part[axis])
                .clamp(0, image.size[axis].saturating_sub([width, height][axis]).into())
        });
        let [across, down] = [0, 1].map(|axis| round(part[2 + axis] * scale[axis]).max(0) as u32);
        Ok(Some(Backdrop {
            picture: self
                .shared
                .pictures
                .cut(Cutout::new(image, Rect::new(left, top, width.into(), height.into())))?,
            rect: Rect::new(round(corner[0]), round(corner[1]), across, down),
            repeats: level.string("bgPos") == "Repeat",
        }))
    }

    fn image(&mut self, name: &str) -> Result<ImageId> {
        self.shared.pictures.image(self.shared.files.locate_image(self.project.path, name)?, None)
    }
}

impl<'p> Project<'p> {
    /// The definition whose `uid` is at `key`, if that is set and is still there.
    fn definition(&self, node: &Tree, key: &str) -> Option<&'p Tree> {
        self.definitions.get(&node.get(key)?.as_count()?).copied()
    }
}
