//! Paints a pixel at a time: any format onto any layout, and the reference for `vector`.

use super::paint::Paint;
use super::shape::{Mapping, Painter, paint_list};
use super::{Layout, Surface};
use crate::pixels::Pixels;
use crate::{Blit, DrawList, Filter, Kind};

pub(super) fn draw<K: Kind, L: Layout>(
    page: &impl Pixels,
    list: DrawList<'_, K>,
    surface: &mut Surface<'_, L>,
) {
    paint_list(list, surface.bounds, &mut Scalar { page, surface });
}

struct Scalar<'a, 'b, P, L: Layout> {
    page: &'a P,
    surface: &'a mut Surface<'b, L>,
}

impl<P: Pixels, L: Layout> Painter for Scalar<'_, '_, P, L> {
    #[inline(always)]
    fn blit(&mut self, blit: &Blit, paint: &Paint) {
        let is_plain = *paint == Paint::PLAIN;
        self.surface.for_each_row(blit, |mut index, row| {
            for pixel in row {
                match self.page.rgba(index) {
                    texel @ [.., 255] if is_plain => *pixel = L::from_rgba(texel, *pixel),
                    texel => put::<L>(pixel, texel, paint),
                }
                index = index.wrapping_add_signed(blit.step_x);
            }
        });
    }

    fn map(&mut self, mapping: &Mapping, paint: &Paint) {
        for_each_sample(self.page, mapping, |x, y, texel| {
            let index = self.surface.index(x, y);
            put::<L>(&mut self.surface.pixels[index], texel, paint);
        });
    }
}

/// Gives `put` each pixel that a mapping covers, with its texel.
#[inline(always)]
pub(super) fn for_each_sample(
    page: &impl Pixels,
    mapping: &Mapping,
    mut put: impl FnMut(i32, i32, [u8; 4]),
) {
    for y in mapping.bounds.y..mapping.bounds.bottom() {
        let (base, [from, to]) = mapping.row(y as f32);
        for x in from as i32..to as i32 {
            let ([u, v], true) = mapping.sample(x as f32, base) else { continue };
            let texel = match mapping.filter {
                Filter::Nearest => page.rgba(mapping.texels.at(u as i32, v as i32)),
                Filter::Linear => linear(page, mapping, u, v),
            };
            put(x, y, texel);
        }
    }
}

/// Mixes four pixels of the canvas, with weights in 256ths.
fn linear(page: &impl Pixels, mapping: &Mapping, u: f32, v: f32) -> [u8; 4] {
    let [u, v] = [u, v].map(|at| (at * 256.0 + 128.5) as i32);
    let pixel = |x: i32, y: i32| {
        let (x, y) = (x.min(mapping.last[0]).max(0), y.min(mapping.last[1]).max(0));
        let [[left, top], [right, bottom]] = mapping.stored;
        let is_stored = (left..=right).contains(&x) && (top..=bottom).contains(&y);
        if is_stored { page.rgba(mapping.texels.at(x, y)) } else { [0; 4] }
    };
    let row = |y| mix(pixel((u >> 8) - 1, y), pixel(u >> 8, y), u & 255);
    mix(row((v >> 8) - 1), row(v >> 8), v & 255)
}

fn mix(from: [u8; 4], to: [u8; 4], weight: i32) -> [u8; 4] {
    core::array::from_fn(|at| {
        ((i32::from(from[at]) * (256 - weight) + i32::from(to[at]) * weight + 128) >> 8) as u8
    })
}

#[inline(always)]
fn put<L: Layout>(pixel: &mut L::Pixel, texel: [u8; 4], paint: &Paint) {
    if texel != [0; 4] {
        *pixel = L::from_rgba(paint.blend(paint.shade(texel), L::to_rgba(*pixel)), *pixel);
    }
}
