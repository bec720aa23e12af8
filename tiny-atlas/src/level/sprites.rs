//! Makes the sprites of the part of a level that is in view.

use core::convert::Infallible;
use core::ops::{ControlFlow, Range};

use tiny_atlas_format::level_rows::{LayerRow, Look, PlacedRow};

use super::camera::{Camera, in_reach, parallax};
use super::cells::Cells;
use super::edit::{Change, Content, changed_cells, content_of};
use super::key::LevelKey;
use super::object::ObjectId;
use super::placed;
use super::view::LevelView;
use super::words::{Field, Words};
use crate::draw::Settings;
use crate::sprite::Slot;
use crate::{Anchor, Kind, Rect, Sprite};

/// Takes a level's sprites.
pub(crate) trait Sprites<P> {
    type Error;

    fn push(&mut self, sprite: P) -> Result<(), Self::Error>;

    /// Asks `next` for the sprites of some `cells` in turn, which may have none, until it breaks. Returns the first cell
    /// that is left to do. It takes none unless it can do so faster than by `push`.
    #[inline(always)]
    fn take_run(
        &mut self,
        cells: Range<i32>,
        _next: impl FnMut() -> ControlFlow<(), Option<P>>,
    ) -> i32 {
        cells.start
    }
}

impl<P, F: FnMut(P)> Sprites<P> for F {
    type Error = Infallible;

    fn push(&mut self, sprite: P) -> Result<(), Infallible> {
        self(sprite);
        Ok(())
    }
}

impl<L: LevelKey> LevelView<'_, L> {
    /// Gives `sprites` each one that shows in the `window` of a `screen`, the lowest first.
    #[inline]
    pub(crate) fn for_each_sprite<P: Slot, E>(
        &self,
        settings: &Settings,
        [screen, window]: [Rect; 2],
        sprites: &mut impl Sprites<P, Error = E>,
    ) -> Result<(), E> {
        // This is settled at compile time, so that a program of integer sprites links no floating point.
        let is_int = const { <P::Kind as Kind>::IS_INT };
        let camera = if is_int {
            Some(Camera::of_ints(settings, screen, window))
        } else {
            Camera::of_floats(settings, screen, window)
        };
        let Some(camera) = camera else { return Ok(()) };
        let level = self.data.row();
        let position = in_reach(self.position);
        let travel = camera.travel(&level, position);
        for layer in self.shown_layers() {
            let moved = parallax(&layer, travel).map(|it| if is_int { (it + 8) & !15 } else { it });
            let fraction = moved.map(|it| (it & 15) as u8);
            let corner = [
                position[0] + layer.x as i32 + (moved[0] >> 4),
                position[1] + layer.y as i32 + (moved[1] >> 4),
            ];
            let mut seen: [i32; 4] =
                core::array::from_fn(|side| camera.seen[side] - corner[side % 2]);
            seen[0] -= i32::from(fraction[0] > 0);
            seen[1] -= i32::from(fraction[1] > 0);
            let mut pen = Pen {
                hanging: P::at_sixteenths(fraction, Anchor::TopLeft),
                standing: P::at_sixteenths(fraction, Anchor::BottomLeft),
                corner,
                words: self.data.words,
                animations: level.animations,
                time_ms: self.time_ms,
                sprites: &mut *sprites,
            };
            if let Some(cells) = Cells::of(self.data.words, &layer) {
                self.draw_cells(&cells, layer.name, seen, &mut pen)?;
            }
            if layer.placed != 0 {
                self.draw_placed(&layer, seen, true, &mut pen)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn draw_cells<P: Slot, E>(
        &self,
        cells: &Cells,
        name: u32,
        [left, top, right, bottom]: [i32; 4],
        pen: &mut Pen<'_, P, impl Sprites<P, Error = E>>,
    ) -> Result<(), E> {
        let [before, after] = [cells.row.reach_before, cells.row.reach_after]
            .map(|both| [both & 0xffff, both >> 16].map(|it| it as i32));
        let in_view =
            cells.between([left - after[0], top - after[1], right + before[0], bottom + before[1]]);
        let [columns, rows] = self.worth_visiting(cells, name, in_view);
        // A bit for each column and each row with an edit, so that few cells need to search the edits.
        let mut edited = [0_u32; 2];
        for ([column, row], _) in changed_cells(self.edits, name) {
            if columns.contains(&column) && rows.contains(&row) {
                edited = [edited[0] | 1 << (column & 31), edited[1] | 1 << (row & 31)];
            }
        }
        let [width, height] = cells.size();
        let is_in_range = |column: i32| {
            !<P::Kind as Kind>::IS_INT || i16::try_from(pen.corner[0] + column * width).is_ok()
        };
        let has_runs = edited == [0; 2]
            && cells.row.order & 1 == 0
            && !columns.is_empty()
            && is_in_range(columns.start)
            && is_in_range(columns.end - 1);
        for pass in 0..cells.row.passes {
            for row in walk(&rows, cells.row.order & 2 != 0) {
                if has_runs && pass == 0 {
                    pen.draw_row(cells, columns.clone(), row)?;
                    continue;
                }
                let edited_columns = if edited[1] >> (row & 31) & 1 != 0 { edited[0] } else { 0 };
                for column in walk(&columns, cells.row.order & 1 != 0) {
                    let look = if edited_columns >> (column & 31) & 1 != 0 {
                        self.edited_look(cells, name, [column, row])
                    } else {
                        cells.look(cells.entry([column, row]))
                    };
                    if look.0 != 0 {
                        pen.draw_cell(look, pass, [column * width, row * height], height)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn hides(&self, number: u32) -> bool {
        self.edits
            .iter()
            .any(|edit| edit.0 == Change::Object(ObjectId { level: self.data.level, number }))
    }

    #[cold]
    fn edited_look(&self, cells: &Cells, name: u32, cell: [i32; 2]) -> Look {
        match content_of(self.edits, name, cell) {
            None => cells.look(cells.entry(cell)),
            Some(Content::SameAs(other)) => cells.look(cells.entry(other)),
            Some(Content::Nothing) => Look(0),
            Some(Content::Frame { index, is_mirrored }) => Look(
                Look::SHOWN
                    | Look::STANDS
                    | (u32::from(is_mirrored) * Look::FLIP_X)
                    | u32::from(index),
            ),
        }
    }

    #[inline(never)]
    fn draw_placed<P: Slot, E>(
        &self,
        layer: &LayerRow,
        seen: [i32; 4],
        has_objects: bool,
        pen: &mut Pen<'_, P, impl Sprites<P, Error = E>>,
    ) -> Result<(), E> {
        let repeats = [layer.repeats & 1 != 0, layer.repeats & 2 != 0];
        // What repeats along an axis is in view from anywhere on it.
        let everywhere = [i32::MIN, i32::MIN, i32::MAX, i32::MAX];
        let edges =
            core::array::from_fn(
                |side| if repeats[side % 2] { everywhere[side] } else { seen[side] },
            );
        placed::for_each_between(self.data.words, layer, edges, &mut |placed: PlacedRow| {
            if placed.object != 0 && (!has_objects || self.hides(placed.object)) {
                return Ok(());
            }
            let starts = |axis: usize, start: u32, len: u32| {
                let [start, len] = [start as i32, len.max(1) as i32];
                let range = match repeats[axis] {
                    true => seen[axis] - (seen[axis] - start).rem_euclid(len)..seen[axis + 2],
                    false => start..start + 1,
                };
                range.step_by(len as usize)
            };
            for top in starts(1, placed.y, placed.height) {
                for left in starts(0, placed.x, placed.width) {
                    pen.draw(Look(placed.look), [left, top + placed.height as i32])?;
                }
            }
            Ok(())
        })
    }
}

/// For an engine that keeps each layer apart and moves it by itself. A layer is its index among all of the level's.
#[doc(hidden)]
impl<L: LevelKey> LevelView<'_, L> {
    /// The name of each layer, unless that was added since the program was compiled.
    pub fn layer_names(&self) -> impl Iterator<Item = Option<L::Layer>> {
        self.data
            .layer_rows()
            .map(|it| (it.name != u32::MAX).then(|| Field::read(self.data.words, it.name)))
    }

    /// How far parallax moves a `layer` on a screen that has these edges in the level.
    pub fn parallax_of(&self, layer: usize, screen: [f32; 4]) -> [f32; 2] {
        let travel = Camera::over(screen).travel(&self.data.row(), [0; 2]);
        self.data
            .layer_rows()
            .nth(layer)
            .map_or([0.0; 2], |it| parallax(&it, travel).map(|moved| moved as f32 / 16.0))
    }

    /// The frame that each of its animations is on.
    pub fn animated_frames(&self) -> impl Iterator<Item = u16> {
        let (words, animations, time_ms) =
            (self.data.words, self.data.row().animations, self.time_ms);
        (0..words.items(animations).len())
            .map(move |index| frame_at(words, animations, index as u16, time_ms))
    }

    /// Gives `push` the sprites of a `layer` between some `edges`, without its parallax and its tile objects.
    pub fn for_each_tile(
        &self,
        layer: usize,
        edges: [i32; 4],
        mut push: impl FnMut(Sprite<L::Sheet>),
    ) {
        let Some(layer) = self.data.layer_rows().nth(layer) else { return };
        let corner = [layer.x as i32, layer.y as i32];
        let seen = core::array::from_fn(|side| edges[side] - corner[side % 2]);
        let mut pen = self.pen(corner, &mut push);
        if let Some(cells) = Cells::of(self.data.words, &layer) {
            let Ok(()) = self.draw_cells(&cells, layer.name, seen, &mut pen);
        }
        let Ok(()) = self.draw_placed(&layer, seen, false, &mut pen);
    }

    /// Gives `push` the number and the sprite of each tile object of a `layer` that is not hidden, the lowest first.
    /// Each stands on its bottom left.
    pub fn for_each_tile_object(&self, layer: usize, mut push: impl FnMut(u32, Sprite<L::Sheet>)) {
        let Some(layer) = self.data.layer_rows().nth(layer) else { return };
        let all = self
            .data
            .words
            .places(layer.placed)
            .map(|place| PlacedRow::read(self.data.words.0, place));
        for placed in all.filter(|it| it.object != 0 && !self.hides(it.object)) {
            let mut push = |sprite| push(placed.object, sprite);
            let mut pen = self.pen([layer.x as i32, layer.y as i32], &mut push);
            let Ok(()) = pen
                .draw(Look(placed.look), [placed.x as i32, placed.y as i32 + placed.height as i32]);
        }
    }

    fn pen<'a, F>(&self, corner: [i32; 2], sprites: &'a mut F) -> Pen<'a, Sprite<L::Sheet>, F> {
        let [hanging, standing] =
            [Anchor::TopLeft, Anchor::BottomLeft].map(|it| Slot::at_sixteenths([0; 2], it));
        Pen {
            hanging,
            standing,
            corner,
            words: self.data.words,
            animations: self.data.row().animations,
            time_ms: self.time_ms,
            sprites,
        }
    }
}

/// The numbers of a range, forward or backward.
#[inline(always)]
fn walk(range: &Range<i32>, is_backward: bool) -> impl Iterator<Item = i32> + use<> {
    let (first, step) = if is_backward { (range.end - 1, -1) } else { (range.start, 1) };
    (0..range.end - range.start).map(move |count| first + count * step)
}

/// Turns the looks of one layer into sprites.
struct Pen<'a, P, F> {
    /// The sprites that all others are stamped from, by their anchors.
    hanging: P,
    standing: P,
    /// Where the layer's top left is.
    corner: [i32; 2],
    words: Words,
    animations: u32,
    time_ms: u32,
    sprites: &'a mut F,
}

impl<P: Slot, E, F: Sprites<P, Error = E>> Pen<'_, P, F> {
    /// Draws the first pass of some filled cells from the left. Most are one plain tile, and go as runs.
    #[inline(always)]
    fn draw_row(&mut self, cells: &Cells, mut columns: Range<i32>, row: i32) -> Result<(), E> {
        let [width, height] = cells.size();
        let line = self.hanging.stamp(0, [false; 2], [0, self.corner[1] + row * height]);
        loop {
            let mut next_look = cells.looks_from([columns.start, row]);
            let mut x = self.corner[0] + (columns.start - 1) * width;
            columns.start = self.sprites.take_run(
                columns.clone(),
                #[inline(always)]
                move || {
                    let look = next_look();
                    x += width;
                    match look.0 & (Look::SHOWN | Look::SEVERAL | Look::STANDS | Look::ANIMATED) {
                        Look::SHOWN => ControlFlow::Continue(Some(line.tile(look.0, x))),
                        0 => ControlFlow::Continue(None),
                        _ => ControlFlow::Break(()),
                    }
                },
            );
            let Some(column) = columns.next() else { return Ok(()) };
            let look = cells.look(cells.entry([column, row]));
            if look.0 != 0 {
                self.draw_cell(look, 0, [column * width, row * height], height)?;
            }
        }
    }

    /// Draws what belongs to one `pass` of a cell, whose top left is at `x`, `y`.
    #[inline(always)]
    fn draw_cell(
        &mut self,
        look: Look,
        pass: u32,
        [x, y]: [i32; 2],
        cell_height: i32,
    ) -> Result<(), E> {
        if look.has(Look::SEVERAL) {
            return self.draw_several(look, pass, [x, y]);
        }
        if pass > 0 {
            return Ok(());
        }
        self.draw(look, [x, if look.has(Look::STANDS) { y + cell_height } else { y }])
    }

    #[inline(never)]
    fn draw_several(&mut self, look: Look, pass: u32, [x, y]: [i32; 2]) -> Result<(), E> {
        for pair in self.words.items(look.0 & !Look::SEVERAL).as_chunks::<2>().0 {
            let [look, offsets] = pair.map(u32::from_le);
            if look >> Look::PASS_SHIFT == pass {
                self.draw(Look(look), [x + i32::from(offsets as i16), y + (offsets as i32 >> 16)])?;
            }
        }
        Ok(())
    }

    /// Draws one sprite with its anchor at `x`, `y`.
    #[inline(always)]
    fn draw(&mut self, look: Look, [x, y]: [i32; 2]) -> Result<(), E> {
        let frame = if look.has(Look::ANIMATED) {
            frame_at(self.words, self.animations, look.0 as u16, self.time_ms)
        } else {
            look.0 as u16
        };
        let first = if look.has(Look::STANDS) { &self.standing } else { &self.hanging };
        let flips = [look.has(Look::FLIP_X), look.has(Look::FLIP_Y)];
        self.sprites.push(first.stamp(frame, flips, [self.corner[0] + x, self.corner[1] + y]))
    }
}

/// The frame that one of a level's `animations` is on.
#[inline(never)]
fn frame_at(words: Words, animations: u32, animation: u16, time_ms: u32) -> u16 {
    let list = words.field(animations, 1 + u32::from(animation));
    let steps = words.items(list).as_chunks::<2>().0;
    let length = steps.last().map_or(1, |&[_, end]| u32::from_le(end).max(1));
    let time = time_ms % length;
    let step = steps.iter().find(|&&[_, end]| time < u32::from_le(end));
    step.map_or(0, |&[frame, _]| u32::from_le(frame) as u16)
}
