//! A level as a game shows it: some of its layers, at some time, with the game's edits.

use core::ops::Range;
use core::time::Duration;

use tiny_atlas_format::level_rows::LayerRow;

use super::cells::{Cell, Cells, include, shared};
use super::data::LevelData;
use super::edit::{Content, Edit, changed_cells, content_of};
use super::key::LevelKey;
use super::options::{LayerSet, ViewOptions, has};
use crate::Rect;

/// What to draw of a level. It is small and borrows the level, so make one for each frame.
///
/// A batch [takes](crate::Batch::push_level) the part that its camera sees, as either kind of sprite.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/garden.png", pixels = rgba8);
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let clock = core::time::Duration::ZERO;
/// use garden::levels::{Layer, Level};
/// use tiny_atlas::level::Edit;
/// use tiny_atlas::{Batch, IntSprite, LevelView};
///
/// let taken = [Edit::hide(Layer::Walls, 0, 0)];
/// let view = LevelView::new(Level::Garden).time(clock).edits(&taken);
/// assert!(view.tile(Layer::Walls, 0, 0).is_none());
///
/// let mut batch = Batch::new([IntSprite::EMPTY; 512]);
/// batch.push_level(view.below(Layer::Actors), 320, 180)?;
/// // The characters go here.
/// batch.push_level(view.above(Layer::Actors), 320, 180)?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct LevelView<'a, L: LevelKey> {
    pub(super) data: LevelData<L>,
    left_out: LayerSet,
    pub(super) time_ms: u32,
    pub(super) position: [i32; 2],
    pub(super) edits: &'a [Edit<L>],
}

impl<L: LevelKey> LevelView<'_, L> {
    /// Every layer that the editor shows, at time 0, with the level's top left at 0,0.
    #[inline]
    pub fn new(level: L) -> Self {
        Self {
            data: LevelData::new(level),
            left_out: [0; 8],
            time_ms: 0,
            position: [0; 2],
            edits: &[],
        }
    }

    /// The level that it shows.
    pub fn level(&self) -> L {
        self.data.level
    }

    /// Shows animated tiles as they are so long after they started.
    #[inline]
    pub fn time(self, time: Duration) -> Self {
        let time_ms = (time.as_secs() as u32).wrapping_mul(1000).wrapping_add(time.subsec_millis());
        Self { time_ms, ..self }
    }

    /// Draws the level with its top left at `x`, `y`, as beside its neighbours. This also scrolls a level
    /// that is beyond the 32,767 pixels of an integer sprite.
    pub fn at(self, x: i32, y: i32) -> Self {
        Self { position: [x, y], ..self }
    }

    /// Lays `edits` over the level, in place of any given before.
    pub fn edits(self, edits: &[Edit<L>]) -> LevelView<'_, L> {
        let Self { data, left_out, time_ms, position, .. } = self;
        LevelView { data, left_out, time_ms, position, edits }
    }

    /// Keeps the layers under `layer`. In a level that lacks it, that is all of them.
    pub fn below(self, layer: L::Layer) -> Self {
        let first = self.data.layer_rows().position(named::<L>(layer)).unwrap_or(usize::MAX);
        self.keeping(|index, _| index < first)
    }

    /// Keeps the layers over `layer`. In a level that lacks it, that is none.
    pub fn above(self, layer: L::Layer) -> Self {
        let last = self.data.layer_rows().rposition(named::<L>(layer)).unwrap_or(usize::MAX);
        self.keeping(|index, _| index > last)
    }

    /// Keeps `layer` alone. Where several have its name, it keeps those and the layers between them.
    pub fn only(self, layer: L::Layer) -> Self {
        let first = self.data.layer_rows().position(named::<L>(layer)).unwrap_or(usize::MAX);
        let last = self.data.layer_rows().rposition(named::<L>(layer)).unwrap_or(0);
        self.keeping(|index, _| (first..=last).contains(&index))
    }

    /// Leaves `layer` out.
    pub fn without(self, layer: L::Layer) -> Self {
        self.keeping(|_, row| !named::<L>(layer)(row))
    }

    /// The tile in a cell, after the edits. Layers that are not drawn have their tiles too.
    pub fn tile(
        &self,
        layer: L::Layer,
        column: impl TryInto<i32>,
        row: impl TryInto<i32>,
    ) -> Option<L::Tile> {
        let cell = [column.try_into().ok()?, row.try_into().ok()?];
        self.grids(layer).find_map(|cells| self.tile_of(&cells, layer, cell))
    }

    /// Each tile under a rectangle of the level, row by row, after the edits.
    pub fn tiles_in(self, layer: L::Layer, rect: Rect) -> impl Iterator<Item = Cell<L::Tile>> {
        self.grids(layer).flat_map(move |cells| {
            let [columns, rows] =
                self.worth_visiting(&cells, L::layer_index(layer), cells.under(rect));
            let places = rows.flat_map(move |row| columns.clone().map(move |column| [column, row]));
            places.filter_map(move |cell @ [column, row]| {
                Some(Cell {
                    column,
                    row,
                    rect: cells.rect(cell),
                    tile: self.tile_of(&cells, layer, cell)?,
                })
            })
        })
    }

    /// The width and height of a layer's cells, if the level has it as a layer of tiles.
    pub fn cell_size(&self, layer: L::Layer) -> Option<[u32; 2]> {
        self.grids(layer).next().map(|cells| cells.size().map(|side| side as u32))
    }

    /// All but the level's own data, which a backend that has its own form of levels then need not link.
    #[doc(hidden)]
    #[inline(always)]
    pub fn options(&self) -> ViewOptions<'_, L> {
        let Self { left_out, time_ms, position, edits, .. } = *self;
        ViewOptions { level: self.data.level, left_out, time_ms, position, edits }
    }

    /// The layers to draw, the lowest first.
    #[inline(always)]
    pub(super) fn shown_layers(&self) -> impl Iterator<Item = LayerRow> {
        self.data
            .layer_rows()
            .enumerate()
            .filter(|&(index, _)| !has(&self.left_out, index))
            .map(|(_, row)| row)
    }

    /// The part of some columns and rows in which a cell may hold something.
    #[inline]
    pub(super) fn worth_visiting(
        &self,
        cells: &Cells,
        name: u32,
        [columns, rows]: [Range<i32>; 2],
    ) -> [Range<i32>; 2] {
        let [filled_columns, filled_rows] = cells.filled();
        let mut visited = [shared(&columns, &filled_columns), shared(&rows, &filled_rows)];
        for ([column, row], _) in changed_cells(self.edits, name) {
            if columns.contains(&column) && rows.contains(&row) {
                include(&mut visited[0], column);
                include(&mut visited[1], row);
            }
        }
        visited
    }

    /// The grids of the layers of one name, the highest first.
    #[inline]
    fn grids(self, layer: L::Layer) -> impl Iterator<Item = Cells> {
        let rows = self.data.layer_rows().rev().filter(move |&row| named::<L>(layer)(row));
        rows.filter_map(move |row| Cells::of(self.data.words, &row))
    }

    #[inline]
    fn tile_of(&self, cells: &Cells, layer: L::Layer, cell: [i32; 2]) -> Option<L::Tile> {
        let cell = match content_of(self.edits, L::layer_index(layer), cell) {
            None => cell,
            Some(Content::SameAs(other)) => other,
            Some(Content::Nothing | Content::Frame { .. }) => return None,
        };
        self.data.tile_at(cells.tile_index(cells.entry(cell))?)
    }

    fn keeping(mut self, keeps: impl Fn(usize, LayerRow) -> bool) -> Self {
        for (index, row) in self.data.layer_rows().enumerate() {
            self.left_out[index / 32 % 8] |= u32::from(!keeps(index, row)) << (index % 32);
        }
        self
    }
}

#[inline(always)]
fn named<L: LevelKey>(layer: L::Layer) -> impl Fn(LayerRow) -> bool {
    move |row| row.name == L::layer_index(layer)
}
