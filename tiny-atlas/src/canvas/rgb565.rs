//! Integer sprites onto a 16-bit canvas, from the formats that need no blending.
//!
//! All of it is inlined, so that a page's byte order and depth are constants in its loops.

use tiny_atlas_format::color::OPAQUE_FROM;

use super::{Layout, Surface};
use crate::draw::Screen565;
use crate::pixels::{Keyed, Paletted, Pixels};
use crate::{DrawList, Int};

/// False if the format has no such path, and nothing was drawn.
#[inline(always)]
pub(super) fn draw<L: Layout>(
    page: &impl Pixels,
    list: DrawList<'_, Int>,
    to: &mut Surface<'_, L>,
) -> bool {
    match (page.as_keyed(), page.as_paletted()) {
        (Some(page), _) => draw_keyed(page, list, to),
        (_, Some(page)) if page.bits == 8 => draw_paletted::<L, 256>(page, list, to),
        (_, Some(page)) => draw_paletted::<L, 16>(page, list, to),
        (None, None) => return false,
    }
    true
}

#[inline(always)]
fn draw_keyed<L: Layout>(page: Keyed<'_>, list: DrawList<'_, Int>, to: &mut Surface<'_, L>) {
    let (window, is_big_endian) =
        (list.window(to.bounds), bytemuck::bytes_of(&L::from_rgb565(1))[0] == 0);
    let screen =
        Screen565 { bytes: bytemuck::cast_slice_mut(to.pixels), bounds: to.bounds, is_big_endian };
    if list.paint_zoomed(window, page, screen) {
        return;
    }
    for blit in list.whole_blits(window) {
        to.for_each_row(
            &blit,
            #[inline(always)]
            |first, row| match blit.step_x {
                // The usual case, without a check of each index.
                1 => {
                    for (&from, to) in page.pixels.get(first..).unwrap_or_default().iter().zip(row)
                    {
                        if let Some(color) = page.color(from) {
                            *to = L::from_rgb565(color);
                        }
                    }
                }
                step => copy_opaque::<L>(
                    first,
                    step,
                    row,
                    #[inline(always)]
                    |at| page.get(at),
                ),
            },
        );
    }
}

/// Converts the palette once, into `N` entries on the stack, rather than at every pixel.
#[inline(always)]
fn draw_paletted<L: Layout, const N: usize>(
    page: Paletted<'_>,
    list: DrawList<'_, Int>,
    to: &mut Surface<'_, L>,
) {
    let mut table = [None; N];
    for (entry, color) in table.iter_mut().zip(page.palette) {
        *entry = (color.a >= OPAQUE_FROM).then(|| color.to_rgb565());
    }
    for blit in list.blits(to.bounds) {
        to.for_each_row(
            &blit,
            #[inline(always)]
            |first, row| {
                copy_opaque::<L>(
                    first,
                    blit.step_x,
                    row,
                    #[inline(always)]
                    |at| *table.get(page.entry(at)?)?,
                );
            },
        );
    }
}

/// Fills a row from every `step`th texel, leaving it alone where `color` gives none.
#[inline(always)]
fn copy_opaque<L: Layout>(
    mut texel: usize,
    step: isize,
    row: &mut [L::Pixel],
    color: impl Fn(usize) -> Option<u16>,
) {
    for pixel in row {
        if let Some(color) = color(texel) {
            *pixel = L::from_rgb565(color);
        }
        texel = texel.wrapping_add_signed(step);
    }
}
