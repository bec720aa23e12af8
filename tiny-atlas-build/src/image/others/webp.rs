//! An animated WebP's parts, composed into whole pictures.
//!
//! The library decodes each part. Its own composing clears more than a part's rectangle, and leaves no clear
//! pixels round parts that are opaque.

use tiny_atlas_format::Rect;

use super::{damaged, decode_as_stored};
use crate::image::{Format, Image, Timed};
use crate::support::error::Result;
use crate::support::limits::{Budget, check_size};

const DISPOSES: u8 = 1;
const REPLACES: u8 = 2;
const HAS_ALPHA: u8 = 16;

/// Gives `add` each picture, and returns how many times they play, or 0 for ever.
pub(super) fn decode_animation(
    bytes: &[u8],
    budget: &mut Budget,
    add: &mut dyn FnMut(Timed) -> Result<()>,
) -> Result<u32> {
    let cut_short = || damaged(Format::WebP, "it ends inside a chunk");
    let end = 8 + number(bytes.get(4..8).ok_or_else(cut_short)?) as usize;
    let mut rest = bytes.get(12..end).ok_or_else(cut_short)?;
    let mut canvas = Image::default();
    let mut plays = 0;
    while let Some((head, body)) = rest.split_first_chunk::<8>() {
        let len = number(&head[4..]) as usize;
        let data = body.get(..len).ok_or_else(cut_short)?;
        rest = body.get(len + len % 2..).unwrap_or_default();
        match &head[..4] {
            b"VP8X" if len >= 10 => {
                let size = check_size(
                    "the image",
                    [4, 7].map(|at| i64::from(number(&data[at..at + 3])) + 1),
                )?;
                budget.spend_on(size)?;
                canvas = Image::new(size);
            }
            b"ANIM" if len >= 6 => plays = number(&data[4..6]),
            b"ANMF" => {
                let (fields, part) = data.split_first_chunk().ok_or_else(cut_short)?;
                budget.spend_on(canvas.size())?;
                add(paint(&mut canvas, fields, decode_part(fields, part, budget)?))?;
            }
            _ => {}
        }
    }
    Ok(plays)
}

/// Decodes a part's chunks, as a still file of their own.
fn decode_part(fields: &[u8; 16], chunks: &[u8], budget: &Budget) -> Result<Image> {
    let mut body = b"WEBP".to_vec();
    // Alpha that is kept apart from the colours has to be announced, with the size.
    if chunks.starts_with(b"ALPH") {
        body.extend([&b"VP8X"[..], &[10, 0, 0, 0, HAS_ALPHA, 0, 0, 0], &fields[6..12]].concat());
    }
    body.extend_from_slice(chunks);
    let file = [&b"RIFF"[..], &(body.len() as u32).to_le_bytes(), &body].concat();
    let part = decode_as_stored(Format::WebP, &file, &mut budget.clone())?;
    if part.size().map(u32::from) != [6, 9].map(|at| number(&fields[at..at + 3]) + 1) {
        return Err(damaged(Format::WebP, "a frame is not of the size that it says"));
    }
    Ok(part)
}

/// The picture that shows with `part` on the canvas, which is left ready for the next.
fn paint(canvas: &mut Image, fields: &[u8; 16], part: Image) -> Timed {
    let corner @ [x, y] = [0, 3].map(|at| 2 * number(&fields[at..at + 3]) as i32);
    let flags = fields[15];
    let below = canvas.cut(Rect { x, y, ..part.bounds() });
    canvas.paste(&if flags & REPLACES == 0 { part.over(&below) } else { part }, corner);
    let shown = Timed::new(canvas.clone(), number(&fields[12..15]), 1);
    if flags & DISPOSES != 0 {
        canvas.paste(&Image::new(below.size()), corner);
    }
    shown
}

/// Up to four bytes, the lowest first.
fn number(bytes: &[u8]) -> u32 {
    let mut four = [0; 4];
    four[..bytes.len()].copy_from_slice(bytes);
    u32::from_le_bytes(four)
}
