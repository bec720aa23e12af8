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
        *snapped = sprite.anchor(Anchor::TopLeft).at(0, 0).moved([x, y]);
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
    let pixels = screen.bytes.as_chunks_mut::<2>().0;
    let bounds = screen.bounds;
    for Blit { target, first, .. } in Magnified::new(source, window, zoom) {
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
