//! Levels as a program holds them: one array of little-endian words, which the generator writes and the
//! runtime reads in place.
//!
//! Every value is one word. A number is itself, and anything larger is the place of its own words:
//!
//! | value | the words at that place |
//! |---|---|
//! | a list | its length, then its items |
//! | a text | its length in bytes, then the bytes |
//! | an option | its value; the place 0 is none |
//! | a row, or the fields of a class | a word for each field |
//!
//! Word 0 is zero, so a zero is also the empty list and the empty text. Word 1 is the list of [`LevelRow`]s.

/// The word at `place`, or zero if there is none.
#[inline(always)]
pub fn word(words: &[u32], place: u32) -> u32 {
    words.get(place as usize).map_or(0, |&word| u32::from_le(word))
}

/// How far a layer with this `lag` has moved once the camera has gone so far, both in sixteenths of a pixel.
#[inline]
pub fn parallax(lag: u32, travel: i32) -> i32 {
    const FARTHEST: i64 = 1 << 29;
    if lag == 0 {
        return 0;
    }
    let moved = (i64::from(lag as i32) * i64::from(travel)) >> 16;
    if moved.unsigned_abs() <= FARTHEST as u64 {
        moved as i32
    } else {
        (moved.signum() * FARTHEST) as i32
    }
}

macro_rules! rows {
    ($($(#[$doc:meta])* $row:ident { $($(#[$field_doc:meta])* $field:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[allow(missing_docs, reason = "the row's own comment says what the others are")]
        pub struct $row {
            $($(#[$field_doc])* pub $field: u32,)*
        }

        impl $row {
            const LEN: usize = [$(stringify!($field)),*].len();

            /// Every field is zero.
            pub const ZERO: Self = Self { $($field: 0),* };

            /// The row at `place`.
            #[inline(always)]
            pub fn read(words: &[u32], place: u32) -> Self {
                let own = words.get(place as usize..).and_then(<[u32]>::first_chunk);
                let &[$($field),*] = own.unwrap_or(&[0; Self::LEN]);
                Self { $($field: u32::from_le($field)),* }
            }

            /// Its fields in order.
            pub fn words(self) -> [u32; Self::LEN] {
                [$(self.$field),*]
            }
        }
    )*};
}

pub(crate) use rows;

rows! {
    /// A level's size, its place in its world, and its contents.
    LevelRow {
        width,
        height,
        x,
        y,
        depth,
        world,
        /// An option of a colour.
        background,
        /// An option of a [`BackdropRow`].
        backdrop,
        /// Where the middle of the screen is when every layer is in its own place.
        parallax_x,
        parallax_y,
        fields,
        /// A list of pairs: a level and a side.
        neighbors,
        /// A list of [`LayerRow`]s, the lowest first.
        layers,
        /// A list of [`ObjectRow`]s.
        objects,
        /// A list of [`TileRow`]s.
        tiles,
        /// A list of lists of pairs: a frame, and the millisecond at which it ends. If the last ends at
        /// `u32::MAX`, it stays.
        animations,
    }

    /// A frame, and the rectangle that it is stretched over.
    BackdropRow { frame, x, y, width, height, repeats, }

    /// A layer: its name's variant, its offset, and its contents.
    LayerRow {
        name,
        x,
        y,
        /// How much of the camera's movement it follows, in 65,536ths.
        lag_x,
        lag_y,
        /// A [`CellsRow`], or 0.
        cells,
        /// A list of [`PlacedRow`]s, in the order in which they are drawn.
        placed,
        /// A [`BucketsRow`], or 0 if few things are placed.
        buckets,
        /// Bits 0 and 1 say whether what is placed repeats across and down.
        repeats,
    }

    /// The smallest block of a layer's cells that holds all which are not empty.
    CellsRow {
        cell_width,
        cell_height,
        column,
        row,
        columns,
        rows,
        /// Each cell's entry, row by row and from the lowest bits, in 2 to the power of `entry_bits_log2`.
        entries,
        entry_bits_log2,
        /// A [`Look`] for each entry.
        looks,
        /// For each entry, 16 bits: 0 for no tile, or else 1 more than its index in the level.
        tiles,
        /// How far a cell's sprites reach beyond it: left and up, and right and down, in 16 bits each.
        reach_before,
        reach_after,
        /// How many times the cells are walked, so that sprites which overlap are in order.
        passes,
        /// Bits 0 and 1 say whether they are walked leftward and upward.
        order,
    }

    /// A sprite that is in no cell, with its bounds in its layer.
    PlacedRow { x, y, width, height, look, object, }

    /// Squares over a layer, each with a list of the indices of what is placed on it.
    BucketsRow { x, y, side_log2, columns, rows, lists, }

    /// An object. Its `kind` is its variant and then its fields, and its `shape` a [`ShapeTag`] and a value.
    ObjectRow {
        number, name, kind, layer, x, y, width, height, position_x, position_y, shape, rotation, is_visible, look,
    }

    /// What a designer has said of a tile. Its `shapes` are a list of [`ColliderRow`]s.
    TileRow { class, value, shapes, fields, }

    /// A shape on a tile.
    ColliderRow { name, x, y, width, height, shape, }
}

/// Which shape follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the variants of the runtime's `Shape`")]
pub enum ShapeTag {
    Rect,
    Ellipse,
    Capsule,
    Point,
    Polygon,
    Path,
    Text,
}

impl ShapeTag {
    /// Each, at its number.
    pub const ALL: [Self; 7] = [
        Self::Rect,
        Self::Ellipse,
        Self::Capsule,
        Self::Point,
        Self::Polygon,
        Self::Path,
        Self::Text,
    ];
}

/// What is drawn in a place: nothing, one sprite, or several.
///
/// The lowest 16 bits of one sprite are its frame, or its animation's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look(pub u32);

impl Look {
    /// It is flipped in x.
    pub const FLIP_X: u32 = 1 << 16;
    /// It is flipped in y.
    pub const FLIP_Y: u32 = 1 << 17;
    /// It stands on its bottom left. Otherwise it hangs from its top left.
    pub const STANDS: u32 = 1 << 18;
    /// It is an animation.
    pub const ANIMATED: u32 = 1 << 19;
    /// It is a sprite, even if all its other bits are zero.
    pub const SHOWN: u32 = 1 << 20;
    /// Where the number of its pass starts.
    pub const PASS_SHIFT: u32 = 21;
    /// The other bits are the place of a list of pairs: a sprite, and two 16-bit offsets from the cell's top left.
    pub const SEVERAL: u32 = 1 << 31;

    /// Whether it has that bit.
    #[inline(always)]
    pub const fn has(self, bit: u32) -> bool {
        self.0 & bit != 0
    }
}
