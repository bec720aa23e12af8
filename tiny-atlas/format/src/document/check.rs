//! Checks a document that was built by hand, and keeps a faulty one from breaking the writer.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::counts::check_count;
use super::{Animation, Document, Frame, Page, PageInfo};
use crate::error::{Error, Problem};
use crate::validate::check_range;
use crate::{FPS_RANGE, MAX_COLORS, MAX_FRAMES, MAX_PAGES, SCALE_RANGE};

impl Document {
    /// Checks that it can be [written](Self::write) whole, and read again.
    ///
    /// ```
    /// use tiny_atlas_format::Document;
    ///
    /// let mut document = Document::parse(r#"f 0 0 8 8 0 0 0 a "idle" 8 8 0 0 v 1"#, [8, 8])?;
    /// document.animations[0].end = 5;
    /// assert!(document.validate().is_err());
    /// # Ok::<(), tiny_atlas_format::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first fault, such as an empty or repeated name, a frame outside its page, or an
    /// animation over frames that are not there.
    pub fn validate(&self) -> Result<(), Error> {
        self.check_writable()?;
        if let Some(at) = self.animations.windows(2).position(|it| it[0].start > it[1].start)
            && self.pages.len() > 1
        {
            let why =
                "starts before the one ahead of it, which a sheet of several pages cannot say";
            return Err(Problem::Unwritable { what: "animation", index: at + 1, why }.into());
        }
        // The reader has every other rule.
        let texts = self.write();
        let pages = texts.iter().zip(&self.pages).map(|(text, page)| Page::parse(text, page.size));
        pages
            .collect::<Result<Vec<_>, _>>()
            .and_then(Self::join)
            .map(drop)
            .map_err(Error::without_position)
    }

    /// Itself, or a copy without whatever the text has no way to say.
    pub(super) fn writable(&self) -> Cow<'_, Self> {
        if self.check_writable().is_ok() {
            return Cow::Borrowed(self);
        }
        let mut copy = self.clone();
        copy.pages.resize(self.pages.len().clamp(1, MAX_PAGES), PageInfo::default());
        copy.frames.truncate(MAX_FRAMES);
        for frame in &mut copy.frames {
            if usize::from(frame.page) >= copy.pages.len() {
                frame.page = 0;
                frame.size = [0, 0];
            }
            frame.name.take_if(|name| name.is_empty());
            frame.pivot.take_if(|pivot| !is_finite(*pivot));
            frame.duration_ms.take_if(|ms| *ms == 0);
            frame.slices.retain(|slice| !slice.name.is_empty());
            frame.events.retain(|event| !event.is_empty());
        }
        copy.animations.retain(|it| {
            !it.name.is_empty() && check_range(&it.record(), copy.frames.len()).is_ok()
        });
        copy.animations.truncate(MAX_FRAMES);
        for animation in &mut copy.animations {
            animation.fps.take_if(|fps| !FPS_RANGE.contains(fps));
        }
        copy.slice_notes.remove("");
        if copy.check_casts().is_err() {
            copy.casts.clear();
        }
        if copy.check_grids().is_err() {
            copy.grids.clear();
        }
        if copy.check_fonts().is_err() {
            copy.fonts.clear();
        }
        copy.scale.take_if(|it| !SCALE_RANGE.contains(it));
        copy.palette.truncate(MAX_COLORS + 1);
        Cow::Owned(copy)
    }

    fn check_writable(&self) -> Result<(), Problem> {
        match self.pages.len() {
            0 => return Err(Problem::Pages { why: "the sheet has no page" }),
            1..=MAX_PAGES => {}
            _ => return Err(Problem::Limit { what: "pages", limit: MAX_PAGES }),
        }
        self.check_palette()?;
        check_count("frames", self.frames.len())?;
        check_count("animations", self.animations.len())?;
        let check = |what, index, fault: Option<_>| {
            fault.map_or(Ok(()), |why| Err(Problem::Unwritable { what, index, why }))
        };
        for (index, frame) in self.frames.iter().enumerate() {
            check("frame", index, frame.fault(self.pages.len()))?;
        }
        for (index, animation) in self.animations.iter().enumerate() {
            check("animation", index, animation.fault())?;
            check_range(&animation.record(), self.frames.len())?;
        }
        self.check_group_tables()?;
        check(
            "page",
            0,
            self.scale
                .filter(|it| !SCALE_RANGE.contains(it))
                .map(|_| "has a scale outside 0.001 to 1000"),
        )?;
        check("slice note", 0, self.slice_notes.contains_key("").then_some(EMPTY_NAME))
    }
}

const EMPTY_NAME: &str = "has an empty name";

impl Frame {
    fn fault(&self, pages: usize) -> Option<&'static str> {
        let mut marks = self.slices.iter().map(|slice| &slice.name).chain(&self.events);
        Some(match self {
            Self { page, .. } if usize::from(*page) >= pages => "is on a page that is not there",
            Self { name: Some(name), .. } if name.is_empty() => EMPTY_NAME,
            Self { pivot: Some(pivot), .. } if !is_finite(*pivot) => {
                "has a pivot that is not finite"
            }
            Self { duration_ms: Some(0), .. } => "lasts 0 ms",
            _ if marks.any(|name| name.is_empty()) => "has a slice or an event with an empty name",
            _ => return None,
        })
    }
}

impl Animation {
    fn fault(&self) -> Option<&'static str> {
        Some(match self.fps {
            _ if self.name.is_empty() => EMPTY_NAME,
            Some(fps) if !FPS_RANGE.contains(&fps) => "has a rate outside 0.1 to 1000",
            _ => return None,
        })
    }
}

fn is_finite([x, y]: [f32; 2]) -> bool {
    x.is_finite() && y.is_finite()
}
