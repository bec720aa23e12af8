//! Reads one page's text into memory.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::cast::too_many_roles;
use super::counts::check_count;
use super::font::check_kerning;
use super::{Animation, Cast, Document, FontInfo, Frame, Glyph, GridInfo, PageInfo, Slice};
use crate::error::{Error, Excerpt, Problem};
use crate::extension::{Entry, Exception, FrameFact, Member, Span};
use crate::validate::{Item, walk};
use crate::{AnimationRecord, FrameRecord, MAX_FRAMES, MAX_MARKS, MAX_PAGES, Name};

/// One page's text, read but not yet [joined](Document::join) to the other pages'.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub(super) document: Document,
    pub(super) index: u8,
    pub(super) sheet_id: i32,
    pub(super) files: Vec<String>,
    pub(super) order: Vec<(u8, u16)>,
    pub(super) spans: Vec<(u16, Animation)>,
    pub(super) animation_notes: Vec<(String, String)>,
    pub(super) marks: usize,
    cells: usize,
}

impl Page {
    /// Reads the text of a page whose image has the given size.
    ///
    /// # Errors
    /// If the text is malformed, does not fit the image, or is over a limit.
    pub fn parse(text: &str, image: [u16; 2]) -> Result<Self, Error> {
        let mut page = Self::default();
        page.document.pages.push(PageInfo::new(String::new(), image));
        let mut canvases = Vec::new();
        // No named record is shorter than 12 bytes, so this holds them all.
        let mut names = alloc::vec![None; (text.len() / 12).min(MAX_FRAMES) + 2];
        walk(text, Some(image), &mut names, |item| {
            match item {
                Item::Frame(record) => page.document.frames.push(frame(record)),
                Item::Animation(record) => page.document.animations.push(animation(record)),
                Item::Entry(Entry::Frames(run, FrameFact::Canvas(size))) => {
                    canvases.push((run, size));
                }
                Item::Entry(entry) => page.apply(entry)?,
            }
            Ok(())
        })?;
        let mut sizes = page.document.implied_canvases();
        for (run, size) in canvases {
            sizes[run].fill(size);
        }
        for (frame, size) in page.document.frames.iter_mut().zip(sizes) {
            frame.canvas = size;
            check_frame(frame)?;
        }
        Ok(page)
    }

    /// Its place among its sheet's pages.
    pub fn index(&self) -> usize {
        self.index.into()
    }

    /// The file names of the pages after it, which only a first page has. None names a folder.
    pub fn further_files(&self) -> &[String] {
        &self.files
    }

    /// Whether the two were written by one packing.
    #[doc(hidden)]
    pub fn is_of_one_sheet_with(&self, other: &Self) -> bool {
        self.sheet_id == other.sheet_id
    }

    fn apply(&mut self, entry: Entry<'_>) -> Result<(), Problem> {
        let animations = &mut self.document.animations;
        match entry {
            Entry::Size(_) => {}
            Entry::Frames(run, fact) => {
                if let FrameFact::Slice { name, .. } | FrameFact::Event(name) = fact {
                    self.marks += run.clone().count() * name.byte_len().div_ceil(64);
                    check_marks(self.marks)?;
                }
                self.document.frames[run].iter_mut().for_each(|frame| set(frame, fact));
            }
            Entry::Play { animation, direction, repeat } => {
                (animations[animation].direction, animations[animation].repeat) =
                    (direction, repeat);
            }
            Entry::Fps { animation, fps } => animations[animation].fps = Some(fps),
            Entry::Note { .. }
                if self.animation_notes.len().max(self.document.slice_notes.len())
                    == MAX_FRAMES =>
            {
                return Err(Problem::Limit { what: "notes", limit: MAX_FRAMES });
            }
            Entry::Note { is_slice: true, name, text } => {
                self.document.slice_notes.insert(name.to_string(), text.to_string());
            }
            Entry::Note { is_slice: false, name, text } => {
                self.animation_notes.push((name.to_string(), text.to_string()));
            }
            Entry::Page { index, sheet_id } => (self.index, self.sheet_id) = (index, sheet_id),
            Entry::File(name) => self.add_file(name.to_string())?,
            Entry::Order { page, frames } => self.order.push((page, frames)),
            Entry::Span(Span { position, record, direction, repeat, fps }) => {
                if self.spans.len() == MAX_FRAMES {
                    return Err(Problem::Limit { what: "animations", limit: MAX_FRAMES });
                }
                self.spans
                    .push((position, Animation { direction, repeat, fps, ..animation(record) }));
            }
            Entry::Cast { .. } if self.document.casts.len() == MAX_FRAMES => {
                return Err(too_many_roles());
            }
            Entry::Cast { name, pattern } => {
                self.document.casts.push(Cast::new(name.to_string(), pattern.to_string()));
            }
            Entry::CastMember(kind, name) => self.add_member(kind, name.to_string())?,
            Entry::CastException(exception) => self.add_exception(exception)?,
            Entry::Grid { name, columns } => {
                self.document.grids.push(GridInfo::new(name.to_string(), columns, Vec::new()));
                check_count("grids", self.document.grids.len())?;
            }
            Entry::Cells(run) => {
                self.cells += run.len();
                check_count("cells of grids", self.cells)?;
                self.document
                    .grids
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.cells.extend(run.clone()));
            }
            Entry::Scale(scale) => self.document.scale = Some(scale),
            Entry::Levels(checksum) => self.document.levels_checksum = Some(checksum),
            Entry::MaxSize(pixels) => self.document.max_size = Some(pixels),
            Entry::Padding(pixels) => self.document.padding = pixels,
            Entry::Color(color) => {
                self.document.palette.push(color);
                self.document.check_palette()?;
            }
            Entry::Font { name, line_height, baseline, fallback } => {
                let font = FontInfo::new(name.to_string(), line_height, baseline);
                self.document.fonts.push(FontInfo { fallback, ..font });
                check_count("fonts", self.document.fonts.len())?;
            }
            Entry::Glyph { character, advance, frame } => {
                let Some(font) = self.document.fonts.last_mut() else { return Ok(()) };
                if font.glyphs.insert(character, Glyph::new(frame, advance)).is_some() {
                    return Err(Problem::Duplicate {
                        what: "glyphs",
                        name: Excerpt::of(character),
                    });
                }
            }
            Entry::Icon(character) => {
                let glyph =
                    self.document.fonts.last_mut().and_then(|it| it.glyphs.get_mut(&character));
                glyph.into_iter().for_each(|it| it.is_icon = true);
            }
            Entry::Kerning(pair, amount) => {
                let Some(font) = self.document.fonts.last_mut() else { return Ok(()) };
                font.kerning.insert(pair, amount);
                check_kerning(font.kerning.len())?;
            }
        }
        Ok(())
    }

    fn add_member(&mut self, kind: Member, name: String) -> Result<(), Problem> {
        let Some(cast) = self.document.casts.last_mut() else { return Ok(()) };
        match kind {
            Member::Actor => cast.actors.push(name),
            Member::State => cast.states.push(name),
            Member::Facing => cast.facings.push(name),
            Member::Mirror => {
                cast.mirrors.insert(cast.facings.last().cloned().unwrap_or_default(), name);
            }
        }
        let longest = cast.actors.len().max(cast.states.len()).max(cast.facings.len());
        if longest > MAX_FRAMES { Err(too_many_roles()) } else { Ok(()) }
    }

    fn add_exception(&mut self, exception: Exception<'_>) -> Result<(), Problem> {
        let Some(cast) = self.document.casts.last_mut() else {
            return Err(Problem::Expected {
                what: "a `cast` before it",
                found: Excerpt::of("roles"),
            });
        };
        match exception {
            Exception::ArtName { actor, art } => {
                _ = cast.art_names.insert(actor.to_string(), art.to_string())
            }
            Exception::Unfaced(state) => _ = cast.unfaced.insert(state.to_string()),
            Exception::Fallback { state, fallback } => {
                _ = cast.fallbacks.insert(state.to_string(), fallback.to_string())
            }
        }
        let longest = cast.art_names.len().max(cast.unfaced.len()).max(cast.fallbacks.len());
        if longest > MAX_FRAMES { Err(too_many_roles()) } else { Ok(()) }
    }

    fn add_file(&mut self, file: String) -> Result<(), Problem> {
        if self.files.len() + 1 == MAX_PAGES {
            return Err(Problem::Limit { what: "pages", limit: MAX_PAGES });
        }
        // A sheet from elsewhere must not be able to pull other folders' files into a program.
        if file.contains(['/', '\\', ':']) || file.trim_matches('.').is_empty() {
            return Err(Problem::Pages { why: "a page must be a file beside the first one" });
        }
        self.files.push(file);
        Ok(())
    }
}

pub(super) fn check_marks(marks: usize) -> Result<(), Problem> {
    let too_many = Problem::Limit { what: "slices and events over all frames", limit: MAX_MARKS };
    if marks > MAX_MARKS { Err(too_many) } else { Ok(()) }
}

fn check_frame(frame: &mut Frame) -> Result<(), Problem> {
    if frame.pivot.is_some_and(|pivot| !Frame::is_in_reach(pivot, frame.canvas)) {
        let limit = crate::MAX_PIVOT_DISTANCE as usize;
        return Err(Problem::Limit { what: "pixels from a canvas's centre to its pivot", limit });
    }
    if frame.slices.len() > 1 {
        frame.slices.sort_by(|a, b| a.name.cmp(&b.name));
        if let Some(pair) = frame.slices.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let name = Excerpt::of(&pair[0].name);
            return Err(Problem::Duplicate { what: "slices of one frame", name });
        }
    }
    Ok(())
}

fn frame(record: FrameRecord<Name<'_>>) -> Frame {
    Frame {
        position: [record.x, record.y],
        local: [record.local_x, record.local_y],
        rotated: record.rotated,
        ..Frame::new(record.name.map(|name| name.to_string()), [record.width, record.height])
    }
}

fn animation(record: AnimationRecord<Name<'_>>) -> Animation {
    Animation::new(record.name.to_string(), [record.width, record.height], record.start, record.end)
}

fn set(frame: &mut Frame, fact: FrameFact<'_>) {
    match fact {
        FrameFact::Canvas(size) => frame.canvas = size,
        FrameFact::Pivot(pivot) => frame.pivot = Some(pivot),
        FrameFact::Duration(ms) => frame.duration_ms = Some(ms),
        FrameFact::Unnamed => frame.name = None,
        FrameFact::Border(insets) => frame.border = Some(insets),
        FrameFact::Slice { name, bounds, center, pivot } => {
            frame.slices.push(Slice { name: name.to_string(), bounds, center, pivot });
        }
        FrameFact::Event(name) => frame.events.push(name.to_string()),
    }
}
