//! Reads and replaces the atlas chunk without decoding any pixels.

use std::borrow::Cow;
use std::io::{Read, Write};

use super::damaged;
use crate::image::format::not_a_png;
use crate::support::error::{Error, Result};
use crate::support::limits::{MAX_TEXT_BYTES, check_size, too_large};
use crate::support::stamp::{self, Stamp};

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const KEYWORD: &[u8] = b"tiny-atlas\0";
const LEVELS_KEYWORD: &[u8] = b"tiny-atlas-levels\0";

/// What a PNG says of itself outside its pixel data.
pub(crate) struct Outline<'a> {
    pub(crate) size: [u16; 2],
    chunks: Vec<Chunk<'a>>,
    /// Whether it ends with `IEND`.
    is_closed: bool,
}

struct Chunk<'a> {
    kind: &'a [u8; 4],
    data: &'a [u8],
    /// Length, kind, data and checksum; empty if the file ends inside it.
    whole: &'a [u8],
}

impl<'a> Outline<'a> {
    pub(crate) fn read(png: &'a [u8]) -> Result<Self> {
        let mut rest = png.strip_prefix(SIGNATURE).ok_or_else(|| not_a_png(png))?;
        let mut chunks = Vec::new();
        while chunks.last().is_none_or(|last: &Chunk<'_>| last.kind != b"IEND") {
            let Some(chunk) = Chunk::at_start_of(rest) else { break };
            rest = &rest[chunk.whole.len()..];
            chunks.push(chunk);
        }
        let is_closed = chunks.last().is_some_and(|last| last.kind == b"IEND");
        // Many writers leave out the closing chunk. Only a cut in the pixels or the atlas matters.
        let cut = Chunk::cut_short(rest).filter(|_| !is_closed);
        let has_pixels = chunks.iter().chain(&cut).any(|chunk| chunk.kind == b"IDAT");
        if !is_closed
            && (chunks.is_empty() || !has_pixels || cut.as_ref().is_some_and(Chunk::is_atlas))
        {
            let at = png.len() - rest.len();
            return Err(damaged(format!("it ends inside or before the chunk at byte {at}")));
        }
        chunks.extend(cut.filter(|chunk| matches!(chunk.kind, b"IDAT" | b"fdAT")));
        let (b"IHDR", ([width, height, ..], _)) = (chunks[0].kind, chunks[0].data.as_chunks())
        else {
            return Err(damaged("it does not start with a header"));
        };
        let size =
            check_size("the image", [width, height].map(|side| u32::from_be_bytes(*side).into()))?;
        if size.contains(&0) || !has_pixels {
            return Err(damaged("it has no pixels"));
        }
        Ok(Self { size, chunks, is_closed })
    }

    /// Refuses a file that is cut inside its pixels, for a caller that will not decode them.
    pub(crate) fn check_whole(&self) -> Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let stream = self.data_of(b"IDAT");
        // Past zlib's header, so that its checksum is not needed either.
        let mut inflater =
            flate2::bufread::DeflateDecoder::new(stream.get(2..).unwrap_or_default());
        std::io::copy(&mut inflater, &mut std::io::sink())
            .map(drop)
            .map_err(|_| damaged("it ends inside its pixels"))
    }

    /// The file as a strict decoder wants it, with whole chunks and a closing one.
    pub(super) fn closed(&self, png: &'a [u8]) -> Cow<'a, [u8]> {
        if self.is_closed { png.into() } else { self.rewritten(None).into() }
    }

    /// The file with an ending, and with `atlas` in place of its own if one is given.
    fn rewritten(&self, atlas: Option<&str>) -> Vec<u8> {
        let mut png = [SIGNATURE, self.chunks[0].whole].concat();
        if let Some(text) = atlas {
            write_chunk(&mut png, b"tEXt", &[KEYWORD, text.as_bytes()].concat());
        }
        for chunk in self.chunks[1..].iter().filter(|chunk| atlas.is_none() || !chunk.is_ours()) {
            match chunk.whole {
                [] => write_chunk(&mut png, chunk.kind, chunk.data),
                whole => png.extend_from_slice(whole),
            }
        }
        if !self.is_closed {
            write_chunk(&mut png, b"IEND", &[]);
        }
        png
    }

    /// What the chunks of one kind hold, joined.
    pub(super) fn data_of(&self, kind: &[u8; 4]) -> Vec<u8> {
        Vec::from_iter(self.chunks.iter().filter(|it| it.kind == kind).map(|it| it.data)).concat()
    }

    /// Whether the two files differ in nothing but their atlases.
    pub(crate) fn has_same_image(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| {
            it.chunks
                .iter()
                .filter(|chunk| !chunk.is_ours() && chunk.kind != b"IEND")
                .map(|chunk| (chunk.kind, chunk.data))
        });
        own.eq(others)
    }

    /// The place in the file and the value of the CRC of the header and of the atlas, and perhaps of all that follows.
    pub(crate) fn checksums(&self, of_all: bool) -> Vec<(usize, u32)> {
        let mut checksums = Vec::new();
        let mut end = SIGNATURE.len();
        for chunk in &self.chunks {
            end += chunk.whole.len();
            if let Some(&crc) = chunk.whole.last_chunk()
                && (of_all || chunk.kind == b"IHDR" || chunk.is_atlas())
            {
                checksums.push((end - 4, u32::from_be_bytes(crc)));
            }
        }
        checksums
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
        first.text(KEYWORD, "the atlas").map(Some)
    }

    /// The text of the levels.
    pub(crate) fn levels(&self) -> Result<Option<String>> {
        let found = self.chunks.iter().find(|chunk| chunk.is_text(LEVELS_KEYWORD));
        found.map(|chunk| chunk.text(LEVELS_KEYWORD, "the text of the levels")).transpose()
    }
}

impl<'a> Chunk<'a> {
    fn at_start_of(bytes: &'a [u8]) -> Option<Self> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        let data = rest.get(..u32::from_be_bytes(*length) as usize)?;
        Some(Self { kind, data, whole: bytes.get(..data.len() + 12)? })
    }

    fn cut_short(bytes: &'a [u8]) -> Option<Self> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        Some(Self {
            kind,
            data: rest.get(..u32::from_be_bytes(*length) as usize).unwrap_or(rest),
            whole: &[],
        })
    }

    fn is_atlas(&self) -> bool {
        self.is_text(KEYWORD)
    }

    fn is_text(&self, keyword: &[u8]) -> bool {
        matches!(self.kind, b"tEXt" | b"zTXt" | b"iTXt") && self.data.starts_with(keyword)
    }

    /// Whether it is the atlas, or the checksum that goes with that.
    fn is_ours(&self) -> bool {
        self.is_atlas()
            || matches!(self.kind, b"tEXt" | b"zTXt")
                && self.data.starts_with(stamp::KEYWORD.as_bytes())
    }

    /// What follows its `keyword`, which errors call `what`.
    fn text(&self, keyword: &[u8], what: &str) -> Result<String> {
        let (checked, checksum) = self.whole[4..].split_at(self.data.len() + 4);
        if crc32fast::hash(checked).to_be_bytes() != checksum {
            return Err(damaged(format!("{what} does not match its checksum")));
        }
        let malformed = || damaged(format!("the chunk of {what} is malformed"));
        // After its flags, an international chunk names a language and a translated keyword.
        let past_labels =
            |rest: &'a [u8]| rest.splitn(3, |&byte| byte == 0).nth(2).ok_or_else(malformed);
        match (self.kind, &self.data[keyword.len()..]) {
            (b"tEXt", text) => chunk_text(text, what),
            (b"zTXt", [0, deflated @ ..]) => inflate(deflated, what),
            (b"iTXt", [0, _, rest @ ..]) => chunk_text(past_labels(rest)?, what),
            (b"iTXt", [1, 0, rest @ ..]) => inflate(past_labels(rest)?, what),
            _ => Err(malformed()),
        }
    }
}

fn inflate(deflated: &[u8], what: &str) -> Result<String> {
    let mut text = Vec::new();
    let mut decoder = flate2::bufread::ZlibDecoder::new(deflated).take(MAX_TEXT_BYTES + 1);
    decoder.read_to_end(&mut text).map_err(|error| damaged(format!("{what}: {error}")))?;
    chunk_text(&text, what)
}

/// PNG's own text is Latin-1, but many writers put UTF-8 there.
fn chunk_text(bytes: &[u8], what: &str) -> Result<String> {
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(too_large(what, MAX_TEXT_BYTES));
    }
    Ok(String::from_utf8(bytes.into())
        .unwrap_or_else(|_| bytes.iter().copied().map(char::from).collect()))
}

/// The PNG with `text` as its only atlas, and every other chunk as it was.
pub(crate) fn with_atlas(png: &[u8], text: &str) -> Result<Vec<u8>> {
    if text.len() as u64 > MAX_TEXT_BYTES {
        return Err(too_large("the atlas", MAX_TEXT_BYTES));
    }
    Ok(Outline::read(png)?.rewritten(Some(text)))
}

/// A PNG that has just been encoded, with the text of some levels after its header.
pub(crate) fn with_levels(png: &[u8], text: &str) -> Result<Vec<u8>> {
    if text.len() as u64 > MAX_TEXT_BYTES {
        return Err(too_large("the text of the levels", MAX_TEXT_BYTES));
    }
    const DEFLATED: u8 = 0;
    let head = [LEVELS_KEYWORD, &[DEFLATED]].concat();
    let mut deflater = flate2::write::ZlibEncoder::new(head, flate2::Compression::new(3));
    let data = deflater
        .write_all(text.as_bytes())
        .and_then(|()| deflater.finish())
        .expect("a vector takes any bytes");
    let (header, rest) = png.split_at(SIGNATURE.len() + Outline::read(png)?.chunks[0].whole.len());
    let mut with_levels = header.to_vec();
    write_chunk(&mut with_levels, b"zTXt", &data);
    with_levels.extend_from_slice(rest);
    Ok(with_levels)
}

/// An indexed PNG with another colour as its entry 0.
pub(crate) fn with_first_entry_changed(png: &[u8]) -> Option<Vec<u8>> {
    const INDEXED: u8 = 3;
    let chunks = Outline::read(png).ok()?.chunks;
    let at = chunks
        .iter()
        .position(|it| it.kind == b"PLTE")
        .filter(|_| chunks[0].data.get(9) == Some(&INDEXED))?;
    let start = SIGNATURE.len() + chunks[..at].iter().map(|it| it.whole.len()).sum::<usize>();
    let mut colors = chunks[at].data.to_vec();
    *colors.first_mut()? ^= 0x10;
    let mut changed = png[..start].to_vec();
    write_chunk(&mut changed, b"PLTE", &colors);
    changed.extend_from_slice(&png[start + chunks[at].whole.len()..]);
    Some(changed)
}

pub(super) fn write_chunk(png: &mut Vec<u8>, kind: &[u8; 4], data: &[u8]) {
    png.extend((data.len() as u32).to_be_bytes());
    let start = png.len();
    png.extend_from_slice(kind);
    png.extend_from_slice(data);
    png.extend(crc32fast::hash(&png[start..]).to_be_bytes());
}

/// A whole PNG with a checksum of itself, which comes after its header and any atlas there.
pub(crate) fn stamped(png: &[u8], stamp: Stamp) -> Vec<u8> {
    let mut at = SIGNATURE.len();
    while let Some(chunk) =
        Chunk::at_start_of(&png[at..]).filter(|it| it.kind == b"IHDR" || it.is_atlas())
    {
        at += chunk.whole.len();
    }
    let (before, after) = png.split_at(at);
    let mut stamped = before.to_vec();
    write_chunk(&mut stamped, b"tEXt", stamp.chunk_data(before, after).as_bytes());
    stamped.extend_from_slice(after);
    stamped
}
