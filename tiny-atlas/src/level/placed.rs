//! Finds the tile objects and images of a layer that lie in view, without looking at the others.

use tiny_atlas_format::level_rows::{BucketsRow, LayerRow, PlacedRow, word};

use super::words::Words;

/// A view of more buckets than this has so much in it that looking at everything costs little more.
const MOST_BUCKETS: usize = 64;

/// Visits all that is placed on `layer` and reaches between some `edges`, in the order in which it is drawn.
#[inline]
pub(super) fn for_each_between<E>(
    words: Words,
    layer: &LayerRow,
    edges @ [left, top, right, bottom]: [i32; 4],
    visit: &mut dyn FnMut(PlacedRow) -> Result<(), E>,
) -> Result<(), E> {
    let all = words.items(layer.placed);
    let mut visit_index = |index: u32| {
        let placed = PlacedRow::read(words.0, word(all, index));
        let reaches = |start: u32, len: u32, near: i32, far: i32| {
            (start as i32) < far && near < start.wrapping_add(len) as i32
        };
        if reaches(placed.x, placed.width, left, right)
            && reaches(placed.y, placed.height, top, bottom)
        {
            visit(placed)?;
        }
        Ok(())
    };
    let mut lists = [&[][..]; MOST_BUCKETS];
    let Some(lists) = buckets_between(words, layer, edges, &mut lists) else {
        return (0..all.len() as u32).try_for_each(visit_index);
    };
    // Each list is in order, and a large thing is in several.
    while let Some(index) =
        lists.iter().filter_map(|list| list.first()).map(|&it| u32::from_le(it)).min()
    {
        visit_index(index)?;
        for list in lists.iter_mut().filter(|list| list.first() == Some(&index.to_le())) {
            *list = &list[1..];
        }
    }
    Ok(())
}

/// The lists of the buckets between some edges, if the layer has buckets and those fit in `room`.
fn buckets_between<'a>(
    words: Words,
    layer: &LayerRow,
    [left, top, right, bottom]: [i32; 4],
    room: &'a mut [&'static [u32]],
) -> Option<&'a mut [&'static [u32]]> {
    let buckets = (layer.buckets != 0).then(|| BucketsRow::read(words.0, layer.buckets))?;
    let span = |near: i32, far: i32, start: u32, count: u32| {
        let index = |edge: i32| (edge - start as i32) >> buckets.side_log2;
        index(near).max(0) as u32..(index(far - 1) + 1).clamp(0, count as i32) as u32
    };
    let mut len = 0;
    for row in span(top, bottom, buckets.y, buckets.rows) {
        for column in span(left, right, buckets.x, buckets.columns) {
            let list = words.items(words.field(buckets.lists, row * buckets.columns + column));
            if !list.is_empty() {
                *room.get_mut(len)? = list;
                len += 1;
            }
        }
    }
    room.get_mut(..len)
}
