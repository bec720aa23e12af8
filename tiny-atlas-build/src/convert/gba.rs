//! Frames as the Game Boy Advance's objects: upright 4-bit tiles, and palettes of 15 colours.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tiny_atlas_format::Rect;
use tiny_atlas_format::color::to_rgb555;

use super::Decoded;
use super::banks::{Bank, Banks, index_in};
use crate::image::Image;
use crate::image::color::opaque;
use crate::support::error::{Error, Result};

const TILE_BYTES: usize = 32;
/// The most tiles, and the most objects.
const MOST: usize = u16::MAX as usize;
/// Width and height in pixels, by the hardware's shape and then its size.
const OBJECT_SIZES: [[[u8; 2]; 4]; 3] = [
    [[8, 8], [16, 16], [32, 32], [64, 64]],
    [[16, 8], [32, 8], [32, 16], [64, 32]],
    [[8, 16], [8, 32], [16, 32], [32, 64]],
];

/// A whole sheet, as `tiny_atlas::pixels::GbaTiles` describes it.
pub(crate) struct Sprites {
    pub(crate) tiles: Vec<u8>,
    pub(crate) palettes: Vec<[u16; 16]>,
    /// Each frame's objects.
    pub(crate) frames: Vec<Range<usize>>,
    pub(crate) objects: Vec<Object>,
}

/// A part of a frame in one of the hardware's sizes.
#[derive(Clone, Copy)]
pub(crate) struct Object {
    /// On the frame's canvas.
    pub(crate) area: Rect,
    pub(crate) shape_and_size: [u8; 2],
    pub(crate) tile: usize,
    pub(crate) palette: usize,
}

/// The frames that are `left_out` get objects past the last.
pub(crate) fn convert(sheet: &Decoded<'_>, left_out: &HashSet<usize>) -> Result<Sprites> {
    let wanted_frames =
        sheet.picture_of_frame.iter().enumerate().filter(|(frame, _)| !left_out.contains(frame));
    let wanted = HashSet::<usize>::from_iter(wanted_frames.map(|(_, &picture)| picture));
    let Banks { banks, chosen } =
        Banks::of(sheet, to_rgb555, "a GBA sprite", |it| wanted.contains(&it))?;
    let mut tiles = Tiles::default();
    let mut objects_of_picture = Vec::<Vec<Object>>::new();
    for (image, palette) in sheet.images().zip(chosen) {
        let image =
            if wanted.contains(&objects_of_picture.len()) { image? } else { Image::default() };
        let parts = split(image.bounds()).into_iter().filter_map(|(area, shape_and_size)| {
            let tile = tiles.add(&image.cut(area), &banks[palette])?;
            Some(Object { area, shape_and_size, tile, palette })
        });
        objects_of_picture.push(parts.collect());
    }

    let mut frames = Vec::new();
    let mut objects = Vec::new();
    for (frame, &picture) in sheet.document.frames.iter().zip(&sheet.picture_of_frame) {
        if !wanted.contains(&picture) {
            frames.push(MOST..MOST + 1);
            continue;
        }
        frames.push(objects.len()..objects.len() + objects_of_picture[picture].len());
        objects.extend(objects_of_picture[picture].iter().map(|&object| {
            let along = |axis: usize, at: i32| frame.local[axis].saturating_add(at as u16).into();
            let area =
                Rect { x: along(0, object.area.x), y: along(1, object.area.y), ..object.area };
            Object { area, ..object }
        }));
        if objects.len().max(tiles.bytes.len() / TILE_BYTES) > MOST {
            let cause = "the sheet is over the limit of 65535 GBA tiles or objects";
            return Err(Error::limit(cause, "split it into several sheets"));
        }
    }
    let palettes = banks.iter().map(|bank| bank.map(Option::unwrap_or_default)).collect();
    Ok(Sprites { tiles: tiles.bytes, palettes, frames, objects })
}

/// Covers `area` with objects. A small frame is padded, because objects are scarcer than tiles.
fn split(area: Rect) -> Vec<(Rect, [u8; 2])> {
    let mut parts = Vec::new();
    for y in (0..area.height).step_by(64) {
        for x in (0..area.width).step_by(64) {
            let needed = [(area.width - x).min(64), (area.height - y).min(64)];
            let sizes = (0..3).flat_map(|shape| (0..4).map(move |size| [shape, size]));
            let sizes = sizes.map(|it: [u8; 2]| {
                (OBJECT_SIZES[usize::from(it[0])][usize::from(it[1])].map(u32::from), it)
            });
            let fitting =
                sizes.filter(|([width, height], _)| *width >= needed[0] && *height >= needed[1]);
            if let Some(([width, height], it)) =
                fitting.min_by_key(|([width, height], _)| width * height)
            {
                parts.push((Rect::new(x as i32, y as i32, width, height), it));
            }
        }
    }
    parts
}

#[derive(Default)]
struct Tiles {
    bytes: Vec<u8>,
    known: HashMap<(usize, Vec<u8>), usize>,
}

impl Tiles {
    /// The first tile of an object with these pixels; none if they are all clear.
    fn add(&mut self, image: &Image, bank: &Bank<u16>) -> Option<usize> {
        let index = |pixel| index_in(bank, opaque(pixel).map(to_rgb555));
        let [width, height] = image.size().map(usize::from);
        let mut bytes = Vec::new();
        for top in (0..height).step_by(8) {
            for left in (0..width).step_by(8) {
                let pairs = (top..top + 8).flat_map(|y| image.row(y)[left..left + 8].chunks(2));
                bytes.extend(pairs.map(|pair| index(pair[0]) | index(pair[1]) << 4));
            }
        }
        bytes.iter().any(|&byte| byte != 0).then(|| {
            *self.known.entry((width, bytes)).or_insert_with_key(|(_, bytes)| {
                self.bytes.extend(bytes);
                (self.bytes.len() - bytes.len()) / TILE_BYTES
            })
        })
    }
}
