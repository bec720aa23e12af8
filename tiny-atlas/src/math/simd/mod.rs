//! Chooses the instructions for the vector paths: AVX2 where the processor has it, else the target's baseline. None
//! uses AVX-512, so the same code is measured on every processor that has AVX2.
//!
//! Code that runs under a [`Kernel`] must be `#[inline(always)]` all the way down, closures
//! included, or it is compiled without the chosen instructions.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86;

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, mask32x8, u16x16, u32x4, u32x8, u64x4};

use super::Lanes;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use super::lanes::nearest_by_adding;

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

/// Runs `work` in a function of its own, so that its loops have the registers to themselves.
#[inline(never)]
pub(crate) fn apart<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

/// The lane of `values` that each of `lanes` names.
#[inline(always)]
pub(crate) fn permute<S: Simd>(values: u32x8<S>, lanes: i32x8<S>) -> u32x8<S> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = values.simd.level().as_avx2() {
        return x86::permute(avx2, values.to_array(), lanes.to_array()).simd_into(values.simd);
    }
    let all = values.to_array();
    lanes.to_array().map(|lane| all[lane as usize % 8]).simd_into(values.simd)
}

impl<S: Simd> Lanes for f32x8<S> {
    type Mask = mask32x8<S>;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        SimdBase::splat(self.simd, value)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.simd.abs_f32x8(self)
    }

    #[inline(always)]
    fn less_than(self, other: Self) -> Self::Mask {
        self.simd_lt(other)
    }

    #[inline(always)]
    fn less_or_equal(self, other: Self) -> Self::Mask {
        self.simd_le(other)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self::Mask {
        self.simd_eq(other)
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        mask.select(yes, no)
    }

    #[inline(always)]
    fn all_true(mask: Self::Mask) -> bool {
        mask.all_true()
    }

    #[inline(always)]
    fn any_true(mask: Self::Mask) -> bool {
        mask.any_true()
    }

    #[inline(always)]
    fn nearest(self) -> Self {
        // SSE2 has no instruction for it.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if self.simd.level().as_avx2().is_none() {
            return nearest_by_adding(self);
        }
        self.round_ties_even() + 0.0
    }
}

/// Each 16-bit lane divided by 255, to the nearest whole number.
#[inline(always)]
fn divide_by_255<S: Simd>(value: u16x16<S>) -> u16x16<S> {
    let biased = value + 128;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = value.simd.level().as_avx2() {
        return u16x16::load_array(value.simd, x86::times_257_high(avx2, biased.to_array()));
    }
    (biased + (biased >> 8)) >> 8
}

/// The items at `indices`. An index out of range gives some item, for the caller to clear.
#[inline(always)]
pub(crate) fn gather<S: Simd>(items: &[[u8; 4]], indices: i32x8<S>) -> u32x8<S> {
    fetch(indices.simd, items, &within(items, indices))
}

/// The first half of [`gather`]. There must be some items.
#[inline(always)]
pub(crate) fn within<S: Simd>(items: &[[u8; 4]], indices: i32x8<S>) -> [u32; 8] {
    indices.bitcast::<u32x8<S>>().min(items.len().wrapping_sub(1) as u32).to_array()
}

/// The second half. The processor's own gather is no quicker, and on some far slower.
#[inline(always)]
pub(crate) fn fetch<S: Simd>(simd: S, items: &[[u8; 4]], indices: &[u32; 8]) -> u32x8<S> {
    let mut found = [0; 8];
    for (item, &index) in found.iter_mut().zip(indices) {
        *item = u32::from_le_bytes(items[index as usize]);
    }
    u32x8::load_array(simd, found)
}

/// The items at `indices`, and those after them.
#[inline(always)]
pub(crate) fn fetch_pairs<S: Simd>(
    simd: S,
    items: &[[u8; 4]],
    indices: &[u32; 8],
) -> [u32x8<S>; 2] {
    let mut pairs = [0; 8];
    for (pair, &index) in pairs.iter_mut().zip(indices) {
        *pair =
            bytemuck::pod_read_unaligned(items[index as usize..index as usize + 2].as_flattened());
    }
    let [low, high]: [[u64; 4]; 2] = bytemuck::cast::<[u64; 8], _>(pairs);
    let (low, high): (u32x8<S>, u32x8<S>) =
        (u64x4::load_array(simd, low).bitcast(), u64x4::load_array(simd, high).bitcast());
    [low.unzip_low(high), low.unzip_high(high)]
}

/// Transposes the four low halves, and the four high halves.
#[inline(always)]
pub(crate) fn transpose<S: Simd>([a, b, c, d]: [u32x8<S>; 4]) -> [u32x8<S>; 4] {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let simd = a.simd;
        let rows = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
        let [a, b, c, d] = x86::transpose(avx2, rows);
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let a = a.split();
    let b = b.split();
    let c = c.split();
    let d = d.split();
    let [e, f, g, h] = transpose_half([a.1, b.1, c.1, d.1]);
    let [a, b, c, d] = transpose_half([a.0, b.0, c.0, d.0]);
    [a.combine(e), b.combine(f), c.combine(g), d.combine(h)]
}

#[inline(always)]
fn transpose_half<S: Simd>([a, b, c, d]: [u32x4<S>; 4]) -> [u32x4<S>; 4] {
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    let (first, second) = ac_low.interleave(bd_low);
    let (third, fourth) = ac_high.interleave(bd_high);
    [first, second, third, fourth]
}

/// Starts an item, which need not exist, on its way into the cache.
#[inline(always)]
#[allow(unused_variables, reason = "only x86 has a stable way to ask")]
pub(crate) fn prefetch<S: Simd, T>(simd: S, item: *const T) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = simd.level().as_avx2() {
        x86::prefetch(avx2, item.cast());
    }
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

    /// Each pixel's alpha, in all four of its channels.
    #[inline(always)]
    pub(crate) fn alphas(pixels: u32x8<S>) -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = pixels.simd.level().as_avx2() {
            let both = u16x16::load_array(pixels.simd, x86::alphas(avx2, pixels.to_array()));
            return Self { red_blue: both, green_alpha: both };
        }
        Self::factor(pixels >> 24)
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
        Self {
            red_blue: divide_by_255(self.red_blue),
            green_alpha: divide_by_255(self.green_alpha),
        }
        .packed()
    }

    #[inline(always)]
    pub(crate) fn packed(self) -> u32x8<S> {
        (self.red_blue | (self.green_alpha << 8)).bitcast()
    }
}
