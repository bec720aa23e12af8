//! Blends eight texels onto eight pixels.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u8x32, u32x8};

use super::{LANE_NUMBERS, Pixel};
use crate::Blend;
use crate::canvas::paint::Paint;
use crate::math::simd::Wide;

/// The general path, for any tint or blend mode.
pub(super) const GENERAL: u8 = 0;
/// The path for [`Paint::PLAIN`]: no tint, and normal blending.
pub(super) const PLAIN: u8 = 1;
/// The same, for texels that are each opaque or clear.
pub(super) const HARD: u8 = 2;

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

    /// Draws the first `len` of some texels, which are read from the far end if they are flipped.
    ///
    /// False if it draws none, since the path is [`HARD`] and one is neither opaque nor all zeros.
    #[inline(always)]
    pub(super) fn put_group<const IS_FLIPPED: bool, const N: usize>(
        &self,
        group: &[[Pixel; 8]; N],
        pixels: &mut [[Pixel; 8]; N],
        len: usize,
    ) -> bool {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let (Some(avx512), Ok(texels), Ok(pixels)) = (
            self.simd.level().as_avx512(),
            group.as_flattened().try_into(),
            pixels.as_flattened_mut().try_into(),
        ) && PATH != GENERAL
        {
            let way = super::avx512::Way {
                is_hard: PATH == HARD,
                is_flipped: IS_FLIPPED,
                is_xrgb: IS_XRGB,
            };
            return super::avx512::put(avx512, texels, pixels, u16::MAX >> (16 - len), way);
        }
        let lanes = i32x8::load_array(self.simd, LANE_NUMBERS);
        let mut texels = [u32x8::splat(self.simd, 0); N];
        for (at, texels) in texels.iter_mut().enumerate() {
            let all = if IS_FLIPPED {
                load(self.simd, &group[N - 1 - at]).reverse()
            } else {
                load(self.simd, &group[at])
            };
            *texels = keep(lanes.simd_lt(len as i32 - 8 * at as i32), all);
        }
        // This wraps opaque and all-zero texels round to the lowest signed numbers.
        const SHIFT: u32 = 0x8100_0000;
        let mut highest = i32x8::splat(self.simd, i32::MIN);
        for texels in texels {
            highest = highest.max((texels + SHIFT).bitcast::<i32x8<S>>());
        }
        if PATH == HARD && highest.simd_gt(SHIFT as i32).any_true() {
            return false;
        }
        for (texels, pixels) in texels.into_iter().zip(pixels) {
            self.put(texels, pixels);
        }
        true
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

    #[inline(always)]
    pub(super) fn put(&self, mut source: u32x8<S>, pixels: &mut [Pixel; 8]) {
        if PATH == GENERAL {
            let mut sum = Wide::new(source).times(self.tint);
            if let Some(glow) = self.glow {
                sum = sum.plus(Wide::factor(source >> 24).times(glow));
            }
            source = sum.over_255();
        }
        let alpha = source >> 24;
        let target = load(self.simd, pixels);
        let is_opaque = (source.bitcast::<i32x8<S>>() >> 31).bitcast::<u32x8<S>>();
        if IS_XRGB {
            source = source.swap_bytes() >> 8;
        }
        let under = Wide::new(target);
        let mut result = match if PATH == GENERAL { self.blend } else { Blend::Normal } {
            // A select would be compiled to a masked store, which is very slow on AMD's processors.
            _ if PATH == HARD => source | (target & !is_opaque),
            Blend::Normal => add(source, under.times(Wide::factor(alpha ^ 255)).over_255()),
            Blend::Add => add(source, target),
            Blend::Multiply => {
                let clearness = Wide::factor(alpha ^ 255).packed();
                under.times(Wide::new(add(source, clearness))).over_255()
            }
            Blend::Screen => add(source, under.times(Wide::new(!source)).over_255()),
            Blend::Replace => alpha.simd_eq(0).select(target, source),
        };
        if IS_XRGB {
            result = (result & 0x00ff_ffff) | (target & 0xff00_0000);
        }
        *pixels = bytemuck::cast(result.to_array());
    }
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
