//! The words of layers: their cells, and what is placed on them.

use std::collections::HashMap;

use tiny_atlas_format::Rect;
use tiny_atlas_format::level_rows::{BucketsRow, CellsRow, LayerRow, Look, PlacedRow};

use super::values::Values;
use crate::convert::words::Words;
use crate::level::{Cells, Entry, Layer, Level, Piece, Type};

/// So few things are quicker to look at one by one than through buckets.
const FEW_PLACED: usize = 16;
/// The side of the smallest bucket is 2 to this power.
const BUCKET_SIDE_LOG2: u32 = 8;

/// What the layers of one level share.
pub(super) struct Layers<'a> {
    level: &'a Level,
    /// The indices of the tiles that some cell has.
    pub(super) tiles: Vec<usize>,
    /// For each of the level's tiles, 1 more than its place in `tiles`, or 0.
    tile_numbers: Vec<u16>,
    /// The places of the lists of steps.
    pub(super) animations: Vec<u32>,
    animation_of_look: HashMap<usize, u32>,
}

impl<'a> Layers<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        Self {
            level,
            tiles: Vec::new(),
            tile_numbers: vec![0; level.tiles.len()],
            animations: Vec::new(),
            animation_of_look: HashMap::new(),
        }
    }

    /// The place of a layer's row.
    pub(super) fn add(&mut self, layer: &Layer, values: &mut Values<'_>) -> u32 {
        // A layer that is new to a running program is drawn, though the program cannot name it.
        let name = values.variant(&Type::Layer, &layer.name).unwrap_or(u32::MAX);
        let words = &mut values.words;
        let bounds = Vec::from_iter(layer.placed.iter().map(|it| self.level.bounds_of(&it.piece)));
        let mut placed = Vec::new();
        for (one, &Rect { x, y, width, height }) in layer.placed.iter().zip(&bounds) {
            let look = self.look(&one.piece, words) | Look::STANDS;
            let row =
                PlacedRow { x: x as u32, y: y as u32, width, height, look, object: one.object };
            placed.push(words.append(&row.words()));
        }
        let has_buckets = placed.len() > FEW_PLACED && layer.repeats == [false; 2];
        let [lag_x, lag_y] = layer.lag();
        let row = LayerRow {
            name,
            x: layer.offset[0] as u32,
            y: layer.offset[1] as u32,
            lag_x,
            lag_y,
            cells: layer.cells.as_ref().map_or(0, |cells| self.cells(cells, words)),
            placed: words.list(&placed),
            buckets: if has_buckets { buckets(&bounds, words) } else { 0 },
            repeats: two_bits(layer.repeats),
        };
        words.add(&row.words())
    }

    fn cells(&mut self, cells: &Cells, words: &mut Words) -> u32 {
        let [width, height] = cells.size.map(i32::from);
        let looks =
            Vec::from_iter(cells.entries.iter().map(|it| self.cell_look(it, height, words)));
        let tiles = Vec::from_iter(
            cells.entries.iter().map(|it| it.tile.map_or(0, |it| self.tile_number(it))),
        );
        let pieces = || cells.entries.iter().flat_map(|it| &it.pieces);
        let reach = |beyond: &dyn Fn(Rect) -> i32| {
            pieces().map(|(piece, _)| beyond(self.level.bounds_of(piece))).fold(0, i32::max) as u32
        };
        let entry_bits_log2 =
            (0..4).find(|log2| cells.entries.len() <= 1 << (1 << log2)).unwrap_or(4);
        let row = CellsRow {
            cell_width: width as u32,
            cell_height: height as u32,
            column: cells.filled.x as u32,
            row: cells.filled.y as u32,
            columns: cells.filled.width,
            rows: cells.filled.height,
            entries: words.packed(&cells.indices, entry_bits_log2),
            entry_bits_log2,
            looks: words.add(&looks),
            tiles: words.packed(&tiles, 4),
            reach_before: reach(&|it| -it.x) | reach(&|it| -it.y) << 16,
            reach_after: reach(&|it| it.right() - width) | reach(&|it| it.bottom() - height) << 16,
            passes: pieces().map(|&(_, pass)| u32::from(pass) + 1).max().unwrap_or(0),
            order: two_bits(cells.is_backward),
        };
        words.add(&row.words())
    }

    fn cell_look(&mut self, entry: &Entry, cell_height: i32, words: &mut Words) -> u32 {
        let mut pairs = Vec::new();
        for (piece, pass) in &entry.pieces {
            let bounds = self.level.bounds_of(piece);
            let stands = bounds.height as i32 != cell_height;
            let look = self.look(piece, words)
                | (u32::from(stands) * Look::STANDS)
                | u32::from(*pass) << Look::PASS_SHIFT;
            if entry.pieces.len() == 1
                && *pass == 0
                && bounds.x == 0
                && bounds.bottom() == cell_height
            {
                return look;
            }
            let anchor_y = if stands { bounds.bottom() } else { bounds.y };
            pairs.extend([look, u32::from(bounds.x as u16) | (anchor_y as u32) << 16]);
        }
        if pairs.is_empty() { 0 } else { words.list(&pairs) | Look::SEVERAL }
    }

    fn look(&mut self, piece: &Piece, words: &mut Words) -> u32 {
        let still = still_look(self.level, piece);
        let steps = &self.level.looks[piece.look].steps;
        if steps.len() == 1 {
            return still;
        }
        let index = *self.animation_of_look.entry(piece.look).or_insert_with(|| {
            let mut end = 0_u32;
            let mut pairs = Vec::new();
            for &(frame, milliseconds) in steps {
                end = if milliseconds == 0 { u32::MAX } else { end.saturating_add(milliseconds) };
                pairs.extend([frame as u32, end]);
            }
            self.animations.push(words.list(&pairs));
            self.animations.len() as u32 - 1
        });
        still & !0xffff | Look::ANIMATED | index
    }

    fn tile_number(&mut self, index: usize) -> u16 {
        if self.tile_numbers[index] == 0 {
            self.tiles.push(index);
            self.tile_numbers[index] = self.tiles.len() as u16;
        }
        self.tile_numbers[index]
    }
}

/// A piece's first frame and its flips.
pub(super) fn still_look(level: &Level, piece: &Piece) -> u32 {
    level.looks[piece.look].steps[0].0 as u32 | (two_bits(piece.flips) * Look::FLIP_X) | Look::SHOWN
}

fn two_bits([low, high]: [bool; 2]) -> u32 {
    u32::from(low) | u32::from(high) << 1
}

/// The place of the buckets for things with these `bounds`.
fn buckets(bounds: &[Rect], words: &mut Words) -> u32 {
    let x = bounds.iter().map(|it| it.x).min().unwrap_or(0);
    let y = bounds.iter().map(|it| it.y).min().unwrap_or(0);
    // The columns and the rows of the buckets that each thing is in.
    let spans = |side_log2: u32| {
        let span = move |near: i32, far: i32| {
            (near >> side_log2) as u32..((far - 1).max(near) >> side_log2) as u32 + 1
        };
        bounds
            .iter()
            .map(move |it| [span(it.x - x, it.right() - x), span(it.y - y, it.bottom() - y)])
    };
    let shape = |side_log2: u32| {
        [0, 1].map(|axis| spans(side_log2).map(|it| it[axis].end).max().unwrap_or(0))
    };
    // The buckets grow until they take no more room than the things themselves.
    let is_lean = |&side_log2: &u32| {
        let [columns, rows] = shape(side_log2).map(u64::from);
        let listed: u64 =
            spans(side_log2).map(|[columns, rows]| columns.len() as u64 * rows.len() as u64).sum();
        columns * rows + listed <= 6 * bounds.len() as u64
    };
    let side_log2 = (BUCKET_SIDE_LOG2..30).find(is_lean).unwrap_or(30);
    let [columns, rows] = shape(side_log2);
    let mut lists = vec![Vec::new(); (columns * rows) as usize];
    for (index, [across, down]) in (0..).zip(spans(side_log2)) {
        for row in down {
            across.clone().for_each(|column| lists[(row * columns + column) as usize].push(index));
        }
    }
    let lists = Vec::from_iter(lists.iter().map(|list| words.list(list)));
    let row = BucketsRow {
        x: x as u32,
        y: y as u32,
        side_log2,
        columns,
        rows,
        lists: words.append(&lists),
    };
    words.append(&row.words())
}
