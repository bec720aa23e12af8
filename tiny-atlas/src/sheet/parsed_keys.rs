//! The animations, casts, grids and fonts of a sheet that was read at run time.

use alloc::string::String;

use tiny_atlas_format::views::{FontTable, GridTable};

use super::{AnimKey, FontKey, FrameId, GridKey, Tables, Untyped, grid_frame};

/// An animation of an [`Atlas`](crate::Atlas).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnimId(pub(super) u16);

impl AnimKey for AnimId {
    type Sheet = Untyped;
    type Frame = FrameId;

    fn index(self) -> usize {
        self.0.into()
    }

    fn show(self, frame: FrameId) -> FrameId {
        frame
    }
}

/// A grid of an [`Atlas`](crate::Atlas), which a [`TileLayer`](crate::TileLayer) can draw.
///
/// ```
/// let text = r#"f 0 0 8 8 0 0 0 8 0 8 8 0 0 0 v 1 grid 4 "floor" 2 0 1"#;
/// let atlas = tiny_atlas::parse(text, [16, 8])?;
/// assert_eq!(atlas.grid("floor").unwrap().cell(1, 0), atlas.frame_at(1));
/// # Ok::<(), tiny_atlas::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<'a>(pub(super) GridTable<'a>);

impl Grid<'_> {
    /// The number of cells across.
    pub fn columns(self) -> usize {
        self.0.shape()[0]
    }

    /// The number of cells down.
    pub fn rows(self) -> usize {
        self.0.shape()[1]
    }

    /// A cell's width and height.
    pub fn cell_size(self) -> [u16; 2] {
        self.0.cell_size()
    }

    /// The frame in a cell, counting from 0 at the top left, if the grid has that cell.
    pub fn cell(self, column: usize, row: usize) -> Option<FrameId> {
        if column >= self.columns() || row >= self.rows() {
            return None;
        }
        self.get(row * self.columns() + column)
    }

    /// The frame in cell `index`, counting row by row, if the grid has that cell.
    pub fn get(self, index: usize) -> Option<FrameId> {
        grid_frame(self.0, index)
    }
}

impl GridKey for Grid<'_> {
    type Sheet = Untyped;

    fn table<'a>(self) -> GridTable<'a>
    where
        Self: 'a,
    {
        self.0
    }
}

/// A font of an [`Atlas`](crate::Atlas), in which a [`Text`](crate::Text) can be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font<'a>(pub(super) FontTable<'a>);

impl Font<'_> {
    /// Whether it has a glyph for every character of `text` that needs one.
    pub fn covers(self, text: &str) -> bool {
        self.0.covers(text)
    }

    /// The pixels from one line's top to the next's.
    pub fn line_height(self) -> u16 {
        self.0.line_height()
    }

    /// The pixels from a line's top to where its letters stand.
    pub fn baseline(self) -> i16 {
        self.0.baseline()
    }
}

impl FontKey for Font<'_> {
    type Sheet = Untyped;

    fn table<'a>(self) -> FontTable<'a>
    where
        Self: 'a,
    {
        self.0
    }
}

/// A cast of an [`Atlas`](crate::Atlas).
#[derive(Clone, Copy, Debug)]
pub struct Cast<'a> {
    pub(super) members: &'a tiny_atlas_format::Cast,
    pub(super) tables: Tables<'a>,
    pub(super) index: usize,
}

impl<'a> Cast<'a> {
    /// Its actors' names.
    pub fn actors(self) -> &'a [String] {
        &self.members.actors
    }

    /// Its states' names.
    pub fn states(self) -> &'a [String] {
        &self.members.states
    }

    /// Its facings' names, of which there may be none.
    pub fn facings(self) -> &'a [String] {
        &self.members.facings
    }

    /// The animation that a role shows, and whether that has to be flipped left to right. In a cast
    /// without facings, `facing` is ignored.
    pub fn animation(self, actor: &str, state: &str, facing: &str) -> Option<(AnimId, bool)> {
        let place = |names: &[String], name: &str| names.iter().position(|it| it == name);
        let mut role = place(self.actors(), actor)? * self.states().len();
        role += place(self.states(), state)?;
        if !self.facings().is_empty() {
            role = role * self.facings().len() + place(self.facings(), facing)?;
        }
        let entry = self.tables.cast_entry(self.index, role);
        Some((AnimId(entry.animation as u16), entry.is_mirrored))
    }
}
