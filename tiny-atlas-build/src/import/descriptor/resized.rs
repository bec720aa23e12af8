//! Tells a page that was scaled, whose frames have all moved, from one that was padded or cropped.

use std::path::Path;

use crate::image::Image;
use crate::support::error::{Error, Result};

/// Checks a page that is not of its `stated` size. `corners` are the bottom right of each frame.
pub(in crate::import) fn check_not_resized(
    page: &Image,
    path: &Path,
    stated: [i64; 2],
    corners: impl Iterator<Item = [i64; 2]>,
) -> Result<()> {
    let mut reach = [0, 0];
    for [right, bottom] in corners {
        reach = [reach[0].max(right), reach[1].max(bottom)];
    }
    // Frames beyond the stated size show that it is stale, and says nothing of this page.
    let is_stale = reach[0] > stated[0] || reach[1] > stated[1];
    if is_stale || has_plain_padding(page, stated) && !is_painted_as_if_scaled(page, stated, reach)
    {
        return Ok(());
    }
    let [width, height] = page.size();
    let cause = format!(
        "it describes a {}×{} image, but {} has been scaled to {width}×{height}",
        stated[0],
        stated[1],
        path.display()
    );
    Err(Error::new(cause, "export the two again, together; the setting `scale` resizes art"))
}

/// Whether all that lies beyond the `stated` size is clear, or of one colour.
fn has_plain_padding(page: &Image, stated: [i64; 2]) -> bool {
    let [width, height] = stated.map(|side| side.max(0) as usize);
    let rows = (0..usize::from(page.size()[1])).map(|y| (y, page.row(y)));
    let beyond =
        rows.flat_map(|(y, row)| row.get(if y < height { width } else { 0 }..).unwrap_or_default());
    let mut colors = beyond.map(|&pixel| if pixel[3] == 0 { [0; 4] } else { pixel });
    colors.next().is_none_or(|first| colors.all(|color| color == first))
}

/// Whether the paint ends nearer to where the frames would once scaled than to their own `reach`.
fn is_painted_as_if_scaled(page: &Image, stated: [i64; 2], reach: [i64; 2]) -> bool {
    let size = page.size().map(i64::from);
    let Some(painted) = page.painted_part(page.bounds()) else { return false };
    let end = [painted.right(), painted.bottom()].map(i64::from);
    // Opaque padding hides where the art ends.
    if end == size && size[0] >= stated[0] && size[1] >= stated[1] && reach != stated {
        return false;
    }
    let distance = |to: [i64; 2]| end[0].abs_diff(to[0]) + end[1].abs_diff(to[1]);
    let scaled = [0, 1].map(|axis| reach[axis].saturating_mul(size[axis]) / stated[axis]);
    let is_proportional =
        (size[0] * stated[1]).abs_diff(size[1] * stated[0]) <= stated[0].max(stated[1]) as u64;
    is_proportional && distance(scaled) < distance(reach)
}
