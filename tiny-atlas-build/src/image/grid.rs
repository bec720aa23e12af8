//! How a user says that an image is cut into equal cells.

use std::collections::BTreeMap;

/// How to cut an image into cells, which are numbered row by row from 0.
///
/// ```
/// let walker = tiny_atlas_build::Grid::new(16, 24).spacing(1).animation("walk", 0..4).row("die", 6);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub(crate) cell: Option<[u16; 2]>,
    /// Columns and rows. Without `cell` they fill the image, and with it the rest of the image is left.
    pub(crate) count: Option<[u16; 2]>,
    pub(crate) margin: Option<u16>,
    pub(crate) spacing: Option<u16>,
    pub(crate) animations: BTreeMap<String, Selection>,
}

impl Grid {
    /// Cells of the given size that touch each other and the image's edges.
    pub fn new(width: u16, height: u16) -> Self {
        Self { cell: Some([width, height]), ..Self::default() }
    }

    /// So many columns and rows of cells, whose size follows from the image's.
    pub fn with_count(columns: u16, rows: u16) -> Self {
        Self { count: Some([columns, rows]), ..Self::default() }
    }

    /// Takes only so many columns and rows, and leaves the rest of the image.
    #[must_use]
    pub fn count(self, columns: u16, rows: u16) -> Self {
        Self { count: Some([columns, rows]), ..self }
    }

    /// Sets the pixels between the image's edges and the cells.
    #[must_use]
    pub fn margin(self, margin: u16) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Sets the pixels between one cell and the next.
    #[must_use]
    pub fn spacing(self, spacing: u16) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// Names an animation over some of the cells, for a `Builder`.
    #[must_use]
    pub fn animation(self, name: &str, cells: impl IntoIterator<Item = u16>) -> Self {
        self.select(name, Selection::Cells(cells.into_iter().collect()))
    }

    /// Names an animation along a row, which ends at its last cell that is not clear.
    #[must_use]
    pub fn row(self, name: &str, row: u16) -> Self {
        self.select(name, Selection::Block { columns: None, rows: Some(Cells::from_iter([row])) })
    }

    /// Names an animation down a column, which ends at its last cell that is not clear.
    #[must_use]
    pub fn column(self, name: &str, column: u16) -> Self {
        self.select(
            name,
            Selection::Block { columns: Some(Cells::from_iter([column])), rows: None },
        )
    }

    /// Names an animation over the cells where these columns cross these rows, row by row.
    #[must_use]
    pub fn block(
        self,
        name: &str,
        columns: impl IntoIterator<Item = u16>,
        rows: impl IntoIterator<Item = u16>,
    ) -> Self {
        let columns = Some(columns.into_iter().collect());
        let rows = Some(rows.into_iter().collect());
        self.select(name, Selection::Block { columns, rows })
    }

    fn select(mut self, name: &str, selection: Selection) -> Self {
        self.animations.insert(name.into(), selection);
        self
    }
}

/// The cells of an animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    Cells(Cells),
    /// Row by row. A list that is left out stands for all, up to the last cell that is not clear.
    Block {
        columns: Option<Cells>,
        rows: Option<Cells>,
    },
}

/// Cells, columns or rows of a grid: `[0, 1, 0, 2]`, or `"0-3"`, or `"0-3, 7"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    /// Each one's first and last cell. Unrolled, a short file could fill the memory.
    pub(crate) ranges: Vec<[u16; 2]>,
}

impl Cells {
    pub(crate) fn iter(&self) -> impl Iterator<Item = u16> {
        self.ranges.iter().flat_map(|&[first, last]| {
            (0..=first.abs_diff(last))
                .map(move |step| if first <= last { first + step } else { first - step })
        })
    }
}

impl FromIterator<u16> for Cells {
    fn from_iter<I: IntoIterator<Item = u16>>(cells: I) -> Self {
        Self { ranges: cells.into_iter().map(|cell| [cell; 2]).collect() }
    }
}
