//! Pivots, borders and slices on a canvas of another size.

use tiny_atlas_format::Rect;

use crate::model::Picture;

/// Moves all that is on a picture's canvas to where it is on one of `size`.
pub(super) fn follow(picture: &mut Picture, size: [u16; 2]) {
    // Sides are rounded, so this is not quite the sheet's scale. It is what the pixels moved by.
    let ratios =
        [0, 1].map(|axis| f64::from(size[axis].max(1)) / f64::from(picture.canvas[axis].max(1)));
    picture.pivot = picture
        .pivot
        .map(|pivot| [0, 1].map(|axis| (f64::from(pivot[axis]) * ratios[axis]) as f32));
    if let Some(border) = &mut picture.border {
        for axis in 0..2 {
            // Each by itself, so that equal ones stay equal. A middle that there was stays.
            let [near, far] = [border[axis], border[axis + 2]];
            let room =
                size[axis].saturating_sub((near.saturating_add(far) < picture.canvas[axis]).into());
            let [near, far] = [near, far]
                .map(|it| ((f64::from(it) * ratios[axis]).round() as u16).max(it.min(1)));
            let near = near.min(room.saturating_sub(far).max(room / 2));
            (border[axis], border[axis + 2]) = (near, far.min(room - near));
        }
    }
    for slice in &mut picture.slices {
        let old = slice.bounds;
        let new = rect(slice.bounds, ratios);
        let from_corner = |part: Rect| {
            let moved = rect(
                Rect { x: part.x.saturating_add(old.x), y: part.y.saturating_add(old.y), ..part },
                ratios,
            );
            Rect { x: moved.x.saturating_sub(new.x), y: moved.y.saturating_sub(new.y), ..moved }
        };
        slice.center = slice.center.map(from_corner);
        let pivot = slice.pivot.map(|[x, y]| from_corner(Rect::new(x.into(), y.into(), 0, 0)));
        slice.pivot = pivot
            .map(|it| [it.x, it.y].map(|at| at.clamp(i16::MIN.into(), i16::MAX.into()) as i16));
        slice.bounds = new;
    }
}

fn rect(old: Rect, ratios: [f64; 2]) -> Rect {
    let (x, width) = span(old.x, old.width, ratios[0]);
    let (y, height) = span(old.y, old.height, ratios[1]);
    Rect::new(x, y, width, height)
}

/// Rounds both ends, so that what met still meets, but leaves nothing empty that was not.
fn span(start: i32, len: u32, ratio: f64) -> (i32, u32) {
    let [near, far] = [0, len].map(|offset| (f64::from(start) + f64::from(offset)) * ratio);
    match [near, far].map(|at| (at + 0.5).floor() as i32) {
        [first, end] if first == end && len > 0 => (((near + far) / 2.0).floor() as i32, 1),
        [first, end] => (first, end.abs_diff(first)),
    }
}
