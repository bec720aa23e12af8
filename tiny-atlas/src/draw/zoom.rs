//! A whole-number zoom, in the forms that a backend knew before there was one.

use super::blit::{Blit, Source};
use crate::pixels::Keyed;
use crate::sheet::row;
use crate::{Anchor, FrameRow, IntSprite, Rect};

/// How many sprites are aligned at a time, on the stack.
const CHUNK: usize = if cfg!(target_os = "none") { 8 } else { 256 };

pub(crate) type Aligned = Option<[IntSprite; CHUNK]>;

/// The work of zooming, behind pointers so that a program that never zooms links none of it.
#[derive(Debug)]
pub(crate) struct Zoomer {
    pub(crate) align: fn(&[IntSprite], &[FrameRow], &mut Aligned) -> usize,
    pub(super) next_texel: fn(&mut Texels<'_>) -> Option<Blit>,
    pub(super) paint_keyed: fn(Source<'_>, Rect, u8, Keyed<'_>, Screen565<'_>),
}

impl Zoomer {
    pub(super) const ALL: Self = Self { align, next_texel: |texels| texels.next(), paint_keyed };
}

/// How many of the first sprites to draw next: as they are, or else as they are put in `aligned`.
///
/// Scaled as floats, an anchor between two pixels would leave a sprite's pixels off the others'
/// grid. Anchored at its corner, it is in the same place in every form of the list.
fn align(sprites: &[IntSprite], frames: &[FrameRow], aligned: &mut Aligned) -> usize {
    let is_whole = |it: &&IntSprite| {
        it.flags.anchor_eighths(row(frames, it.frame.index())).map(|at| at & 7) == [0; 2]
    };
    let whole = sprites.iter().take_while(is_whole).count();
    if whole >= sprites.len().min(CHUNK) {
        return whole;
    }
    for (to, sprite) in aligned.insert([IntSprite::EMPTY; CHUNK]).iter_mut().zip(sprites) {
        let frame = row(frames, sprite.frame.index());
        let canvas = Rect::new(0, 0, frame.canvas_width.into(), frame.canvas_height.into());
        let Rect { x, y, .. } = sprite.place(frame, canvas);
        *to = sprite.anchor(Anchor::TopLeft).at(0, 0).moved([x, y]);
    }
    sprites.len().min(CHUNK)
}

/// 16-bit pixels, and the part of the screen that they hold.
pub(crate) struct Screen565<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) bounds: Rect,
    pub(crate) is_big_endian: bool,
}

fn paint_keyed(source: Source<'_>, window: Rect, zoom: u8, page: Keyed<'_>, screen: Screen565<'_>) {
    let (pixels, bounds) = (screen.bytes.as_chunks_mut::<2>().0, screen.bounds);
    for Blit { target, first, .. } in Texels::new(source, window, zoom) {
        let Some(color) = page.get(first) else { continue };
        let bytes = if screen.is_big_endian { color.to_be_bytes() } else { color.to_le_bytes() };
        for y in target.y..target.bottom() {
            let start =
                (y - bounds.y) as usize * bounds.width as usize + (target.x - bounds.x) as usize;
            pixels.get_mut(start..start + target.width as usize).unwrap_or_default().fill(bytes);
        }
    }
}

/// A blit for each texel of each sprite.
pub(super) struct Texels<'a> {
    source: Source<'a>,
    window: Rect,
    zoom: u8,
    /// The next sprite.
    index: usize,
    /// The last one's blit as if there were no zoom, and its next column and row.
    whole: Option<(Blit, [u32; 2])>,
}

impl<'a> Texels<'a> {
    #[inline(always)]
    pub(super) fn new(source: Source<'a>, window: Rect, zoom: u8) -> Self {
        Self { source, window, zoom, index: 0, whole: None }
    }

    fn next_sprite(&mut self) -> Option<Blit> {
        let (window, zoom) = (Some(self.window).filter(|it| !it.is_empty())?, i32::from(self.zoom));
        let [x, y] = [window.x, window.y].map(|it| it.div_euclid(zoom));
        let [right, bottom] =
            [window.right(), window.bottom()].map(|it| (it - 1).div_euclid(zoom) + 1);
        let unzoomed = Rect::new(x, y, right.abs_diff(x), bottom.abs_diff(y));
        self.source.sprites.get(self.index..)?.iter().find_map(|sprite| {
            self.index += 1;
            self.source.blit(self.index - 1, sprite, unzoomed)
        })
    }
}

impl Iterator for Texels<'_> {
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
        Some(Blit {
            target,
            first: whole.texel(column as usize, row as usize),
            step_x: 0,
            step_y: 0,
        })
    }
}
