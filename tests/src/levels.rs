//! The levels of a sheet that is packed while a test runs, and so has no generated types.

use tiny_atlas::__private::{LevelData, TileData, Words};
use tiny_atlas::generic::{Field, LevelKey};
use tiny_atlas::{Batch, IntSprite, LevelView, Sprite, Untyped};
use tiny_atlas_build::__private::{Type, level_words};
use tiny_atlas_build::{Image, Packed, Sheet};

use crate::{Loaded, render};

/// Stands where a generated `Level` would. Its layers are numbers, and its kinds are of no use.
#[derive(Clone, Copy, Debug)]
pub struct AnyLevel {
    words: Words,
    index: usize,
}

/// Stands where a generated `Tile` would.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnyTile(pub TileData);

impl PartialEq for AnyLevel {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Field for AnyLevel {
    fn read(words: Words, index: u32) -> Self {
        Self { words, index: index as usize }
    }
}

impl Field for AnyTile {
    fn read(words: Words, place: u32) -> Self {
        Self(TileData::new(words, place))
    }
}

impl LevelKey for AnyLevel {
    type Sheet = Untyped;
    type Layer = u32;
    type Kind = u32;
    type Tile = AnyTile;

    fn index(self) -> usize {
        self.index
    }

    fn layer_index(layer: u32) -> u32 {
        layer
    }

    fn words(self) -> Words {
        self.words
    }
}

impl AnyLevel {
    /// What the methods of a generated `Level` read.
    pub fn data(self) -> LevelData<Self> {
        LevelData::new(self)
    }
}

/// A sheet's levels, ready to draw.
pub struct Levels {
    /// The sheet, as it is read back from its file.
    pub sheet: Sheet,
    /// Its frames and pixels.
    pub loaded: Loaded,
    words: Words,
}

impl Levels {
    /// Those of a sheet.
    pub fn of(sheet: Sheet) -> Self {
        let words = Words(level_words(sheet.levels(), &sheet.schema()).unwrap().leak());
        Self { loaded: Loaded::from_sheet(&sheet), sheet, words }
    }

    /// Those that have just been packed, once they have been written and read again.
    pub fn written(packed: &Packed) -> Self {
        packed.write().unwrap();
        let sheet = Sheet::open(&packed.sheet().pages()[0].path).unwrap();
        assert!(sheet.levels() == packed.sheet().levels(), "they are stored whole");
        Self::of(sheet)
    }

    /// The level at `index`.
    pub fn level(&self, index: usize) -> AnyLevel {
        AnyLevel { words: self.words, index }
    }

    /// A view of all of the first.
    pub fn view(&self) -> LevelView<'static, AnyLevel> {
        LevelView::new(self.level(0))
    }

    /// The number of the layers of that name.
    pub fn layer(&self, name: &str) -> u32 {
        self.sheet.schema().variants_of(&Type::Layer).iter().position(|it| it == name).unwrap()
            as u32
    }

    /// All of a view's level, premultiplied.
    pub fn picture(&self, view: LevelView<'_, AnyLevel>) -> Image {
        self.screen(view, [0, 0], view.level().data().size().map(|side| side as u16))
    }

    /// What a camera whose top left is at `corner` sees, which is the same with both kinds of sprite.
    pub fn screen(&self, view: LevelView<'_, AnyLevel>, corner: [i16; 2], size: [u16; 2]) -> Image {
        let [width, height] = size.map(u32::from);
        let mut ints = Batch::new(Vec::<IntSprite>::with_capacity(1 << 20));
        ints.set_offset(-corner[0], -corner[1]);
        ints.push_level(view, width, height).unwrap();
        let mut floats = Batch::new(Vec::<Sprite>::with_capacity(1 << 20));
        floats.set_transform(tiny_atlas::Transform::translation(
            -f32::from(corner[0]),
            -f32::from(corner[1]),
        ));
        floats.push_level(view, width, height).unwrap();
        let texture = self.loaded.texture();
        let image = render(size, |canvas| ints.draw(canvas, &texture).unwrap());
        assert!(
            image == render(size, |canvas| floats.draw(canvas, &texture).unwrap()),
            "the kinds of sprite differ"
        );
        image
    }
}
