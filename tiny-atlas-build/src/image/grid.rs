//! An image cut into equal cells.

use std::collections::BTreeMap;

use tiny_atlas_format::{MAX_FRAMES, Rect};

use crate::support::error::{Error, Result};

/// How to cut an image into cells, which are numbered row by row from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) cell: [u16; 2],
    pub(crate) margin: u16,
    pub(crate) spacing: u16,
    pub(crate) animations: BTreeMap<String, Cells>,
}

impl Grid {
    /// Cells of the given size that touch each other and the image's edges.
    pub fn new(width: u16, height: u16) -> Self {
        Self { cell: [width, height], margin: 0, spacing: 0, animations: BTreeMap::new() }
    }

    /// Sets the pixels between the image's edges and the cells.
    #[must_use]
    pub fn margin(self, margin: u16) -> Self {
        Self { margin, ..self }
    }

    /// Sets the pixels between one cell and the next.
    #[must_use]
    pub fn spacing(self, spacing: u16) -> Self {
        Self { spacing, ..self }
    }

    /// Names an animation over some of the cells, for a `Builder`.
    #[must_use]
    pub fn animation(mut self, name: &str, cells: impl IntoIterator<Item = u16>) -> Self {
        self.animations.insert(name.into(), cells.into_iter().collect());
        self
    }

    /// The number of columns and rows in an image of `size`.
    pub(crate) fn shape(&self, size: [u16; 2]) -> Result<[usize; 2]> {
        let shape = [
            self.count(size[0], self.cell[0], "wide")?,
            self.count(size[1], self.cell[1], "high")?,
        ];
        if shape[0] * shape[1] > MAX_FRAMES {
            let cause = format!(
                "{}×{} cells are over the limit of {MAX_FRAMES} frames",
                shape[0], shape[1]
            );
            return Err(
                Error::limit(cause, "use larger cells, or split the image").of_option("grid")
            );
        }
        Ok(shape)
    }

    pub(crate) fn cells(&self, [columns, rows]: [usize; 2]) -> impl Iterator<Item = Rect> {
        let [width, height] = self.cell;
        let start = |index, cell| {
            i32::from(self.margin) + index as i32 * (i32::from(cell) + i32::from(self.spacing))
        };
        (0..columns * rows).map(move |at| {
            Rect::new(
                start(at % columns, width),
                start(at / columns, height),
                width.into(),
                height.into(),
            )
        })
    }

    fn count(&self, side: u16, cell: u16, adjective: &str) -> Result<usize> {
        let [side, cell, margin, spacing] =
            [side, cell, self.margin, self.spacing].map(usize::from);
        let count =
            if cell == 0 { 0 } else { (side.saturating_sub(margin) + spacing) / (cell + spacing) };
        let cause = if count == 0 {
            format!("the image is {side} px {adjective}, which has no room for a cell of {cell} px")
        } else {
            // Tools differ on whether the far edge has the margin, the spacing, both or neither.
            let left_over = side - margin - (count * (cell + spacing) - spacing);
            if [0, margin, spacing, margin + spacing].contains(&left_over) {
                return Ok(count);
            }
            format!(
                "the image is {side} px {adjective}, which leaves {left_over} px after {count} × {cell} px of cells"
            )
        };
        Err(Error::new(
            cause,
            "check the cell's size, the margin and the spacing, or crop the image",
        )
        .of_option("grid"))
    }
}

/// Cells of a grid: `[0, 1, 0, 2]`, or `"0-3"`, or `"0-3, 7"`.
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
