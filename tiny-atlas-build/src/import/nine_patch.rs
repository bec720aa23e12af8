//! Android's nine-patch: a picture inside a ring of one pixel, whose black guides mark its parts.

use tiny_atlas_format::Rect;

use super::sequences::split_scale;
use crate::image::Pixel;
use crate::model::Picture;
use crate::support::error::{Error, Result};

const GUIDE: Pixel = [0, 0, 0, 255];
/// Marks the optical bounds, on the bottom and the right.
const OPTICAL: Pixel = [255, 0, 0, 255];

/// Takes the ring off a picture that is named like `button.9` and has one, and gives it borders and
/// `content`.
pub(super) fn unwrap(picture: &mut Picture) -> Result<()> {
    if !picture.name.as_deref().is_some_and(|name| split_scale(name).0.ends_with(".9")) {
        return Ok(());
    }
    let Some(edges) = edges(picture).filter(|it| it[..2].iter().any(|edge| edge.contains(&GUIDE)))
    else {
        return Ok(());
    };
    let [top, left, bottom, right] = &edges;
    let stretches =
        |edge: &[Pixel]| edge.chunk_by(PartialEq::eq).filter(|run| run[0] == GUIDE).count();
    if stretches(top).max(stretches(left)) > 1 {
        let cause = format!("{} stretches in several places along one edge", picture.describe());
        return Err(Error::new(
            cause,
            "a nine-slice stretches in one: join the guides, or keep one",
        ));
    }
    // Without a guide, all of a side stretches.
    let across = insets(top).unwrap_or_default();
    let down = insets(left).unwrap_or_default();
    let inner = picture.part(Rect::new(1, 1, top.len() as u32, left.len() as u32));
    picture.image = inner.image;
    picture.offset = inner.offset;
    picture.canvas = inner.canvas;
    picture.pivot = picture.pivot.map(|pivot| pivot.map(|at| at - 1.0));
    let sides = |[left, right]: [u16; 2], [top, bottom]: [u16; 2]| [left, top, right, bottom];
    picture.border = Some(sides(across, down));
    // Without guides of its own, the content is the part that stretches.
    picture.add_content(sides(insets(bottom).unwrap_or(across), insets(right).unwrap_or(down)));
    Ok(())
}

/// The top, left, bottom and right of the ring without its corners, if it has nothing but guides.
fn edges(picture: &Picture) -> Option<[Vec<Pixel>; 4]> {
    let [width, height] = picture.canvas.map(i32::from);
    let [left, top] = picture.offset.map(i32::from);
    let at = |x: i32, y: i32| match picture.image.bounds().contains(x - left, y - top) {
        true => picture.image.row((y - top) as usize)[(x - left) as usize],
        false => [0; 4],
    };
    let row = |y| Vec::from_iter((1..width - 1).map(|x| at(x, y)));
    let column = |x| Vec::from_iter((1..height - 1).map(|y| at(x, y)));
    let edges = [row(0), column(0), row(height - 1), column(width - 1)];
    let is_ring = edges.iter().enumerate().all(|(side, edge)| {
        edge.iter().all(|&it| it[3] == 0 || it == GUIDE || side >= 2 && it == OPTICAL)
    });
    let corners = [at(0, 0), at(width - 1, 0), at(0, height - 1), at(width - 1, height - 1)];
    (is_ring && corners == [[0; 4]; 4]).then_some(edges)
}

/// The pixels before an edge's first guide, and after its last.
fn insets(edge: &[Pixel]) -> Option<[u16; 2]> {
    Some(
        [edge.iter().position(|&it| it == GUIDE)?, edge.iter().rev().position(|&it| it == GUIDE)?]
            .map(|it| it as u16),
    )
}
