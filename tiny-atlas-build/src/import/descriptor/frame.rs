//! What a descriptor says about a frame, and cutting that from its page.

use std::path::Path;
use std::sync::Arc;

use tiny_atlas_format::Rect;

use super::polygon::{self, Triangle};
use crate::image::Image;
use crate::model::Picture;
use crate::support::error::{Error, Result};
use crate::support::limits::{Budget, check_size};

/// Where a frame is on its page, in the terms that every format is brought to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::import) struct Region {
    /// The top-left corner of the stored pixels.
    pub(in crate::import) position: [i64; 2],
    /// The trimmed size, upright.
    pub(in crate::import) size: [i64; 2],
    /// The quarter turns counter-clockwise that bring the stored pixels upright.
    pub(in crate::import) turns: u8,
    /// The top-left corner of the trimmed pixels on the canvas.
    pub(in crate::import) offset: [i64; 2],
    pub(in crate::import) canvas: [i64; 2],
    /// Whether the whole canvas is then mirrored in x, and in y.
    pub(in crate::import) flips: [bool; 2],
}

impl Region {
    /// The bottom-right corner of the stored pixels.
    pub(super) fn far_corner(&self) -> [i64; 2] {
        let [width, height] = self.size;
        let stored = if self.turns % 2 == 1 { [height, width] } else { self.size };
        [self.position[0] + stored[0], self.position[1] + stored[1]]
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::import) struct FrameSpec {
    pub(in crate::import) name: String,
    /// Where the descriptor has it, for messages.
    pub(in crate::import) place: String,
    pub(in crate::import) region: Region,
    /// On the page. Where there are some, the pixels outside them are a neighbour's.
    pub(in crate::import) triangles: Arc<[Triangle]>,
    pub(in crate::import) pivot: Option<Pivot>,
    pub(in crate::import) duration_ms: Option<u16>,
    pub(in crate::import) border: Option<[u16; 4]>,
    /// The insets of the slice `content`.
    pub(in crate::import) content: Option<[u16; 4]>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::import) enum Pivot {
    Pixels([f32; 2]),
    Fractions([f32; 2]),
}

impl FrameSpec {
    /// Its pixels.
    pub(super) fn cut(
        &self,
        page: &Image,
        page_path: &Path,
        source: Arc<Path>,
        [memory, work]: [&mut Budget; 2],
    ) -> Result<Picture> {
        let Region { position: [x, y], turns, flips, .. } = self.region;
        let size = check_size("its rectangle", self.region.size)?;
        let canvas = check_size("its untrimmed size", self.region.canvas)?;
        let [width, height] = if turns % 2 == 1 { [size[1], size[0]] } else { size };
        let [page_width, page_height] = page.size();
        let fits = |start: i64, length: u16, room: u16| {
            start >= 0 && start + i64::from(length) <= room.into()
        };
        if !(size.contains(&0) || fits(x, width, page_width) && fits(y, height, page_height)) {
            let page = page_path.display();
            let cause = format!(
                "its {width}×{height} rectangle at {x},{y} is outside {page}, which is {page_width}×{page_height}"
            );
            return Err(Error::new(cause, "export the descriptor and its image again, together"));
        }
        memory.spend_on(size)?;
        let near = |at: i64| at.clamp(-(1 << 20), 1 << 20) as i32;
        let mut stored = page.cut(Rect::new(near(x), near(y), width.into(), height.into()));
        if !self.triangles.is_empty() {
            polygon::clear_outside(&mut stored, [x as f64, y as f64], &self.triangles, work)?;
        }
        let image = stored.turned(turns).flipped(flips);
        let offset = [0, 1].map(|axis| match near(self.region.offset[axis]) {
            at if flips[axis] => i32::from(canvas[axis]) - i32::from(size[axis]) - at,
            at => at,
        });
        Picture::unclipped(image, offset, canvas, source)
    }

    /// Gives a picture all but its name and pixels.
    pub(super) fn describe(&self, picture: &mut Picture) {
        match self.pivot {
            Some(Pivot::Pixels(pivot)) => picture.pivot = Some(pivot),
            Some(Pivot::Fractions(pivot)) => picture.set_relative_pivot(pivot),
            None => {}
        }
        picture.duration_ms = self.duration_ms;
        picture.border = self.border;
        if let Some(insets) = self.content {
            picture.add_content(insets);
        }
    }
}
