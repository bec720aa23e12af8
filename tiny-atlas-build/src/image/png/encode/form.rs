//! The colour types that can hold an image exactly.

use std::borrow::Cow;
use std::collections::HashMap;

use png::ColorType;

use crate::image::png::chunks::write_chunk;
use crate::image::{Image, Pixel};

/// An image's rows in one colour type and depth.
pub(super) struct Form<'a> {
    size: [u16; 2],
    color: ColorType,
    depth: u8,
    /// Those that are not opaque come first, which shortens the chunk of alphas.
    palette: Vec<Pixel>,
    bytes: Cow<'a, [u8]>,
}

impl<'a> Form<'a> {
    pub(super) fn rgba(image: &'a Image) -> Self {
        let bytes = image.pixels().as_flattened().into();
        Self { size: image.size(), color: ColorType::Rgba, depth: 8, palette: Vec::new(), bytes }
    }

    /// Each that may be the smallest.
    pub(super) fn all(image: &'a Image) -> Vec<Self> {
        let mut forms = vec![Self::rgba(image)];
        if image.pixels().iter().all(|pixel| pixel[3] == 255) {
            let bytes = image.pixels().iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
            forms.push(Self { color: ColorType::Rgb, bytes, ..Self::rgba(image) });
        }
        if let Some((palette, indices)) = indexed(image.pixels()) {
            let form = |depth, bytes: Vec<u8>| Self {
                color: ColorType::Indexed,
                depth,
                palette: palette.clone(),
                bytes: bytes.into(),
                ..Self::rgba(image)
            };
            let least_depth = [1, 2, 4].into_iter().find(|depth| palette.len() <= 1 << depth);
            forms.extend(
                least_depth
                    .map(|depth| form(depth, packed(&indices, image.size()[0].into(), depth))),
            );
            forms.push(form(8, indices));
        }
        forms
    }

    pub(super) fn height(&self) -> usize {
        self.size[1].into()
    }

    pub(super) fn row(&self, y: usize) -> &[u8] {
        let len = self.bytes.len() / self.height();
        &self.bytes[y * len..][..len]
    }

    /// How far back a filter finds the byte on the left.
    pub(super) fn pixel_bytes(&self) -> usize {
        self.color.samples()
    }

    /// The bytes of its chunks.
    pub(super) fn overhead(&self) -> usize {
        let mut chunks = Vec::new();
        self.write_chunks(&mut chunks);
        chunks.len()
    }

    pub(super) fn header(&self) -> Vec<u8> {
        let [width, height] = self.size.map(|side| u32::from(side).to_be_bytes());
        [&width[..], &height, &[self.depth, self.color as u8, 0, 0, 0]].concat()
    }

    /// All that comes before the pixels.
    pub(super) fn write_chunks(&self, png: &mut Vec<u8>) {
        write_chunk(png, b"IHDR", &self.header());
        let colors = Vec::from_iter(self.palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
        let alphas =
            Vec::from_iter(self.palette.iter().map(|it| it[3]).take_while(|&alpha| alpha < 255));
        for (kind, data) in [(b"PLTE", colors), (b"tRNS", alphas)] {
            if !data.is_empty() {
                write_chunk(png, kind, &data);
            }
        }
    }
}

/// The palette and each pixel's index, if there are few enough colours.
fn indexed(pixels: &[Pixel]) -> Option<(Vec<Pixel>, Vec<u8>)> {
    let mut numbers = HashMap::<Pixel, u8>::new();
    let mut indices = Vec::with_capacity(pixels.len());
    // Spares most of the hashing.
    let mut recent = [None; 1024];
    for &pixel in pixels {
        let slot =
            &mut recent[(u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b1) >> 22) as usize];
        let number = match *slot {
            Some((known, number)) if known == pixel => number,
            _ => match numbers.get(&pixel) {
                Some(&number) => number,
                None => {
                    let next = numbers.len().try_into().ok()?;
                    *numbers.entry(pixel).or_insert(next)
                }
            },
        };
        *slot = Some((pixel, number));
        indices.push(number);
    }
    let mut palette = Vec::from_iter(numbers.keys().copied());
    // By brightness, so that a filter finds small differences in a gradient.
    palette
        .sort_by_key(|&[r, g, b, a]| (a, 2 * u16::from(r) + 4 * u16::from(g) + u16::from(b), r, g));
    let mut sorted = [0; 256];
    palette
        .iter()
        .zip(0..=255)
        .for_each(|(color, index)| sorted[usize::from(numbers[color])] = index);
    indices.iter_mut().for_each(|index| *index = sorted[usize::from(*index)]);
    Some((palette, indices))
}

/// Several indices to a byte, the first highest. Each row starts a byte.
fn packed(indices: &[u8], width: usize, depth: u8) -> Vec<u8> {
    let bytes = indices.chunks(width).flat_map(|row| row.chunks(usize::from(8 / depth)));
    bytes
        .map(|some| {
            some.iter().zip(1..).fold(0, |byte, (index, place)| byte | index << (8 - place * depth))
        })
        .collect()
}
