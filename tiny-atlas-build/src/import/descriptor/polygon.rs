//! Polygon sprites, whose rectangles overlap on the page.

use crate::image::Image;
use crate::support::error::{Error, Result};
use crate::support::limits::Budget;

pub(in crate::import) type Triangle = [[f64; 2]; 3];

/// The triangles of a mesh, from its vertices' coordinates and three indices for each.
pub(super) fn triangles(coordinates: &[f64], indices: &[f64]) -> Result<Vec<Triangle>> {
    let vertices = coordinates.as_chunks::<2>().0;
    let (triples, rest) = indices.as_chunks::<3>();
    let vertex = |index: f64| vertices.get(index as usize).filter(|_| index >= 0.0).copied();
    let triangles = triples.iter().map(|&[a, b, c]| Some([vertex(a)?, vertex(b)?, vertex(c)?]));
    let stray = || Error::new("its `triangles` do not fit its `verticesUV`", "export it again");
    triangles.collect::<Option<_>>().filter(|_| rest.is_empty()).ok_or_else(stray)
}

/// Clears each pixel whose centre is in no triangle. The image's corner is at `origin` among them.
pub(super) fn clear_outside(
    image: &mut Image,
    origin: [f64; 2],
    triangles: &[Triangle],
    work: &mut Budget,
) -> Result<()> {
    let [width, height] = image.size().map(usize::from);
    let mut is_inside = vec![false; width * height];
    work.spend(16 * triangles.len() as u64)?;
    for triangle in triangles {
        let corners = triangle.map(|[x, y]| [x - origin[0] - 0.5, y - origin[1] - 0.5]);
        let rows = covered(corners.map(|[_, y]| y), height);
        for y in rows {
            let span = covered(crossings(corners, y as f64), width);
            work.spend(span.len() as u64 + 16)?;
            is_inside[y * width..][span].fill(true);
        }
    }
    let outside = image.pixels_mut().iter_mut().zip(is_inside).filter(|(_, is_inside)| !is_inside);
    outside.for_each(|(pixel, _)| *pixel = [0; 4]);
    Ok(())
}

/// Where a triangle's sides cross a row.
fn crossings([a, b, c]: Triangle, y: f64) -> impl Iterator<Item = f64> {
    let crossing = move |([x0, y0], [x1, y1]): ([f64; 2], [f64; 2])| {
        (y0 != y1 && y0.min(y1) <= y && y <= y0.max(y1))
            .then(|| x0 + (x1 - x0) * (y - y0) / (y1 - y0))
    };
    [(a, b), (b, c), (c, a)].into_iter().filter_map(crossing)
}

/// The whole numbers below `len` from the least of `places` to the greatest, with a hair to spare
/// so that rounding opens no crack between two triangles.
fn covered(places: impl IntoIterator<Item = f64>, len: usize) -> std::ops::Range<usize> {
    let (low, high) = places
        .into_iter()
        .fold((f64::MAX, f64::MIN), |(low, high), at| (at.min(low), at.max(high)));
    let end = (((high + 1e-6).floor() + 1.0) as usize).min(len);
    ((low - 1e-6).ceil() as usize).min(end)..end
}
