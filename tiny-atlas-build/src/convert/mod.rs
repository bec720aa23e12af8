//! A sheet's pixels as the bytes that a device takes.

mod format;
pub(crate) mod gba;
pub(crate) mod indexed;
pub(crate) mod rgb565;

use std::collections::HashMap;

pub use format::PixelFormat;
use tiny_atlas_format::Document;
use tiny_atlas_format::color::{OPAQUE_FROM, premultiply};

use crate::Sheet;
use crate::image::{Image, Pixel};
use crate::support::error::Result;
use crate::support::limits::{Budget, Limits};

/// A sheet with its pages decoded.
pub(crate) struct Decoded<'a> {
    document: &'a Document,
    pub(crate) pages: Vec<Image>,
    /// What cutting out its frames may take.
    budget: Budget,
}

/// A frame's upright pixels, or else an earlier frame that has the same.
enum FramePixels {
    Own(Image),
    SameAs(usize),
}

impl<'a> Decoded<'a> {
    pub(crate) fn new(sheet: &'a Sheet, limits: Limits) -> Result<Self> {
        let budget = limits.budget(sheet.file_bytes());
        Ok(Self { document: &sheet.document, pages: sheet.decode(&mut budget.clone())?, budget })
    }

    /// A frame, for an error message.
    fn describe_frame(&self, index: usize) -> String {
        let animation = self.document.animations.iter().find(|it| it.frames().contains(&index));
        match (&self.document.frames[index].name, animation) {
            (Some(name), _) => format!("frame {name:?}"),
            (None, Some(it)) => format!("frame {} of {:?}", index - usize::from(it.start), it.name),
            (None, None) => format!("frame {index}"),
        }
    }

    /// Gives `visit` each frame's index and pixels.
    fn for_each_frame(
        &self,
        mut visit: impl FnMut(usize, FramePixels) -> Result<()>,
    ) -> Result<()> {
        let (mut budget, mut seen) = (self.budget.clone(), HashMap::new());
        for (index, frame) in self.document.frames.iter().enumerate() {
            let first = *seen
                .entry((frame.page, frame.position, frame.size, frame.rotated))
                .or_insert(index);
            if first == index {
                budget.spend_on(frame.size)?;
                visit(
                    index,
                    FramePixels::Own(self.pages[usize::from(frame.page)].frame_pixels(frame)),
                )?;
            } else {
                visit(index, FramePixels::SameAs(first))?;
            }
        }
        Ok(())
    }
}

/// A page as premultiplied RGBA.
pub(crate) fn rgba8(page: &Image) -> Vec<u8> {
    let mut copy = page.clone();
    for pixel in copy.pixels_mut() {
        match pixel[3] {
            255 => {}
            0 => *pixel = [0; 4],
            _ => *pixel = premultiply(*pixel),
        }
    }
    copy.into_bytes()
}

/// A pixel's colour, for a format with one bit of alpha.
fn opaque([r, g, b, alpha]: Pixel) -> Option<[u8; 3]> {
    (alpha >= OPAQUE_FROM).then_some([r, g, b])
}
