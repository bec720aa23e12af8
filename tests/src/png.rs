//! PNG chunks, to put in by hand.

use crate::deflate;

/// Length, kind, data and checksum.
pub fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let checked = [kind, data].concat();
    [&(data.len() as u32).to_be_bytes()[..], &checked, &crc32fast::hash(&checked).to_be_bytes()]
        .concat()
}

/// A chunk of a `head` as it is, and then a `body` that is compressed.
pub fn compressed_chunk(kind: &[u8; 4], head: &[u8], body: &[u8]) -> Vec<u8> {
    chunk(kind, &[head, &deflate(body)].concat())
}

/// An atlas as a compressed text chunk.
pub fn ztxt(text: &[u8]) -> Vec<u8> {
    compressed_chunk(b"zTXt", b"tiny-atlas\0\0", text)
}

/// An atlas as an international text chunk.
pub fn itxt(text: &[u8], is_compressed: bool) -> Vec<u8> {
    let body = if is_compressed { deflate(text) } else { text.into() };
    chunk(b"iTXt", &[&b"tiny-atlas\0"[..], &[is_compressed.into(), 0], b"en\0\0", &body].concat())
}

/// An indexed PNG of one row.
pub fn indexed(palette: &[[u8; 3]], indices: &[u8]) -> Vec<u8> {
    let header = [&(indices.len() as u32).to_be_bytes()[..], &[0, 0, 0, 1, 8, 3, 0, 0, 0]].concat();
    let chunks = [
        chunk(b"IHDR", &header),
        chunk(b"PLTE", palette.as_flattened()),
        compressed_chunk(b"IDAT", &[], &[&[0], indices].concat()),
        chunk(b"IEND", &[]),
    ];
    [b"\x89PNG\r\n\x1a\n", &chunks.concat()[..]].concat()
}

/// `png` with a chunk after its pixels.
pub fn appended(png: &[u8], chunk: &[u8]) -> Vec<u8> {
    let (body, end) = png.split_at(png.len() - 12);
    [body, chunk, end].concat()
}

/// `png` with a header that claims another size.
pub fn claiming(png: &[u8], width: u32, height: u32) -> Vec<u8> {
    let header = [&width.to_be_bytes(), &height.to_be_bytes(), &png[24..29]].concat();
    [&png[..8], &chunk(b"IHDR", &header), &png[33..]].concat()
}
