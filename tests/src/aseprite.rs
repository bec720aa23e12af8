//! RGBA Aseprite files, chunk by chunk.

use tiny_atlas_build::Image;

use crate::deflate;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sized(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 4).to_le_bytes(), body].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

/// Any chunk.
pub fn chunk(kind: u16, body: &[u8]) -> Vec<u8> {
    sized(&[&words(&[kind]), body].concat())
}

/// A layer. Flag 1 is visible and 64 reference; kind 1 is a group.
pub fn layer(flags: u16, kind: u16, level: u16, opacity: u8) -> Vec<u8> {
    chunk(
        0x2004,
        &[words(&[flags, kind, level, 0, 0, 0, opacity.into(), 0]), string("layer")].concat(),
    )
}

/// An opaque layer with a name. Flag 1 is visible and 8 the background; kind 1 is a group.
pub fn named_layer(name: &str, flags: u16, kind: u16, level: u16) -> Vec<u8> {
    chunk(0x2004, &[words(&[flags, kind, level, 0, 0, 0, 255, 0]), string(name)].concat())
}

/// A cel that has been given a z-index.
pub fn with_z_index(mut cel: Vec<u8>, z_index: i16) -> Vec<u8> {
    cel[15..17].copy_from_slice(&z_index.to_le_bytes());
    cel
}

/// A cel that states a size, whatever its bytes are.
pub fn cel_of_bytes(
    layer: u16,
    [x, y]: [i16; 2],
    [width, height]: [u16; 2],
    bytes: &[u8],
) -> Vec<u8> {
    let head = [
        words(&[layer, x as u16, y as u16]),
        vec![255],
        words(&[2, 0]),
        vec![0; 5],
        words(&[width, height]),
    ];
    chunk(0x2005, &[head.concat(), deflate(bytes)].concat())
}

/// A cel.
pub fn cel(layer: u16, position: [i16; 2], image: &Image) -> Vec<u8> {
    cel_of_bytes(layer, position, image.size(), image.pixels().as_flattened())
}

/// One tag.
pub fn tag(name: &str, from: u16, to: u16, direction: u8, repeat: u16) -> Vec<u8> {
    let parts = [
        words(&[1, 0, 0, 0, 0, from, to]),
        vec![direction],
        words(&[repeat]),
        vec![0; 10],
        string(name),
    ];
    chunk(0x2018, &parts.concat())
}

/// User data with text, and with one boolean property if asked.
pub fn user_data(text: &str, has_property: bool) -> Vec<u8> {
    let maps = sized(&[words(&[1, 0, 0, 0, 1, 0]), string("solid"), words(&[1]), vec![1]].concat());
    let flags = words(&[if has_property { 5 } else { 1 }, 0]);
    chunk(0x2020, &[flags, string(text), if has_property { maps } else { Vec::new() }].concat())
}

/// A slice from frame 0 on: its bounds, its centre and its pivot.
pub fn slice(name: &str, key: [i32; 10]) -> Vec<u8> {
    let key = Vec::from_iter([0].iter().chain(&key).flat_map(|number| number.to_le_bytes()));
    chunk(0x2022, &[words(&[1, 0, 3, 0, 0, 0]), string(name), key].concat())
}

/// A file of 100 ms frames. Flag 1 gives layers opacity, and 2 composes groups by themselves.
pub fn file([width, height]: [u16; 2], flags: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut body = words(&[0xa5e0, frames.len() as u16, width, height, 32, flags, 0, 100]);
    body.resize(124, 0);
    for chunks in frames {
        body.extend(sized(
            &[words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]), chunks.concat()].concat(),
        ));
    }
    sized(&body)
}
