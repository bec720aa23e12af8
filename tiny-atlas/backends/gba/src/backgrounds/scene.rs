//! One level among a sheet's backgrounds, read in place.

use tiny_atlas::__private::background_rows::{BackgroundsRow, LayerUseRow, SceneRow};
use tiny_atlas::__private::level_rows::word;
use tiny_atlas::Texture;
use tiny_atlas::generic::LevelKey;
use tiny_atlas::pixels::GbaTiles;

use crate::Error;

/// A tile's pixels, a row to a word.
pub type Tile = [u32; 8];

/// A sheet's `PIXELS`.
pub(crate) type Pixels<S, const PAGES: usize> = Texture<S, GbaTiles, [GbaTiles; PAGES]>;

/// The priority for sprites that go just over a `layer` of a `level`, and under those above it.
///
/// In a level that lacks the layer, that is in front of all.
///
/// # Errors
/// If it has layers above it, and `sprites` of `[gba]` does not name it.
pub fn sprite_priority<L: LevelKey, const PAGES: usize>(
    level: L,
    layer: L::Layer,
    pixels: &Texture<L::Sheet, GbaTiles, [GbaTiles; PAGES]>,
) -> Result<u8, Error> {
    let scene = Scene::new(Source::new(level, pixels));
    match scene.layers().rfind(|it| it.name == L::layer_index(layer)) {
        None => Ok(0),
        Some(LayerUseRow { priority: 0, .. }) => Err(Error::NoSpritesThere),
        Some(layer) => Ok(word(scene.words, layer.priority) as u8),
    }
}

/// Which level of which sheet.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    bytes: &'static [u8],
    index: usize,
}

impl Source {
    /// No level.
    pub const NONE: Self = Self { bytes: &[], index: usize::MAX };

    /// That of a `level`.
    #[inline(always)]
    pub fn new<L: LevelKey, const PAGES: usize>(
        level: L,
        pixels: &Pixels<L::Sheet, PAGES>,
    ) -> Self {
        Self {
            bytes: pixels.pages().first().map_or(&[], |it| it.backgrounds),
            index: level.index(),
        }
    }

    #[inline(always)]
    pub(super) fn is(self, other: Self) -> bool {
        self.index == other.index && self.bytes.as_ptr() == other.bytes.as_ptr()
    }
}

/// A level's tiles and colours, and what it leaves to the game.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub(super) words: &'static [u32],
    /// Its numbers.
    pub row: SceneRow,
    /// Those of all the sheet's levels.
    pub shared_tiles: &'static [Tile],
    /// For each of its own tiles, from the number 1, an index into `shared_tiles`.
    pub tiles: &'static [u16],
}

impl Scene {
    /// No level.
    pub(super) const EMPTY: Self =
        Self { words: &[], row: SceneRow::ZERO, shared_tiles: &[], tiles: &[] };

    pub(super) fn new(Source { bytes, index }: Source) -> Self {
        let words = bytemuck::try_cast_slice(bytes).unwrap_or_default();
        let all = BackgroundsRow::read(words, word(words, 1));
        let row = list(words, all.scenes)
            .get(index)
            .map_or(SceneRow::ZERO, |&it| SceneRow::read(words, it));
        let shared_tiles = array(words, all.tiles, 8 * all.tile_count).as_chunks().0;
        Self { words, row, shared_tiles, tiles: array(words, row.tiles, row.tile_count) }
    }

    /// Whether it has more tiles than fit at once, so that they come and go with the camera.
    #[inline(always)]
    pub const fn streams(&self) -> bool {
        self.row.most_tiles < self.row.tile_count
    }

    /// Whether it stands for no level.
    pub const fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether the game has a layer, a bank and so many `tiles` to itself.
    pub const fn leaves_room_for_overlay(&self, tiles: usize) -> bool {
        self.is_empty()
            || self.row.kept_layers > 0
                && self.row.kept_banks > 0
                && self.row.kept_tiles as usize >= tiles
    }

    /// The pixels of the tile that has a `number`.
    #[inline(always)]
    pub(super) fn tile(&self, number: usize) -> &'static Tile {
        self.shared_tile(self.tiles.get(number.wrapping_sub(1)).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub(super) fn shared_tile(&self, index: u16) -> &'static Tile {
        self.shared_tiles.get(usize::from(index)).unwrap_or(&[0; 8])
    }

    pub(super) fn layers(&self) -> impl DoubleEndedIterator<Item = LayerUseRow> {
        list(self.words, self.row.layers).iter().map(|&place| LayerUseRow::read(self.words, place))
    }

    /// Its palette banks, each with its number.
    pub(super) fn banks(&self) -> impl Iterator<Item = (usize, &'static [u16; 16])> {
        let colors: &[u16] =
            bytemuck::try_cast_slice(list(self.words, self.row.colors)).unwrap_or_default();
        (self.row.kept_banks as usize..16).zip(colors.as_chunks().0)
    }

    pub(super) fn backdrop(&self) -> Option<u16> {
        (self.row.backdrop != 0).then(|| word(self.words, self.row.backdrop) as u16)
    }
}

pub(super) fn list(words: &'static [u32], place: u32) -> &'static [u32] {
    array(words, place + 1, word(words, place))
}

/// So many numbers from a `place`, or none if that is 0.
pub(super) fn array<T: bytemuck::Pod>(words: &'static [u32], place: u32, len: u32) -> &'static [T] {
    let rest = words.get(place as usize..).filter(|_| place != 0).unwrap_or_default();
    bytemuck::try_cast_slice(rest).ok().and_then(|it| it.get(..len as usize)).unwrap_or_default()
}
