//! Integer sprites onto a 16-bit canvas, from the formats that need no blending.
//!
//! A page's byte order and depth are constants in its loops.

use tiny_atlas_format::color::OPAQUE_FROM;

use super::{Layout, Rgb565Be, Rgb565Words, Surface};
use crate::draw::Screen565;
use crate::pixels::{Coverage, Keyed, Paletted, Pixels};
use crate::{Blit, DrawList, Int, Rect};

/// False if the format has no such path, and nothing was drawn.
#[inline(always)]
pub(super) fn draw<L: Layout>(
    page: &impl Pixels,
    list: DrawList<'_, Int>,
    to: &mut Surface<'_, L>,
) -> bool {
    match (page.as_keyed(), page.as_paletted()) {
        (Some(keyed), _) => draw_keyed(keyed, page, list, to),
        (_, Some(page)) if page.bits == 8 => draw_paletted::<L, 256>(page, list, to),
        (_, Some(page)) => draw_paletted::<L, 16>(page, list, to),
        (None, None) => return false,
    }
    true
}

#[inline(always)]
fn draw_keyed<L: Layout>(
    page: Keyed<'_>,
    pixels: &impl Pixels,
    list: DrawList<'_, Int>,
    to: &mut Surface<'_, L>,
) {
    let bounds = to.bounds;
    let is_big_endian = bytemuck::bytes_of(&L::from_rgb565(1))[0] == 0;
    let screen = Screen565 { bytes: bytemuck::cast_slice_mut(to.pixels), bounds, is_big_endian };
    let window = list.window(bounds);
    if list.paint_zoomed(window, page, screen) {
        return;
    }
    let key = if page.is_big_endian { page.key.to_be_bytes() } else { page.key.to_le_bytes() };
    let must_swap = page.is_big_endian != is_big_endian;
    // A small processor loads a pair of bytes at once only if it is aligned.
    match (bytemuck::try_cast_slice(page.pixels), bytemuck::try_cast_slice_mut(to.pixels)) {
        (Ok(from), Ok(words)) => {
            let key = u16::from_ne_bytes(key);
            let to = Surface::<Rgb565Words> { pixels: words, bounds };
            match must_swap {
                true => copy_keyed(from, key, u16::swap_bytes, pixels, (list, window), to),
                false => copy_keyed(from, key, |it| it, pixels, (list, window), to),
            }
        }
        _ => {
            let to = Surface::<Rgb565Be> { pixels: bytemuck::cast_slice_mut(to.pixels), bounds };
            match must_swap {
                true => copy_keyed(page.pixels, key, |[a, b]| [b, a], pixels, (list, window), to),
                false => copy_keyed(page.pixels, key, |it| it, pixels, (list, window), to),
            }
        }
    }
}

/// Copies each texel of `page` but `key`, in the form that `stored` gives.
#[inline(always)]
fn copy_keyed<L: Layout<Pixel: PartialEq>>(
    page: &[L::Pixel],
    key: L::Pixel,
    stored: impl Fn(L::Pixel) -> L::Pixel + Copy,
    pixels: &impl Pixels,
    (list, window): (DrawList<'_, Int>, Rect),
    mut to: Surface<'_, L>,
) {
    for blit in list.whole_blits(window) {
        let is_opaque = match pixels.coverage(list.frames(), blit.frame) {
            Coverage::Empty => continue,
            coverage => coverage == Coverage::Opaque,
        };
        let mut rest = blit;
        while is_opaque && blit.step_x == 1 && rest.target.width >= BAND as u32 {
            copy_band(page, &rest, &mut to, stored);
            rest.first += BAND;
            rest.target.x += BAND as i32;
            rest.target.width -= BAND as u32;
        }
        if !is_opaque || rest.target.width > 0 {
            to.for_each_row(
                &rest,
                #[inline(always)]
                |first, row| copy_keyed_row(page, first, blit.step_x, row, key, stored),
            );
        }
    }
}

/// How many columns of an opaque frame are copied at a time.
const BAND: usize = 8;

// Neither is inlined, so that its loop has the few registers of a Cortex-M0 to itself.

/// Copies the first columns of a blit that is neither turned nor flipped in x.
#[inline(never)]
fn copy_band<L: Layout>(
    page: &[L::Pixel],
    blit: &Blit,
    surface: &mut Surface<'_, L>,
    stored: impl Fn(L::Pixel) -> L::Pixel,
) {
    let mut first = blit.first;
    let mut start = surface.index(blit.target.x, blit.target.y);
    let step = blit.step_y;
    let stride = surface.bounds.width as usize;
    let target = &mut *surface.pixels;
    let (Some(last_first), Some(last_start)) =
        (page.len().checked_sub(BAND), target.len().checked_sub(BAND))
    else {
        return;
    };
    for _ in 0..blit.target.height {
        if first > last_first || start > last_start {
            return;
        }
        let (Some(from), Some(to)) =
            (page.get(first..first + BAND), target.get_mut(start..start + BAND))
        else {
            return;
        };
        // Copied in any plainer way, they would go to a `memcpy` that is large and slow to start.
        to[0] = stored(from[0]);
        to[1] = stored(from[1]);
        to[2] = stored(from[2]);
        to[3] = stored(from[3]);
        to[4] = stored(from[4]);
        to[5] = stored(from[5]);
        to[6] = stored(from[6]);
        to[7] = stored(from[7]);
        first = first.wrapping_add_signed(step);
        start += stride;
    }
}

#[inline(never)]
fn copy_keyed_row<T: Copy + PartialEq>(
    page: &[T],
    first: usize,
    step: isize,
    row: &mut [T],
    key: T,
    stored: impl Fn(T) -> T,
) {
    copy_opaque(
        first,
        step,
        row,
        #[inline(always)]
        |at| page.get(at).copied().filter(|&it| it != key).map(&stored),
    );
}

/// Converts the palette or a bank of it once, into `N` entries on the stack, rather than at every pixel.
#[inline(always)]
fn draw_paletted<L: Layout, const N: usize>(
    page: Paletted<'_>,
    list: DrawList<'_, Int>,
    to: &mut Surface<'_, L>,
) {
    let mut table = [None; N];
    let mut converted = None;
    for blit in list.blits(to.bounds) {
        let start = page.bank_start(blit.first);
        if converted.replace(start) != Some(start) {
            table.fill(None);
            for (entry, color) in table.iter_mut().zip(page.palette.iter().skip(start)) {
                *entry = (color.a >= OPAQUE_FROM).then(|| color.to_rgb565());
            }
        }
        to.for_each_row(
            &blit,
            #[inline(always)]
            |first, row| {
                copy_opaque(
                    first,
                    blit.step_x,
                    row,
                    #[inline(always)]
                    |at| table.get(page.entry(at)?)?.map(L::from_rgb565),
                );
            },
        );
    }
}

/// Fills a row from every `step`th texel, leaving it alone where `color` gives none.
#[inline(always)]
fn copy_opaque<T>(
    mut texel: usize,
    step: isize,
    row: &mut [T],
    color: impl Fn(usize) -> Option<T>,
) {
    for pixel in row {
        if let Some(color) = color(texel) {
            *pixel = color;
        }
        texel = texel.wrapping_add_signed(step);
    }
}
