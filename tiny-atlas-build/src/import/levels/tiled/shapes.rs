//! The outlines of objects, and the collision shapes of tiles.

use tiny_atlas_format::Rect;

use super::data::Gid;
use super::properties::class_of;
use crate::import::descriptor::Tree;
use crate::import::levels::keys::round;
use crate::import::levels::resample::Placement;
use crate::level::{Collider, Shape};
use crate::support::error::Result;

/// The keys that say what shape an object has.
pub(super) const SHAPE_KEYS: [&str; 6] =
    ["polygon", "polyline", "ellipse", "capsule", "point", "text"];

/// The shape that `node` says. `place` takes a point from the object's position to the level.
pub(super) fn shape(node: &Tree, place: impl Fn([f64; 2]) -> [f64; 2]) -> Result<Shape> {
    let points = points(node)?.into_iter().map(|it| place(it).map(round)).collect();
    Ok(
        match SHAPE_KEYS
            .into_iter()
            .find(|&key| node.get(key).is_some_and(|it| !matches!(it, Tree::Flag(false))))
        {
            Some("polygon") => Shape::Polygon(points),
            Some("polyline") => Shape::Path(points),
            Some("ellipse") => Shape::Ellipse,
            Some("capsule") => Shape::Capsule,
            Some("point") => Shape::Point,
            Some(text) => Shape::Text(node.get(text).map_or("", |it| it.string("text")).into()),
            None => Shape::Rect,
        },
    )
}

/// The points of a polygon or a path, from its position.
pub(super) fn points(node: &Tree) -> Result<Vec<[f64; 2]>> {
    node.list("polygon")
        .iter()
        .chain(node.list("polyline"))
        .map(|it| it.floats(["x", "y"], 0.0))
        .collect()
}

/// The top left and the size of the smallest box round some points, if there are any.
pub(super) fn box_round(points: &[[f64; 2]]) -> Option<[[f64; 2]; 2]> {
    let extreme = |pick: fn(f64, f64) -> f64| {
        points.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
    };
    let [near, far] = [extreme(f64::min)?, extreme(f64::max)?];
    Some([near, [far[0] - near[0], far[1] - near[1]]])
}

pub(super) fn rounded([corner, size]: [[f64; 2]; 2]) -> Rect {
    let [width, height] = size.map(|side| round(side).max(0) as u32);
    Rect::new(round(corner[0]), round(corner[1]), width, height)
}

/// Points clockwise round a box of `size`, whose corners are quarters of an ellipse with those `radii`.
fn rounded_outline(size: [f64; 2], radii: [f64; 2]) -> Vec<[f64; 2]> {
    const STEPS: u8 = 4;
    let [left, top] = radii;
    let [right, bottom] = [size[0] - left, size[1] - top];
    let mut outline = Vec::new();
    for (quarter, [x, y]) in (0..).zip([[right, bottom], [left, bottom], [left, top], [right, top]])
    {
        for step in 0..=STEPS {
            let degrees = f64::from(quarter * STEPS + step) * 90.0 / f64::from(STEPS);
            let (sine, cosine) = degrees.to_radians().sin_cos();
            outline.push([x + radii[0] * cosine, y + radii[1] * sine]);
        }
    }
    outline
}

/// The collision shapes of a `tile`, whose picture of `size` is flipped as `gid` says and drawn in a box.
pub(super) fn colliders(
    tile: &Tree,
    gid: Gid,
    size: [u16; 2],
    [corner, drawn]: [[f64; 2]; 2],
) -> Result<Vec<Collider>> {
    let to_cell = |[x, y]: [f64; 2]| {
        let point = if gid.is_transposed() { [y, x] } else { [x, y] };
        [0, 1].map(|axis| {
            let side = f64::from(size[axis]);
            let flipped = if gid.flips()[axis] { side - point[axis] } else { point[axis] };
            corner[axis] + flipped * drawn[axis] / side
        })
    };
    let collider = |node: &Tree| {
        let size @ [width, height] = node.floats(["width", "height"], 0.0)?;
        let degrees = node.float("rotation", 0.0)?;
        let placement =
            Placement { pin: node.floats(["x", "y"], 0.0)?, corner: [0.0; 2], size, degrees };
        let place = |point| to_cell(placement.turned(point));
        let mut shape = shape(node, place)?;
        // A collider has no rotation, so one that is not upright becomes a polygon.
        let is_slanted = degrees % 90.0 != 0.0;
        let outline = match shape {
            Shape::Polygon(_) | Shape::Path(_) => points(node)?,
            Shape::Ellipse if is_slanted => rounded_outline(size, size.map(|side| side / 2.0)),
            Shape::Capsule if is_slanted => rounded_outline(size, [width.min(height) / 2.0; 2]),
            _ => vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
        };
        let outline = Vec::from_iter(outline.into_iter().map(place));
        if is_slanted && matches!(shape, Shape::Rect | Shape::Ellipse | Shape::Capsule) {
            let mut corners = Vec::from_iter(outline.iter().map(|it| it.map(round)));
            corners.dedup();
            shape = Shape::Polygon(corners);
        }
        let name = class_of(node).unwrap_or(node.string("name")).into();
        Ok(Collider { name, rect: box_round(&outline).map(rounded).unwrap_or_default(), shape })
    };
    tile.get("objectgroup").map_or(&[][..], |it| it.list("objects")).iter().map(collider).collect()
}
