//! Setting a batch's camera, alpha, blending, filtering and clipping.

use super::{Batch, Storage};
use crate::math::unit_to_byte;
use crate::{Blend, Filter, IntSprite, Rect, Sprite, Transform};

impl<St, Tg, Cr> Batch<St, Tg, Cr> {
    /// Draws only inside a rectangle of the target, which the camera does not move.
    pub fn set_clip(&mut self, clip: impl Into<Option<Rect>>) {
        self.settings.set_clip(clip.into());
    }

    /// The rectangle that drawing is kept to.
    pub fn clip(&self) -> Option<Rect> {
        self.settings.clip()
    }
}

impl<S, St: Storage<Item = Sprite<S>>, Tg, Cr> Batch<St, Tg, Cr> {
    /// Sets the camera: the transform from the sprites' world to the target's pixels.
    pub fn set_transform(&mut self, transform: Transform) {
        self.settings.set_transform(transform);
    }

    /// The camera.
    pub fn transform(&self) -> Transform {
        self.settings.transform()
    }

    /// Multiplies each sprite's alpha by a number from 0 to 1.
    pub fn set_alpha(&mut self, alpha: f32) {
        self.settings.set_alpha(unit_to_byte(alpha));
    }

    /// Sets how the sprites join what is under them.
    pub fn set_blend(&mut self, blend: Blend) {
        self.settings.blend = blend;
    }

    /// Sets how scaled and turned sprites are sampled.
    pub fn set_filter(&mut self, filter: Filter) {
        self.settings.filter = filter;
    }
}

impl<S, St: Storage<Item = IntSprite<S>>, Tg, Cr> Batch<St, Tg, Cr> {
    /// Sets the camera of integer sprites: what is added to each one's position.
    pub fn set_offset(&mut self, x: i16, y: i16) {
        self.settings.offset = [x, y];
    }

    /// Draws each pixel `zoom` times as wide and high, after the offset is added. 0 counts as 1.
    pub fn set_zoom(&mut self, zoom: u8) {
        self.settings.set_zoom(zoom);
    }

    /// The zoom.
    pub fn zoom(&self) -> u8 {
        self.settings.zoom()
    }

    /// What is added to each sprite's position.
    pub fn offset(&self) -> [i16; 2] {
        self.settings.offset
    }
}
