//! Putting a panel into a batch.

use super::{Batch, Full, Storage};
use crate::{Crop, NineSlice, Sprite};

impl<S: 'static, St, Tg, Cr> Batch<St, Tg, Cr>
where
    St: Storage<Item = Sprite<S>>,
    Tg: Storage<Item: Default>,
{
    /// Adds a panel's pieces: all of them, or none if they do not fit. The batch needs
    /// [room for crops](Batch::with_crops).
    pub fn push_nine_slice(&mut self, panel: NineSlice<S>) -> Result<(), Full>
    where
        Cr: Storage<Item = Crop>,
    {
        let len = self.len();
        let pushed = panel.pieces().try_for_each(|(piece, crop)| self.push_cropped(piece, crop));
        pushed.inspect_err(|_| self.truncate(len))
    }
}
