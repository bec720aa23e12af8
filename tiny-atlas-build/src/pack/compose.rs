//! Puts a frame's pixels on its page, with their extrusion and alpha bleed.

use tiny_atlas_format::Rect;

use super::layout::Placement;
use super::share::Stored;
use crate::Image;

/// Which way a frame is stored turned, in quarters counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    CounterClockwise = 1,
    Clockwise = 3,
}

pub(super) fn paste(
    page: &mut Image,
    stored: &Stored<'_>,
    place: &Placement,
    turn: Turn,
    bleed: bool,
) {
    let (image, mut at_edge) = (&*stored.picture.image, stored.at_edge);
    let turned = place.is_rotated.then(|| image.clone().turned(turn as u8));
    if place.is_rotated {
        at_edge.rotate_left(turn as usize);
    }
    let image = turned.as_ref().unwrap_or(image);
    let ([left, top], [across, down]) =
        (place.position.map(|at| at as i32), stored.extrusion_on_page(place));
    let (x, y) = (left + i32::from(across), top + i32::from(down));
    page.paste(image, [x, y]);

    // Extrusion repeats the untrimmed frame's edge, which on a trimmed side is clear.
    let inner = Rect { x, y, ..image.bounds() };
    let reach = [across, down, across, down].map(usize::from);
    repeat_edges(
        page,
        inner,
        std::array::from_fn(|side| if at_edge[side] { reach[side] } else { 0 }),
    );
    if bleed {
        let [across, down] = [across, down].map(|pixels| 2 * u32::from(pixels));
        bleed_colors(page, Rect::new(left, top, inner.width + across, inner.height + down));
    }
}

fn repeat_edges(page: &mut Image, inner: Rect, [left, top, right, bottom]: [usize; 4]) {
    let (x, y, end_x, end_y) =
        (inner.x as usize, inner.y as usize, inner.right() as usize, inner.bottom() as usize);
    for y in y..end_y {
        let row = page.row_mut(y);
        let (first, last) = (row[x], row[end_x - 1]);
        row[x - left..x].fill(first);
        row[end_x..end_x + right].fill(last);
    }
    let width = usize::from(page.size()[0]);
    for (from, rows) in [(y, y - top..y), (end_y - 1, end_y..end_y + bottom)] {
        for to in rows {
            page.pixels_mut().copy_within(
                from * width + x - left..from * width + end_x + right,
                to * width + x - left,
            );
        }
    }
}

/// Gives each clear pixel beside a painted one that one's colour, so that an engine that filters
/// straight alpha draws no dark fringe.
fn bleed_colors(page: &mut Image, area: Rect) {
    let (columns, rows) =
        (area.x as usize..area.right() as usize, area.y as usize..area.bottom() as usize);
    let mut is_near = vec![0_u8; columns.len() + 2];
    for y in rows.clone() {
        let around = y.saturating_sub(1).max(rows.start)..(y + 2).min(rows.end);
        is_near.fill(0);
        for y in around.clone() {
            is_near[1..]
                .iter_mut()
                .zip(&page.row(y)[columns.clone()])
                .for_each(|(near, pixel)| *near |= pixel[3]);
        }
        for (x, near) in columns.clone().zip(is_near.windows(3)) {
            if near[0] | near[1] | near[2] != 0 && page.row(y)[x][3] == 0 {
                let beside = x.saturating_sub(1).max(columns.start)..(x + 2).min(columns.end);
                let neighbours = around.clone().flat_map(|y| &page.row(y)[beside.clone()]);
                let [r, g, b, _] =
                    neighbours.max_by_key(|pixel| pixel[3]).copied().unwrap_or_default();
                page.row_mut(y)[x] = [r, g, b, 0];
            }
        }
    }
}
