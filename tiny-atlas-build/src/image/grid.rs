//! An image cut into equal cells.

use std::collections::BTreeMap;

use tiny_atlas_format::{MAX_FRAMES, Rect};

use crate::support::error::{Error, Result};

/// How to cut an image into cells, which are numbered row by row from 0.
///
/// ```
/// let walker = tiny_atlas_build::Grid::new(16, 24).spacing(1).animation("walk", 0..4);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) cell: [u16; 2],
    /// Columns and rows, in place of `cell`.
    pub(crate) count: Option<[u16; 2]>,
    pub(crate) margin: u16,
    pub(crate) spacing: u16,
    pub(crate) animations: BTreeMap<String, Cells>,
}

impl Grid {
    /// Cells of the given size that touch each other and the image's edges.
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            cell: [width, height],
            count: None,
            margin: 0,
            spacing: 0,
            animations: BTreeMap::new(),
        }
    }

    /// So many columns and rows of cells, whose size follows from the image's.
    pub fn with_count(columns: u16, rows: u16) -> Self {
        Self { count: Some([columns, rows]), ..Self::new(0, 0) }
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

    /// The same grid with the size of its cells worked out, if it was given by count.
    pub(crate) fn with_cell_for(self, size: [u16; 2]) -> Self {
        let Some(count) = self.count else { return self };
        let [margin, spacing] = [self.margin, self.spacing].map(u32::from);
        let cell = [0, 1].map(|axis| {
            let (side, count) = (u32::from(size[axis]), u32::from(count[axis].max(1)));
            let room =
                |far: u32| side.saturating_sub(margin + far).saturating_sub((count - 1) * spacing);
            let exact = self
                .far_edges()
                .into_iter()
                .map(|far| room(far as u32))
                .find(|room| room % count == 0);
            (exact.unwrap_or(room(margin)) / count) as u16
        });
        Self { cell, ..self }
    }

    /// The number of columns and rows in an image of `size`, which they must fill.
    pub(crate) fn shape(&self, size: [u16; 2]) -> Result<[usize; 2]> {
        let shape = self.whole_cells(size)?;
        self.left_over(size, shape).map_or(Ok(shape), |cause| Err(misfit(cause)))
    }

    /// The number of columns and rows in an image of `size` that is clear outside `painted`, and a
    /// description of any clear pixels that are left over.
    pub(crate) fn shape_in(
        &self,
        size: [u16; 2],
        painted: Rect,
    ) -> Result<([usize; 2], Option<String>)> {
        let shape = self.whole_cells(size)?;
        let reach = |axis: usize| {
            i32::from(size[axis]) - self.spare(size[axis], axis, shape[axis]).unwrap_or(0) as i32
        };
        match self.left_over(size, shape) {
            Some(cause) if painted.right() > reach(0) || painted.bottom() > reach(1) => {
                Err(misfit(cause))
            }
            left_over => Ok((shape, left_over)),
        }
    }

    fn whole_cells(&self, size: [u16; 2]) -> Result<[usize; 2]> {
        let count = |axis: usize| {
            let [side, cell, margin, spacing] =
                [size[axis], self.cell[axis], self.margin, self.spacing].map(usize::from);
            let fitting = if cell == 0 {
                0
            } else {
                (side.saturating_sub(margin) + spacing) / (cell + spacing)
            };
            let wanted = match self.count.map(|count| usize::from(count[axis])) {
                Some(count) if (1..=fitting).contains(&count) => return Ok(count),
                None if fitting > 0 => return Ok(fitting),
                Some(count) => format!("{count} cells"),
                None => format!("a cell of {cell} px"),
            };
            Err(misfit(format!(
                "the image is {side} px {}, which has no room for {wanted}",
                EXTENTS[axis]
            )))
        };
        let shape = [count(0)?, count(1)?];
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

    /// Tools differ on whether the far edge has the margin, the spacing, both or neither.
    fn far_edges(&self) -> [usize; 4] {
        let [margin, spacing] = [self.margin, self.spacing].map(usize::from);
        [margin, 0, spacing, margin + spacing]
    }

    /// The pixels after `count` cells along an axis, unless they are an ordinary far edge.
    fn spare(&self, side: u16, axis: usize, count: usize) -> Option<usize> {
        let [side, cell, margin, spacing] =
            [side, self.cell[axis], self.margin, self.spacing].map(usize::from);
        Some(side - margin - (count * (cell + spacing) - spacing))
            .filter(|it| !self.far_edges().contains(it))
    }

    fn left_over(&self, size: [u16; 2], shape: [usize; 2]) -> Option<String> {
        (0..2).find_map(|axis| {
            let (side, count, cell) = (size[axis], shape[axis], self.cell[axis]);
            let (spare, extent) = (self.spare(side, axis, count)?, EXTENTS[axis]);
            Some(format!("the image is {side} px {extent}, which leaves {spare} px after {count} × {cell} px of cells"))
        })
    }
}

const EXTENTS: [&str; 2] = ["wide", "high"];

fn misfit(cause: String) -> Error {
    Error::new(cause, "check the cell's size, the margin and the spacing, or crop the image")
        .of_option("grid")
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
