//! Blends eight texels onto eight pixels.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u8x32, u32x8};

use super::Pixel;
use crate::Blend;
use crate::canvas::paint::Paint;
use crate::math::simd::Wide;

/// The general path, for any tint or blend mode.
pub(super) const GENERAL: u8 = 0;
/// The path for [`Paint::PLAIN`]: no tint, and normal blending.
pub(super) const PLAIN: u8 = 1;
/// The same, but it draws only the texels that are opaque.
pub(super) const HARD: u8 = 2;

/// The path for a tint and an alpha, with no flash and normal blending.
pub(super) const TINTED: u8 = 3;

/// A [`Paint`] in vectors.
pub(super) struct Brush<S: Simd, const PATH: u8, const IS_XRGB: bool> {
    pub(super) simd: S,
    tint: Wide<S>,
    glow: Option<Wide<S>>,
    blend: Blend,
}

impl<S: Simd, const PATH: u8, const IS_XRGB: bool> Brush<S, PATH, IS_XRGB> {
    #[inline(always)]
    pub(super) fn new(simd: S, paint: &Paint) -> Self {
        let tint = Wide::new(u32x8::splat(simd, u32::from_le_bytes(paint.tint)));
        let glow = Wide::new(u32x8::splat(simd, u32::from_le_bytes(paint.glow)));
        Self { simd, tint, glow: (paint.glow != [0; 4]).then_some(glow), blend: paint.blend }
    }

    #[inline(always)]
    pub(super) fn put_at(&self, texels: u32x8<S>, pixels: &mut [Pixel], index: usize) {
        let rest = &mut pixels[index..];
        let mut padded = [[0; 4]; 8];
        let is_short = rest.len() < 8;
        if is_short {
            copy_short(rest, &mut padded);
        }
        self.put(texels, rest.first_chunk_mut().unwrap_or(&mut padded));
        if is_short {
            copy_short(&padded, rest);
        }
    }

    /// Returns the texels that it has left undrawn, with zeros for the others.
    #[inline(always)]
    pub(super) fn put(&self, mut source: u32x8<S>, pixels: &mut [Pixel; 8]) -> u32x8<S> {
        let target = load(self.simd, pixels);
        if PATH == HARD {
            let is_opaque = opaque(source).to_vector().bitcast::<u32x8<S>>();
            let replaced = if IS_XRGB { is_opaque >> 8 } else { is_opaque };
            let left = source & !is_opaque;
            // A select would be compiled to a masked store, which is very slow on AMD's processors.
            *pixels =
                bytemuck::cast((Self::in_order(source ^ left) | (target & !replaced)).to_array());
            return left;
        }
        if PATH != PLAIN {
            let mut sum = Wide::new(source).times(self.tint);
            if let Some(glow) = self.glow.filter(|_| PATH == GENERAL) {
                sum = sum.plus(Wide::alphas(source).times(glow));
            }
            source = sum.over_255();
        }
        let clearness = Wide::alphas(!source);
        let is_clear = (source >> 24).simd_eq(0);
        let source = Self::in_order(source);
        let under = Wide::new(target);
        let mut result = match if PATH == GENERAL { self.blend } else { Blend::Normal } {
            Blend::Normal => add(source, under.times(clearness).over_255()),
            Blend::Add => add(source, target),
            Blend::Multiply => under.times(Wide::new(add(source, clearness.packed()))).over_255(),
            Blend::Screen => add(source, under.times(Wide::new(!source)).over_255()),
            Blend::Replace => is_clear.select(target, source),
        };
        if IS_XRGB {
            result = (result & 0x00ff_ffff) | (target & 0xff00_0000);
        }
        *pixels = bytemuck::cast(result.to_array());
        u32x8::splat(self.simd, 0)
    }

    /// With its bytes as the canvas has them.
    #[inline(always)]
    fn in_order(texels: u32x8<S>) -> u32x8<S> {
        if IS_XRGB { texels.swap_bytes() >> 8 } else { texels }
    }

    /// Draws texels that are all opaque, as the plain path would.
    #[inline(always)]
    pub(super) fn copy(&self, texels: u32x8<S>, pixels: &mut [Pixel; 8]) {
        let result = if IS_XRGB {
            Self::in_order(texels) | (load(self.simd, pixels) & 0xff00_0000)
        } else {
            texels
        };
        *pixels = bytemuck::cast(result.to_array());
    }
}

#[inline(always)]
fn opaque<S: Simd>(texels: u32x8<S>) -> mask32x8<S> {
    (texels.bitcast::<i32x8<S>>() >> 24).simd_eq(-1)
}

#[inline(always)]
pub(super) fn are_opaque<S: Simd>(texels: u32x8<S>) -> bool {
    are_clear(!texels & 0xff00_0000)
}

#[inline(always)]
pub(super) fn are_clear<S: Simd>(texels: u32x8<S>) -> bool {
    texels.simd_eq(0).all_true()
}

#[cold]
fn copy_short(from: &[Pixel], to: &mut [Pixel]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, pixels: &[Pixel; 8]) -> u32x8<S> {
    u8x32::load_array_ref(simd, bytemuck::cast_ref(pixels)).bitcast()
}

#[inline(always)]
fn add<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> u32x8<S> {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

#[inline(always)]
pub(super) fn keep<S: Simd>(mask: mask32x8<S>, texels: u32x8<S>) -> u32x8<S> {
    texels & mask.to_vector().bitcast::<u32x8<S>>()
}
