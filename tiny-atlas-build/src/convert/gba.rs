//! Frames as the Game Boy Advance's objects: upright 4-bit tiles, and palettes of 15 colours.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use tiny_atlas_format::Rect;
use tiny_atlas_format::color::multiply;

use super::{Decoded, FramePixels, opaque};
use crate::image::{Image, Pixel};
use crate::support::error::{Error, Result};

const COLORS_PER_PALETTE: usize = 15;
const TILE_BYTES: usize = 32;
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

pub(crate) fn convert(sheet: &Decoded<'_>) -> Result<Sprites> {
    let (mut pictures, mut picture_of_frame) = (Vec::new(), Vec::new());
    sheet.for_each_frame(|index, image| {
        match image {
            FramePixels::SameAs(earlier) => picture_of_frame.push(picture_of_frame[earlier]),
            FramePixels::Own(image) => {
                let colors =
                    BTreeSet::from_iter(image.pixels().iter().filter_map(|&it| rgb555(it)));
                if colors.len() > COLORS_PER_PALETTE {
                    let (frame, count) = (sheet.describe_frame(index), colors.len());
                    let cause = format!("{frame} has {count} colours, and a GBA sprite holds 15");
                    return Err(Error::new(cause, "use fewer colours in that frame"));
                }
                picture_of_frame.push(pictures.len());
                pictures.push((image, colors));
            }
        }
        Ok(())
    })?;
    let (palettes, palette_of_picture) =
        share_palettes(&Vec::from_iter(pictures.iter().map(|it| &it.1)));

    let mut tiles = Tiles::default();
    let objects_of_picture =
        pictures.iter().zip(palette_of_picture).map(|((image, _), palette)| {
            let parts = split(image.bounds()).into_iter().filter_map(|(area, shape_and_size)| {
                let tile = tiles.add(&image.cut(area), &palettes[palette])?;
                Some(Object { area, shape_and_size, tile, palette })
            });
            parts.collect()
        });
    let objects_of_picture: Vec<Vec<Object>> = objects_of_picture.collect();

    let (mut frames, mut objects) = (Vec::new(), Vec::new());
    for (frame, picture) in sheet.document.frames.iter().zip(picture_of_frame) {
        frames.push(objects.len()..objects.len() + objects_of_picture[picture].len());
        objects.extend(objects_of_picture[picture].iter().map(|&object| {
            let along = |axis: usize, at: i32| frame.local[axis].saturating_add(at as u16).into();
            let area =
                Rect { x: along(0, object.area.x), y: along(1, object.area.y), ..object.area };
            Object { area, ..object }
        }));
        if objects.len().max(tiles.bytes.len() / TILE_BYTES) > u16::MAX.into() {
            let cause = "the sheet is over the limit of 65535 GBA tiles or objects";
            return Err(Error::limit(cause, "split it into several sheets"));
        }
    }
    let palettes = palettes.iter().map(|colors| {
        let mut entries = [0; 16];
        entries[1..].iter_mut().zip(colors).for_each(|(entry, &color)| *entry = color);
        entries
    });
    Ok(Sprites { tiles: tiles.bytes, palettes: palettes.collect(), frames, objects })
}

fn rgb555(pixel: Pixel) -> Option<u16> {
    let [r, g, b] = opaque(pixel)?.map(|channel| u16::from(multiply(channel, 31)));
    Some(r | g << 5 | b << 10)
}

/// Few palettes that between them hold each set, and which one holds which.
fn share_palettes(sets: &[&BTreeSet<u16>]) -> (Vec<BTreeSet<u16>>, Vec<usize>) {
    let mut order = Vec::from_iter(0..sets.len());
    order.sort_by_key(|&at| Reverse(sets[at].len()));
    let (mut palettes, mut chosen) = (Vec::<BTreeSet<u16>>::new(), vec![0; sets.len()]);
    for at in order {
        // The hardware shows 16 at once, so looking much further back would only cost time.
        let recent = palettes.iter().enumerate().rev().take(64);
        let growths = recent.map(|(index, palette)| (sets[at].difference(palette).count(), index));
        let fitting =
            growths.filter(|&(growth, index)| palettes[index].len() + growth <= COLORS_PER_PALETTE);
        chosen[at] = fitting.min().map_or(palettes.len(), |(_, index)| index);
        if chosen[at] == palettes.len() {
            palettes.push(BTreeSet::new());
        }
        palettes[chosen[at]].extend(sets[at]);
    }
    (palettes, chosen)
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
    fn add(&mut self, image: &Image, palette: &BTreeSet<u16>) -> Option<usize> {
        let index = |pixel| rgb555(pixel).map_or(0, |color| palette.range(..=color).count() as u8);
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
