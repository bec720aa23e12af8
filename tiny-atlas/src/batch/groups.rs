//! Putting the many sprites of a panel, a text, a tile layer or a level into a batch.

use core::ops::{ControlFlow, Range};

use super::{Batch, CropStorage, Full, Storage};
use crate::generic::LevelKey;
use crate::layout::{CellNumber, Letter, Paper, TextContent, TextOf, TileLayerOf, Viewer};
use crate::level::Sprites;
use crate::sprite::{Panel, Slot};
use crate::{Crop, LevelView};

impl<St: Storage<Item: Slot>, Tg: Storage<Item: Default>, Cr> Batch<St, Tg, Cr> {
    /// Adds a panel's pieces: all of them, or none if they do not fit. The batch needs
    /// [room for crops](Batch::with_crops).
    ///
    /// # Errors
    /// If the batch has no room for all the pieces.
    pub fn push_nine_slice(&mut self, panel: <St::Item as Slot>::NineSlice) -> Result<(), Full>
    where
        Cr: Storage<Item = Crop>,
    {
        let mut pieces = panel.into_pieces();
        self.all_or_none(|it| pieces.try_for_each(|(piece, crop)| it.push_cropped(piece, crop)))
    }
}

impl<St: Storage<Item: Slot>, Tg: Storage<Item: Default>, Cr: CropStorage> Batch<St, Tg, Cr> {
    /// Adds a sprite for each glyph that has pixels: all of them, or none if they do not fit.
    ///
    /// # Errors
    /// If the batch has no room for all the glyphs.
    #[inline]
    pub fn push_text(&mut self, text: TextOf<'_, St::Item, impl TextContent>) -> Result<(), Full> {
        let start = self.len;
        let capacity = self.capacity();
        let mut glyphs = Glyphs { batch: self, first: text.sprite(), len: start, capacity };
        let fits = text.lay_out(&mut glyphs).is_some();
        self.len = if fits { glyphs.len } else { start };
        text.restore_icons(self.sprites.items_mut().get_mut(start..self.len).unwrap_or_default());
        if fits { Ok(()) } else { Err(Full { capacity }) }
    }

    /// Adds a text, and lets `style` change each of its glyphs once that is in its place: for colours, waves and
    /// shakes. What `format_args!` gives is formatted twice.
    ///
    /// ```
    /// use tiny_atlas::generic::FontKey;
    /// use tiny_atlas::{Batch, Full, Sprite, Text};
    ///
    /// fn warn<F: FontKey>(hud: &mut Batch<Vec<Sprite<F::Sheet>>>, font: F, seconds: f32) -> Result<(), Full> {
    ///     hud.push_text_with(Text::new(font, "Mind the lava!"), |letter, glyph| {
    ///         if (9..13).contains(&letter.index) {
    ///             *glyph = glyph.color(0xff6020);
    ///             glyph.y += (8.0 * seconds + letter.index as f32).sin();
    ///         }
    ///     })
    /// }
    /// ```
    ///
    /// # Errors
    /// If the batch has no room for all the glyphs.
    pub fn push_text_with(
        &mut self,
        text: TextOf<'_, St::Item, impl TextContent>,
        style: impl FnMut(Letter, &mut St::Item),
    ) -> Result<(), Full> {
        let start = self.len;
        self.push_text(text)?;
        text.for_each_letter(
            self.sprites.items_mut().get_mut(start..self.len).unwrap_or_default(),
            style,
        );
        Ok(())
    }

    /// Adds the tiles that show on a target of `width` by `height` pixels: all of them, or none if
    /// they do not fit. Set the batch's camera and clip first.
    ///
    /// # Errors
    /// If the batch has no room for all the tiles.
    pub fn push_tiles<C: CellNumber>(
        &mut self,
        layer: TileLayerOf<'_, St::Item, C>,
        width: u32,
        height: u32,
    ) -> Result<(), Full> {
        let screen = crate::Rect::new(0, 0, width, height);
        let Some(window) = self.settings.clip().unwrap_or(screen).intersection(screen) else {
            return Ok(());
        };
        let mut tiles = layer.tiles_in(Viewer { window, settings: self.settings });
        self.all_or_none(|it| tiles.try_for_each(|tile| it.push(tile)))
    }

    /// Adds what shows of a level on a target of `width` by `height` pixels: all of it, or none if it does
    /// not fit. Set the batch's camera and clip first. Under a zoom, those are still the target's own pixels.
    ///
    /// Tile objects, and tiles that are taller than their cells, stand on their bottom left, so that they can
    /// be [sorted](Self::sort_by_y_from) among characters.
    ///
    /// # Errors
    /// If the batch has no room for all the sprites.
    pub fn push_level<L: LevelKey<Sheet = <St::Item as Slot>::Sheet>>(
        &mut self,
        view: LevelView<'_, L>,
        width: u32,
        height: u32,
    ) -> Result<(), Full> {
        let screen = crate::Rect::new(0, 0, width, height);
        let Some(window) = self.settings.clip().unwrap_or(screen).intersection(screen) else {
            return Ok(());
        };
        let settings = self.settings;
        self.all_or_none(|batch| view.for_each_sprite(&settings, [screen, window], batch))
    }

    fn all_or_none(
        &mut self,
        push: impl FnOnce(&mut Self) -> Result<(), Full>,
    ) -> Result<(), Full> {
        let len = self.len;
        push(self).inspect_err(|_| self.truncate(len))
    }
}

impl<St: Storage<Item: Slot>, Tg: Storage<Item: Default>, Cr: CropStorage> Sprites<St::Item>
    for Batch<St, Tg, Cr>
{
    type Error = Full;

    #[inline(always)]
    fn push(&mut self, sprite: St::Item) -> Result<(), Full> {
        Batch::push(self, sprite)
    }

    // By itself, this loop has the registers, and knows that nothing else writes to the batch.
    #[inline(never)]
    fn take_run(
        &mut self,
        mut cells: Range<i32>,
        mut next: impl FnMut() -> ControlFlow<(), Option<St::Item>>,
    ) -> i32 {
        let mut len = self.len;
        let end = cells.start + cells.len().min(self.capacity().saturating_sub(len)) as i32;
        while cells.start < end {
            let ControlFlow::Continue(sprite) = next() else { break };
            if let Some(sprite) = sprite {
                self.put(len, sprite, Default::default());
                len += 1;
            }
            cells.start += 1;
        }
        self.len = len;
        cells.start
    }
}

/// A batch's free slots, which are also what lets a word move once it is known not to fit.
struct Glyphs<'a, St: Storage, Tg, Cr> {
    batch: &'a mut Batch<St, Tg, Cr>,
    first: St::Item,
    /// The batch's own is set at the end, so that this can stay in a register.
    len: usize,
    capacity: usize,
}

impl<St: Storage<Item: Slot>, Tg: Storage<Item: Default>, Cr: CropStorage> Paper
    for Glyphs<'_, St, Tg, Cr>
{
    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn slots(&mut self, y: i32) -> impl FnMut(u16, i32) -> Option<()> {
        let line = self.first.stamp(0, [false; 2], [0, y]);
        let batch = &mut *self.batch;
        let mut free = self.len..self.capacity;
        #[inline(always)]
        move |frame, x| {
            batch.put(free.next()?, line.stamp(frame, [false; 2], [x, 0]), Default::default());
            Some(())
        }
    }

    #[inline(always)]
    fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    #[inline(always)]
    fn shift(&mut self, glyphs: Range<usize>, step: [i32; 2]) {
        for sprite in self.batch.sprites.items_mut().get_mut(glyphs).unwrap_or_default() {
            *sprite = sprite.stamp(sprite.frame_index() as u16, [false; 2], step);
        }
    }
}
