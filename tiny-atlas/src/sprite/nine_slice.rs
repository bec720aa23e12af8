//! Panels whose corners keep their size while the rest stretches or repeats.

use super::cuts::{self, Cuts};
use crate::generic::SliceKey;
use crate::{Anchor, Color, Crop, FrameId, Rect, Sheet, Sprite};

/// A frame cut into nine parts and drawn at any size. A batch [takes](crate::Batch::push_nine_slice) it.
///
/// Smaller than its borders, it shrinks them in proportion and leaves the middle out.
///
/// ```
/// use tiny_atlas::{Batch, Crop, FrameId, NineSlice, Sheet, Sprite};
///
/// fn panel<S: Sheet>(frame: FrameId<S>) -> Option<usize> {
///     let mut hud = Batch::with_crops([Sprite::EMPTY; 9], [Crop::NONE; 9]);
///     hud.push_nine_slice(NineSlice::new(frame)?.at(4.0, 4.0).size(70.0, 16.0)).ok()?;
///     Some(hud.len())
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NineSlice<S> {
    /// The colour, frame and layer of every piece, and the panel's position and scale.
    sprite: Sprite<S>,
    cuts: Cuts,
    size: Option<[f32; 2]>,
    is_tiled: bool,
}

cuts::constructors!(NineSlice);

impl<S> NineSlice<S> {
    pub(super) fn from_cuts(frame: FrameId<S>, cuts: Cuts) -> Self {
        Self {
            sprite: Sprite::new(frame).anchor(Anchor::TopLeft),
            cuts,
            size: None,
            is_tiled: false,
        }
    }

    /// Puts its top-left corner at `x`, `y`.
    #[must_use]
    pub const fn at(mut self, x: f32, y: f32) -> Self {
        self.sprite = self.sprite.at(x, y);
        self
    }

    /// Sets the area that it covers, which is otherwise the art's own.
    #[must_use]
    pub const fn size(mut self, width: f32, height: f32) -> Self {
        self.size = Some([width, height]);
        self
    }

    /// Scales its borders and tiles, but not a [`size`](Self::size) that was set.
    #[must_use]
    pub const fn scale(mut self, factor: f32) -> Self {
        self.sprite = self.sprite.scale(factor);
        self
    }

    /// Repeats its edges and middle rather than stretch them. Each tile takes a slot.
    #[must_use]
    pub const fn tiled(mut self, is_tiled: bool) -> Self {
        self.is_tiled = is_tiled;
        self
    }

    /// As [`Sprite::color`].
    #[must_use]
    pub fn color(mut self, color: impl Into<Color>) -> Self {
        self.sprite = self.sprite.color(color);
        self
    }

    /// As [`Sprite::alpha`].
    #[must_use]
    pub const fn alpha(mut self, alpha: f32) -> Self {
        self.sprite = self.sprite.alpha(alpha);
        self
    }

    /// As [`Sprite::layer`].
    #[must_use]
    pub const fn layer(mut self, layer: u8) -> Self {
        self.sprite.layer = layer;
        self
    }

    /// The part of its frame's canvas that it is cut from, for an engine that draws panels itself.
    pub const fn source(&self) -> Rect {
        let [[left, .., right], [top, .., bottom]] = self.cuts;
        Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
    }

    /// Its left, top, right and bottom borders, inside its [`source`](Self::source).
    pub fn borders(&self) -> [u32; 4] {
        let [x, y] = self.cuts;
        [x[1] - x[0], y[1] - y[0], x[3] - x[2], y[3] - y[2]].map(i32::unsigned_abs)
    }

    fn strips(&self, axis: usize) -> impl Iterator<Item = Strip> + use<S> {
        let [start, first, second, end] = self.cuts[axis];
        let scale = self.sprite.scale_x;
        let scaled = |texels: i32| texels as f32 * scale;
        let length = self.size.map_or(scaled(end - start), |size| size[axis]);
        let borders = scaled(first - start) + scaled(end - second);
        let is_drawn = scale > 0.0 && length > 0.0 && length.is_finite();
        // Without a middle to stretch, the borders have to.
        let fit = if length < borders || first == second { length / borders } else { 1.0 };
        let near = scaled(first - start) * fit;
        let far = length - scaled(end - second) * fit;

        let tile = if self.is_tiled { scaled(second - first) } else { far - near };
        let has_middle = is_drawn && first < second && length > borders;
        let tiles = if has_middle { ceiling((far - near) / tile) } else { 0 };
        let is_tiled = self.is_tiled;
        let middle = (0..tiles).map(move |index| {
            let from = near + index as f32 * tile;
            let to = if index + 1 == tiles { far } else { from + tile };
            let texels = if is_tiled { ceiling((to - from) / scale) } else { second - first };
            Strip { texels: [first, first + texels.min(second - first)], target: [from, to] }
        });
        let near = Strip { texels: [start, first], target: [0.0, near] };
        let far = Strip { texels: [second, end], target: [far, length] };
        let strips = [near].into_iter().chain(middle).chain([far]);
        strips.filter(move |strip| is_drawn && strip.texels[0] < strip.texels[1])
    }

    pub(crate) fn pieces(self) -> impl Iterator<Item = (Sprite<S>, Crop)> {
        // With no columns, a vast number of rows would be walked for nothing.
        let rows =
            self.strips(1).take(if self.strips(0).next().is_some() { usize::MAX } else { 0 });
        rows.flat_map(move |row| {
            self.strips(0).map(move |column| {
                let (x, scale_x) = column.placement();
                let (y, scale_y) = row.placement();
                let sprite = self.sprite.at(self.sprite.x + x, self.sprite.y + y);
                let [left, right] = column.texels;
                let [top, bottom] = row.texels;
                let part = Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top));
                (
                    Sprite { scale_x, scale_y, flags: sprite.flags.as_piece(), ..sprite },
                    Crop::from(part),
                )
            })
        })
    }
}

/// A column or row of pieces: a range of the canvas, and the range of the panel that it fills.
#[derive(Clone, Copy)]
struct Strip {
    texels: [i32; 2],
    target: [f32; 2],
}

impl Strip {
    /// The position and scale of the whole canvas that put this part of it in place.
    fn placement(self) -> (f32, f32) {
        let scale = (self.target[1] - self.target[0]) / (self.texels[1] - self.texels[0]) as f32;
        (self.target[0] - self.texels[0] as f32 * scale, scale)
    }
}

/// Rounds up, except where the excess is only a division's error.
fn ceiling(value: f32) -> i32 {
    ((value - 1e-3) as i32).saturating_add(1)
}
