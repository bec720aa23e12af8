//! Handing a batch's sprites to a backend, a page at a time.

use core::ops::{Bound, RangeBounds};

use super::{Batch, CropStorage, Storage};
use crate::sheet::{Pages, row};
use crate::sprite::Slot;
use crate::{Backend, DrawList, FrameRow, Int, Texture};

impl<St: Storage<Item: Slot>, Tg: Storage, Cr: CropStorage> Batch<St, Tg, Cr> {
    /// Draws the sprites in order, calling `backend` once for each run of them on one page.
    ///
    /// # Errors
    /// The backend's first error, after which the rest is not drawn.
    #[inline]
    pub fn draw<T, P, B>(
        &self,
        backend: &mut B,
        texture: &Texture<<St::Item as Slot>::Sheet, T, P>,
    ) -> Result<(), B::Error>
    where
        P: Pages<<St::Item as Slot>::Sheet, T>,
        B: Backend<T, <St::Item as Slot>::Kind> + ?Sized,
    {
        self.draw_range(.., backend, texture)
    }

    /// [Draws](Self::draw) those of the sprites in `range` that there are.
    ///
    /// # Errors
    /// The backend's first error, after which the rest is not drawn.
    #[inline]
    pub fn draw_range<T, P, B>(
        &self,
        range: impl RangeBounds<usize>,
        backend: &mut B,
        texture: &Texture<<St::Item as Slot>::Sheet, T, P>,
    ) -> Result<(), B::Error>
    where
        P: Pages<<St::Item as Slot>::Sheet, T>,
        B: Backend<T, <St::Item as Slot>::Kind> + ?Sized,
    {
        let mut start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1).min(self.len),
            Bound::Excluded(&end) => end.min(self.len),
            Bound::Unbounded => self.len,
        };
        let tables = texture.pages().tables();
        let all = self.list(tables.frames).with_serial(texture.pages().tables_serial());
        while start < end {
            let (page, len) = match tables.pages {
                [_] => (0, end - start),
                _ => first_run(&self.sprites()[start..end], tables.frames),
            };
            let size = tables.pages.get(page).copied().unwrap_or_default();
            let mut room = None;
            let mut list = all.range(start..start + len).on_page(page, size);
            if let Some(integers) = list.downcast::<Int>() {
                list = integers.snapped(&mut room).downcast().unwrap_or(list);
            }
            texture.pages().with_page(page, |page| backend.draw(page, list)).transpose()?;
            start += list.len();
        }
        Ok(())
    }

    /// All the sprites, whatever their pages.
    #[inline(always)]
    pub(super) fn list<'a>(
        &'a self,
        frames: &'a [FrameRow],
    ) -> DrawList<'a, <St::Item as Slot>::Kind> {
        let crops = self.crops.storage().and_then(|crops| crops.items().get(..self.len));
        DrawList::new(
            bytemuck::cast_slice(self.sprites()),
            crops.unwrap_or_default(),
            frames,
            &self.settings,
        )
    }
}

/// The page of the first sprites, and how many they are. Empty frames join any run.
fn first_run(sprites: &[impl Slot], frames: &[FrameRow]) -> (usize, usize) {
    let mut page = None;
    let run = sprites.iter().map(|sprite| row(frames, sprite.frame_index()));
    let len =
        run.take_while(|row| row.width == 0 || *page.get_or_insert(row.page) == row.page).count();
    (page.unwrap_or(0).into(), len)
}
