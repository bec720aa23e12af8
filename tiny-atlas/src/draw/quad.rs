//! One sprite with its geometry and colour worked out.

use tiny_atlas_format::color::multiply;

use super::DrawList;
use super::blit::visible_part;
use crate::math::Lanes;
use crate::math::{Affine, edges};
use crate::sheet::row;
use crate::{Color, Crop, Filter, FrameRow, Kind, Sprite, Transform};

/// Nudges a nine-slice's piece off half pixels. There a piece that snaps and its stretched neighbour
/// would round opposite ways, and a panel would show a seam.
const PIECE_NUDGE: f32 = 1.0 / 64.0;

/// A sprite that is ready to draw, with its batch's transform and alpha applied.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad<'a> {
    /// Its frame.
    pub frame: &'a FrameRow,
    /// From the frame's upright, untrimmed canvas to the target.
    pub transform: Transform,
    /// The left, top, right and bottom of the part of that canvas to draw.
    ///
    /// Under linear filtering it reaches half a pixel past each trimmed side, where the untrimmed
    /// art would fade out.
    pub edges: [f32; 4],
    /// Premultiplied RGBA that multiplies each texel.
    pub color: [u8; 4],
    /// The colour to fade toward, and how far: `rgb = mix(rgb, flash.rgb × alpha, flash.a)`.
    pub flash: [u8; 4],
    exact: Exact,
}

/// The transform and the edges that a quad was made with, and how its corners came from them.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Exact {
    transform: Transform,
    edges: [f32; 4],
    corners: [[f32; 2]; 4],
    /// From the canvas to the world.
    own: Transform,
    nudge: f32,
}

/// Where the lines between an upright quad's texels land along one axis, to the same bits as its
/// corners do.
#[derive(Clone, Copy)]
pub(crate) struct Ruler {
    /// The scale and the shift into the world, and then those of the camera.
    steps: [[f32; 2]; 2],
    nudge: f32,
}

impl Ruler {
    #[inline(always)]
    pub(crate) fn place<L: Lanes>(&self, line: L) -> L {
        let [[scale, origin], [zoom, shift]] = self.steps;
        let in_world = line * line.splat(scale) + line.splat(origin);
        in_world * line.splat(zoom) + line.splat(shift) + line.splat(self.nudge)
    }
}

impl Quad<'_> {
    /// Where its corners land, clockwise from the art's top left. Sprites that share a corner in the
    /// world give the very same numbers for it.
    #[inline]
    pub fn corners(&self) -> [[f32; 2]; 4] {
        match (self.transform, self.edges) == (self.exact.transform, self.exact.edges) {
            true => self.own_corners(),
            false => Affine::from(self.transform).corners(self.edges),
        }
    }

    /// For a quad that nobody has changed.
    #[inline(always)]
    pub(crate) fn own_corners(&self) -> [[f32; 2]; 4] {
        self.exact.corners
    }

    /// For an upright quad under nearest filtering, and the camera that it was made with.
    #[inline(always)]
    pub(crate) fn ruler(&self, axis: usize, camera: Option<&Affine<f32>>) -> Ruler {
        let along = |it: Transform| [[it.x_axis, it.y_axis][axis][axis], it.origin[axis]];
        let whole = along(self.transform);
        let camera = camera.map(|&it| Transform::from(it));
        match camera.filter(|it| it.is_upright() && !whole[0].is_whole()) {
            Some(camera) => {
                Ruler { steps: [along(self.exact.own), along(camera)], nudge: self.exact.nudge }
            }
            None => Ruler { steps: [whole, [1.0, 0.0]], nudge: 0.0 },
        }
    }

    /// Where those corners are on the page, in its pixels.
    #[inline]
    pub fn page_corners(&self) -> [[f32; 2]; 4] {
        let FrameRow { x, y, width, local_x, local_y, rotated, .. } = *self.frame;
        let position = [x.into(), y.into()];
        let local = [local_x.into(), local_y.into()];
        page_corners(self.edges, position, local, width.into(), rotated)
    }
}

impl<'a, K: Kind> DrawList<'a, K> {
    /// A quad for each sprite that has pixels.
    #[inline]
    pub fn quads(self) -> impl Iterator<Item = Quad<'a>> {
        let camera = self.camera();
        (0..self.len()).filter_map(move |index| self.quad(index, camera.as_ref()))
    }

    /// None for the identity, which would cost time and change nothing.
    #[inline]
    pub(crate) fn camera(&self) -> Option<Affine<f32>> {
        Some(self.transform()).filter(|&camera| camera != Transform::IDENTITY).map(Affine::from)
    }

    #[inline(always)]
    pub(crate) fn quad(&self, index: usize, camera: Option<&Affine<f32>>) -> Option<Quad<'a>> {
        let sprite: Sprite = self.sprites()[index].into();
        let frame = row(self.frames(), sprite.frame.index());
        let mut shown = edges(visible_part(self.crops().get(index), frame)?);
        let crop = self.crops().get(index).filter(|&&crop| crop != Crop::NONE);
        let is_nearest = self.filter() == Filter::Nearest;
        if !is_nearest {
            let canvas = [frame.canvas_width.into(), frame.canvas_height.into()];
            shown = with_fringe(edges(frame.trimmed()), canvas);
            if let Some(crop) = crop {
                let [left, top, right, bottom] = shown;
                let crop = edges(crop.rect());
                shown =
                    [left.max(crop[0]), top.max(crop[1]), right.min(crop[2]), bottom.min(crop[3])];
            }
        }
        let nudge =
            if is_nearest && crop.is_some() && sprite.flags.is_piece() { PIECE_NUDGE } else { 0.0 };
        let own = sprite.pose(frame).placement();
        let (mut place, mut corners) = own.seen(camera, shown, is_nearest.then_some(nudge));
        if nudge != 0.0 {
            // Along an axis on which it is stretched, it has not snapped.
            for axis in 0..2 {
                if !(place.x_axis[axis].is_whole() && place.y_axis[axis].is_whole()) {
                    place.origin[axis] += nudge;
                    corners.iter_mut().for_each(|corner| corner[axis] += nudge);
                }
            }
        }
        let color = Color { a: multiply(sprite.color.a, self.alpha()), ..sprite.color };
        let color = color.premultiplied();
        let flash = sprite.flash.into();
        let transform = place.into();
        Some(Quad {
            frame,
            transform,
            edges: shown,
            color,
            flash,
            exact: Exact { transform, edges: shown, corners, own: own.into(), nudge },
        })
    }
}

/// Moves each side that was trimmed out by half a pixel.
#[inline(always)]
pub(super) fn with_fringe<L: Lanes>([left, top, right, bottom]: [L; 4], canvas: [L; 2]) -> [L; 4] {
    let zero = left.splat(0.0);
    let half = left.splat(0.5);
    [
        L::select(zero.less_than(left), left - half, left),
        L::select(zero.less_than(top), top - half, top),
        L::select(right.less_than(canvas[0]), right + half, right),
        L::select(bottom.less_than(canvas[1]), bottom + half, bottom),
    ]
}

/// Where the corners of a part of a frame's canvas are on its page.
#[inline(always)]
pub(super) fn page_corners<L: Lanes>(
    [left, top, right, bottom]: [L; 4],
    [x, y]: [L; 2],
    [local_x, local_y]: [L; 2],
    width: L,
    rotated: L::Mask,
) -> [[L; 2]; 4] {
    let (left, right) = (left - local_x, right - local_x);
    let (top, bottom) = (top - local_y, bottom - local_y);
    // Turned counter-clockwise, the art's top lies on the left and its left at the bottom.
    let first = [x + L::select(rotated, top, left), y + L::select(rotated, width - left, top)];
    let third =
        [x + L::select(rotated, bottom, right), y + L::select(rotated, width - right, bottom)];
    [
        first,
        [L::select(rotated, first[0], third[0]), L::select(rotated, third[1], first[1])],
        third,
        [L::select(rotated, third[0], first[0]), L::select(rotated, first[1], third[1])],
    ]
}
