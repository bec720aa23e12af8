//! Integer sprites under a whole-number zoom.

use super::blit::{Blit, Source, extents};
use crate::pixels::Keyed;
use crate::sheet::row;
use crate::{Anchor, FrameRow, IntSprite, Rect};

/// How many sprites are snapped at a time, on the stack. A console's has a few kilobytes.
const CHUNK: usize = if cfg!(all(feature = "std", not(target_os = "none"))) { 1024 } else { 8 };

/// Room for the sprites that [`snap_to_pixels`] makes. It is filled only when there are some.
pub(crate) type SnappedSprites = Option<[IntSprite; CHUNK]>;

/// The work of zooming, behind pointers so that a program that never zooms links none of it.
#[derive(Debug)]
pub(crate) struct Zoomer {
    pub(super) snap_to_pixels:
        for<'a> fn(&'a [IntSprite], &[FrameRow], &'a mut SnappedSprites) -> &'a [IntSprite],
    pub(super) next_texel: fn(&mut Magnified<'_>) -> Option<Blit>,
    pub(super) paint_keyed: fn(Source<'_>, Rect, u8, Keyed<'_>, Screen565<'_>),
}

/// There is only one.
impl PartialEq for Zoomer {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Zoomer {
    pub(super) const ALL: Self =
        Self { snap_to_pixels, next_texel: |texels| texels.next(), paint_keyed };
}

/// One or more of the first `sprites`, each with its anchor on a whole pixel.
///
/// Scaled as floats, a sprite that is anchored between two pixels would leave the grid that the
/// others are on. Anchored at its corner, it is in the same place in every form of the list.
fn snap_to_pixels<'a>(
    sprites: &'a [IntSprite],
    frames: &[FrameRow],
    room: &'a mut SnappedSprites,
) -> &'a [IntSprite] {
    let is_on_a_pixel = |sprite: &&IntSprite| {
        let eighths = sprite.flags.anchor_eighths(row(frames, sprite.frame.index()));
        eighths.map(|at| at & 7) == [0; 2]
    };
    let unchanged = sprites.iter().take_while(is_on_a_pixel).count();
    let len = sprites.len().min(CHUNK);
    if unchanged >= len {
        return &sprites[..unchanged];
    }
    let snapped = &mut room.insert([IntSprite::EMPTY; CHUNK])[..len];
    for (snapped, sprite) in snapped.iter_mut().zip(sprites) {
        let frame = row(frames, sprite.frame.index());
        let canvas = Rect::new(0, 0, frame.canvas_width.into(), frame.canvas_height.into());
        let Rect { x, y, .. } = sprite.place(frame, canvas);
        *snapped = match (i16::try_from(x), i16::try_from(y)) {
            (Ok(x), Ok(y)) => sprite.anchor(Anchor::TopLeft).at(x, y),
            _ => *sprite,
        };
    }
    snapped
}

/// 16-bit pixels, and the part of the screen that they hold.
pub(crate) struct Screen565<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) bounds: Rect,
    pub(crate) is_big_endian: bool,
}

fn paint_keyed(source: Source<'_>, window: Rect, zoom: u8, page: Keyed<'_>, screen: Screen565<'_>) {
    let Screen565 { bytes, bounds, is_big_endian } = screen;
    let sprites = Magnified::new(source, window, zoom);
    let key = if page.is_big_endian { page.key.to_be_bytes() } else { page.key.to_le_bytes() };
    // A small processor moves a pair of bytes at once only if it is aligned.
    match (bytemuck::try_cast_slice(page.pixels), bytemuck::try_cast_slice_mut(bytes)) {
        (Ok(from), Ok(to)) if page.is_big_endian == is_big_endian => {
            sprites.paint((from, u16::from_ne_bytes(key)), |it| it, (to, bounds))
        }
        _ => {
            let stored =
                |[a, b]: [u8; 2]| if page.is_big_endian == is_big_endian { [a, b] } else { [b, a] };
            sprites.paint((page.pixels, key), stored, (bytes.as_chunks_mut().0, bounds));
        }
    }
}

/// Gives each texel but the `key` so many pixels of a `row`, and the first one fewer if it is cut off.
#[inline(never)]
fn widen<T: Copy + PartialEq>(
    (page, key): (&[T], T),
    (mut texel, step): (usize, isize),
    [mut len, zoom]: [usize; 2],
    stored: impl Fn(T) -> T,
    mut row: &mut [T],
) {
    while !row.is_empty() {
        let (own, rest) = row.split_at_mut(len.min(row.len()));
        if let Some(&color) = page.get(texel).filter(|&&it| it != key) {
            own.iter_mut().for_each(|it| *it = stored(color));
        }
        (texel, len, row) = (texel.wrapping_add_signed(step), zoom, rest);
    }
}

/// The same for whole texels at a zoom of 2, and both of their rows.
#[inline(never)]
fn double<T: Copy + PartialEq>(
    (page, key): (&[T], T),
    (mut texel, step): (usize, isize),
    stored: impl Fn(T) -> T,
    rows: [&mut [T]; 2],
) {
    let [upper, lower] = rows.map(|it| it.as_chunks_mut::<2>().0);
    for (upper, lower) in upper.iter_mut().zip(lower) {
        if let Some(&color) = page.get(texel).filter(|&&it| it != key) {
            (*upper, *lower) = ([stored(color); 2], [stored(color); 2]);
        }
        texel = texel.wrapping_add_signed(step);
    }
}

/// A blit for each texel of each sprite.
pub(super) struct Magnified<'a> {
    source: Source<'a>,
    window: Rect,
    zoom: u8,
    /// The next sprite.
    index: usize,
    /// The last one's blit as if there were no zoom, and its next column and row.
    whole: Option<(Blit, [u32; 2])>,
}

impl<'a> Magnified<'a> {
    #[inline(always)]
    pub(super) fn new(source: Source<'a>, window: Rect, zoom: u8) -> Self {
        Self { source, window, zoom, index: 0, whole: None }
    }

    /// Paints all but a `page`'s key on some `pixels`, in the form that `stored` gives.
    #[inline(always)]
    fn paint<T: Copy + PartialEq>(
        mut self,
        page: (&[T], T),
        stored: impl Fn(T) -> T + Copy,
        (pixels, bounds): (&mut [T], Rect),
    ) {
        let zoom = usize::from(self.zoom);
        let stride = bounds.width as usize;
        while let Some(Blit { target, mut first, step_x, step_y, .. }) = self.next_sprite() {
            let [x, y] = [target.x, target.y].map(|it| it * zoom as i32);
            let whole = Rect::new(x, y, target.width * zoom as u32, target.height * zoom as u32);
            let Some(seen) = whole.intersection(self.window) else { continue };
            let [first_len, mut rows] = [seen.x - x, seen.y - y].map(|cut| zoom - cut as usize);
            let [width, mut rows_left] = [seen.width as usize, seen.height as usize];
            let mut start = (seen.y - bounds.y) as usize * stride + (seen.x - bounds.x) as usize;
            while rows_left > 0 {
                rows = rows.min(rows_left);
                let rest = pixels.get_mut(start..).unwrap_or_default();
                if [zoom, first_len, rows, width % 2] == [2, 2, 2, 0] {
                    let (upper, lower) = rest.split_at_mut(stride);
                    double(page, (first, step_x), stored, [&mut upper[..width], lower]);
                } else {
                    for at in 0..rows {
                        widen(
                            page,
                            (first, step_x),
                            [first_len, zoom],
                            stored,
                            &mut rest[at * stride..][..width],
                        );
                    }
                }
                (first, start) = (first.wrapping_add_signed(step_y), start + rows * stride);
                (rows, rows_left) = (zoom, rows_left - rows);
            }
        }
    }

    fn next_sprite(&mut self) -> Option<Blit> {
        let window = Some(self.window).filter(|it| !it.is_empty())?;
        let zoom = i32::from(self.zoom);
        let [x, y] = [window.x, window.y].map(|it| it.div_euclid(zoom));
        let [right, bottom] =
            [window.right(), window.bottom()].map(|it| (it - 1).div_euclid(zoom) + 1);
        let unzoomed = Rect::new(x, y, right.abs_diff(x), bottom.abs_diff(y));
        self.source.sprites.get(self.index..)?.iter().find_map(|sprite| {
            self.index += 1;
            self.source.blit(self.index - 1, sprite, extents(unzoomed))
        })
    }
}

impl Iterator for Magnified<'_> {
    type Item = Blit;

    #[inline]
    fn next(&mut self) -> Option<Blit> {
        let (whole, [column, row]) = self.whole.or_else(|| Some((self.next_sprite()?, [0; 2])))?;
        let next = if column + 1 < whole.target.width { [column + 1, row] } else { [0, row + 1] };
        self.whole = (next[1] < whole.target.height).then_some((whole, next));
        let [x, y] = [whole.target.x + column as i32, whole.target.y + row as i32]
            .map(|it| it * i32::from(self.zoom));
        let target =
            Rect::new(x, y, self.zoom.into(), self.zoom.into()).intersection(self.window)?;
        Some(whole.magnified([column, row], target))
    }
}
