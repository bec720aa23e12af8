//! Keyed 16-bit pixels onto a 16-bit canvas, sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, i16x16, u8x32, u16x16};

use crate::canvas::{Layout, Rgb565Be, Surface};
use crate::math::simd::{self, Kernel};
use crate::pixels::Keyed;
use crate::{Blit, DrawList, Int};

const LANE_NUMBERS: [i16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Draws onto a layout of two bytes. False if `level` has no vectors, and nothing was drawn.
#[inline]
pub(in crate::canvas) fn draw<L: Layout>(
    level: Level,
    page: Keyed<'_>,
    list: DrawList<'_, Int>,
    surface: &mut Surface<'_, L>,
) -> bool {
    let must_swap = page.is_big_endian != (bytemuck::bytes_of(&L::from_rgb565(1))[0] == 0);
    let surface =
        Surface { pixels: bytemuck::cast_slice_mut(surface.pixels), bounds: surface.bounds };
    let key = if page.is_big_endian { page.key.to_be_bytes() } else { page.key.to_le_bytes() };
    run(level, &mut Job { page: page.pixels, key, must_swap, list, surface })
}

/// Not generic, so that it is compiled once, with this crate's own optimisation.
fn run(level: Level, job: &mut Job<'_>) -> bool {
    simd::run(level, job)
}

/// Both sides as pairs of bytes, whatever their order.
struct Job<'a> {
    page: &'a [[u8; 2]],
    key: [u8; 2],
    must_swap: bool,
    list: DrawList<'a, Int>,
    surface: Surface<'a, Rgb565Be>,
}

impl Kernel for Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S) {
        for blit in self.list.blits(self.surface.bounds) {
            let done = match (blit.step_x, self.must_swap) {
                (1, false) => simd.vectorize(
                    #[inline(always)]
                    || self.rows::<S, false, false>(simd, &blit),
                ),
                (1, true) => simd.vectorize(
                    #[inline(always)]
                    || self.rows::<S, false, true>(simd, &blit),
                ),
                (-1, false) => simd.vectorize(
                    #[inline(always)]
                    || self.rows::<S, true, false>(simd, &blit),
                ),
                (-1, true) => simd.vectorize(
                    #[inline(always)]
                    || self.rows::<S, true, true>(simd, &blit),
                ),
                _ => 0,
            };
            self.one_by_one(&blit, done);
        }
    }
}

impl Job<'_> {
    /// Draws rows until one's last chunk would leave the page or the canvas, and counts them.
    #[inline(always)]
    fn rows<S: Simd, const IS_FLIPPED: bool, const MUST_SWAP: bool>(
        &mut self,
        simd: S,
        blit: &Blit,
    ) -> usize {
        let chunks = (blit.target.width as usize).div_ceil(16);
        let stride = self.surface.bounds.width as usize;
        let len = chunks * 16;
        let key = u16::from_ne_bytes(self.key);
        let is_past_end = i16x16::load_array(simd, LANE_NUMBERS)
            .simd_ge((blit.target.width as usize + 16 - len) as i16);
        let mut start = self.surface.index(blit.target.x, blit.target.y);
        let pixels = &mut *self.surface.pixels;
        let mut first = if IS_FLIPPED { blit.first.wrapping_sub(len - 1) } else { blit.first };
        let page = self.page;
        let height = blit.target.height as usize;
        let step_y = blit.step_y;
        let (Some(last_first), Some(last_start)) =
            (page.len().checked_sub(len), pixels.len().checked_sub(len))
        else {
            return 0;
        };
        for y in 0..height {
            if first > last_first || start > last_start {
                return y;
            }
            let texels = page[first..][..len].as_chunks().0;
            let row = pixels[start..][..len].as_chunks_mut().0;
            for (at, target) in row.iter_mut().enumerate() {
                let source = if IS_FLIPPED {
                    load(simd, &texels[chunks - 1 - at]).reverse()
                } else {
                    load(simd, &texels[at])
                };
                let is_clear = if at + 1 == chunks {
                    source.simd_eq(key) | is_past_end
                } else {
                    source.simd_eq(key)
                };
                let source = if MUST_SWAP { source.swap_bytes() } else { source };
                *target = bytemuck::cast(is_clear.select(load(simd, target), source).to_array());
            }
            first = first.wrapping_add_signed(step_y);
            start += stride;
        }
        height
    }

    #[inline(always)]
    fn one_by_one(&mut self, blit: &Blit, first_row: usize) {
        for y in first_row..blit.target.height as usize {
            let start = self.surface.index(blit.target.x, blit.target.y + y as i32);
            for (x, pixel) in
                self.surface.pixels[start..][..blit.target.width as usize].iter_mut().enumerate()
            {
                if let Some(&[a, b]) = self.page.get(blit.texel(x, y)).filter(|&&it| it != self.key)
                {
                    *pixel = if self.must_swap { [b, a] } else { [a, b] };
                }
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, pixels: &[[u8; 2]; 16]) -> u16x16<S> {
    u8x32::load_array_ref(simd, bytemuck::cast_ref(pixels)).bitcast()
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::Rect;
    use crate::canvas::Rgb565Words;
    use crate::pixels::{Pixels, Rgb565};
    use crate::testing::{levels, with_random_int_list};

    fn compare<L: Layout<Pixel: PartialEq>, const BIG_ENDIAN: bool>() {
        let mut changed = 0;
        for seed in 0..100 {
            let mut random = fastrand::Rng::with_seed(seed);
            let page = Rgb565::<BIG_ENDIAN>::compiled(
                Vec::from_iter((0..40 * 40 * 2).map(|_| random.u8(1..4))).leak(),
                [40, 40],
                0x0102,
            );
            let bounds = Rect::new(random.i32(-9..9), random.i32(-9..9), random.u32(1..50), 40);
            let noise = Vec::from_iter((0..bounds.width * 40).map(|_| random.u16(..)));
            let before: &[L::Pixel] = bytemuck::cast_slice(&noise);
            with_random_int_list(seed, |list| {
                let mut expected = before.to_vec();
                crate::canvas::rgb565::draw(
                    &page,
                    list,
                    &mut Surface::<L> { pixels: &mut expected, bounds },
                );
                changed += usize::from(expected != before);
                for level in levels() {
                    let mut actual = before.to_vec();
                    assert!(draw(
                        level,
                        page.as_keyed().unwrap(),
                        list,
                        &mut Surface::<L> { pixels: &mut actual, bounds }
                    ));
                    assert!(actual == expected, "seed {seed} at {level:?}");
                }
            });
        }
        assert!(changed > 80, "only {changed} scenes drew anything");
    }

    #[test]
    fn vectors_give_the_scalar_bits_in_any_byte_order() {
        compare::<Rgb565Words, false>();
        compare::<Rgb565Words, true>();
        compare::<Rgb565Be, false>();
        compare::<Rgb565Be, true>();
    }
}
