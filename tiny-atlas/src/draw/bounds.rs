//! The part of a target that one sprite of a list may paint.

use super::DrawList;
use super::blit::visible_part;
use crate::math::{bounding_box, pixels_round};
use crate::sheet::row;
use crate::{Int, Kind, Rect};

impl<K: Kind> DrawList<'_, K> {
    /// None if the sprite at `index` paints nothing.
    #[inline]
    pub(crate) fn bounds(&self, index: usize) -> Option<Rect> {
        let area = match self.downcast::<Int>() {
            Some(list) => {
                let sprite = list.sprites()[index];
                let zoom = list.zoom();
                let frame = row(list.frames(), sprite.frame.index());
                let Rect { x, y, width, height } =
                    sprite.place(frame, visible_part(list.crops().get(index), frame)?);
                let [x, y] = [(x, 0), (y, 1)]
                    .map(|(at, axis)| (at + i32::from(list.offset()[axis])) * i32::from(zoom));
                Rect::new(x, y, width * u32::from(zoom), height * u32::from(zoom))
            }
            None => {
                pixels_round(bounding_box(self.quad(index, self.camera().as_ref())?.own_corners()))
            }
        };
        Some(self.window(area))
    }
}
