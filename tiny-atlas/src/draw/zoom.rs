//! A whole-number zoom, in the forms that a backend knew before there was one.

use super::blit::{Blit, Source, extents, visible_part};
use crate::pixels::Keyed;
use crate::sheet::row;
use crate::{Anchor, Crop, IntSprite, Rect};

/// How many sprites are remade at a time, on the stack.
const CHUNK: usize = if cfg!(target_os = "none") { 8 } else { 1024 };

/// How a [`Backend`](crate::Backend) takes a batch of integer sprites that has a zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zooming {
    /// It may ignore a zoom. So it gets lists without one, with a cropped sprite for each pixel.
    Unaware,
    /// It draws only [`blits`](crate::DrawList::blits), or reads the list's [`zoom`](crate::DrawList::zoom).
    Blits,
    /// It draws quads or vertices, or raw sprites through the list's
    /// [`transform`](crate::DrawList::transform).
    Transform,
}

/// Takes sprites and their crops, and gives none to stop.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&[IntSprite], &[Crop]) -> Option<()>;

/// The work of zooming, behind pointers so that a program that never zooms links none of it.
#[derive(Debug)]
pub(crate) struct Zoomer {
    pub(super) anchor_at_corners: fn(Source<'_>, Sink<'_>) -> Option<()>,
    pub(super) split_into_pixels: fn(Source<'_>, Rect, u8, Sink<'_>) -> Option<()>,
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
    pub(super) const ALL: Self = Self {
        anchor_at_corners,
        split_into_pixels,
        next_texel: |texels| texels.next(),
        paint_keyed,
    };
}

/// Scaled as floats, an anchor between two pixels would leave a sprite's pixels off the others'
/// grid. Anchored at its corner, it is in the same place in every form of the list.
fn anchor_at_corners(source: Source<'_>, draw: Sink<'_>) -> Option<()> {
    let frame = |sprite: &IntSprite| row(source.frames, sprite.frame.index());
    let is_whole = |it: &IntSprite| it.flags.anchor_eighths(frame(it)).map(|at| at & 7) == [0; 2];
    if source.sprites.iter().all(is_whole) {
        return draw(source.sprites, source.crops);
    }
    let (mut sprites, mut crops) = ([IntSprite::EMPTY; CHUNK], source.crops.chunks(CHUNK));
    source.sprites.chunks(CHUNK).try_for_each(|chunk| {
        for (to, sprite) in sprites.iter_mut().zip(chunk) {
            let frame = frame(sprite);
            let canvas = Rect::new(0, 0, frame.canvas_width.into(), frame.canvas_height.into());
            let Rect { x, y, .. } = sprite.place(frame, canvas);
            *to = sprite.anchor(Anchor::TopLeft).at(0, 0).moved([x, y]);
        }
        draw(&sprites[..chunk.len()], crops.next().unwrap_or_default())
    })
}

/// A sprite cropped to one texel for each pixel of `window`, which needs no offset or zoom to draw.
fn split_into_pixels(source: Source<'_>, window: Rect, zoom: u8, draw: Sink<'_>) -> Option<()> {
    let (zoom, offset) = (i32::from(zoom), source.offset.map(i32::from));
    let (mut sprites, mut crops, mut len) = ([IntSprite::EMPTY; CHUNK], [Crop::NONE; CHUNK], 0);
    for (index, sprite) in source.sprites.iter().enumerate() {
        let frame = row(source.frames, sprite.frame.index());
        let Some(part) = visible_part(source.crops.get(index), frame) else { continue };
        for texel in pixels(part).map(|[x, y]| Rect::new(x, y, 1, 1)) {
            let placed = sprite.place(frame, texel);
            let (left, top) = ((placed.x + offset[0]) * zoom, (placed.y + offset[1]) * zoom);
            let block = Rect::new(left, top, zoom as u32, zoom as u32).intersection(window);
            for [x, y] in block.into_iter().flat_map(pixels) {
                (sprites[len], crops[len]) =
                    (sprite.moved([x - placed.x, y - placed.y]), texel.into());
                len = (len + 1) % CHUNK;
                if len == 0 {
                    draw(&sprites, &crops)?;
                }
            }
        }
    }
    if len == 0 { Some(()) } else { draw(&sprites[..len], &crops[..len]) }
}

fn pixels(area: Rect) -> impl Iterator<Item = [i32; 2]> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| [x, y]))
}

/// 16-bit pixels, and the part of the screen that they hold.
pub(crate) struct Screen565<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) bounds: Rect,
    pub(crate) is_big_endian: bool,
}

fn paint_keyed(source: Source<'_>, window: Rect, zoom: u8, page: Keyed<'_>, screen: Screen565<'_>) {
    let (pixels, bounds) = (screen.bytes.as_chunks_mut::<2>().0, screen.bounds);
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
        let (window, zoom) = (Some(self.window).filter(|it| !it.is_empty())?, i32::from(self.zoom));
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
