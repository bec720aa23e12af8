//! The part of its frame that a sprite shows.

use crate::Rect;

/// The part of its frame's untrimmed, unflipped canvas that a sprite shows. A [`Rect`] converts
/// into it. The part stays where it would be if the whole frame were drawn.
///
/// A GPU reads it as four `u16`: left, top, 65,535 − right and 65,535 − bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Crop {
    /// The far edges are complements, so that all zeros cuts nothing off.
    edges: [u16; 4],
}

#[allow(unsafe_code)]
// SAFETY: integers, for which zero is valid.
unsafe impl bytemuck::Zeroable for Crop {}

#[allow(unsafe_code)]
// SAFETY: a transparent array of integers. A GPU takes crops as bytes, uncopied.
unsafe impl bytemuck::Pod for Crop {}

impl Crop {
    /// The whole frame. It fills a batch's unused crops.
    pub const NONE: Self = Self { edges: [0; 4] };

    /// The part that is left.
    #[inline]
    pub const fn rect(self) -> Rect {
        let [left, top, right, bottom] = self.edges;
        let (width, height) = ((!right).saturating_sub(left), (!bottom).saturating_sub(top));
        Rect::new(left as i32, top as i32, width as u32, height as u32)
    }

    /// Its start and its end along an axis.
    #[inline(always)]
    pub(crate) const fn extent(self, axis: usize) -> [i32; 2] {
        [self.edges[axis] as i32, !self.edges[axis + 2] as i32]
    }
}

impl From<Rect> for Crop {
    #[inline]
    fn from(part: Rect) -> Self {
        let edge = |at: i32| at.clamp(0, u16::MAX.into()) as u16;
        Self { edges: [edge(part.x), edge(part.y), !edge(part.right()), !edge(part.bottom())] }
    }
}
