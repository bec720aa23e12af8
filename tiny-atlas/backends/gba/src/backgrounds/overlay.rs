//! A layer that integer sprites are painted onto, pixel by pixel.

use core::mem::take;

use tiny_atlas::pixels::{GbaObject, GbaTiles};
use tiny_atlas::{Backend, Color, Crop, DrawList, Int, Rect};

use super::scene::Tile;
use crate::effects::Recolor;
use crate::place::{SCREEN, objects_of};
use crate::{Effects, Error};

const ROWS: usize = 20;
/// A bit for each of the screen's 30 columns.
const ALL_COLUMNS: u32 = (1 << 30) - 1;

/// A layer over the level for text, panels and any other integer sprites, which takes no objects.
///
/// It is a backend that keeps its pixels, so draw on it only when something changes: a dialogue's box once, and
/// then each letter as it comes. Clips and crops work. It has 15 colours, and room for `N` tiles of 8×8 pixels;
/// the whole screen is 600. It takes 32 bytes for each, and 1.4 KB besides.
///
/// ```
/// use tiny_atlas::{Batch, IntSprite};
/// use tiny_atlas_gba::Overlay;
///
/// tiny_atlas::include_atlas!("../../assets/hero.png", pixels = gba);
///
/// let mut overlay = Overlay::<180>::new();
/// let mut batch = Batch::new([IntSprite::EMPTY; 64]);
/// batch.push(IntSprite::new(hero::Anim::Idle.frame(0)).at(24, 136))?;
/// batch.draw(&mut overlay, &hero::PIXELS)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlay<const N: usize> {
    tiles: [Tile; N],
    tile_count: usize,
    /// For each cell: 0, or 1 more than the index of its tile.
    cells: [[u16; 32]; ROWS],
    /// For each row, a bit for each cell that has changed since it was shown.
    changed: [u32; ROWS],
    /// The first is clear.
    colors: [u16; 16],
    color_count: usize,
    fade: Recolor,
    has_new_colors: bool,
    /// How many shows its layer had had, after its own last.
    last_show: u32,
}

impl<const N: usize> Overlay<N> {
    /// A clear one.
    pub const fn new() -> Self {
        Self {
            tiles: [[0; 8]; N],
            tile_count: 0,
            cells: [[0; 32]; ROWS],
            changed: [ALL_COLUMNS; ROWS],
            colors: [0; 16],
            color_count: 1,
            fade: Effects::NONE.recolor,
            has_new_colors: true,
            last_show: 0,
        }
    }

    /// Makes it clear, which frees its tiles and colours.
    pub fn clear(&mut self) {
        for (cells, changed) in self.cells.iter_mut().zip(&mut self.changed) {
            for (column, cell) in cells.iter_mut().enumerate() {
                *changed |= u32::from(take(cell) != 0) << column;
            }
        }
        (self.tile_count, self.color_count) = (0, 1);
    }

    /// Fades its colours toward `color`, by an amount out of 255.
    pub fn set_fade(&mut self, color: Color, amount: u8) {
        let fade = Effects::NONE.fade(color, amount).recolor;
        self.has_new_colors |= !self.fade.is(&fade);
        self.fade = fade;
    }

    /// How many tiles it uses.
    pub const fn tile_count(&self) -> usize {
        self.tile_count
    }

    /// Notes one more show on a layer that has had so many. If the last was not of this, all of it has changed.
    #[doc(hidden)]
    pub const fn count_show(&mut self, shows: &mut u32) {
        if self.last_show != *shows {
            (self.changed, self.has_new_colors) = ([ALL_COLUMNS; ROWS], true);
        }
        *shows = shows.wrapping_add(1);
        self.last_show = *shows;
    }

    /// Its 15 colours, if they have changed since the last call.
    #[doc(hidden)]
    pub fn take_colors(&mut self) -> Option<[u16; 15]> {
        take(&mut self.has_new_colors).then(|| {
            let [_, colors @ ..] = self.fade.apply(&self.colors);
            colors
        })
    }

    /// Visits each cell that has changed since the last call, by its place in a map, with any tile's index and pixels.
    #[doc(hidden)]
    pub fn take_changes(&mut self, mut visit: impl FnMut(usize, Option<(usize, &Tile)>)) {
        for (row, changed) in self.changed.iter_mut().enumerate().filter(|(_, it)| **it != 0) {
            let changed = take(changed);
            for (column, &cell) in
                self.cells[row].iter().enumerate().filter(|(at, _)| changed >> at & 1 != 0)
            {
                let index = usize::from(cell).wrapping_sub(1);
                visit(32 * row + column, self.tiles.get(index).map(|tile| (index, tile)));
            }
        }
    }

    /// Paints the `part` of an `object` that lands on `target`. Both have one size.
    fn paint(
        &mut self,
        art: &GbaTiles,
        object: &GbaObject,
        part: Rect,
        target: Rect,
        flips: [bool; 2],
    ) -> Result<(), Error> {
        let tiles: &[Tile] = bytemuck::try_cast_slice(art.tiles).unwrap_or_default();
        let palette =
            art.palettes.get(usize::from(object.palette)).ok_or(Error::TooManyPalettes)?;
        let mut own_colors = [0; 16];
        // A row of pixels as the object has it, and as it is painted. Panels repeat theirs.
        let mut last = (0, 0);
        for left in (part.x & !7..part.right()).step_by(8) {
            let mask = u32::MAX << (4 * (part.x - left).max(0))
                & u32::MAX >> (4 * (left + 8 - part.right()).max(0));
            let x = if flips[0] {
                target.right() - (left + 8 - part.x)
            } else {
                target.x + left - part.x
            };
            for y in part.y..part.bottom() {
                let tile = usize::from(object.tile)
                    + (y / 8 * i32::from(object.width / 8) + left / 8) as usize;
                let pixels = tiles.get(tile).map_or(0, |rows| rows[y as usize % 8] & mask);
                if pixels == 0 {
                    continue;
                }
                if pixels != last.0 {
                    last = (pixels, self.recolored(pixels, flips[0], palette, &mut own_colors)?);
                }
                let y = if flips[1] {
                    target.bottom() - 1 - (y - part.y)
                } else {
                    target.y + y - part.y
                };
                let shift = 4 * (x & 7) as u32;
                self.paint_row(x >> 3, y, last.1 << shift)?;
                self.paint_row((x >> 3) + 1, y, last.1.unbounded_shr(32 - shift))?;
            }
        }
        Ok(())
    }

    /// A row of `pixels` in its own colours. `known` has the index here of each of `palette`, or else 0.
    fn recolored(
        &mut self,
        pixels: u32,
        is_flipped: bool,
        palette: &[u16; 16],
        known: &mut [u8; 16],
    ) -> Result<u32, Error> {
        let mut row = 0;
        for shift in (0..32).step_by(4) {
            let index = (pixels >> shift) as usize % 16;
            if index != 0 && known[index] == 0 {
                known[index] = self.index_of(palette[index])?;
            }
            row |= u32::from(known[index]) << if is_flipped { 28 - shift } else { shift };
        }
        Ok(row)
    }

    fn index_of(&mut self, color: u16) -> Result<u8, Error> {
        let index = (1..self.color_count)
            .find(|&it| self.colors[it % 16] == color)
            .unwrap_or(self.color_count);
        if index == self.color_count {
            *self.colors.get_mut(index).ok_or(Error::OverlayColors)? = color;
            (self.color_count, self.has_new_colors) = (index + 1, true);
        }
        Ok(index as u8)
    }

    /// Lays `pixels` over the line `y` of the cell in a `column`, which is on the screen unless they are all clear.
    #[inline(always)]
    fn paint_row(&mut self, column: i32, y: i32, pixels: u32) -> Result<(), Error> {
        let (column, row) = (column as usize % 32, y as usize / 8);
        if pixels == 0 || row >= ROWS {
            return Ok(());
        }
        let cell = &mut self.cells[row][column];
        if *cell == 0 {
            *self.tiles.get_mut(self.tile_count).ok_or(Error::OverlayTiles)? = [0; 8];
            self.tile_count += 1;
            *cell = self.tile_count as u16;
        }
        let opaque = ((pixels | pixels >> 1 | pixels >> 2 | pixels >> 3) & 0x1111_1111) * 15;
        let line = &mut self.tiles[usize::from(*cell) - 1][y as usize % 8];
        *line = *line & !opaque | pixels;
        self.changed[row] |= 1 << column;
        Ok(())
    }
}

impl<const N: usize> Default for Overlay<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Backend<GbaTiles, Int> for Overlay<N> {
    type Error = Error;

    fn draw(&mut self, art: &GbaTiles, list: DrawList<'_, Int>) -> Result<(), Error> {
        if list.zoom() != 1 {
            return Err(Error::Zoomed);
        }
        let window = list.window(SCREEN);
        let [offset_x, offset_y] = list.offset().map(i32::from);
        for (at, sprite) in list.sprites().iter().enumerate() {
            let Some(row) = list.frames().get(sprite.frame.index()) else { continue };
            let crop = list.crops().get(at).copied().unwrap_or(Crop::NONE).rect();
            let flips = sprite.flips();
            for object in objects_of(art, sprite.frame.index())? {
                let area = Rect::new(
                    object.x.into(),
                    object.y.into(),
                    object.width.into(),
                    object.height.into(),
                );
                let Some(part) = area.intersection(crop) else { continue };
                let whole = sprite.place(row, part);
                let whole = Rect { x: whole.x + offset_x, y: whole.y + offset_y, ..whole };
                let Some(target) = whole.intersection(window) else { continue };
                let cut_x =
                    if flips[0] { whole.right() - target.right() } else { target.x - whole.x };
                let cut_y =
                    if flips[1] { whole.bottom() - target.bottom() } else { target.y - whole.y };
                let part =
                    Rect { x: part.x - area.x + cut_x, y: part.y - area.y + cut_y, ..target };
                self.paint(art, object, part, target, flips)?;
            }
        }
        Ok(())
    }
}
