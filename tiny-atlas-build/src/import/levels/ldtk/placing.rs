//! Where the editor draws a layer's tiles, which is not always at the pixels that the file lists.

use crate::import::descriptor::Tree;
use crate::import::levels::resample::Placement;
use crate::support::error::Result;

/// The editor scales no layer below this.
const LEAST_SCALE: f64 = 0.01;

/// What a layer's settings do to the place of each of its tiles.
pub(super) struct Placing {
    cell_side: f64,
    pivot: [f64; 2],
    /// With "parallax scaling", a distant layer is smaller too.
    scale: f64,
    /// What is added after scaling.
    shift: [f64; 2],
}

impl Placing {
    /// For a `layer` with that `definition`, in a level whose parallax counts from `origin`.
    pub(super) fn new(layer: &Tree, definition: &Tree, origin: [i32; 2]) -> Result<Self> {
        let mut placing = Self {
            cell_side: layer.side("__gridSize")?.into(),
            pivot: definition.floats(["tilePivotX", "tilePivotY"], 0.0)?,
            scale: 1.0,
            shift: [0.0; 2],
        };
        if definition.is("parallaxScaling", false) {
            let lag = definition.floats(["parallaxFactorX", "parallaxFactorY"], 0.0)?;
            let offset = layer.floats(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?;
            let scale = (1.0 - lag[0]).max(LEAST_SCALE);
            // Such a layer counts its parallax from the level's corner, and its offset is scaled with it.
            let shift =
                |axis: usize| f64::from(origin[axis]) * lag[axis] + offset[axis] * (scale - 1.0);
            placing = Self { scale, shift: [shift(0), shift(1)], ..placing };
        }
        Ok(placing)
    }

    /// The place of a tile of `side` pixels that is listed at `position`, and was drawn by hand or by a rule.
    pub(super) fn of_tile(
        &self,
        position: [f64; 2],
        side: u16,
        flips: [bool; 2],
        is_by_hand: bool,
    ) -> Placement {
        let side = f64::from(side);
        // A rule's tile has its corner at the cell's pivot. One drawn by hand has its own pivot there,
        // and for that the editor takes the cell's pivot across as its pivot down too.
        let (in_cell, in_tile) =
            if is_by_hand { ([self.pivot[0]; 2], self.pivot) } else { (self.pivot, [0.0; 2]) };
        let corner = |axis: usize| {
            let pivot = position[axis] + in_cell[axis] * self.cell_side;
            // A flipped tile is mirrored about its pivot, and then moved on by a cell.
            let near = if flips[axis] {
                pivot + self.cell_side - (1.0 - in_tile[axis]) * side
            } else {
                pivot - in_tile[axis] * side
            };
            near * self.scale + self.shift[axis]
        };
        Placement {
            pin: [corner(0), corner(1)],
            corner: [0.0; 2],
            size: [side * self.scale; 2],
            degrees: 0.0,
        }
    }
}
