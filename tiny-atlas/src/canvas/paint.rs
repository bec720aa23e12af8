//! From a texel to a pixel of the canvas: colour, flash and blending.

use tiny_atlas_format::color::{divide_by_255, multiply};

use crate::Blend;

/// A texel becomes `texel × tint + texel.alpha × glow`, which holds both colour and flash.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Paint {
    pub(super) tint: [u8; 4],
    pub(super) glow: [u8; 4],
    pub(super) blend: Blend,
}

impl Paint {
    /// The art as it is, over what is there.
    pub(super) const PLAIN: Self = Self { tint: [255; 4], glow: [0; 4], blend: Blend::Normal };

    #[inline(always)]
    pub(super) fn new(color: [u8; 4], flash: [u8; 4], blend: Blend) -> Self {
        let mut paint = Self { tint: color, glow: [0; 4], blend };
        if flash[3] != 0 {
            let strength = multiply(flash[3], color[3]);
            for channel in 0..3 {
                paint.tint[channel] = multiply(color[channel], 255 - flash[3]);
                // The two may not add up past the alpha, whichever way each was rounded.
                let room = color[3] - paint.tint[channel];
                paint.glow[channel] = multiply(flash[channel], strength).min(room);
            }
        }
        paint
    }

    #[inline(always)]
    pub(super) fn shade(&self, texel: [u8; 4]) -> [u8; 4] {
        let product = |a: u8, b: u8| u32::from(a) * u32::from(b);
        core::array::from_fn(|at| {
            divide_by_255(product(texel[at], self.tint[at]) + product(texel[3], self.glow[at]))
        })
    }

    #[inline(always)]
    pub(super) fn blend(&self, source: [u8; 4], target: [u8; 4]) -> [u8; 4] {
        let alpha = source[3];
        core::array::from_fn(|at| {
            let source = source[at];
            let target = target[at];
            match self.blend {
                Blend::Normal => source.saturating_add(multiply(target, !alpha)),
                Blend::Add => source.saturating_add(target),
                Blend::Multiply => multiply(target, source.saturating_add(!alpha)),
                Blend::Screen => source.saturating_add(multiply(target, !source)),
                Blend::Replace if alpha == 0 => target,
                Blend::Replace => source,
            }
        })
    }
}
