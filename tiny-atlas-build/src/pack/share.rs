//! Finds the frames that can share their pixels.

use std::collections::HashMap;
use std::sync::Arc;

use super::layout::Placement;
use crate::Image;
use crate::model::Picture;
use crate::support::parallel;

/// Pixels that are stored once for all the frames that have them.
pub(super) struct Stored<'a> {
    pub(super) picture: &'a Picture,
    /// Whether the left, top, right and bottom of the pixels are those of the frames' canvas.
    pub(super) at_edge: [bool; 4],
    /// Across and down, when upright.
    pub(super) extrude: [u16; 2],
}

impl Stored<'_> {
    pub(super) fn extrusion_on_page(&self, place: &Placement) -> [u16; 2] {
        if place.is_rotated { [self.extrude[1], self.extrude[0]] } else { self.extrude }
    }
}

/// The distinct images, and which of them each picture has. If they are to be extruded, frames
/// that were trimmed on different sides are distinct, since only untrimmed sides are.
pub(super) fn distinct(
    pictures: &[Picture],
    is_extruded: bool,
) -> (Vec<Stored<'_>>, Vec<Option<usize>>) {
    let mut stored = Vec::<Stored<'_>>::new();
    let mut by_address = HashMap::new();
    let mut by_checksum = HashMap::<_, Vec<usize>>::new();
    let images = HashMap::<_, _>::from_iter(
        pictures.iter().map(|it| (Arc::as_ptr(&it.image).addr(), &it.image)),
    );
    let checksum = |(address, image): (usize, &Arc<Image>)| {
        (address, crc32fast::hash(image.pixels().as_flattened()))
    };
    let checksums = HashMap::<_, _>::from_iter(parallel::map(Vec::from_iter(images), checksum));
    let indices = pictures.iter().map(|picture| {
        let Picture { image, offset, canvas, .. } = picture;
        if image.pixels().is_empty() {
            return None;
        }
        let reaches_end =
            |axis: usize| offset[axis].saturating_add(image.size()[axis]) == canvas[axis];
        let at_edge = [offset[0] == 0, offset[1] == 0, reaches_end(0), reaches_end(1)]
            .map(|it| it && is_extruded);
        Some(*by_address.entry((Arc::as_ptr(image), at_edge)).or_insert_with(|| {
            let checksum = checksums[&Arc::as_ptr(image).addr()];
            let alike = by_checksum.entry((image.size(), at_edge, checksum)).or_default();
            let same = alike.iter().copied().find(|&index| stored[index].picture.image == *image);
            same.unwrap_or_else(|| {
                stored.push(Stored { picture, at_edge, extrude: [0; 2] });
                alike.push(stored.len() - 1);
                stored.len() - 1
            })
        }))
    });
    let indices = indices.collect();
    (stored, indices)
}
