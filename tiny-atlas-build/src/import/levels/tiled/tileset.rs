//! A tileset: where each tile's pixels are, and how it is drawn.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tiny_atlas_format::Rect;

use super::data::Gid;
use crate::import::descriptor::Tree;
use crate::import::levels::Shared;
use crate::import::levels::files::Files;
use crate::import::levels::keys::{damaged, round};
use crate::import::levels::pictures::{Cutout, ImageId};
use crate::support::error::{Error, Result};
use crate::support::limits::check_size;

const MAX_ANIMATION_FRAMES: usize = 1024;

pub(super) struct Tileset {
    /// The number of its first tile in the map or the template that uses it.
    pub(super) first: u32,
    /// The file that has it, which its paths start from.
    path: PathBuf,
    file: Rc<Tree>,
    /// Its place among the tilesets of that file, if that is a map.
    embedded_at: Option<usize>,
    /// The place in its list of each tile of which something is said.
    places: BTreeMap<u32, usize>,
    /// Its one image, once that has been read.
    image: Cell<Option<ImageId>>,
}

impl Tileset {
    /// The one that an `entry` of the file at `path` names.
    pub(super) fn external(entry: &Tree, path: &Path, files: &mut Files<'_>) -> Result<Self> {
        let path = files.locate("tileset", path, entry.string("source"))?;
        let file = files.parse_shared(&path)?;
        if file.get("tilewidth").is_none() || file.get("layers").is_some() {
            return Err(damaged("it is not a tileset").in_used_file(&path));
        }
        Self::new(entry, path, file, None, files)
    }

    /// The one at `index` in a map.
    pub(super) fn of_map(
        map: &Rc<Tree>,
        index: usize,
        path: &Path,
        files: &mut Files<'_>,
    ) -> Result<Self> {
        let entry = &map.list("tilesets")[index];
        match entry.get("source") {
            Some(_) => Self::external(entry, path, files),
            None => Self::new(entry, path.into(), map.clone(), Some(index), files),
        }
    }

    fn new(
        entry: &Tree,
        path: PathBuf,
        file: Rc<Tree>,
        embedded_at: Option<usize>,
        files: &mut Files<'_>,
    ) -> Result<Self> {
        let mut tileset = Self {
            first: entry.count("firstgid", Some(1))?,
            path,
            file,
            embedded_at,
            places: BTreeMap::new(),
            image: Cell::new(None),
        };
        let node = tileset.node();
        let listed = node.list("tiles").iter().map(|tile| tile.count("id", None));
        // Before version 1.2, JSON had them by their ids.
        let keyed = node.get("tiles").map_or(&[][..], Tree::entries).iter();
        let keyed = keyed.map(|(id, _)| {
            id.parse().map_err(|_| damaged(format!("{id:?} is not the id of a tile")))
        });
        let places =
            listed.chain(keyed).zip(0..).map(|(id, place)| Ok((id?, place))).collect::<Result<_>>();
        tileset.places = places.map_err(|error| error.in_used_file(&tileset.path))?;
        let nodes = tileset.ids().map(|id| tileset.tile(id)).chain([tileset.node()]);
        nodes
            .filter_map(|it| it.text("image"))
            .for_each(|name| files.note_tileset(&tileset.path, name));
        Ok(tileset)
    }

    pub(super) fn node(&self) -> &Tree {
        self.embedded_at.map_or(&self.file, |index| &self.file.list("tilesets")[index])
    }

    /// The ids of the tiles of which something is said.
    pub(super) fn ids(&self) -> impl Iterator<Item = u32> {
        self.places.keys().copied()
    }

    pub(super) fn id(&self, gid: Gid) -> u32 {
        gid.number().wrapping_sub(self.first)
    }

    /// What is said of a tile.
    pub(super) fn tile(&self, id: u32) -> &Tree {
        match (self.places.get(&id), self.node().get("tiles")) {
            (Some(&place), Some(Tree::List(tiles))) => &tiles[place],
            (Some(&place), Some(Tree::Map(tiles))) => &tiles[place].1,
            _ => &Tree::Nothing,
        }
    }

    /// The properties that JSON kept apart from a tile before version 1.2, as a tile would have them.
    pub(super) fn old_style_properties(&self, id: u32) -> Tree {
        let own = |(key, apart): (&str, &str)| {
            Some((key.into(), self.node().get(apart)?.get(&id.to_string())?.clone()))
        };
        Tree::Map(
            [("properties", "tileproperties"), ("propertytypes", "tilepropertytypes")]
                .into_iter()
                .filter_map(own)
                .collect(),
        )
    }

    /// A tile's pictures, each with its milliseconds. There is at least one.
    pub(super) fn cutouts(&self, gid: Gid, shared: &mut Shared<'_>) -> Result<Vec<(Cutout, u32)>> {
        let id = self.id(gid);
        let mut steps = Vec::new();
        let frames = self.tile(id).list("animation");
        if frames.len() > MAX_ANIMATION_FRAMES {
            return Err(Error::limit(
                format!("tile {id} is over the limit of {MAX_ANIMATION_FRAMES} frames"),
                "shorten its animation",
            ));
        }
        for frame in frames {
            let milliseconds = frame.count("duration", Some(0))?;
            steps.push((self.cutout(frame.count("tileid", None)?, shared)?, milliseconds));
            // Tiled stays on a frame that has no duration.
            if milliseconds == 0 {
                break;
            }
        }
        if steps.is_empty() {
            steps.push((self.cutout(id, shared)?, 0));
        }
        Ok(steps
            .into_iter()
            .map(|(cutout, milliseconds)| (cutout.transposed(gid.is_transposed()), milliseconds))
            .collect())
    }

    /// The size of a tile's own picture, once it is transposed. Only a collection's image is read for it.
    pub(super) fn size(&self, gid: Gid, shared: &mut Shared<'_>) -> Result<[u16; 2]> {
        let node = self.node();
        let [width, height] = match node.get("image") {
            Some(_) => [node.side("tilewidth")?, node.side("tileheight")?],
            None => self.cutout(self.id(gid), shared)?.size(),
        };
        Ok(if gid.is_transposed() { [height, width] } else { [width, height] })
    }

    /// The top left and the size of a picture of `size` that is drawn to fill `room`.
    pub(super) fn fit(&self, size: [u16; 2], room: [f64; 2]) -> Result<[[f64; 2]; 2]> {
        let offset =
            self.node().get("tileoffset").map_or(Ok([0.0; 2]), |it| it.floats(["x", "y"], 0.0))?;
        let mut scale = [0, 1].map(|axis| room[axis] / f64::from(size[axis]));
        if self.node().string("fillmode") == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
        }
        // Dividing and multiplying must not turn a whole size into a fraction.
        let drawn = [0, 1].map(|axis| (f64::from(size[axis]) * scale[axis] * 1e9).round() / 1e9);
        Ok([
            [0, 1].map(|axis| (room[axis] - drawn[axis]) / 2.0 + offset[axis] * scale[axis]),
            drawn,
        ])
    }

    /// The same for a tile in a `cell`, from the bottom left of that.
    pub(super) fn fit_in_cell(&self, size: [u16; 2], cell: [u16; 2]) -> Result<[[f64; 2]; 2]> {
        let room =
            if self.node().string("tilerendersize") == "grid" { cell } else { size }.map(f64::from);
        let [[x, y], drawn] = self.fit(size, room)?;
        Ok([[x, y - room[1]], drawn])
    }

    /// How far across and down a tile object its position is, in fractions of its size.
    pub(super) fn object_anchor(&self) -> [f64; 2] {
        let alignment = self
            .node()
            .text("objectalignment")
            .filter(|&it| it != "unspecified")
            .unwrap_or("bottomleft");
        [["left", "right"], ["top", "bottom"]].map(|[start, end]| match alignment {
            _ if alignment.contains(start) => 0.0,
            _ if alignment.contains(end) => 1.0,
            _ => 0.5,
        })
    }

    fn cutout(&self, id: u32, shared: &mut Shared<'_>) -> Result<Cutout> {
        let node = self.node();
        let cutout = match node.get("image") {
            Some(_) => self.cell(id, shared),
            None => self.collected(id, shared),
        };
        cutout.map_err(|error| error.at(format_args!("tileset {:?}", node.string("name"))))
    }

    /// A tile of one image, whose size is trusted over the tileset's counts, since images grow.
    fn cell(&self, id: u32, shared: &mut Shared<'_>) -> Result<Cutout> {
        let node = self.node();
        let image = self.image.get().map_or_else(|| image_of(node, &self.path, shared), Ok)?;
        self.image.set(Some(image));
        let [width, height] = [node.side("tilewidth")?, node.side("tileheight")?];
        let [margin, spacing] =
            node.floats(["margin", "spacing"], 0.0)?.map(|it| i64::from(round(it).max(0)));
        let [across, down] = [width, height].map(|side| i64::from(side) + spacing);
        let columns = (i64::from(image.size[0]) - margin + spacing) / across;
        let top = i64::from(id).checked_div(columns).map(|row| margin + row * down);
        let Some(top) =
            top.filter(|top| columns > 0 && top + i64::from(height) <= image.size[1].into())
        else {
            let cause = format!(
                "tile {id} is outside its image, which is {}×{}",
                image.size[0], image.size[1]
            );
            return Err(Error::new(cause, "restore the image, or erase the tile in Tiled"));
        };
        let left = margin + i64::from(id) % columns * across;
        Ok(Cutout::new(image, Rect::new(left as i32, top as i32, width.into(), height.into())))
    }

    /// A tile of a collection of images.
    fn collected(&self, id: u32, shared: &mut Shared<'_>) -> Result<Cutout> {
        let tile = self.tile(id);
        if [tile, self.node()].iter().any(|it| it.get("embeddedimage").is_some())
            && tile.get("image").is_none()
        {
            return Err(Error::new(
                "its image is inside the file, which is not read",
                "give the tileset an image file",
            ));
        }
        if tile.get("image").is_none() {
            return Err(Error::new(
                format!("it has no tile {id}"),
                "restore the tile, or erase it from the map in Tiled",
            ));
        }
        let image = image_of(tile, &self.path, shared)?;
        let [x, y] = tile.floats(["x", "y"], 0.0)?.map(round);
        let size = [tile.count("width", Some(0))?, tile.count("height", Some(0))?];
        let size = [0, 1]
            .map(|axis| if size[axis] == 0 { image.size[axis].into() } else { size[axis].into() });
        let [width, height] = check_size("a tile", size)?;
        Ok(Cutout::new(image, Rect::new(x, y, width.into(), height.into())))
    }
}

/// The image of a tileset, a tile or an image layer in the file at `path`.
pub(super) fn image_of(node: &Tree, path: &Path, shared: &mut Shared<'_>) -> Result<ImageId> {
    let key = node.color("transparentcolor")?.map(|[r, g, b, _]| [r, g, b]);
    shared.pictures.image(shared.files.locate_image(path, node.string("image"))?, key)
}
