//! A frame before packing.

use std::path::Path;
use std::sync::Arc;

use tiny_atlas_format::{Rect, Slice};

use crate::Image;

/// A frame with pixels of its own, and no place on a page yet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    pub(crate) name: Option<String>,
    /// Trimmed, upright, and zero wherever it is clear.
    pub(crate) image: Arc<Image>,
    /// The image's top-left corner on the canvas.
    pub(crate) offset: [u16; 2],
    /// The size before trimming.
    pub(crate) canvas: [u16; 2],
    /// In pixels from the canvas's top-left corner.
    pub(crate) pivot: Option<[f32; 2]>,
    pub(crate) duration_ms: Option<u16>,
    /// Nine-slice borders: left, top, right, bottom.
    pub(crate) border: Option<[u16; 4]>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) events: Vec<String>,
    pub(crate) source: Arc<Path>,
}

impl Picture {
    /// `image` at `offset` on a canvas, less whatever overhangs that or is clear round the edges.
    pub(crate) fn new(
        mut image: Image,
        offset: [i32; 2],
        canvas: [u16; 2],
        source: Arc<Path>,
    ) -> Self {
        let on_canvas = Rect::new(-offset[0], -offset[1], canvas[0].into(), canvas[1].into());
        let kept =
            image.bounds().intersection(on_canvas).and_then(|part| painted_part(&image, part));
        if kept != Some(image.bounds()) {
            image = image.cut(kept.unwrap_or_default());
        }
        image.erase_hidden_colors();
        let offset =
            kept.map_or([0, 0], |kept| [(kept.x + offset[0]) as u16, (kept.y + offset[1]) as u16]);
        Self::trimmed(Arc::new(image), offset, canvas, source)
    }

    /// An image that [`new`](Self::new) has been over already.
    pub(crate) fn trimmed(
        image: Arc<Image>,
        offset: [u16; 2],
        canvas: [u16; 2],
        source: Arc<Path>,
    ) -> Self {
        Self {
            name: None,
            image,
            offset,
            canvas,
            pivot: None,
            duration_ms: None,
            border: None,
            slices: Vec::new(),
            events: Vec::new(),
            source,
        }
    }

    /// An image that is its own canvas.
    pub(crate) fn whole(image: Image, source: Arc<Path>) -> Self {
        let size = image.size();
        Self::new(image, [0, 0], size, source)
    }

    /// Stands for its pixels and their place on its canvas, for as long as it holds them.
    pub(crate) fn key(&self) -> (usize, [u16; 2], [u16; 2]) {
        (Arc::as_ptr(&self.image).addr(), self.offset, self.canvas)
    }

    /// Whether the two draw the same pixels on the same canvas.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        (self.canvas, self.offset) == (other.canvas, other.offset) && self.image == other.image
    }

    /// A part of its canvas as a picture by itself, with none of its name, timing or marks.
    pub(crate) fn part(&self, part: Rect) -> Self {
        let [x, y] = self.offset.map(i32::from);
        let shared = Rect { x, y, ..self.image.bounds() }.intersection(part).unwrap_or_default();
        let image = self.image.cut(Rect { x: shared.x - x, y: shared.y - y, ..shared });
        let offset = [shared.x.saturating_sub(part.x), shared.y.saturating_sub(part.y)];
        Self::new(image, offset, [part.width as u16, part.height as u16], self.source.clone())
    }

    /// Adds the slice `content`: the canvas less these left, top, right and bottom insets.
    pub(crate) fn add_content(&mut self, [left, top, right, bottom]: [u16; 4]) {
        let inner =
            |side: u16, near: u16, far: u16| side.saturating_sub(near).saturating_sub(far).into();
        let (width, height) =
            (inner(self.canvas[0], left, right), inner(self.canvas[1], top, bottom));
        self.slices
            .push(Slice::new("content".into(), Rect::new(left.into(), top.into(), width, height)));
    }

    /// Sets the pivot from fractions of the canvas.
    pub(crate) fn set_relative_pivot(&mut self, fractions: [f32; 2]) {
        self.pivot = Some([0, 1].map(|axis| fractions[axis] * f32::from(self.canvas[axis])));
    }

    /// How many slices and events it has.
    pub(crate) fn marks(&self) -> usize {
        self.slices.len() + self.events.len()
    }

    pub(crate) fn describe(&self) -> String {
        self.name.as_ref().map_or("a frame".into(), |name| format!("frame {name:?}"))
    }
}

/// The smallest rectangle within `part` that holds all its pixels that are not clear.
fn painted_part(image: &Image, part: Rect) -> Option<Rect> {
    let row = |y: i32| &image.row(y as usize)[part.x as usize..part.right() as usize];
    let is_painted = |pixel: &[u8; 4]| pixel[3] != 0;
    let top = (part.y..part.bottom()).find(|&y| row(y).iter().any(is_painted))?;
    let bottom = (top..part.bottom()).rfind(|&y| row(y).iter().any(is_painted))? + 1;
    let (mut left, mut right) = (part.width as usize, 0);
    for row in (top..bottom).map(row) {
        left = row[..left].iter().position(is_painted).unwrap_or(left);
        right += row[right..].iter().rposition(is_painted).map_or(0, |last| last + 1);
    }
    Some(Rect::new(part.x + left as i32, top, (right - left) as u32, (bottom - top) as u32))
}
