//! Guesses whether a grid's animations run along its rows or down its columns.

use super::features::painted_cells;
use crate::image::Image;
use crate::init::pixels::{Colors, is_painted, likeness, mean};

/// Neighbours that are less alike are different things, such as icons.
const LEAST_LIKENESS: f32 = 0.2;
/// How much more alike one kind of neighbour must be to count.
const MARGIN: f32 = 0.03;
/// A grid that is more fully painted is a tileset.
const MOST_COVERAGE: f32 = 0.85;
const MOST_ANIMATIONS: usize = 32;

/// The value for `animations` of a grid with several rows and columns, if it seems to have any.
pub(in crate::init) fn animations(image: &Image, cell: [u16; 2]) -> Option<String> {
    let cell @ [width, height] = cell.map(usize::from);
    let [columns, rows] =
        [usize::from(image.size()[0]) / width, usize::from(image.size()[1]) / height];
    let coverage = mean(image.pixels().iter().map(|&it| f32::from(is_painted(it))));
    if columns < 2 || rows < 2 || coverage > MOST_COVERAGE {
        return None;
    }
    let painted = painted_cells(image, cell);
    let pixels = |cell: usize| {
        let [left, top] = [cell % columns * width, cell / columns * height];
        (top..top + height).flat_map(move |y| &image.row(y)[left..left + width])
    };
    let colors = Vec::from_iter((0..painted.len()).map(|cell| Colors::of(pixels(cell))));
    // How alike each cell that `is_start` is to the one `step` after it, on average: by its pixels and by its colours.
    let neighbors = |step: usize, is_start: &dyn Fn(usize) -> bool| {
        let starts = (0..painted.len() - step)
            .filter(|&it| is_start(it) && painted[it] && painted[it + step]);
        let by_pixels = mean(starts.clone().map(|it| likeness(pixels(it).zip(pixels(it + step)))));
        (by_pixels, mean(starts.map(|it| colors[it].overlap(&colors[it + step]))))
    };
    let (across, colors_across) = neighbors(1, &|cell| cell % columns < columns - 1);
    let (onto_next_row, _) = neighbors(1, &|cell| cell % columns == columns - 1);
    let (down, colors_down) = neighbors(columns, &|_| true);
    if across.max(down) < LEAST_LIKENESS {
        return None;
    }

    let has_gaps = painted.windows(2).any(|pair| pair == [false, true]);
    if !has_gaps && onto_next_row > across - MARGIN && across > down + MARGIN {
        return Some(format!("{{ all = {{ rows = \"0-{}\" }} }}", rows - 1));
    }
    let has_short_rows = painted.chunks(columns).any(|row| row[0] && !row[columns - 1]);
    let (line, lines) = if down > across + MARGIN && colors_down > colors_across && !has_short_rows
    {
        (
            "column",
            Vec::from_iter(
                (0..columns).filter(|&at| painted[at..].iter().step_by(columns).any(|&it| it)),
            ),
        )
    } else {
        (
            "row",
            Vec::from_iter(
                (0..rows).filter(|&at| painted[at * columns..][..columns].contains(&true)),
            ),
        )
    };
    let entries =
        Vec::from_iter(lines.iter().map(|at| format!("{line}_{at} = {{ {line} = {at} }}")));
    (entries.len() <= MOST_ANIMATIONS).then(|| format!("{{ {} }}", entries.join(", ")))
}
