//! What a list's sprites share: the camera, alpha, blending, filtering and clipping.

use super::zoom::Zoomer;
use crate::{Rect, Transform};

/// How a sprite's premultiplied colour `s` joins the target's `d`, in all four channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// `s + d × (1 − s.a)`: paint over.
    #[default]
    Normal,
    /// `s + d`: light.
    Add,
    /// `s × d + d × (1 − s.a)`: shade.
    Multiply,
    /// `s + d × (1 − s)`: light that never burns out.
    Screen,
    /// `s`, except that wholly clear pixels leave the target alone, so that trimming never shows.
    Replace,
}

/// How a frame is sampled where its pixels do not line up with the target's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest pixel. At whole-number scales, unrotated sprites snap to the target's pixels.
    #[default]
    Nearest,
    /// A mix of the four nearest. Nothing snaps.
    Linear,
}

/// The default of each field is zero bytes, which keeps a static batch out of flash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    /// The bits in which the transform differs from the identity.
    transform: [u32; 6],
    pub(crate) offset: [i16; 2],
    /// None at a zoom of 1.
    pub(crate) zoomer: Option<&'static Zoomer>,
    zoom_less_one: u8,
    clip: Rect,
    has_clip: bool,
    transparency: u8,
    pub(crate) blend: Blend,
    pub(crate) filter: Filter,
}

const IDENTITY_BITS: [u32; 6] = [1_f32.to_bits(), 0, 0, 1_f32.to_bits(), 0, 0];

impl Settings {
    pub(crate) const DEFAULT: Self = Self {
        transform: [0; 6],
        offset: [0; 2],
        zoomer: None,
        zoom_less_one: 0,
        clip: Rect::new(0, 0, 0, 0),
        has_clip: false,
        transparency: 0,
        blend: Blend::Normal,
        filter: Filter::Nearest,
    };

    #[inline]
    pub(crate) fn transform(&self) -> Transform {
        let at = |index: usize| f32::from_bits(self.transform[index] ^ IDENTITY_BITS[index]);
        Transform { x_axis: [at(0), at(1)], y_axis: [at(2), at(3)], origin: [at(4), at(5)] }
    }

    #[inline]
    pub(crate) fn set_transform(&mut self, Transform { x_axis, y_axis, origin }: Transform) {
        let numbers: [u32; 6] = bytemuck::cast([x_axis, y_axis, origin]);
        self.transform = core::array::from_fn(|at| numbers[at] ^ IDENTITY_BITS[at]);
    }

    #[inline]
    pub(crate) fn set_alpha(&mut self, alpha: u8) {
        self.transparency = !alpha;
    }

    #[inline]
    pub(crate) fn set_clip(&mut self, clip: Option<Rect>) {
        self.clip = clip.unwrap_or_default();
        self.has_clip = clip.is_some();
    }

    #[inline]
    pub(crate) fn set_zoom(&mut self, zoom: u8) {
        self.zoom_less_one = zoom.saturating_sub(1);
        self.zoomer = (zoom > 1).then_some(&Zoomer::ALL);
    }

    #[inline]
    pub(crate) fn zoom(&self) -> u8 {
        self.zoom_less_one + 1
    }

    #[inline]
    pub(crate) fn alpha(&self) -> u8 {
        !self.transparency
    }

    #[inline]
    pub(crate) fn clip(&self) -> Option<Rect> {
        self.has_clip.then_some(self.clip)
    }
}
