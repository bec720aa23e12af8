//! The part of a level that a batch's camera sees, and how far parallax moves a layer.

use tiny_atlas_format::level_rows::{self, LayerRow, LevelRow};

use crate::Rect;
use crate::draw::Settings;
use crate::math::{Affine, bounding_box, edges};

/// No level reaches this far, and sixteen times it fits in 32 bits.
const FARTHEST: i32 = 1 << 25;

/// In the pixels that sprites are placed in.
pub(super) struct Camera {
    /// The left, top, right and bottom edges of what is drawn on.
    pub(super) seen: [i32; 4],
    /// The edges of the whole screen, in sixteenths.
    screen: [i32; 4],
}

impl Camera {
    #[inline]
    pub(super) fn of_ints(settings: &Settings, screen: Rect, window: Rect) -> Self {
        let zoom = u32::from(settings.zoom());
        let unzoomed = |rect: Rect| {
            let far = |edge: i32| (edge as u32).min(FARTHEST as u32);
            let edges = [
                far(rect.x) / zoom,
                far(rect.y) / zoom,
                far(rect.right()).div_ceil(zoom),
                far(rect.bottom()).div_ceil(zoom),
            ];
            core::array::from_fn::<_, 4, _>(|side| {
                edges[side] as i32 - i32::from(settings.offset[side % 2])
            })
        };
        // A sprite beyond the range of positions cannot be placed.
        let seen = unzoomed(window).map(|edge| edge.min(i32::from(i16::MAX) + 1));
        Self { seen, screen: unzoomed(screen).map(|edge| edge * 16) }
    }

    /// None if the camera squeezes everything to a line.
    pub(super) fn of_floats(settings: &Settings, screen: Rect, window: Rect) -> Option<Self> {
        let to_world = Affine::from(settings.transform().inverse()?);
        let in_sixteenths = |rect: Rect| {
            let edges = bounding_box(to_world.corners(edges(rect)));
            edges.map(|edge| ((edge * 16.0) as i32).clamp(-16 * FARTHEST, 16 * FARTHEST))
        };
        let [left, top, right, bottom] = in_sixteenths(window);
        let seen = [left >> 4, top >> 4, (right + 15) >> 4, (bottom + 15) >> 4];
        Some(Self { seen, screen: in_sixteenths(screen) })
    }

    /// One whose screen has these `edges`.
    pub(super) fn over(edges: [f32; 4]) -> Self {
        let screen = edges.map(|edge| ((edge * 16.0) as i32).clamp(-16 * FARTHEST, 16 * FARTHEST));
        Self { seen: screen.map(|edge| edge >> 4), screen }
    }

    /// How far it has gone from where every layer of a level at `position` is in its own place, in sixteenths.
    ///
    /// That is with the parallax origin in the middle of the screen, as in the editors. A level that fits the
    /// screen is as it was drawn when it lies in the screen's corner.
    #[inline]
    pub(super) fn travel(&self, level: &LevelRow, position: [i32; 2]) -> [i32; 2] {
        let [left, top, right, bottom] = self.screen;
        let [x, y] = position.map(|at| 16 * at);
        let fits =
            16 * level.width as i32 <= right - left && 16 * level.height as i32 <= bottom - top;
        if fits {
            return [left - x, top - y];
        }
        [
            (left + right) / 2 - x - 16 * level.parallax_x as i32,
            (top + bottom) / 2 - y - 16 * level.parallax_y as i32,
        ]
    }
}

/// Brings a position within the range that the arithmetic here holds for.
#[inline]
pub(super) fn in_reach(position: [i32; 2]) -> [i32; 2] {
    position.map(|at| at.clamp(-FARTHEST, FARTHEST))
}

/// How far a layer has moved with a camera that has gone so far, in sixteenths.
#[inline]
pub(super) fn parallax(layer: &LayerRow, [x, y]: [i32; 2]) -> [i32; 2] {
    [level_rows::parallax(layer.lag_x, x), level_rows::parallax(layer.lag_y, y)]
}
