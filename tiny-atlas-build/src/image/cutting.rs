//! Where the cells of a grid lie on one image.

use tiny_atlas_format::{MAX_FRAMES, Rect};

use super::Grid;
use crate::support::error::{Error, Result};

const EXTENTS: [&str; 2] = ["wide", "high"];

/// A [`Grid`] that has been fitted to an image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutting {
    pub(crate) cell: [u16; 2],
    /// Columns and rows.
    pub(crate) shape: [usize; 2],
    pub(crate) margin: u16,
    pub(crate) spacing: u16,
    image: [u16; 2],
    /// Whether both the cells' size and their number are stated, so that they need not fill the image.
    is_partial: bool,
}

impl Cutting {
    pub(crate) fn new(grid: &Grid, image: [u16; 2]) -> Result<Self> {
        let mut cutting = Self {
            cell: [0; 2],
            shape: [0; 2],
            margin: grid.margin.unwrap_or(0),
            spacing: grid.spacing.unwrap_or(0),
            image,
            is_partial: grid.cell.is_some() && grid.count.is_some(),
        };
        for axis in 0..2 {
            let count = grid.count.map(|it| usize::from(it[axis]));
            cutting.cell[axis] = match (grid.cell, count) {
                (Some(cell), _) => cell[axis],
                (None, Some(count)) => cutting.cell_for(axis, count),
                (None, None) => {
                    let help = "give it `cell = [width, height]` or `count = [columns, rows]`";
                    return Err(Error::new("its grid has no size of cell", help).of_option("grid"));
                }
            };
            cutting.shape[axis] = cutting.count_along(axis, count)?;
        }
        let [columns, rows] = cutting.shape;
        if columns * rows > MAX_FRAMES {
            let cause = format!("{columns}×{rows} cells are over the limit of {MAX_FRAMES} frames");
            return Err(
                Error::limit(cause, "use larger cells, or split the image").of_option("grid")
            );
        }
        Ok(cutting)
    }

    /// Each cell, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Rect> {
        let [columns, rows] = self.shape;
        let [width, height] = self.cell;
        let start = move |index: usize, side: u16| {
            i32::from(self.margin) + index as i32 * (i32::from(side) + i32::from(self.spacing))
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

    /// Refuses an image that is `painted` beyond the cells, and describes any clear pixels left there.
    pub(crate) fn check_left_over(self, painted: Rect) -> Result<Option<String>> {
        let mut description = None;
        for (axis, paint_end) in [painted.right(), painted.bottom()].into_iter().enumerate() {
            let [side, cell, margin, spacing] = self.along(axis);
            let count = self.shape[axis];
            let spare = side - margin - (count * (cell + spacing) - spacing);
            if self.is_partial || self.far_edges().contains(&spare) {
                continue;
            }
            let cause = format!(
                "the image is {side} px {}, which leaves {spare} px after {count} × {cell} px of cells",
                EXTENTS[axis]
            );
            if paint_end as usize > side - spare {
                return Err(misfit(cause));
            }
            description.get_or_insert(cause);
        }
        Ok(description)
    }

    /// The side of a cell of which `count` fill the image.
    fn cell_for(self, axis: usize, count: usize) -> u16 {
        let [side, _, margin, spacing] = self.along(axis);
        let count = count.max(1);
        let room = |far_edge: usize| side.saturating_sub(margin + far_edge + (count - 1) * spacing);
        let exact = self.far_edges().into_iter().map(room).find(|room| room % count == 0);
        (exact.unwrap_or(room(margin)) / count) as u16
    }

    /// The `stated` number of cells if they fit, or else as many as do.
    fn count_along(self, axis: usize, stated: Option<usize>) -> Result<usize> {
        let [side, cell, margin, spacing] = self.along(axis);
        let fitting =
            if cell == 0 { 0 } else { (side.saturating_sub(margin) + spacing) / (cell + spacing) };
        let wanted = match stated {
            Some(count) if (1..=fitting).contains(&count) => return Ok(count),
            None if fitting > 0 => return Ok(fitting),
            Some(count) => format!("{count} cells"),
            None => format!("a cell of {cell} px"),
        };
        Err(misfit(format!(
            "the image is {side} px {}, which has no room for {wanted}",
            EXTENTS[axis]
        )))
    }

    /// The image's side, the cell's, the margin and the spacing.
    fn along(self, axis: usize) -> [usize; 4] {
        [self.image[axis], self.cell[axis], self.margin, self.spacing].map(usize::from)
    }

    /// Tools differ on whether the far edge has the margin, the spacing, both or neither.
    fn far_edges(self) -> [usize; 4] {
        let [margin, spacing] = [self.margin, self.spacing].map(usize::from);
        [margin, 0, spacing, margin + spacing]
    }
}

fn misfit(cause: String) -> Error {
    Error::new(cause, "check the cell's size, the margin and the spacing, or crop the image")
        .of_option("grid")
}
