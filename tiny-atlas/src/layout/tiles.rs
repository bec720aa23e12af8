//! A map of cell numbers, of which only the part in view becomes sprites.

use core::ops::Range;

use tiny_atlas_format::views::GridTable;

use super::sprite_settings;
use crate::draw::Settings;
use crate::generic::GridKey;
use crate::math::{Affine, bounding_box, edges};
use crate::sprite::Slot;
use crate::{Anchor, FrameId, IntSprite, Rect, Sprite};

/// Your own slice of cell numbers, row by row, as [`Sprite`]s of a grid. A batch
/// [takes](crate::Batch::push_tiles) the part that its camera sees, so a large map costs no more.
///
/// A number that is no cell of the grid draws nothing. For a map from an editor, use a [`LevelView`](crate::LevelView).
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png", grid = (1, 1));
/// use tiny_atlas::{Batch, Sprite, TileLayer};
///
/// let (map, mut batch) = ([1_u8, 0, 2, 3], Batch::new([Sprite::EMPTY; 16]));
/// batch.push_tiles(TileLayer::new(hero::Grid::Hero, &map, 2).empty(0), 320, 180)?;
/// assert_eq!(batch.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type TileLayer<'a, S, C> = TileLayerOf<'a, Sprite<S>, C>;

/// A [`TileLayer`] of [`IntSprite`]s, without floating point.
pub type IntTileLayer<'a, S, C> = TileLayerOf<'a, IntSprite<S>, C>;

/// A [`TileLayer`] or an [`IntTileLayer`]: the numbers `C` as sprites like `P`.
#[derive(Clone, Copy, Debug)]
pub struct TileLayerOf<'a, P, C> {
    /// The position and the look of every tile.
    sprite: P,
    grid: GridTable<'a>,
    cells: &'a [C],
    columns: usize,
    empty: Option<C>,
    first: i64,
    flips: [i64; 2],
    /// The columns and the rows in view, for cells of this size.
    visible: fn(&P, [u16; 2], &Viewer) -> [Range<i32>; 2],
}

/// An integer type that a map can hold.
#[diagnostic::on_unimplemented(
    message = "a map cannot hold `{Self}`",
    note = "give a slice of integers"
)]
pub trait CellNumber: Copy + sealed::Sealed {
    #[doc(hidden)]
    fn widened(self) -> i64;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! cell_numbers {
    ($($integer:ty),*) => {$(
        impl sealed::Sealed for $integer {}

        impl CellNumber for $integer {
            #[inline(always)]
            fn widened(self) -> i64 {
                self as i64
            }
        }
    )*};
}

cell_numbers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// The part of a target that is drawn on, and the camera.
pub(crate) struct Viewer {
    pub(crate) window: Rect,
    pub(crate) settings: Settings,
}

sprite_settings!(TileLayerOf<'a, _, C>);

impl<'a, S, C: CellNumber> TileLayer<'a, S, C> {
    /// A map that is `columns` wide, with its top left at 0,0.
    pub fn new(grid: impl GridKey<Sheet = S> + 'a, cells: &'a [C], columns: usize) -> Self {
        let sprite = Sprite::new(FrameId::new(0)).anchor(Anchor::TopLeft);
        let grid = grid.table();
        let visible = visible_floats;
        Self { sprite, grid, cells, columns, empty: None, first: 0, flips: [0; 2], visible }
    }
}

impl<'a, S, C: CellNumber> IntTileLayer<'a, S, C> {
    /// A map that is `columns` wide, with its top left at 0,0.
    pub fn new(grid: impl GridKey<Sheet = S> + 'a, cells: &'a [C], columns: usize) -> Self {
        let sprite = IntSprite::new(FrameId::new(0)).anchor(Anchor::TopLeft);
        let grid = grid.table();
        let visible = visible_ints;
        Self { sprite, grid, cells, columns, empty: None, first: 0, flips: [0; 2], visible }
    }
}

impl<P: Slot, C: CellNumber> TileLayerOf<'_, P, C> {
    /// Says which number draws nothing, however it is flipped.
    #[must_use]
    pub const fn empty(mut self, number: C) -> Self {
        self.empty = Some(number);
        self
    }

    /// Says which number is the grid's first cell, where that is not 0. Tiled's is 1.
    #[must_use]
    pub fn first_number(self, number: C) -> Self {
        Self { first: number.widened(), ..self }
    }

    /// Says which bits of a number mirror its tile in x and in y. Tiled's are `1 << 31` and `1 << 30`.
    /// Tiles do not turn, so a number with Tiled's diagonal bit is no cell.
    #[must_use]
    pub fn flip_bits(self, x: C, y: C) -> Self {
        Self { flips: [x.widened(), y.widened()], ..self }
    }

    pub(crate) fn tiles_in(self, viewer: Viewer) -> impl Iterator<Item = P> {
        let size = self.grid.cell_size();
        let [width, height] = size.map(i32::from);
        let [columns, rows] = (self.visible)(&self.sprite, size.map(|it| it.max(1)), &viewer);
        let clamped = |range: Range<i32>| range.start.max(0) as usize..range.end.max(0) as usize;
        let (columns, rows) = (clamped(columns), clamped(rows));
        let lines = self.cells.chunks(self.columns.max(1)).enumerate().skip(rows.start);
        let unflipped = move |cell: C| cell.widened() & !(self.flips[0] | self.flips[1]);
        let empty = self.empty.map(unflipped);
        lines.take(if self.columns == 0 { 0 } else { rows.len() }).flat_map(move |(row, line)| {
            let shown = line.iter().enumerate().skip(columns.start).take(columns.len());
            shown.filter_map(move |(column, &cell)| {
                let number = Some(unflipped(cell)).filter(|&it| Some(it) != empty)?;
                let frame = self.grid.get(number.checked_sub(self.first)?.try_into().ok()?)?;
                let step = [(column as i32).wrapping_mul(width), (row as i32).wrapping_mul(height)];
                Some(self.sprite.stamp(
                    frame,
                    self.flips.map(|bit| cell.widened() & bit != 0),
                    step,
                ))
            })
        })
    }
}

fn visible_floats<S>(first: &Sprite<S>, size: [u16; 2], viewer: &Viewer) -> [Range<i32>; 2] {
    let to_map = viewer.settings.transform().inverse().map(Affine::from);
    let Some(to_map) = to_map else { return [0..0, 0..0] };
    let seen = bounding_box(to_map.corners(edges(viewer.window)));
    [(0, first.x), (1, first.y)].map(|(axis, start)| {
        let cell = f32::from(size[axis]) * first.scale_x;
        let [a, b] = [seen[axis], seen[axis + 2]].map(|it| (it - start) / cell);
        let (low, high) = (a.min(b), a.max(b));
        let is_drawn = cell != 0.0 && cell.is_finite();
        let end = (high as i32).saturating_add((high > high as i32 as f32).into());
        if is_drawn { low as i32..end } else { 0..0 }
    })
}

fn visible_ints<S>(first: &IntSprite<S>, size: [u16; 2], viewer: &Viewer) -> [Range<i32>; 2] {
    let Rect { x, y, .. } = viewer.window;
    let seen = [[x, viewer.window.right()], [y, viewer.window.bottom()]];
    [(0, first.x), (1, first.y)].map(|(axis, start)| {
        let zoom = i32::from(viewer.settings.zoom());
        let cell = i32::from(size[axis]);
        let corner = i32::from(start) + i32::from(viewer.settings.offset[axis]);
        let index = |pixel: i32| (pixel / zoom).saturating_sub(corner).div_euclid(cell);
        // A tile beyond the range of positions cannot be placed.
        let last = index(seen[axis][1] - 1).min((i32::from(i16::MAX) - i32::from(start)) / cell);
        index(seen[axis][0])..last + 1
    })
}
