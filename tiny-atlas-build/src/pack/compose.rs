//! Puts a frame's pixels on its page, with their extrusion and alpha bleed.

use tiny_atlas_format::Rect;

use super::layout::Placement;
use super::share::Stored;
use crate::image::{Image, Pixel};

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
    let image = &*stored.picture.image;
    let mut at_edge = stored.at_edge;
    let turned = place.is_rotated.then(|| image.clone().turned(turn as u8));
    if place.is_rotated {
        at_edge.rotate_left(turn as usize);
    }
    let image = turned.as_ref().unwrap_or(image);
    let [left, top] = place.position.map(|at| at as i32);
    let [across, down] = stored.extrusion_on_page(place);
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
    let x = inner.x as usize;
    let y = inner.y as usize;
    let end_x = inner.right() as usize;
    let end_y = inner.bottom() as usize;
    for y in (y..end_y).take_while(|_| left + right > 0) {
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
    let stride = usize::from(page.size()[0]);
    let width = area.width as usize;
    let height = area.height as usize;
    let pixels = page.pixels_mut();
    let corner = area.y as usize * stride + area.x as usize;
    // Indexed by hand, since iterators are slow in a build script.
    for y in 0..height {
        let row = corner + y * stride;
        let (top, bottom) = (
            if y > 0 { row - stride } else { row },
            if y + 1 < height { row + stride } else { row },
        );
        let mut x = 0;
        while x < width {
            if pixels[row + x][3] == 0 {
                let (left, right) =
                    (if x > 0 { x - 1 } else { x }, if x + 1 < width { x + 1 } else { x });
                let has_paint =
                    |x: usize| pixels[top + x][3] | pixels[row + x][3] | pixels[bottom + x][3] != 0;
                if has_paint(left) || has_paint(x) || has_paint(right) {
                    let around = [
                        top + left,
                        top + x,
                        top + right,
                        row + left,
                        row + right,
                        bottom + left,
                        bottom + x,
                        bottom + right,
                    ];
                    let [r, g, b, _] = most_opaque(pixels, &around);
                    pixels[row + x] = [r, g, b, 0];
                }
            }
            x += 1;
        }
    }
}

/// Of equals, the last.
fn most_opaque(pixels: &[Pixel], indices: &[usize]) -> Pixel {
    let mut best = [0; 4];
    let mut at = 0;
    while at < indices.len() {
        if pixels[indices[at]][3] >= best[3] {
            best = pixels[indices[at]];
        }
        at += 1;
    }
    best
}
