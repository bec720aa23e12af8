//! The one model that every importer fills and the packer empties.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use tiny_atlas_format::{Animation, Frame, Rect};

use crate::{Image, Warning};

/// Pictures and the animations over them, not yet placed on any page.
#[derive(Debug, Default)]
pub(crate) struct Art {
    pub(crate) pictures: Vec<Picture>,
    pub(crate) clips: Vec<Clip>,
    pub(crate) slice_notes: BTreeMap<String, String>,
    pub(crate) warnings: Vec<Warning>,
}

/// A frame with its pixels, which are trimmed, upright, and zero wherever they are clear.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(crate) frame: Frame,
    pub(crate) image: Arc<Image>,
    pub(crate) source: Arc<Path>,
}

/// An animation whose frames may be in any order, and may repeat.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    /// Its size and range are settled by the packer.
    pub(crate) animation: Animation,
    pub(crate) pictures: Vec<usize>,
    pub(crate) source: Arc<Path>,
}

impl Art {
    pub(crate) fn append(&mut self, mut other: Self) {
        for index in other.clips.iter_mut().flat_map(|clip| &mut clip.pictures) {
            *index += self.pictures.len();
        }
        self.pictures.append(&mut other.pictures);
        self.clips.append(&mut other.clips);
        self.slice_notes.append(&mut other.slice_notes);
        self.warnings.append(&mut other.warnings);
    }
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
        let mut frame = Frame::new(None, canvas);
        frame.local =
            kept.map_or([0, 0], |kept| [(kept.x + offset[0]) as u16, (kept.y + offset[1]) as u16]);
        if kept != Some(image.bounds()) {
            image = image.cut(kept.unwrap_or_default());
        }
        image.erase_hidden_colors();
        frame.size = image.size();
        Self { frame, image: Arc::new(image), source }
    }

    /// An image that is its own canvas.
    pub(crate) fn whole(image: Image, source: Arc<Path>) -> Self {
        let size = image.size();
        Self::new(image, [0, 0], size, source)
    }

    /// Sets the pivot from fractions of the canvas.
    pub(crate) fn set_relative_pivot(&mut self, fractions: [f32; 2]) {
        self.frame.pivot =
            Some([0, 1].map(|axis| fractions[axis] * f32::from(self.frame.canvas[axis])));
    }

    /// How many slices and events it has.
    pub(crate) fn marks(&self) -> usize {
        self.frame.slices.len() + self.frame.events.len()
    }

    pub(crate) fn describe(&self) -> String {
        self.frame.name.as_ref().map_or("a frame".into(), |name| format!("frame {name:?}"))
    }
}

impl Clip {
    pub(crate) fn new(name: impl Into<String>, pictures: Vec<usize>, source: Arc<Path>) -> Self {
        Self { animation: Animation::new(name.into(), [0, 0], 0, 0), pictures, source }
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
