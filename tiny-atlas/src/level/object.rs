//! The objects of a level, and their shapes.

use tiny_atlas_format::level_rows::{ColliderRow, Look, ObjectRow, ShapeTag};

use super::key::LevelKey;
use super::words::{Field, List, Words};
use crate::{FrameId, Rect};

/// Something that a designer placed: an object in Tiled, or an entity in LDtk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object<L: LevelKey> {
    /// What tells it from every other.
    pub id: ObjectId<L>,
    /// Its name in Tiled, which may be empty.
    pub name: &'static str,
    /// Its class, with its fields.
    pub kind: L::Kind,
    /// The layer that it is on.
    pub layer: L::Layer,
    /// Its bounds in the level, before it is turned.
    pub rect: Rect,
    /// The point that it was placed by, and is turned about: an entity's pivot, a shape's top left, or a tile's foot.
    pub position: [i32; 2],
    /// Its outline. The points of one are in the level's pixels, and are turned already.
    pub shape: Shape,
    /// In radians, clockwise.
    pub rotation: f32,
    /// Whether the editor shows it and its layer.
    pub is_visible: bool,
    /// The first frame of a tile object that is visible, as it is stretched and turned.
    pub frame: Option<FrameId<L::Sheet>>,
    /// Whether that frame is drawn flipped in x and in y.
    pub flips: [bool; 2],
}

impl<L: LevelKey> Object<L> {
    #[inline]
    pub(super) fn new(level: L, words: Words, row: &ObjectRow) -> Self {
        let look = Look(row.look);
        Self {
            id: ObjectId { level, number: row.number },
            name: Field::read(words, row.name),
            kind: Field::read(words, row.kind),
            layer: Field::read(words, row.layer),
            rect: rect([row.x, row.y, row.width, row.height]),
            position: [row.position_x as i32, row.position_y as i32],
            shape: Field::read(words, row.shape),
            rotation: f32::from_bits(row.rotation),
            is_visible: row.is_visible != 0,
            frame: look.has(Look::SHOWN).then(|| FrameId::new(look.0 as u16)),
            flips: [look.has(Look::FLIP_X), look.has(Look::FLIP_Y)],
        }
    }
}

/// Names an [`Object`], as a field that refers to one does. It stays the same while the level is edited,
/// so a game can save it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ObjectId<L> {
    /// The level that has it.
    pub level: L,
    /// Its id in Tiled, or a checksum of its `iid` in LDtk.
    pub number: u32,
}

impl<L: Field> Field for ObjectId<L> {
    fn read(words: Words, place: u32) -> Self {
        Self { level: words.field(place, 0), number: words.field(place, 1) }
    }
}

/// The outline of an [`Object`] or a [`Collider`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// All of its `rect`.
    Rect,
    /// The ellipse inside its `rect`.
    Ellipse,
    /// Its `rect`, with the two shorter sides round.
    Capsule,
    /// The corner of its `rect`, which is empty.
    Point,
    /// Corners, of which the last joins the first.
    Polygon(List<[i32; 2]>),
    /// A line through some points.
    Path(List<[i32; 2]>),
    /// Words in its `rect`, for the game to draw in a font of its own.
    Text(&'static str),
}

impl Field for Shape {
    fn read(words: Words, place: u32) -> Self {
        match ShapeTag::ALL.get(words.field::<u32>(place, 0) as usize) {
            None | Some(ShapeTag::Rect) => Self::Rect,
            Some(ShapeTag::Ellipse) => Self::Ellipse,
            Some(ShapeTag::Capsule) => Self::Capsule,
            Some(ShapeTag::Point) => Self::Point,
            Some(ShapeTag::Polygon) => Self::Polygon(words.field(place, 1)),
            Some(ShapeTag::Path) => Self::Path(words.field(place, 1)),
            Some(ShapeTag::Text) => Self::Text(words.field(place, 1)),
        }
    }
}

/// A collision shape of a tile. It is measured from the top left of the tile's cell, and is flipped and
/// turned as the tile is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// Its class, or else its name, which may be empty.
    pub name: &'static str,
    /// Its bounds.
    pub rect: Rect,
    /// Its outline. One that the editor shows slanted is a polygon.
    pub shape: Shape,
}

impl Field for Collider {
    fn read(words: Words, place: u32) -> Self {
        let ColliderRow { name, x, y, width, height, shape } = ColliderRow::read(words.0, place);
        Self {
            name: Field::read(words, name),
            rect: rect([x, y, width, height]),
            shape: Field::read(words, shape),
        }
    }
}

#[inline(always)]
pub(super) fn rect([x, y, width, height]: [u32; 4]) -> Rect {
    Rect::new(x as i32, y as i32, width, height)
}
