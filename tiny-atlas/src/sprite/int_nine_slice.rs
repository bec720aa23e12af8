//! Panels without floating point.

use super::cuts::{self, Cuts};
use crate::generic::SliceKey;
use crate::{Anchor, Crop, FrameId, IntSprite, Rect, Sheet};

/// A [`NineSlice`](crate::NineSlice) of [`IntSprite`]s. They cannot stretch, so its edges and middle
/// repeat, and each tile takes a slot: a wide middle saves slots.
///
/// Smaller than its borders, it shows their outer parts, in proportion.
///
/// ```
/// # tiny_atlas::include_atlas!("assets/hero.png");
/// use tiny_atlas::{Batch, Crop, IntNineSlice, IntSprite};
///
/// let mut hud = Batch::with_crops([IntSprite::EMPTY; 16], [Crop::NONE; 16]);
/// let panel = IntNineSlice::with_borders(hero::Frame::Hero0, [8; 4]); // 56×40, with a middle of 40×24
/// hud.push_nine_slice(panel.at(4, 4).size(96, 40))?;
/// assert_eq!(hud.len(), 4 * 3);
/// # Ok::<(), tiny_atlas::Full>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntNineSlice<S> {
    /// The frame and layer of every piece, and the panel's position.
    sprite: IntSprite<S>,
    cuts: Cuts,
    size: [i32; 2],
}

cuts::constructors!(IntNineSlice);

impl<S> IntNineSlice<S> {
    pub(super) fn from_cuts(frame: FrameId<S>, cuts: Cuts) -> Self {
        let size = cuts.map(|[start, .., end]| end - start);
        Self { sprite: IntSprite::new(frame).anchor(Anchor::TopLeft), cuts, size }
    }

    /// Puts its top-left corner at `x`, `y`.
    #[must_use]
    pub const fn at(mut self, x: i16, y: i16) -> Self {
        self.sprite = self.sprite.at(x, y);
        self
    }

    /// Sets the area that it covers, which is otherwise the art's own.
    #[must_use]
    pub const fn size(mut self, width: u16, height: u16) -> Self {
        self.size = [width as i32, height as i32];
        self
    }

    /// As [`IntSprite::layer`].
    #[must_use]
    pub const fn layer(mut self, layer: u8) -> Self {
        self.sprite.layer = layer;
        self
    }

    /// Each column or row of pieces: its first texel, its length, and its place in the panel.
    fn strips(&self, axis: usize) -> impl Iterator<Item = [i32; 3]> + use<S> {
        let [start, first, second, end] = self.cuts[axis];
        let length = self.size[axis];
        let mut near = first - start;
        let mut far = end - second;
        if length < near + far {
            near = (near as u32 * length as u32 / (near + far) as u32) as i32;
            far = length - near;
        }
        // Without a middle, the texel where the borders meet repeats.
        let tile = (second - first).max(1);
        let from = first.min(end - 1);
        let places = (near..length - far).step_by(tile as usize).filter(move |_| start < end);
        let middle = places.map(move |at| [from, tile.min(length - far - at), at]);
        let strips =
            [[start, near, 0]].into_iter().chain(middle).chain([[end - far, far, length - far]]);
        strips.filter(|strip| strip[1] > 0)
    }

    pub(super) fn pieces(self) -> impl Iterator<Item = (IntSprite<S>, Crop)> {
        let sprite = self.sprite;
        self.strips(1).flat_map(move |[top, height, y]| {
            self.strips(0).map(move |[left, width, x]| {
                let part = Rect::new(left, top, width as u32, height as u32);
                (sprite.moved([x - left, y - top]), Crop::from(part))
            })
        })
    }
}
