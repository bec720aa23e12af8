//! A frame before packing.

use std::path::Path;
use std::sync::Arc;

use tiny_atlas_format::{Rect, Slice};

use crate::Image;
use crate::image::color::Rgb;
use crate::support::error::Result;
use crate::support::limits::check_size;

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
    /// The canvas that its file states, if this one has grown round that to hold all the pixels. The pivot,
    /// the borders and the slices are on the stated one, until [`settle_growth`](Self::settle_growth).
    pub(crate) stated_canvas: Option<Rect>,
    /// In pixels from the canvas's top-left corner.
    pub(crate) pivot: Option<[f32; 2]>,
    pub(crate) duration_ms: Option<u16>,
    /// Nine-slice borders: left, top, right, bottom.
    pub(crate) border: Option<[u16; 4]>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) events: Vec<String>,
    /// How many colours the settings reduce it to, by itself.
    pub(crate) most_colors: Option<u16>,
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
        let kept = image.bounds().intersection(on_canvas).and_then(|part| image.painted_part(part));
        if kept != Some(image.bounds()) {
            image = image.cut(kept.unwrap_or_default());
        }
        image.erase_hidden_colors();
        let offset =
            kept.map_or([0, 0], |kept| [(kept.x + offset[0]) as u16, (kept.y + offset[1]) as u16]);
        Self::trimmed(Arc::new(image), offset, canvas, source)
    }

    /// `image` at `offset` on a canvas, which grows just enough to hold what overhangs it.
    pub(crate) fn unclipped(
        image: Image,
        offset: [i32; 2],
        canvas: [u16; 2],
        source: Arc<Path>,
    ) -> Result<Self> {
        let stated = Rect::new(-offset[0], -offset[1], canvas[0].into(), canvas[1].into());
        let is_inside = |part: Rect| part.intersection(stated) == Some(part);
        let overhanging = Some(image.bounds())
            .filter(|&all| !is_inside(all))
            .and_then(|all| image.painted_part(all));
        let Some(painted) = overhanging.filter(|&it| !is_inside(it)) else {
            return Ok(Self::new(image, offset, canvas, source));
        };
        let [left, top] = [painted.x.min(stated.x), painted.y.min(stated.y)];
        let size = [
            painted.right().max(stated.right()) - left,
            painted.bottom().max(stated.bottom()) - top,
        ];
        let grown = check_size("with its pixels beyond it, its canvas", size.map(i64::from))?;
        let stated_canvas = Some(Rect { x: stated.x - left, y: stated.y - top, ..stated });
        Ok(Self { stated_canvas, ..Self::new(image, [-left, -top], grown, source) })
    }

    /// Moves the pivot, the borders and the slices onto a canvas that has grown, so that they stay on
    /// the same pixels.
    pub(crate) fn settle_growth(&mut self) {
        let Some(stated) = self.stated_canvas.take() else { return };
        let [x, y] = self.pivot.unwrap_or([stated.width as f32 / 2.0, stated.height as f32 / 2.0]);
        self.pivot = Some([x + stated.x as f32, y + stated.y as f32]);
        let [width, height] = self.canvas.map(i32::from);
        let growth = [stated.x, stated.y, width - stated.right(), height - stated.bottom()];
        for (inset, more) in self.border.iter_mut().flatten().zip(growth) {
            *inset = inset.saturating_add(more as u16);
        }
        for Slice { bounds, .. } in &mut self.slices {
            bounds.x = bounds.x.saturating_add(stated.x);
            bounds.y = bounds.y.saturating_add(stated.y);
        }
    }

    /// The size of the canvas that its pivot, borders and slices are on.
    pub(crate) fn stated_size(&self) -> [u16; 2] {
        self.stated_canvas.map_or(self.canvas, |it| [it.width as u16, it.height as u16])
    }

    /// Where its pixels are on its canvas.
    pub(crate) fn painted_bounds(&self) -> Rect {
        let [x, y] = self.offset.map(i32::from);
        Rect { x, y, ..self.image.bounds() }
    }

    /// Its pixels on its whole canvas.
    pub(crate) fn untrimmed(&self) -> Image {
        self.image.untrimmed(self.offset, self.canvas)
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
            stated_canvas: None,
            pivot: None,
            duration_ms: None,
            border: None,
            slices: Vec::new(),
            events: Vec::new(),
            most_colors: None,
            source,
        }
    }

    /// An image that is its own canvas.
    pub(crate) fn whole(image: Image, source: Arc<Path>) -> Self {
        let size = image.size();
        Self::new(image, [0, 0], size, source)
    }

    /// Gives it other pixels in the place of its own, and trims them again.
    pub(crate) fn repaint(&mut self, image: Image) {
        let trimmed =
            Self::new(image, self.offset.map(i32::from), self.canvas, self.source.clone());
        self.image = trimmed.image;
        self.offset = trimmed.offset;
    }

    /// The colour of its canvas's first pixel, unless that is clear.
    pub(crate) fn top_left_color(&self) -> Option<Rgb> {
        let &[r, g, b, alpha] = self.image.pixels().first()?;
        (self.offset == [0, 0] && alpha != 0).then_some([r, g, b])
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
        let shared = self.painted_bounds().intersection(part).unwrap_or_default();
        let image = self.image.cut(Rect { x: shared.x - x, y: shared.y - y, ..shared });
        let offset = [shared.x.saturating_sub(part.x), shared.y.saturating_sub(part.y)];
        Self::new(image, offset, [part.width as u16, part.height as u16], self.source.clone())
    }

    /// Adds the slice `content`: the canvas less these left, top, right and bottom insets.
    pub(crate) fn add_content(&mut self, [left, top, right, bottom]: [u16; 4]) {
        let inner =
            |side: u16, near: u16, far: u16| side.saturating_sub(near).saturating_sub(far).into();
        let [width, height] = self.stated_size();
        let width = inner(width, left, right);
        let height = inner(height, top, bottom);
        self.slices
            .push(Slice::new("content".into(), Rect::new(left.into(), top.into(), width, height)));
    }

    /// Sets the pivot from fractions of the canvas.
    pub(crate) fn set_relative_pivot(&mut self, fractions: [f32; 2]) {
        self.pivot = Some([0, 1].map(|axis| fractions[axis] * f32::from(self.stated_size()[axis])));
    }

    /// How many slices and events it has.
    pub(crate) fn marks(&self) -> usize {
        self.slices.len() + self.events.len()
    }

    pub(crate) fn describe(&self) -> String {
        self.name.as_ref().map_or("a frame".into(), |name| format!("frame {name:?}"))
    }
}
