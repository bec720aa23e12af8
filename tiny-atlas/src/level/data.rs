//! What the methods of a generated `Level` read.

use tiny_atlas_format::level_rows::{BackdropRow, LayerRow, LevelRow, ObjectRow, TileRow};

use super::key::LevelKey;
use super::object::{Collider, Object, ObjectId, rect};
use super::words::{Field, Iter, List, Words};
use crate::{Color, FrameId, Rect};

/// One level. It stays as it is, even if its sheet reloads.
#[derive(Clone, Copy, Debug)]
pub struct LevelData<L> {
    pub(super) level: L,
    pub(super) words: Words,
    place: u32,
}

#[allow(missing_docs, reason = "the generated methods of the same names have them")]
impl<L: LevelKey> LevelData<L> {
    #[inline]
    pub fn new(level: L) -> Self {
        let words = level.words();
        let place = words.places(words.field(1, 0)).nth(level.index()).unwrap_or(0);
        Self { level, words, place }
    }

    pub fn size(self) -> [u32; 2] {
        [self.row().width, self.row().height]
    }

    pub fn world(self) -> &'static str {
        self.read(self.row().world)
    }

    pub fn position(self) -> [i32; 2] {
        [self.row().x, self.row().y].map(|it| it as i32)
    }

    pub fn depth(self) -> i32 {
        self.row().depth as i32
    }

    pub fn background(self) -> Option<Color> {
        self.read(self.row().background)
    }

    pub fn backdrop(self) -> Option<Backdrop<L::Sheet>> {
        let place: u32 = self.read::<Option<u32>>(self.row().backdrop)?;
        let BackdropRow { frame, x, y, width, height, repeats } =
            BackdropRow::read(self.words.0, place);
        Some(Backdrop {
            frame: self.read(frame),
            rect: rect([x, y, width, height]),
            repeats: repeats != 0,
        })
    }

    pub fn fields<T: Field>(self) -> T {
        self.read(self.row().fields)
    }

    pub fn neighbors(self) -> Iter<Neighbor<L>> {
        self.read::<List<_>>(self.row().neighbors).iter()
    }

    pub fn layers(self) -> impl DoubleEndedIterator<Item = L::Layer> + Clone {
        // A layer that was added since the program was compiled has no name in it.
        self.layer_rows().filter(|it| it.name != u32::MAX).map(move |it| self.read(it.name))
    }

    pub fn objects(self) -> impl DoubleEndedIterator<Item = Object<L>> + ExactSizeIterator + Clone {
        self.object_rows().map(move |row| Object::new(self.level, self.words, &row))
    }

    pub fn object(self, id: ObjectId<L>) -> Option<Object<L>> {
        let row =
            self.object_rows().find(|row| row.number == id.number && self.level == id.level)?;
        Some(Object::new(self.level, self.words, &row))
    }

    #[inline(always)]
    pub(super) fn row(self) -> LevelRow {
        LevelRow::read(self.words.0, self.place)
    }

    #[inline(always)]
    pub(super) fn layer_rows(
        self,
    ) -> impl DoubleEndedIterator<Item = LayerRow> + ExactSizeIterator + Clone {
        self.words.places(self.row().layers).map(move |place| LayerRow::read(self.words.0, place))
    }

    /// The tile at `index` in the level's list.
    #[inline]
    pub(super) fn tile_at(self, index: usize) -> Option<L::Tile> {
        self.read::<List<_>>(self.row().tiles).get(index)
    }

    fn object_rows(self) -> impl DoubleEndedIterator<Item = ObjectRow> + ExactSizeIterator + Clone {
        self.words.places(self.row().objects).map(move |place| ObjectRow::read(self.words.0, place))
    }

    #[inline(always)]
    fn read<T: Field>(self, word: u32) -> T {
        T::read(self.words, word)
    }
}

impl<L: LevelKey> ObjectId<L> {
    /// The object, unless it has been deleted since this was saved.
    pub fn object(self) -> Option<Object<L>> {
        LevelData::new(self.level).object(self)
    }
}

/// What the methods of a generated `Tile` read.
#[derive(Clone, Copy, Debug)]
pub struct TileData {
    words: Words,
    place: u32,
}

#[allow(missing_docs, reason = "the generated methods of the same names have them")]
impl TileData {
    #[inline]
    pub fn new(words: Words, place: u32) -> Self {
        Self { words, place }
    }

    /// The place of its properties.
    #[inline]
    pub fn fields(self) -> u32 {
        self.row().fields
    }

    #[inline]
    pub fn class<T: Field>(self) -> Option<T> {
        Field::read(self.words, self.row().class)
    }

    #[inline]
    pub fn value(self) -> u32 {
        self.row().value
    }

    #[inline]
    pub fn shapes(self) -> List<Collider> {
        List::read(self.words, self.row().shapes)
    }

    #[inline(always)]
    fn row(self) -> TileRow {
        TileRow::read(self.words.0, self.place)
    }
}

impl PartialEq for TileData {
    fn eq(&self, other: &Self) -> bool {
        self.row() == other.row()
    }
}

/// The image behind an LDtk level. It is no layer, so the game draws it if it wants it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backdrop<S> {
    /// The part of the image that shows.
    pub frame: FrameId<S>,
    /// What the editor stretches that over, in the level's pixels.
    pub rect: Rect,
    /// Whether it is repeated from there, to fill the level.
    pub repeats: bool,
}

/// A level that touches another in an LDtk world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbor<L> {
    /// Which level it is.
    pub level: L,
    /// Where it lies.
    pub side: Side,
}

impl<L: Field> Field for Neighbor<L> {
    fn read(words: Words, place: u32) -> Self {
        let side = Side::ALL.get(words.field::<u32>(place, 1) as usize);
        Self { level: words.field(place, 0), side: side.copied().unwrap_or(Side::Overlapping) }
    }
}

/// Where a [`Neighbor`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Along the top edge.
    North,
    /// At the top right corner.
    NorthEast,
    /// Along the right edge.
    East,
    /// At the bottom right corner.
    SouthEast,
    /// Along the bottom edge.
    South,
    /// At the bottom left corner.
    SouthWest,
    /// Along the left edge.
    West,
    /// At the top left corner.
    NorthWest,
    /// In the same place, at a lower depth.
    Below,
    /// In the same place, at a greater depth.
    Above,
    /// In the same place, at the same depth.
    Overlapping,
}

impl Side {
    const ALL: [Self; 11] = {
        use Side::*;
        [
            North,
            NorthEast,
            East,
            SouthEast,
            South,
            SouthWest,
            West,
            NorthWest,
            Below,
            Above,
            Overlapping,
        ]
    };
}
