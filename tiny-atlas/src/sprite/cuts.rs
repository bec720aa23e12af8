//! Where a frame is cut into the nine parts of a panel.

use tiny_atlas_format::rows::SliceRow;

use crate::sheet::row;
use crate::{Rect, Tables};

/// For each axis, the four lines on the canvas that bound the three parts.
pub(super) type Cuts = [[i32; 4]; 2];

/// By the frame's borders, or else by its first slice with a centre.
pub(super) fn of_art(tables: Tables<'_>, frame: usize) -> Option<Cuts> {
    let index = frame as u16;
    if let Ok(at) = tables.borders.binary_search_by_key(&index, |row| row.frame) {
        return Some(of_borders(tables, frame, tables.borders[at].insets));
    }
    tables.slices.iter().filter(|row| row.start <= index && index <= row.end).find_map(of_slice)
}

pub(super) fn of_borders(tables: Tables<'_>, frame: usize, insets: [u16; 4]) -> Cuts {
    let [left, top, right, bottom] = insets.map(i32::from);
    let row = row(tables.frames, frame);
    let [width, height] = [row.canvas_width, row.canvas_height].map(i32::from);
    [[0, left, width - right, width], [0, top, height - bottom, height]].map(in_order)
}

pub(super) fn of_slice(slice: &SliceRow) -> Option<Cuts> {
    let bounds @ Rect { x, y, .. } = slice.bounds();
    let center = slice.center()?;
    let across = [x, x + center.x, x + center.right(), bounds.right()];
    let down = [y, y + center.y, y + center.bottom(), bounds.bottom()];
    Some([across, down].map(in_order))
}

fn in_order([start, first, second, end]: [i32; 4]) -> [i32; 4] {
    let first = first.clamp(start, end);
    [start, first, second.clamp(first, end), end]
}

/// The ways to make either kind of nine-slice.
macro_rules! constructors {
    ($panel:ident) => {
        impl<S: Sheet> $panel<S> {
            /// The panel that the art gives `frame`: its borders, or else its first slice with a centre.
            pub fn new(frame: impl Into<FrameId<S>>) -> Option<Self> {
                let frame = frame.into();
                Some(Self::from_cuts(frame, cuts::of_art(S::tables(), frame.index())?))
            }

            /// The panel that `slice` marks out on `frame`, if it is there and has a centre.
            pub fn from_slice(
                frame: impl Into<FrameId<S>>,
                slice: impl SliceKey<Sheet = S>,
            ) -> Option<Self> {
                let frame = frame.into();
                let slice = S::tables().slice(frame.index(), slice.index())?;
                Some(Self::from_cuts(frame, cuts::of_slice(slice)?))
            }

            /// All of `frame`, with left, top, right and bottom borders of your own.
            pub fn with_borders(frame: impl Into<FrameId<S>>, insets: [u16; 4]) -> Self {
                let frame = frame.into();
                Self::from_cuts(frame, cuts::of_borders(S::tables(), frame.index(), insets))
            }
        }
    };
}
pub(super) use constructors;
