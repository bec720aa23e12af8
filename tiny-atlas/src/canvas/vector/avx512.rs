//! Sixteen plain texels at a time, which halves the instructions of the commonest blit.

#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

use fearless_simd::kernel;

use super::Pixel;

/// Where in a texel's word each byte of a shuffle comes from. A byte of 0x80 or more is 0.
const AS_XRGB: u32 = 0x8000_0102;
const ALPHA_IN_BOTH_HALVES: u32 = 0x8003_8003;

/// Those choices for each of the four texels in 16 bytes.
const fn shuffle(choices: u32) -> [u32; 16] {
    let mut words = [0; 16];
    let mut at = 0;
    while at < 16 {
        words[at] = choices + 0x0404_0404 * (at as u32 % 4);
        at += 1;
    }
    words
}

/// What is known when a blit is compiled.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) is_hard: bool,
    pub(super) is_flipped: bool,
    pub(super) is_xrgb: bool,
}

kernel!(
    /// As `Brush::put_group`. Only the lanes that are `inside` are drawn.
    #[inline(always)]
    pub(super) fn put(
        avx512: Avx512,
        texels: &[Pixel; 16],
        pixels: &mut [Pixel; 16],
        inside: u16,
        way: Way,
    ) -> bool {
        let (mut source, target): (__m512i, __m512i) =
            (bytemuck::cast(*texels), bytemuck::cast(*pixels));
        if way.is_flipped {
            source = _mm512_permutexvar_epi32(
                _mm512_set_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
                source,
            );
        }
        let color = if way.is_xrgb {
            _mm512_shuffle_epi8(source, bytemuck::cast(const { shuffle(AS_XRGB) }))
        } else {
            source
        };
        if way.is_hard {
            let opaque = _mm512_mask_cmpge_epu32_mask(
                inside,
                source,
                _mm512_set1_epi32(0xff00_0000_u32 as i32),
            );
            if opaque != _mm512_mask_test_epi32_mask(inside, source, source) {
                return false;
            }
            let unused =
                _mm512_and_si512(target, _mm512_set1_epi32(if way.is_xrgb { -1 << 24 } else { 0 }));
            *pixels = bytemuck::cast(_mm512_mask_or_epi32(target, opaque, color, unused));
            return true;
        }
        let low_bytes = _mm512_set1_epi16(255);
        let clearness = _mm512_xor_si512(
            _mm512_shuffle_epi8(source, bytemuck::cast(const { shuffle(ALPHA_IN_BOTH_HALVES) })),
            low_bytes,
        );
        // Times 255, the unused byte stays as it is.
        let unused = _mm512_set1_epi32(if way.is_xrgb { 255 << 16 } else { 0 });
        let even = _mm512_mullo_epi16(_mm512_and_si512(target, low_bytes), clearness);
        let odd =
            _mm512_mullo_epi16(_mm512_srli_epi16::<8>(target), _mm512_or_si512(clearness, unused));
        let even = _mm512_mulhi_epu16(
            _mm512_add_epi16(even, _mm512_set1_epi16(128)),
            _mm512_set1_epi16(257),
        );
        let odd = _mm512_mulhi_epu16(
            _mm512_add_epi16(odd, _mm512_set1_epi16(128)),
            _mm512_set1_epi16(257),
        );
        let sum = _mm512_adds_epu8(color, _mm512_or_si512(even, _mm512_slli_epi16::<8>(odd)));
        *pixels = bytemuck::cast(_mm512_mask_mov_epi32(target, inside, sum));
        true
    }
);
