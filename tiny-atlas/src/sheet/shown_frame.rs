//! A frame as a character shows it, which may be mirrored.

use core::fmt;

use super::{FrameId, Sheet, SliceArea, SliceKey};

/// A frame, and whether it shows flipped left to right. A sprite that is made of it is flipped too.
///
/// A [`Character`](crate::Character)'s [events](crate::Progress::events_with_frames) come with these, so that a
/// hitbox is on the side that the character faces.
pub struct ShownFrame<S> {
    id: FrameId<S>,
    is_mirrored: bool,
}

impl<S> ShownFrame<S> {
    pub(crate) const fn new(id: FrameId<S>, is_mirrored: bool) -> Self {
        Self { id, is_mirrored }
    }

    /// The frame as it was drawn.
    pub const fn id(self) -> FrameId<S> {
        self.id
    }

    /// Whether it shows flipped left to right.
    pub const fn is_mirrored(self) -> bool {
        self.is_mirrored
    }
}

impl<S: Sheet> ShownFrame<S> {
    /// Where `slice` is on the frame's untrimmed canvas as that shows, if the frame has it.
    pub fn slice(self, slice: impl SliceKey<Sheet = S>) -> Option<SliceArea> {
        let mut area = self.id.slice(slice)?;
        if self.is_mirrored {
            let width = i32::from(self.id.row().canvas_width);
            area.bounds.x = width - area.bounds.right();
            area.pivot = area.pivot.map(|[x, y]| [width - x, y]);
        }
        Some(area)
    }
}

impl<S, F: Into<FrameId<S>>> From<F> for ShownFrame<S> {
    #[inline(always)]
    fn from(frame: F) -> Self {
        Self::new(frame.into(), false)
    }
}

// Derived impls would demand the same of `S`, which generic code has no reason to promise.
impl<S> Clone for ShownFrame<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for ShownFrame<S> {}

impl<S> PartialEq for ShownFrame<S> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.is_mirrored == other.is_mirrored
    }
}

impl<S> Eq for ShownFrame<S> {}

/// Whether it is that frame, mirrored or not.
impl<S> PartialEq<FrameId<S>> for ShownFrame<S> {
    fn eq(&self, other: &FrameId<S>) -> bool {
        self.id == *other
    }
}

impl<S> fmt::Debug for ShownFrame<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShownFrame")
            .field("id", &self.id)
            .field("is_mirrored", &self.is_mirrored)
            .finish()
    }
}
