//! A level as a sheet keeps it, whichever editor made it. All lengths are whole pixels from its top left.

mod check;
mod schema;
mod text;
mod value;

pub(crate) use check::{
    MAX_CELLS, MAX_COORDINATE, MAX_LAYERS, MAX_PASSES, MAX_PER_LEVEL, check, check_all,
};
pub(crate) use schema::Members;
pub use schema::Schema;
pub(crate) use text::{read, write};
use tiny_atlas_format::Rect;
pub use value::{Fields, Type, Value};

/// The name of a kind or a layer that has none.
pub(crate) const UNNAMED: &str = "Unnamed";

/// One Tiled map, or one level of an LDtk project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// What its variant is made from.
    pub name: String,
    /// Its width and height.
    pub size: [u32; 2],
    /// The name of its world, which may be empty.
    pub world: String,
    /// Its top left in that world.
    pub position: [i32; 2],
    /// Its floor in that world.
    pub depth: i32,
    /// The colour behind it, as RGBA.
    pub background: Option<[u8; 4]>,
    /// The image behind it.
    pub backdrop: Option<Backdrop>,
    /// Where the middle of the screen is when every layer is in its own place.
    pub parallax_origin: [i32; 2],
    /// Its own fields.
    pub fields: Fields,
    /// The names of the levels that touch it, each with the index of a side: clockwise from north, then
    /// below, above and overlapping.
    pub neighbors: Vec<(String, u8)>,
    /// The names and the variants of the enums that its values have.
    pub enums: Vec<(String, Vec<String>)>,
    /// The kinds and the fields that the settings make options, whether or not any object leaves them unset.
    pub optional_fields: Vec<(String, String)>,
    /// What the game keeps for itself on a Game Boy Advance.
    pub kept: Kept,
    /// What is said of its tiles. One that no cell has only declares a class and properties.
    pub tiles: Vec<Tile>,
    /// What its layers draw.
    pub looks: Vec<Look>,
    /// The lowest first.
    pub layers: Vec<Layer>,
    /// In the file's order.
    pub objects: Vec<Object>,
}

/// Resources of the Game Boy Advance's backgrounds that a level may not use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// Of the four layers.
    pub layers: u16,
    /// Of the tiles.
    pub tiles: u16,
    /// Of the 16 palette banks.
    pub banks: u16,
}

/// The image behind a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// The index of its frame.
    pub picture: usize,
    /// What it is stretched over.
    pub rect: Rect,
    /// Whether it is repeated to fill the level.
    pub repeats: bool,
}

/// A picture, or pictures of one size that follow each other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    /// The size of their canvases.
    pub size: [u16; 2],
    /// The index of each one's frame, and its milliseconds. If the last has none, it stays.
    pub steps: Vec<(usize, u32)>,
}

/// A look, and where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// An index into the level's looks.
    pub look: usize,
    /// In x and in y.
    pub flips: [bool; 2],
    /// Its top left, from that of its cell or else of its layer.
    pub offset: [i32; 2],
}

/// One layer. One that the editor hides has no pieces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// What its variant is made from. Several may have one name.
    pub name: String,
    /// Its top left.
    pub offset: [i32; 2],
    /// How fast it scrolls, where 1 is with the level.
    pub parallax: [f32; 2],
    /// Its grid, if it is a layer of tiles.
    pub cells: Option<Cells>,
    /// What is drawn after its cells, in order.
    pub placed: Vec<Placed>,
    /// Whether what is placed repeats across and down.
    pub repeats: [bool; 2],
    /// Whether sprites go just over it on a Game Boy Advance, with its own tile objects among them.
    pub has_sprites: bool,
    /// Whether a game edits its cells there.
    pub is_edited: bool,
}

/// A piece that is in no cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// What is drawn.
    pub piece: Piece,
    /// The number of the object that it shows, or 0.
    pub object: u32,
}

/// The grid of a layer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    /// A cell's width and height.
    pub size: [u16; 2],
    /// How many columns and rows the editor shows.
    pub shape: [u32; 2],
    /// The columns and rows outside which every cell is empty.
    pub filled: Rect,
    /// Whether they are drawn from the right, and from the bottom.
    pub is_backward: [bool; 2],
    /// The different things that they hold. The first is empty.
    pub entries: Vec<Entry>,
    /// For each cell of `filled`, row by row, an index into `entries`.
    pub indices: Vec<u16>,
}

/// What a cell holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    /// An index into the level's tiles.
    pub tile: Option<usize>,
    /// Each with its pass: all cells' pieces of one pass are drawn before any of the next.
    pub pieces: Vec<(Piece, u8)>,
}

/// What a designer has said of a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// Its class, or the name of its IntGrid value. It may be empty.
    pub class: String,
    /// Its IntGrid value, or else its id in its tileset.
    pub value: u32,
    /// Its properties.
    pub fields: Fields,
    /// From the top left of its cell.
    pub colliders: Vec<Collider>,
}

/// A collision shape of a tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// Its class, or else its name.
    pub name: String,
    /// Its bounds.
    pub rect: Rect,
    /// Its outline.
    pub shape: Shape,
}

/// Something that a designer placed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Object {
    /// From 1, and unlike any other in its level.
    pub number: u32,
    /// It may be empty.
    pub name: String,
    /// Its class, or else its name.
    pub kind: String,
    /// An index into the level's layers.
    pub layer: usize,
    /// Its bounds, before it is turned.
    pub rect: Rect,
    /// The point that it was placed by.
    pub position: [i32; 2],
    /// Its outline.
    pub shape: Shape,
    /// In degrees, clockwise.
    pub rotation: f32,
    /// Whether the editor shows it.
    pub is_visible: bool,
    /// Its properties.
    pub fields: Fields,
}

/// The outline of an object or a collider.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "they are the variants of the runtime's `Shape`")]
pub enum Shape {
    #[default]
    Rect,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<[i32; 2]>),
    Path(Vec<[i32; 2]>),
    Text(String),
}

impl Level {
    /// Visits the index of each frame that it shows or that a field holds.
    pub fn for_each_picture(&mut self, visit: &mut dyn FnMut(&mut usize)) {
        self.backdrop.iter_mut().for_each(|it| visit(&mut it.picture));
        self.looks.iter_mut().flat_map(|it| &mut it.steps).for_each(|(picture, _)| visit(picture));
        self.for_each_value(&mut |value| {
            if let Value::Picture(picture) = value {
                visit(picture);
            }
        });
    }

    /// Visits each value of its fields, its tiles' and its objects', and each that is inside one.
    pub(crate) fn for_each_value(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        let of_tiles = self.tiles.iter_mut().map(|it| &mut it.fields);
        let of_objects = self.objects.iter_mut().map(|it| &mut it.fields);
        for fields in of_tiles.chain(of_objects).chain([&mut self.fields]) {
            fields.values_mut().for_each(|value| value.for_each(visit));
        }
    }

    /// Where a piece of it is drawn.
    pub(crate) fn bounds_of(&self, piece: &Piece) -> Rect {
        let [width, height] = self.looks[piece.look].size;
        Rect::new(piece.offset[0], piece.offset[1], width.into(), height.into())
    }
}

impl Layer {
    /// How much of the camera's movement it follows, in 65,536ths.
    pub(crate) fn lag(&self) -> [u32; 2] {
        self.parallax.map(|speed| ((1.0 - speed) * 65_536.0).round() as i32 as u32)
    }
}

impl Cells {
    /// The column and the row of each cell that is not empty, with its entry.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], &Entry)> {
        let Rect { x, y, width, .. } = self.filled;
        let filled = (0..).zip(&self.indices).filter(|(_, index)| **index != 0);
        filled.map(move |(at, &index): (u32, _)| {
            ([x + (at % width) as i32, y + (at / width) as i32], &self.entries[usize::from(index)])
        })
    }
}
