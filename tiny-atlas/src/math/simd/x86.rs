//! AVX2 instructions that the portable vectors lack. Each caller has a portable way as well.

#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

use fearless_simd::kernel;

kernel!(
    /// The top 16 bits of each lane times 257.
    #[inline(always)]
    pub(super) fn times_257_high(avx2: Avx2, lanes: [u16; 16]) -> [u16; 16] {
        bytemuck::cast(_mm256_mulhi_epu16(bytemuck::cast(lanes), _mm256_set1_epi16(257)))
    }
);

kernel!(
    /// Asks for the cache line at `address`, which need not be valid.
    #[inline(always)]
    pub(super) fn prefetch(avx2: Avx2, address: *const i8) {
        #[allow(unsafe_code, unused_unsafe, reason = "Rust 1.91 still marks it unsafe")]
        // SAFETY: it is only a hint, which reads nothing and cannot fault.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(address)
        };
    }
);

kernel!(
    /// Transposes the four low halves, and the four high halves.
    #[inline(always)]
    pub(super) fn transpose(avx2: Avx2, rows: [[u32; 8]; 4]) -> [[u32; 8]; 4] {
        let [a, b, c, d] = bytemuck::cast(rows);
        let ab_low = _mm256_unpacklo_epi32(a, b);
        let ab_high = _mm256_unpackhi_epi32(a, b);
        let cd_low = _mm256_unpacklo_epi32(c, d);
        let cd_high = _mm256_unpackhi_epi32(c, d);
        bytemuck::cast([
            _mm256_unpacklo_epi64(ab_low, cd_low),
            _mm256_unpackhi_epi64(ab_low, cd_low),
            _mm256_unpacklo_epi64(ab_high, cd_high),
            _mm256_unpackhi_epi64(ab_high, cd_high),
        ])
    }
);

kernel!(
    /// The lane of `values` that each of `lanes` names.
    #[inline(always)]
    pub(super) fn permute(avx2: Avx2, values: [u32; 8], lanes: [i32; 8]) -> [u32; 8] {
        bytemuck::cast(_mm256_permutevar8x32_epi32(bytemuck::cast(values), bytemuck::cast(lanes)))
    }
);

kernel!(
    /// The top byte of each pixel, in both of its halves.
    #[inline(always)]
    pub(super) fn alphas(avx2: Avx2, pixels: [u32; 8]) -> [u16; 16] {
        // A byte of 0x80 chooses zero.
        const CHOICES: [u16; 8] = [0x8003, 0x8003, 0x8007, 0x8007, 0x800b, 0x800b, 0x800f, 0x800f];
        bytemuck::cast(_mm256_shuffle_epi8(bytemuck::cast(pixels), bytemuck::cast([CHOICES; 2])))
    }
);
