//! A whole sheet in memory, with its defaults filled in and its pages joined.

mod cast;
mod check;
mod counts;
mod font;
mod grid;
mod join;
mod page;
mod tables;
mod write;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

pub use cast::Cast;
pub use font::{FontInfo, Glyph};
pub use grid::GridInfo;
pub use page::Page;
pub use tables::Tables;

use crate::error::Problem;
use crate::extension::{HAS_CENTER, HAS_PIVOT};
use crate::{AnimationRecord, Direction, Error, Rect};

/// Everything that a sheet's text says.
///
/// After building or changing one by hand, [`validate`](Self::validate) it.
///
/// ```
/// let text = r#"f "on" 0 0 8 8 0 0 0 "off" 8 0 8 8 0 0 0 a "blink" 8 8 0 1 v 1"#;
/// let document = tiny_atlas_format::Document::parse(text, [16, 8])?;
/// assert_eq!(document.frames[1].position, [8, 0]);
/// assert_eq!(document.animations[0].name, "blink");
/// # Ok::<(), tiny_atlas_format::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// The images, of which there is at least one.
    pub pages: Vec<PageInfo>,
    /// The frames of all pages.
    pub frames: Vec<Frame>,
    /// Runs of those frames. In a sheet of several pages, they ascend by `start`.
    pub animations: Vec<Animation>,
    /// The artist's text on a slice, by the slice's name.
    pub slice_notes: BTreeMap<String, String>,
    /// Groups of animations by actor, state and facing.
    pub casts: Vec<Cast>,
    /// The frames that were cut from grids.
    pub grids: Vec<GridInfo>,
    /// The fonts, whose glyphs are frames.
    pub fonts: Vec<FontInfo>,
    /// The fixed palette that its colours come from, if it has one. An entry of none is clear.
    pub palette: Vec<Option<[u8; 3]>>,
    /// Its pixels to one of the art as it was drawn. None means 1.
    pub scale: Option<f32>,
    /// The longest side that its pages were allowed, if one was set.
    pub max_size: Option<u16>,
    /// The clear pixels between its frames, beyond their extrusion.
    pub padding: u16,
    /// The CRC-32 of the text of its levels, if it has any. That is in a chunk of its own.
    pub levels_checksum: Option<u32>,
}

/// One image of a sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageInfo {
    /// Its file's name, beside the first page. The first page's own is empty.
    pub file: String,
    /// Its width and height.
    pub size: [u16; 2],
}

/// A picture on a page.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Unique among the frames. A made-up name reads as none.
    pub name: Option<String>,
    /// The index of its page.
    pub page: u8,
    /// The top-left corner of its pixels on the page.
    pub position: [u16; 2],
    /// The size of its pixels when upright.
    pub size: [u16; 2],
    /// The top-left corner of its pixels on the canvas.
    pub local: [u16; 2],
    /// Whether the page holds it turned 90° counter-clockwise.
    pub rotated: bool,
    /// Its size before trimming.
    pub canvas: [u16; 2],
    /// In pixels from the canvas's top-left corner; none means the centre.
    pub pivot: Option<[f32; 2]>,
    /// How long it shows, if the art says.
    pub duration_ms: Option<u16>,
    /// Nine-slice borders: left, top, right, bottom.
    pub border: Option<[u16; 4]>,
    /// The named rectangles on it, each name at most once.
    pub slices: Vec<Slice>,
    /// The events that fire when it is reached.
    pub events: Vec<String>,
}

/// A named rectangle on a frame: a hitbox, an attachment point, a panel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// Shared by the same slice on other frames.
    pub name: String,
    /// Its place on the untrimmed canvas. The corner fits `i16` and the size `u16`.
    pub bounds: Rect,
    /// The middle of its nine parts, from the corner of `bounds`.
    pub center: Option<Rect>,
    /// Its pivot, from the corner of `bounds`.
    pub pivot: Option<[i16; 2]>,
}

/// A named run of frames.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Animation {
    /// Unique among the animations.
    pub name: String,
    /// The size of its canvas.
    pub size: [u16; 2],
    /// The index of its first frame.
    pub start: u16,
    /// The index of its last frame.
    pub end: u16,
    /// The order in which it plays.
    pub direction: Direction,
    /// How many passes it makes, or 0 to loop.
    pub repeat: u16,
    /// A rate that overrides its frames' durations.
    pub fps: Option<f32>,
    /// The artist's text on it.
    pub note: Option<String>,
}

impl Document {
    /// Reads the text of a one-page sheet whose image has the given size.
    ///
    /// # Errors
    /// If the text is malformed, does not fit the image, or is over a limit.
    pub fn parse(text: &str, image: [u16; 2]) -> Result<Self, Error> {
        Self::join(alloc::vec![Page::parse(text, image)?])
    }

    /// The first animation, in the sheet's order, that shows each frame.
    #[doc(hidden)]
    pub fn first_animations(&self) -> Vec<Option<&Animation>> {
        let mut first = alloc::vec![None; self.frames.len()];
        // Each frame points at or toward the next unclaimed one, so overlaps cost nothing.
        let mut next: Vec<usize> = (0..=first.len()).collect();
        for animation in &self.animations {
            let mut at = usize::from(animation.start);
            while at <= animation.end.into() && at < first.len() {
                if next[at] == at {
                    (first[at], next[at]) = (Some(animation), at + 1);
                }
                next[at] = next[next[at]];
                at = next[at];
            }
        }
        first
    }

    /// Checks the casts, grids and fonts, which belong to the whole sheet.
    fn check_group_tables(&self) -> Result<(), Problem> {
        self.check_casts().and_then(|()| self.check_grids()).and_then(|()| self.check_fonts())
    }

    /// The same for the packer, since writing leaves out any that are faulty.
    #[doc(hidden)]
    pub fn check_groups(&self) -> Result<(), Error> {
        Ok(self.check_group_tables()?)
    }

    fn check_palette(&self) -> Result<(), Problem> {
        // A clear entry may have been put before a full palette.
        let limit = crate::MAX_COLORS + 1;
        if self.palette.len() > limit {
            Err(Problem::Limit { what: "entries of a palette", limit })
        } else {
            Ok(())
        }
    }

    /// Each frame's canvas where no extension gives one.
    fn implied_canvases(&self) -> Vec<[u16; 2]> {
        let implied = |(frame, animation): (&Frame, Option<&Animation>)| match animation {
            Some(animation) => animation.size,
            None => [0, 1].map(|axis| frame.local[axis].saturating_add(frame.size[axis])),
        };
        self.frames.iter().zip(self.first_animations()).map(implied).collect()
    }

    /// Each slice by name, with the runs of frames on which it stays the same.
    fn slice_runs(&self) -> BTreeMap<&str, Vec<(u16, u16, &Slice)>> {
        let mut slices = BTreeMap::<_, Vec<_>>::new();
        for (index, frame) in (0..=u16::MAX).zip(&self.frames) {
            for slice in &frame.slices {
                extend_runs(slices.entry(slice.name.as_str()).or_default(), index, slice);
            }
        }
        slices
    }
}

/// Adds a frame's value to runs of `(start, end, value)`.
fn extend_runs<T: PartialEq>(runs: &mut Vec<(u16, u16, T)>, index: u16, value: T) {
    match runs.last_mut() {
        Some((_, end, last)) if end.checked_add(1) == Some(index) && *last == value => *end = index,
        _ => runs.push((index, index, value)),
    }
}

impl PageInfo {
    /// A page of `size` in `file`.
    pub fn new(file: String, size: [u16; 2]) -> Self {
        Self { file, size }
    }
}

impl Frame {
    /// An untrimmed frame at the first page's top-left corner.
    pub fn new(name: Option<String>, size: [u16; 2]) -> Self {
        Self { name, size, canvas: size, ..Self::default() }
    }

    /// Whether a pivot is near enough to the centre of its canvas for a table to hold it.
    #[doc(hidden)]
    pub fn is_in_reach(pivot: [f32; 2], canvas: [u16; 2]) -> bool {
        from_center(pivot, canvas).iter().all(|offset| offset.abs() <= crate::MAX_PIVOT_DISTANCE)
    }

    fn pivot_from_center(&self) -> [f32; 2] {
        self.pivot.map_or([0.0; 2], |pivot| from_center(pivot, self.canvas))
    }
}

fn from_center(pivot: [f32; 2], canvas: [u16; 2]) -> [f32; 2] {
    [0, 1].map(|axis| pivot[axis] - f32::from(canvas[axis]) / 2.0)
}

impl Slice {
    /// A slice without a centre or a pivot.
    pub fn new(name: String, bounds: Rect) -> Self {
        Self { name, bounds, center: None, pivot: None }
    }

    fn flags(&self) -> i32 {
        self.center.map_or(0, |_| HAS_CENTER) | self.pivot.map_or(0, |_| HAS_PIVOT)
    }
}

impl Animation {
    /// An animation that loops forward over the frames from `start` to `end`.
    pub fn new(name: String, size: [u16; 2], start: u16, end: u16) -> Self {
        Self { name, size, start, end, ..Self::default() }
    }

    /// The indices of its frames.
    pub fn frames(&self) -> RangeInclusive<usize> {
        self.start.into()..=self.end.into()
    }

    /// Its first and last frame, kept in order and within `count` frames.
    fn clamped_range(&self, count: usize) -> [u16; 2] {
        let last = count.clamp(1, crate::MAX_FRAMES) as u16 - 1;
        [self.start.min(last), self.end.max(self.start).min(last)]
    }

    fn record(&self) -> AnimationRecord<&str> {
        let Self { ref name, size: [width, height], start, end, .. } = *self;
        AnimationRecord { name, width, height, start, end }
    }
}
