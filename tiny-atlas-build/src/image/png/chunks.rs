//! Reads and replaces the atlas chunk without decoding any pixels.

use std::io::Read;

use super::damaged;
use crate::support::error::{Error, Result};
use crate::support::limits::{MAX_TEXT_BYTES, check_size, too_large};

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const KEYWORD: &[u8] = b"tiny-atlas\0";

/// What a PNG says of itself outside its pixel data.
pub(crate) struct Outline<'a> {
    pub(crate) size: [u16; 2],
    chunks: Vec<Chunk<'a>>,
}

struct Chunk<'a> {
    kind: &'a [u8; 4],
    data: &'a [u8],
    /// Length, kind, data and checksum.
    whole: &'a [u8],
}

impl<'a> Outline<'a> {
    pub(crate) fn read(png: &'a [u8]) -> Result<Self> {
        let mut rest = png.strip_prefix(SIGNATURE).ok_or_else(|| not_a_png(png))?;
        let mut chunks = Vec::new();
        while chunks.last().is_none_or(|last: &Chunk<'_>| last.kind != b"IEND") {
            let at = png.len() - rest.len();
            let cut_short = || damaged(format!("it ends inside or before the chunk at byte {at}"));
            let chunk = Chunk::at_start_of(rest).ok_or_else(cut_short)?;
            rest = &rest[chunk.whole.len()..];
            chunks.push(chunk);
        }
        let (b"IHDR", ([width, height, ..], _)) = (chunks[0].kind, chunks[0].data.as_chunks())
        else {
            return Err(damaged("it does not start with a header"));
        };
        let size =
            check_size("the image", [width, height].map(|side| u32::from_be_bytes(*side).into()))?;
        let outline = Self { size, chunks };
        if size.contains(&0) || !outline.has(b"IDAT") {
            return Err(damaged("it has no pixels"));
        }
        Ok(outline)
    }

    pub(crate) fn has(&self, kind: &[u8; 4]) -> bool {
        self.chunks.iter().any(|chunk| chunk.kind == kind)
    }

    /// The atlas text, wherever and however it is stored.
    pub(crate) fn atlas(&self) -> Result<Option<String>> {
        let mut found = self.chunks.iter().filter(|chunk| chunk.is_atlas());
        let Some(first) = found.next() else { return Ok(None) };
        if found.any(|other| other.whole != first.whole) {
            return Err(Error::new("it holds more than one atlas", "embed the right one again"));
        }
        first.text().map(Some)
    }
}

impl<'a> Chunk<'a> {
    fn at_start_of(bytes: &'a [u8]) -> Option<Self> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        let data = rest.get(..u32::from_be_bytes(*length) as usize)?;
        Some(Self { kind, data, whole: bytes.get(..data.len() + 12)? })
    }

    fn is_atlas(&self) -> bool {
        matches!(self.kind, b"tEXt" | b"zTXt" | b"iTXt") && self.data.starts_with(KEYWORD)
    }

    fn text(&self) -> Result<String> {
        let (checked, checksum) = self.whole[4..].split_at(self.data.len() + 4);
        if crc32fast::hash(checked).to_be_bytes() != checksum {
            return Err(damaged("the atlas does not match its checksum"));
        }
        let malformed = || damaged("the atlas's chunk is malformed");
        // After its flags, an international chunk names a language and a translated keyword.
        let past_labels =
            |rest: &'a [u8]| rest.splitn(3, |&byte| byte == 0).nth(2).ok_or_else(malformed);
        match (self.kind, &self.data[KEYWORD.len()..]) {
            (b"tEXt", text) => crate::support::text::decode_within_limit(text),
            (b"zTXt", [0, deflated @ ..]) => inflate(deflated),
            (b"iTXt", [0, _, rest @ ..]) => {
                crate::support::text::decode_within_limit(past_labels(rest)?)
            }
            (b"iTXt", [1, 0, rest @ ..]) => inflate(past_labels(rest)?),
            _ => Err(malformed()),
        }
    }
}

fn inflate(deflated: &[u8]) -> Result<String> {
    let mut text = Vec::new();
    let mut decoder = flate2::bufread::ZlibDecoder::new(deflated).take(MAX_TEXT_BYTES + 1);
    decoder.read_to_end(&mut text).map_err(|error| damaged(format!("the atlas: {error}")))?;
    if text.len() as u64 > MAX_TEXT_BYTES {
        return Err(too_large("the atlas", MAX_TEXT_BYTES));
    }
    Ok(crate::support::text::decode(&text))
}

/// The PNG with `text` as its only atlas, and every other chunk as it was.
pub(crate) fn with_atlas(png: &[u8], text: &str) -> Result<Vec<u8>> {
    if text.len() as u64 > MAX_TEXT_BYTES {
        return Err(too_large("the atlas", MAX_TEXT_BYTES));
    }
    let chunks = Outline::read(png)?.chunks;
    let checked = [b"tEXt", KEYWORD, text.as_bytes()].concat();
    let (length, checksum) =
        ((checked.len() as u32 - 4).to_be_bytes(), crc32fast::hash(&checked).to_be_bytes());
    let mut parts = vec![SIGNATURE, chunks[0].whole, &length, &checked, &checksum];
    parts.extend(chunks[1..].iter().filter(|chunk| !chunk.is_atlas()).map(|chunk| chunk.whole));
    Ok(parts.concat())
}

/// The name of a picture format that is not read, if `bytes` start like one.
pub(crate) fn other_image_format(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0xff, 0xd8, 0xff, ..] => "JPEG",
        [b'G', b'I', b'F', b'8', ..] => "GIF",
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => "BMP",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        _ => return None,
    })
}

fn not_a_png(bytes: &[u8]) -> Error {
    match other_image_format(bytes) {
        Some(format) => {
            Error::new(format!("it is a {format} image, not a PNG"), "convert it to PNG")
        }
        None if bytes.get(4..6) == Some(&[0xe0, 0xa5])
            || matches!(bytes.first(), Some(b'{' | b'<')) =>
        {
            Error::new(
                "it is not a PNG, but art or a descriptor to make a sheet from",
                crate::support::error::PACK_IT,
            )
        }
        None if bytes.starts_with(b"version https://git-lfs") => {
            Error::new("it is a Git LFS pointer, not a PNG", "run `git lfs pull`")
        }
        None => {
            Error::new("it is not a PNG", "save it as one, or make a sheet with `tiny-atlas pack`")
        }
    }
}
