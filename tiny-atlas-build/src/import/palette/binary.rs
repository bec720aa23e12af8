//! The two binary forms of a `.pal` file.

use crate::image::Pixel;
use crate::support::error::{Error, Result};

/// Microsoft's: a `data` chunk of a version, a count, and red, green, blue and flags for each colour.
pub(super) fn riff(bytes: &[u8]) -> Result<Vec<Pixel>> {
    let damaged = |cause: &str| Error::new(cause, "export the palette again");
    let mut rest = bytes
        .get(8..)
        .and_then(|it| it.strip_prefix(b"PAL "))
        .ok_or_else(|| damaged("it is a RIFF file, but no palette"))?;
    while let Some((head, body)) = rest.split_first_chunk::<8>() {
        if let (b"data", [_, _, low, high, colors @ ..]) =
            (&[head[0], head[1], head[2], head[3]], body)
        {
            let colors = colors.as_chunks().0.get(..u16::from_le_bytes([*low, *high]).into());
            let colors = colors.ok_or_else(|| damaged("its `data` chunk is cut short"))?;
            return Ok(colors.iter().map(|&[r, g, b, _]| [r, g, b, 255]).collect());
        }
        let len = u32::from_le_bytes([head[4], head[5], head[6], head[7]]);
        rest = body.get(len.saturating_add(len % 2) as usize..).unwrap_or_default();
    }
    Err(damaged("it has no `data` chunk"))
}

/// Red, green and blue bytes and nothing else, as tile editors and emulators save them. Those have a
/// usual number of colours, and bytes that no text has.
pub(super) fn triplets(bytes: &[u8]) -> Option<Vec<Pixel>> {
    let (colors, rest) = bytes.as_chunks();
    let is_text = str::from_utf8(bytes).is_ok_and(|it| !it.contains('\0'))
        || bytes.starts_with(b"\xff\xfeJ\0")
        || bytes.starts_with(b"JASC");
    let is_palette = rest.is_empty() && colors.len().is_power_of_two() && !is_text;
    is_palette.then(|| colors.iter().map(|&[r, g, b]| [r, g, b, 255]).collect())
}
