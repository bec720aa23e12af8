//! Finds art whose texels are each opaque or clear, which needs choosing instead of blending.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::brush::{keep, load};
use super::{LANE_NUMBERS, Pixel};
use crate::Blit;
use crate::math::simd::gather;

/// What one list has found out about the areas of its page that it drew last.
#[derive(Default)]
pub(super) struct Edges([(Area, bool); 32]);

/// The top-left texel, the width and the height.
type Area = [u32; 3];

impl Edges {
    #[inline(always)]
    pub(super) fn are_hard<S: Simd>(&mut self, simd: S, blit: &Blit, page: &[Pixel]) -> bool {
        // Art that is stored turned is gathered, which costs more than blending it.
        if blit.step_x.abs() != 1 {
            return false;
        }
        let (width, height) = (blit.target.width, blit.target.height);
        let far = |step: isize, side: u32| if step < 0 { side as usize - 1 } else { 0 };
        let area =
            [blit.texel(far(blit.step_x, width), far(blit.step_y, height)) as u32, width, height];
        let known = &mut self.0[(area[0].wrapping_mul(0x9e37_79b1) >> 27) as usize];
        if known.0 != area {
            *known = (area, scan(simd, area, page, blit.step_y.unsigned_abs()));
        }
        known.1
    }
}

#[inline(always)]
fn scan<S: Simd>(simd: S, [first, width, height]: Area, page: &[Pixel], stride: usize) -> bool {
    let lanes = i32x8::load_array(simd, LANE_NUMBERS);
    for y in 0..height as usize {
        let Some(row) = page.get(first as usize + y * stride..) else { return false };
        let mut softness = u32x8::splat(simd, 0);
        for x in (0..width as usize).step_by(8) {
            let texels = match row.get(x..).and_then(<[_]>::first_chunk) {
                Some(texels) => load(simd, texels),
                None => gather(page, lanes + (page.len() - row.len() + x) as i32),
            };
            let texels = keep(lanes.simd_lt(width as i32 - x as i32), texels);
            let hardened = keep(texels.bitcast::<i32x8<S>>().simd_lt(0), texels | 0xff00_0000);
            softness |= texels ^ hardened;
        }
        if !softness.simd_eq(0).all_true() {
            return false;
        }
    }
    true
}
