//! Chooses the instructions for the vector paths: AVX2 where the processor has it, else the
//! target's baseline.
//!
//! Code that runs under a [`Kernel`] must be `#[inline(always)]` all the way down, closures
//! included, or it is compiled without the chosen instructions.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, mask32x8, u16x16, u32x8};

use crate::lanes::Lanes;

/// Work that is written once for every instruction set.
pub(crate) trait Kernel {
    fn run<S: Simd>(&mut self, simd: S);
}

/// Runs `kernel` at `level`. False if that level has no vectors, and nothing was done.
#[allow(unused_variables, reason = "some targets have no vectors at all")]
pub(crate) fn run(level: Level, kernel: &mut impl Kernel) -> bool {
    if cfg!(target_endian = "big") {
        return false;
    }
    #[allow(unused_macros)]
    macro_rules! attempt {
        ($token:expr) => {
            if let Some(simd) = $token {
                simd.vectorize(
                    #[inline(always)]
                    || kernel.run(simd),
                );
                return true;
            }
        };
    }
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        attempt!(level.as_avx2());
        attempt!(level.as_sse2());
    }
    #[cfg(target_arch = "aarch64")]
    attempt!(level.as_neon());
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    attempt!(level.as_wasm_simd128());
    false
}

impl<S: Simd> Lanes for f32x8<S> {
    type Mask = mask32x8<S>;

    #[inline(always)]
    fn all(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn below(self, other: Self) -> Self::Mask {
        self.simd_lt(other)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> Self::Mask {
        self.simd_le(other)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self::Mask {
        self.simd_eq(other)
    }

    #[inline(always)]
    fn choose(mask: Self::Mask, yes: Self, no: Self) -> Self {
        mask.select(yes, no)
    }
}

/// Each 16-bit lane divided by 255, to the nearest whole number.
#[inline(always)]
fn divide_by_255<S: Simd>(value: u16x16<S>) -> u16x16<S> {
    let biased = value + 128;
    (biased + (biased >> 8)) >> 8
}

/// Eight RGBA pixels with each channel in 16 bits, where products fit.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd> {
    red_blue: u16x16<S>,
    green_alpha: u16x16<S>,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub(crate) fn new(pixels: u32x8<S>) -> Self {
        let pairs: u16x16<S> = pixels.bitcast();
        Self { red_blue: pairs & 0xff, green_alpha: pairs >> 8 }
    }

    /// Each pixel's one factor, in all four of its channels.
    #[inline(always)]
    pub(crate) fn factor(factors: u32x8<S>) -> Self {
        let both = (factors | (factors << 16)).bitcast();
        Self { red_blue: both, green_alpha: both }
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        let red_blue = self.red_blue * other.red_blue;
        Self { red_blue, green_alpha: self.green_alpha * other.green_alpha }
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Self {
        let red_blue = self.red_blue + other.red_blue;
        Self { red_blue, green_alpha: self.green_alpha + other.green_alpha }
    }

    /// Divides by 256, to the nearest whole number.
    #[inline(always)]
    pub(crate) fn over_256(self) -> Self {
        Self { red_blue: (self.red_blue + 128) >> 8, green_alpha: (self.green_alpha + 128) >> 8 }
    }

    /// Divides by 255, to the nearest whole number, and packs the channels again.
    #[inline(always)]
    pub(crate) fn over_255(self) -> u32x8<S> {
        let biased = self.green_alpha + 128;
        (divide_by_255(self.red_blue) | ((biased + (biased >> 8)) & 0xff00)).bitcast()
    }

    #[inline(always)]
    pub(crate) fn packed(self) -> u32x8<S> {
        (self.red_blue | (self.green_alpha << 8)).bitcast()
    }
}
