//! Every way to cut an image into equal cells, with the numbers that speak for or against it.

use super::axis::{Axis, Cuts};
use crate::image::Image;
use crate::init::pixels::{is_painted, mean};

const SMALLEST_SIDE: usize = 4;
const MOST_BANDS: usize = 128;
const MOST_CELLS: usize = 1024;

/// What each feature adds to a candidate's score. `tests/benchmarks/run grids` fits these, by logistic regression.
pub const WEIGHTS: [(&str, f32); 17] = [
    ("is cut", 1.2),
    ("cells", -3.6),
    ("clean cuts", 1.9),
    ("all cuts are clean", -4.8),
    ("clean beyond chance", 2.9),
    ("paint that is cut", -6.6),
    ("seams", -1.5),
    ("repetition", 2.9),
    ("repetition within a cell", -5.1),
    ("clean cuts within a cell", -5.5),
    ("square", 1.8),
    ("oblong cells", -4.3),
    ("long cells", 1.3),
    ("oblong whole", -2.1),
    ("tiny cells", -4.1),
    ("clear cells among others", -5.0),
    ("one painted cell", -1.7),
];

/// One way to cut an image, which may be to leave it whole.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its cells' width and height.
    pub cell: [u16; 2],
    /// In the order of the weights.
    pub features: [f32; WEIGHTS.len()],
}

/// The ways to cut an image whose cells divide it exactly. The first leaves it whole.
pub fn candidates(image: &Image) -> Vec<Candidate> {
    let size = image.size().map(usize::from);
    let [across, down] = [0, 1].map(|index| {
        let axis = Axis::new(image, index);
        let most = MOST_BANDS.min(size[index] / SMALLEST_SIDE).max(1);
        Vec::from_iter(
            (1..=most).filter(|count| size[index] % count == 0).map(|count| axis.cuts(count)),
        )
    });
    let mut found = Vec::new();
    for columns in &across {
        for rows in down.iter().filter(|rows| rows.count * columns.count <= MOST_CELLS) {
            let cell = [size[0] / columns.count, size[1] / rows.count];
            let finer = finer_than(columns, &across).chain(finer_than(rows, &down));
            let features = features([columns, rows], finer, cell, &painted_cells(image, cell));
            found.push(Candidate { cell: cell.map(|side| side as u16), features });
        }
    }
    found
}

/// The ways to cut each band of `cuts` again.
fn finer_than<'a>(cuts: &'a Cuts, all: &'a [Cuts]) -> impl Iterator<Item = &'a Cuts> + Clone {
    all.iter().filter(|it| it.count > cuts.count && it.count % cuts.count == 0)
}

fn features<'a>(
    axes: [&Cuts; 2],
    finer: impl Iterator<Item = &'a Cuts> + Clone,
    cell: [usize; 2],
    is_cell_painted: &[bool],
) -> [f32; WEIGHTS.len()] {
    let cut_axes = || axes.into_iter().filter(|it| it.count > 1);
    let count = is_cell_painted.len();
    let is_cut = f32::from(count > 1);
    let clean = cut_axes().map(|it| it.clean).reduce(f32::min).unwrap_or(0.0);
    let aspect = (cell[0] as f32 / cell[1] as f32).ln().abs();
    let painted = is_cell_painted.iter().filter(|&&it| it).count();
    let used = is_cell_painted.iter().rposition(|&it| it).map_or(0, |last| last + 1);
    [
        is_cut,
        (count as f32).ln() / 3.0,
        clean,
        f32::from(clean == 1.0),
        mean(cut_axes().map(|it| it.surprise)),
        greatest(cut_axes().map(|it| it.crossing)),
        mean(cut_axes().map(|it| it.seam)),
        (10.0 * mean(cut_axes().map(|it| it.repetition))).clamp(0.0, 1.0),
        greatest(finer.clone().map(|it| it.repetition)).sqrt(),
        greatest(finer.map(|it| it.surprise)).sqrt(),
        f32::from(cell[0] == cell[1]),
        is_cut * aspect.min(2.0),
        is_cut * f32::from(aspect > 0.6),
        (1.0 - is_cut) * aspect.min(2.5),
        is_cut * (12.0 / cell[0].min(cell[1]) as f32).ln().max(0.0),
        ((used - painted) as f32 / count as f32).sqrt(),
        is_cut * f32::from(painted < 2),
    ]
}

/// It is at least 0.
fn greatest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}

/// For each cell, row by row, whether it has any paint.
pub(super) fn painted_cells(image: &Image, [width, height]: [usize; 2]) -> Vec<bool> {
    let [columns, rows] =
        [usize::from(image.size()[0]) / width, usize::from(image.size()[1]) / height];
    let has_paint = |cell: usize| {
        let [left, top] = [cell % columns * width, cell / columns * height];
        // Paint is likeliest in the middle.
        let mut lines = (height / 2..height).chain(0..height / 2);
        lines.any(|y| image.row(top + y)[left..left + width].iter().any(|&pixel| is_painted(pixel)))
    };
    (0..columns * rows).map(has_paint).collect()
}
