//! A sheet with its pages decoded, and what the formats all ask of it.

use std::collections::{BTreeSet, HashMap};

use tiny_atlas_format::{Document, Frame};

use crate::Sheet;
use crate::image::Image;
use crate::image::color::{Entry, Opacity, describe_faint, opaque};
use crate::support::error::{Error, Result};
use crate::support::limits::Budget;

pub(crate) struct Decoded<'a> {
    pub(super) document: &'a Document,
    pub(crate) pages: Vec<Image>,
    /// The first frame on each different rectangle of the pages.
    pub(super) pictures: Vec<usize>,
    /// For each frame, which of those it shows.
    pub(super) picture_of_frame: Vec<usize>,
    /// What passing over its frames may take.
    budget: Budget,
}

impl<'a> Decoded<'a> {
    pub(crate) fn new(sheet: &'a Sheet) -> Result<Self> {
        let document = &sheet.document;
        let budget = sheet.limits.budget(sheet.file_bytes());
        let mut pictures = Vec::new();
        let mut seen = HashMap::new();
        let picture_of_frame =
            Vec::from_iter(document.frames.iter().enumerate().map(|(index, it)| {
                *seen.entry((it.page, it.position, it.size, it.rotated)).or_insert_with(|| {
                    pictures.push(index);
                    pictures.len() - 1
                })
            }));
        Ok(Self {
            document,
            pages: sheet.decode(&mut budget.clone())?,
            pictures,
            picture_of_frame,
            budget,
        })
    }

    /// The first frame that shows a picture, for a message.
    pub(super) fn describe(&self, picture: usize) -> String {
        let index = self.pictures[picture];
        let animation = self.document.animations.iter().find(|it| it.frames().contains(&index));
        match (&self.document.frames[index].name, animation) {
            (Some(name), _) => format!("frame {name:?}"),
            (None, Some(it)) => format!("frame {} of {:?}", index - usize::from(it.start), it.name),
            (None, None) => format!("frame {index}"),
        }
    }

    /// Each picture's frame, as long as the budget lasts.
    fn frames(&self) -> impl Iterator<Item = Result<&Frame>> {
        let mut budget = self.budget.clone();
        let frames = self.pictures.iter().map(|&index| &self.document.frames[index]);
        frames.map(move |frame| budget.spend_on(frame.size).map(|()| frame))
    }

    /// Each picture's pixels, upright.
    pub(super) fn images(&self) -> impl Iterator<Item = Result<Image>> {
        self.frames().map(|frame| frame.map(|it| self.pages[usize::from(it.page)].frame_pixels(it)))
    }

    /// Each picture's colours, with none for clear.
    pub(super) fn colors(&self) -> Result<Vec<BTreeSet<Entry>>> {
        let colors = |image: Image| {
            image.pixels().chunk_by(|a, b| a == b).map(|run| opaque(run[0])).collect()
        };
        self.images().map(|image| image.map(colors)).collect()
    }

    /// Each picture's opacity, as far as the budget lasts: nothing needs it, so no sheet is refused for it.
    pub(crate) fn opacities(&self) -> Vec<Opacity> {
        let opacity = |frame: &Frame| {
            let page = &self.pages[usize::from(frame.page)];
            Opacity::of(stored_rows(frame, page).map(|row| &page.pixels()[row]))
        };
        self.frames().map_while(Result::ok).map(opacity).collect()
    }

    /// The bytes of `tiny_atlas::pixels::Coverage` for the frames, or none if they would all be 0.
    pub(crate) fn coverages(&self, opacities: &[Opacity]) -> Option<Vec<u8>> {
        let bytes =
            Vec::from_iter(self.picture_of_frame.iter().map(|&at| match opacities.get(at) {
                Some(Opacity { opaque: 1.., lost: 0, clear: 0 }) => 1,
                Some(Opacity { opaque: 0, .. }) => 2,
                _ => 0,
            }));
        bytes.iter().any(|&it| it != 0).then_some(bytes)
    }

    /// Says which frames lose most of their pixels `because` of one bit of alpha.
    pub(crate) fn describe_faint(&self, opacities: &[Opacity], because: &str) -> Option<String> {
        let faint = opacities.iter().enumerate().filter(|(_, it)| it.is_mostly_lost());
        describe_faint(&Vec::from_iter(faint.map(|(picture, _)| self.describe(picture))), because)
    }

    /// For each pixel of each page, the value of the picture that it is in.
    pub(super) fn spread(&self, values: &[u8], format: &str) -> Result<Vec<Vec<Option<u8>>>> {
        let mut pages = Vec::from_iter(self.pages.iter().map(|it| vec![None; it.pixels().len()]));
        for (picture, (frame, &value)) in self.frames().zip(values).enumerate() {
            let (frame, page) = frame.map(|it| (it, usize::from(it.page)))?;
            for at in stored_rows(frame, &self.pages[page]).flatten() {
                if *pages[page][at].get_or_insert(value) != value {
                    let cause = format!(
                        "{} overlaps a frame of other colours, which `{format}` cannot store",
                        self.describe(picture)
                    );
                    return Err(Error::new(
                        cause,
                        "pack the sheet again, which gives each frame its own pixels",
                    ));
                }
            }
        }
        Ok(pages)
    }
}

/// The indices of each row of a frame's rectangle on its page.
fn stored_rows(
    frame: &Frame,
    page: &Image,
) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
    let [x, y] = frame.position.map(usize::from);
    let [width, height] = frame.size.map(usize::from);
    let stride = usize::from(page.size()[0]);
    let [width, height] = if frame.rotated { [height, width] } else { [width, height] };
    (y..y + if width == 0 { 0 } else { height })
        .map(move |y| y * stride + x..y * stride + x + width)
}
