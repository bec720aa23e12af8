//! Sheets read at run time, for mods and tools.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use tiny_atlas_format::{Document, Page};

use super::parsed_keys::{AnimId, Cast, Font, Grid};
use super::{FrameId, PageCountError, Pages, SliceArea, Tables, Texture, Untyped};
use crate::ParseError;

/// Reads the text of a one-page sheet, whose image has the given width and height.
///
/// ```
/// use core::time::Duration;
///
/// let atlas = tiny_atlas::parse(r#"f 0 0 8 8 0 0 0 8 0 8 8 0 0 0 a "blink" 8 8 0 1 v 1"#, [16, 8])?;
/// let mut player = tiny_atlas::Player::new(atlas.animation("blink").unwrap());
/// player.advance_in(&atlas, Duration::from_millis(100));
/// assert_eq!(player.frame_in(&atlas).index(), 1);
/// # Ok::<(), tiny_atlas::ParseError>(())
/// ```
///
/// # Errors
/// If the text is malformed, does not fit the image, or is over a limit.
pub fn parse(text: &str, image: [u16; 2]) -> Result<Atlas, ParseError> {
    Atlas::parse_pages([(text, image)], None)
}

/// The same tables that the macro gives, and their names, made at run time.
///
/// ```
/// let text = r#"f "on" 0 0 8 8 0 0 0 "off" 8 0 8 8 0 0 0 a "blink" 8 8 0 1 v 1"#;
/// let atlas = tiny_atlas::parse(text, [16, 8])?;
/// assert_eq!(atlas.frame("off"), atlas.frame_at(1));
/// assert!(atlas.animation("blnik").is_none());
/// # Ok::<(), tiny_atlas::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atlas {
    tables: tiny_atlas_format::Tables,
    frames: BTreeMap<String, u16>,
    animations: BTreeMap<String, u16>,
    casts: Vec<tiny_atlas_format::Cast>,
    grid_names: Vec<String>,
    font_names: Vec<String>,
    serial: Serial,
}

/// Differs for each text that is parsed, and takes no part in comparing atlases.
#[derive(Clone, Copy, Debug, Eq)]
struct Serial(Option<usize>);

impl Serial {
    #[cfg(feature = "std")]
    fn next() -> Self {
        use core::sync::atomic::{AtomicUsize, Ordering};
        static LAST: AtomicUsize = AtomicUsize::new(0);
        Self(
            LAST.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |it| it.checked_add(1))
                .ok()
                .map(|it| it + 1),
        )
    }

    #[cfg(not(feature = "std"))]
    fn next() -> Self {
        Self(None)
    }
}

impl PartialEq for Serial {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Atlas {
    /// Reads each page's text and size. Frames without a duration play at `fps`, or last 100 ms.
    ///
    /// # Errors
    /// As [`parse`], or if the pages are not all those of one sheet.
    pub fn parse_pages<'a>(
        pages: impl IntoIterator<Item = (&'a str, [u16; 2])>,
        fps: Option<f32>,
    ) -> Result<Self, ParseError> {
        let pages = pages.into_iter().map(|(text, image)| Page::parse(text, image));
        let document = Document::join(pages.collect::<Result<_, _>>()?)?;
        let tables = document.tables(fps);
        let frames = document.frames.into_iter().zip(0..=u16::MAX);
        let animations = document.animations.into_iter().zip(0..=u16::MAX);
        Ok(Self {
            tables,
            serial: Serial::next(),
            frames: frames.filter_map(|(frame, index)| Some((frame.name?, index))).collect(),
            animations: animations.map(|(animation, index)| (animation.name, index)).collect(),
            casts: document.casts,
            grid_names: document.grids.into_iter().map(|grid| grid.name).collect(),
            font_names: document.fonts.into_iter().map(|font| font.name).collect(),
        })
    }

    /// Its rows.
    pub fn tables(&self) -> Tables<'_> {
        Tables::from(&self.tables)
    }

    /// The frame of that name.
    pub fn frame(&self, name: &str) -> Option<FrameId> {
        self.frames.get(name).copied().map(FrameId::new)
    }

    /// The frame in row `index`.
    pub fn frame_at(&self, index: usize) -> Option<FrameId> {
        (index < self.tables.frames.len()).then(|| FrameId::new(index as u16))
    }

    /// The named frames, in order of name.
    pub fn frames(&self) -> impl Iterator<Item = (&str, FrameId)> {
        self.frames.iter().map(|(name, &index)| (name.as_str(), FrameId::new(index)))
    }

    /// The animation of that name.
    pub fn animation(&self, name: &str) -> Option<AnimId> {
        self.animations.get(name).copied().map(AnimId)
    }

    /// The animations, in order of name.
    pub fn animations(&self) -> impl Iterator<Item = (&str, AnimId)> {
        self.animations.iter().map(|(name, &index)| (name.as_str(), AnimId(index)))
    }

    /// The cast of that name.
    pub fn cast(&self, name: &str) -> Option<Cast<'_>> {
        let index = self.casts.iter().position(|cast| cast.name == name)?;
        Some(Cast { members: &self.casts[index], tables: self.tables(), index })
    }

    /// The grid of that name.
    pub fn grid(&self, name: &str) -> Option<Grid<'_>> {
        let index = self.grid_names.iter().position(|own| own == name)?;
        Some(Grid(self.tables().grid(index)))
    }

    /// The font of that name.
    pub fn font(&self, name: &str) -> Option<Font<'_>> {
        let index = self.font_names.iter().position(|own| own == name)?;
        Some(Font(self.tables().font(index)))
    }

    /// Where the slice of that name is on `frame`'s canvas.
    pub fn slice(&self, frame: FrameId, name: &str) -> Option<SliceArea> {
        let slice = self.tables.slice_names.binary_search_by(|own| own.as_str().cmp(name)).ok()?;
        self.tables().slice(frame.index(), slice).map(SliceArea::new)
    }

    pub(crate) fn event_name(&self, index: usize) -> &str {
        &self.tables.event_names[index]
    }
}

/// The pages of a [`Texture`] whose tables were parsed at run time.
#[derive(Clone, Debug)]
pub struct AtlasPages<'a, T> {
    atlas: &'a Atlas,
    pages: Vec<T>,
}

impl<'a, T> Texture<Untyped, T, AtlasPages<'a, T>> {
    /// A texture for each page of a parsed sheet, in order.
    ///
    /// # Errors
    /// If there is not one for each page.
    pub fn with_atlas(
        atlas: &'a Atlas,
        pages: impl IntoIterator<Item = T>,
    ) -> Result<Self, PageCountError> {
        let pages = Vec::from_iter(pages);
        if pages.len() != atlas.tables.pages.len() {
            return Err(PageCountError { pages: atlas.tables.pages.len(), textures: pages.len() });
        }
        Ok(Self::from_storage(AtlasPages { atlas, pages }))
    }
}

impl<T> Pages<Untyped, T> for AtlasPages<'_, T> {
    fn tables(&self) -> Tables<'_> {
        self.atlas.tables()
    }

    fn tables_serial(&self) -> Option<usize> {
        self.atlas.serial.0
    }

    fn with_page<R>(&self, index: usize, read: impl FnOnce(&T) -> R) -> Option<R> {
        self.pages.get(index).map(read)
    }
}
